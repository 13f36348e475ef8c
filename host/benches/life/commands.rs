//! Whole `pocketgrid evolve` processes, from start to exit, beside another build's. Cells that are
//! skipped once a soup has settled count as updated.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::measure;

/// A rule, its edges, the grid's width and height, the ticks and the threads.
const RUNS: [(&str, &str, u64, u64, u64, u32); 9] = [
    ("B3/S23", "torus", 1024, 1024, 50_000, 1),
    ("B36/S23", "torus", 1024, 1024, 30_000, 1),
    ("B3678/S34678", "torus", 1024, 1024, 30_000, 1),
    ("B1357/S1357", "torus", 1024, 1024, 30_000, 1),
    ("B3/S23L", "torus", 1024, 1024, 30_000, 1),
    ("B456/S34L", "torus", 1024, 1024, 20_000, 1),
    ("B3/S23L", "hexagon", 1024, 1024, 8_000, 1),
    ("B3/S23L", "hexagon", 4096, 2048, 1_000, 1),
    ("B3/S23L", "hexagon", 4096, 2048, 1_000, 2),
];

pub(crate) fn compare(baseline: Option<&Path>) -> Result<()> {
    print!("\n{:<44}{:>10}", "evolve, start to exit", "Pocketgrid");
    println!("{}", baseline.map_or("", |_| "  baseline   ratio"));
    let own = Path::new(env!("CARGO_BIN_EXE_pocketgrid"));
    for (rule, edges, width, height, ticks, threads) in RUNS {
        let arguments = format!(
            "evolve --soup 0.5 --size {width}x{height} --rule {rule} --edges {edges} \
             --ticks {ticks} --threads {threads} --format summary"
        );
        let run = |program: &Path| {
            let (usage, text) = measure(Command::new(program).args(arguments.split(' ')), 1)?;
            let speed = crate::billions(width * height * ticks, usage.elapsed);
            let population = serde_json::from_str::<Value>(&text)?["population"].as_u64();
            anyhow::Ok((speed, population.context(text)?))
        };
        // The two take turns, so that a busy spell slows both.
        let (mut ours, mut theirs) = (0.0_f64, 0.0_f64);
        for _ in 0..crate::RUNS {
            let (speed, answer) = run(own)?;
            ours = ours.max(speed);
            if let Some((speed, population)) = baseline.map(run).transpose()? {
                ensure!(population == answer, "the baseline differs on {arguments}");
                theirs = theirs.max(speed);
            }
        }
        let name = format!("{rule}, {edges}, {width}×{height}, threads {threads}");
        print!("{name:<44}{ours:>10.1}");
        if baseline.is_some() {
            print!("{theirs:>10.1}{:>7.2}×", ours / theirs);
        }
        println!();
    }
    Ok(())
}
