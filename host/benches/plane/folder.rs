//! Every file in the `HashLife` folder that comes with Golly, beside Golly.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::peers::Peer;
use crate::{Options, POCKETGRID, as_macrocell, evolve, summary, title};

/// As in [`RUNS`](crate::RUNS). The ticks are those that take Golly a second or a few, up to 2^40.
const FILES: [(&str, u32, Option<u32>); 26] = [
    ("broken-lines.mc", 21, None),
    ("catacryst.mc", 28, Some(24)),
    ("demonoid-c512-hashlife-friendly.mc.gz", 19, Some(15)),
    ("gotts-dots.mc", 32, Some(28)),
    ("hashlife-oddity1.mc", 25, Some(25)),
    ("hashlife-oddity2.mc", 26, Some(22)),
    ("hexadecimal.mc.gz", 18, Some(18)),
    ("jagged.mc", 22, None),
    ("jagged2.mc", 18, Some(14)),
    ("linear-propagator-p237228340.mc.gz", 22, None),
    ("loafer-gun-p8388608-linear.mc.gz", 18, Some(18)),
    ("logarithmic-width.mc", 25, Some(25)),
    ("metacatacryst.mc", 29, Some(29)),
    ("metapixel-galaxy.mc.gz", 40, Some(36)),
    ("metapixel-p216-gun.mc.gz", 20, Some(16)),
    ("metapixel-parity64.mc.gz", 22, Some(18)),
    ("mosquito5.mc", 40, Some(36)),
    ("nick-gotts-1.mc", 20, Some(16)),
    ("nick-gotts-2.mc", 25, None),
    ("puzzle.mc", 26, Some(22)),
    ("ruler.mc", 40, None),
    ("totalperiodic.mc", 20, Some(20)),
    ("triple-Snark-wick-extruder.rle.gz", 14, None),
    ("unlimited-novelty.mc", 17, Some(13)),
    ("wedge-grow.mc", 33, None),
    ("wolfram22.mc", 40, Some(40)),
];

pub(crate) fn beside_golly(options: &Options, folder: &Path) -> Result<()> {
    let golly = Peer::Golly(&options.bgolly);
    println!(
        "\n{:24} {:>5} {:>17} {:>17}",
        "Golly's HashLife folder",
        "Ticks",
        "Pocketgrid",
        golly.name()
    );
    // For each file, Golly's seconds and their ratio to ours.
    let mut results = Vec::new();
    for (name, power, step) in FILES {
        let file = as_macrocell(&options.patterns.join("HashLife").join(name), folder)?;
        let (own, population) = summary(
            &mut evolve(POCKETGRID, &file, &format!("--ticks 2^{power}")),
            options,
        )?;
        let (usage, theirs) = golly.run(&file, power, step, options.repeats)?;
        ensure!(
            theirs == population,
            "on {name}, Golly has {theirs} cells, not {population}"
        );
        let ratio = usage.seconds / own.seconds;
        println!(
            "{:24.24} {:>5} {own} {usage} {ratio:5.1}x",
            title(&file),
            format!("2^{power}")
        );
        results.push((usage.seconds, ratio));
    }
    let logarithms = results.iter().map(|(_, ratio)| ratio.ln());
    let mean = (logarithms.sum::<f64>() / results.len() as f64).exp();
    results.retain(|&(seconds, _)| seconds >= 1.0);
    let least = results
        .iter()
        .fold(f64::NAN, |least, &(_, ratio)| least.min(ratio));
    println!("Geometric mean {mean:.1}x; the least of those that take Golly a second {least:.1}x");
    Ok(())
}
