//! `pocketgrid evolve` on the unbounded plane, beside the peers: CPU time and peak memory.

mod peers;
mod process;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use peers::Peer;
use process::{Usage, measure};

const POCKETGRID: &str = env!("CARGO_BIN_EXE_pocketgrid");
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// A file, its ticks as a power of two, and Golly's fastest step: likewise, or doubling each time.
/// The last is a 50% soup.
const RUNS: [(&str, u32, Option<u32>); 8] = [
    ("HashLife/unlimited-novelty.mc", 16, None),
    ("Life/Breeders/switch-engine-ping-pong.rle", 23, None),
    (
        "Life/Signal-Circuitry/Turing-Machine-3-state.rle",
        30,
        Some(30),
    ),
    ("HashLife/metapixel-p216-gun.mc.gz", 20, Some(12)),
    ("HashLife/linear-propagator-p237228340.mc.gz", 23, Some(19)),
    ("HashLife/gotts-dots.mc", 36, Some(32)),
    ("Life/Miscellaneous/fermat-primes.rle", 19, None),
    (SOUP, 13, None),
];
const SOUP: &str = "soup-1024";

#[derive(Parser)]
struct Options {
    /// The folder of patterns that comes with Golly
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
    /// The path of Golly's `bgolly`
    #[arg(long, default_value = "bgolly")]
    bgolly: PathBuf,
    /// The path of gol_engines' program, to measure that as well
    #[arg(long)]
    gol_engines: Option<PathBuf>,
    /// The path of a Python that has python-lifelib, to measure that as well
    #[arg(long)]
    lifelib: Option<PathBuf>,
    /// The path of another build of `pocketgrid`, to compare on chaos
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// Each figure is the best of this many runs
    #[arg(long, default_value_t = 2)]
    repeats: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let folder = tempfile::tempdir()?;
    println!(
        "CPU seconds and peak memory. Best of {} runs.\n",
        options.repeats
    );
    beside_peers(&options, folder.path())?;
    chaos(&options, folder.path())?;
    long_runs(&options, folder.path())
}

fn beside_peers(options: &Options, folder: &Path) -> Result<()> {
    let mut peers = vec![Peer::Golly(&options.bgolly)];
    peers.extend(options.gol_engines.as_deref().map(Peer::GolEngines));
    peers.extend(options.lifelib.as_deref().map(Peer::Lifelib));
    print!(
        "{:29} {:>5} {:>17} {:>15}",
        "", "Ticks", "Pocketgrid", "Half the memory"
    );
    peers.iter().for_each(|peer| print!(" {:>23}", peer.name()));
    println!();

    let mut ratios = vec![1.0; peers.len()];
    for (name, power, step) in RUNS {
        // Every program gets the same macrocell file.
        let source = match name {
            SOUP => soup(folder, 1024)?,
            _ => options.patterns.join(name),
        };
        let file = folder.join("start.mc");
        measure(evolve(POCKETGRID, &source, "--ticks 0 -o").arg(&file), 1)?;

        let run = |more: &str| {
            summary(
                POCKETGRID,
                &file,
                &format!("--ticks 2^{power} {more}"),
                options,
            )
        };
        let (own, population) = run("")?;
        let (cramped, again) = run(&format!("--memory {}", own.mebibytes / 2))?;
        ensure!(again == population, "{name} differs in half the memory");
        let title = name
            .rsplit('/')
            .next()
            .and_then(|name| name.split('.').next());
        print!(
            "{:29} {:>5} {own}",
            title.unwrap_or(name),
            format!("2^{power}")
        );
        print!(" {:14.1}x", cramped.seconds / own.seconds);

        for (peer, product) in peers.iter().zip(&mut ratios) {
            let (usage, theirs) = peer.run(&file, power, step, options.repeats)?;
            ensure!(
                theirs == population,
                "{} has {theirs} cells, not {population}",
                peer.name()
            );
            print!(" {usage} {:4.1}x", usage.seconds / own.seconds);
            *product *= usage.seconds / own.seconds;
        }
        println!();
    }
    print!("{:69}", "Geometric mean");
    for product in ratios {
        print!(" {:22.1}x", product.powf(1.0 / RUNS.len() as f64));
    }
    println!();
    Ok(())
}

fn chaos(options: &Options, folder: &Path) -> Result<()> {
    println!("\nA 50% soup of 2048x2048, as a file, for 1,024 ticks:");
    let file = soup(folder, 2048)?;
    for rule in ["B3/S23", "B36/S23", "B3/S23L", "B456/S34L"] {
        let arguments = format!("--ticks 1024 --threads 1 --rule {rule}");
        let (own, population) = summary(POCKETGRID, &file, &arguments, options)?;
        print!("{rule:35} {own}");
        if let Some(baseline) = &options.baseline {
            let (usage, theirs) = summary(baseline, &file, &arguments, options)?;
            ensure!(theirs == population, "the baseline differs under {rule}");
            print!("   baseline {usage} {:4.1}x", usage.seconds / own.seconds);
        }
        println!();
    }
    Ok(())
}

fn long_runs(options: &Options, folder: &Path) -> Result<()> {
    println!();
    let file = folder.join("small.rle");
    for (name, rle, ticks) in [
        ("Gosper gun", GOSPER_GUN, "1e9"),
        ("R-pentomino", "b2o$2o$bo!", "1e12"),
    ] {
        fs::write(&file, rle)?;
        let (usage, population) = summary(POCKETGRID, &file, &format!("--ticks {ticks}"), options)?;
        println!("{name:29} {ticks:>5} {usage}   {population} cells");
    }
    Ok(())
}

fn evolve(program: impl AsRef<Path>, file: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .arg("evolve")
        .arg(file)
        .args(arguments.split_whitespace());
    command
}

/// What a whole `evolve` process takes, and the population that it ends with.
fn summary(
    program: impl AsRef<Path>,
    file: &Path,
    arguments: &str,
    options: &Options,
) -> Result<(Usage, u64)> {
    let mut command = evolve(program, file, arguments);
    let (usage, text) = measure(command.arg("--format=summary"), options.repeats)?;
    let population = serde_json::from_str::<serde_json::Value>(&text)?["population"].as_u64();
    Ok((usage, population.context(text)?))
}

/// Writes a square soup as RLE that names no grid.
fn soup(folder: &Path, side: u32) -> Result<PathBuf> {
    let arguments = format!("evolve --soup 0.5 --size {side}x{side} --ticks 0");
    let (_, text) = measure(Command::new(POCKETGRID).args(arguments.split(' ')), 1)?;
    let file = folder.join("soup.rle");
    fs::write(&file, text.split_once('\n').context("no header")?.1)?;
    Ok(file)
}
