//! `pocketgrid evolve` on the unbounded plane, beside the peers: CPU time and peak memory.

mod folder;
mod peers;
mod process;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use peers::Peer;
use pocketgrid_core::life;
use process::{Usage, measure};
use serde::Deserialize;

const POCKETGRID: &str = env!("CARGO_BIN_EXE_pocketgrid");
/// With this variable set, the benchmark acts as `pocketgrid`, held to the portable kernel.
const AS_PORTABLE: &str = "POCKETGRID_BENCH_PORTABLE";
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

fn main() -> Result<ExitCode> {
    if env::var_os(AS_PORTABLE).is_some() {
        life::limit_vector_bits(128);
        return Ok(pocketgrid::commands::main());
    }
    let options = Options::parse();
    let folder = tempfile::tempdir()?;
    println!(
        "CPU seconds and peak memory, with vectors of {} bits. Best of {} runs.",
        life::vector_bits(),
        options.repeats
    );
    let runs = alone(&options, folder.path())?;
    beside_peers(&options, &runs)?;
    folder::beside_golly(&options, folder.path())?;
    chaos(&options, folder.path())?;
    long_runs(&options, folder.path())?;
    Ok(ExitCode::SUCCESS)
}

/// One of the [`RUNS`], and what it took Pocketgrid.
struct Run {
    title: &'static str,
    /// Every program gets the same macrocell file.
    file: PathBuf,
    power: u32,
    step: Option<u32>,
    population: u128,
    own: Usage,
    portable: Usage,
}

fn alone(options: &Options, folder: &Path) -> Result<Vec<Run>> {
    println!(
        "\n{:24} {:>5} {:>17} {:>17} {:>23}",
        "", "Ticks", "Pocketgrid", "Portable kernel", "Half the memory"
    );
    let mut runs = Vec::new();
    for (name, power, step) in RUNS {
        let source = match name {
            SOUP => soup(folder, 1024)?,
            _ => options.patterns.join(name),
        };
        let (title, file) = (title(name.as_ref()), as_macrocell(&source, folder)?);

        let command = |program: &Path| evolve(program, &file, &format!("--ticks 2^{power}"));
        let (own, population) = summary(&mut command(POCKETGRID.as_ref()), options)?;
        let again = |command: &mut Command| {
            let (usage, again) = summary(command, options)?;
            ensure!(again == population, "{command:?} has another answer");
            Ok(usage)
        };
        let portable = again(command(&env::current_exe()?).env(AS_PORTABLE, "1"))?;
        let half = format!("--memory={}", own.mebibytes / 2);
        let cramped = again(command(POCKETGRID.as_ref()).arg(half))?;
        println!(
            "{title:24.24} {:>5} {own} {portable} {cramped} {:4.1}x",
            format!("2^{power}"),
            cramped.seconds / own.seconds
        );
        runs.push(Run {
            title,
            file,
            power,
            step,
            population,
            own,
            portable,
        });
    }
    Ok(runs)
}

fn beside_peers(options: &Options, runs: &[Run]) -> Result<()> {
    let mut peers = vec![Peer::Golly(&options.bgolly)];
    peers.extend(options.gol_engines.as_deref().map(Peer::GolEngines));
    peers.extend(options.lifelib.as_deref().map(Peer::Lifelib));
    print!("\n{:24}", "Each over Pocketgrid's");
    peers.iter().for_each(|peer| print!(" {:>24}", peer.name()));
    println!();

    // For each peer, its time over the ordinary build's and over the portable kernel's.
    let mut products = vec![[1.0; 2]; peers.len()];
    for run in runs {
        print!("{:24.24}", run.title);
        for (peer, [own, portable]) in peers.iter().zip(&mut products) {
            let (usage, theirs) = peer.run(&run.file, run.power, run.step, options.repeats)?;
            ensure!(
                theirs == run.population,
                "{} has {theirs} cells, not {}",
                peer.name(),
                run.population
            );
            print!(" {usage} {:5.1}x", usage.seconds / run.own.seconds);
            *own *= usage.seconds / run.own.seconds;
            *portable *= usage.seconds / run.portable.seconds;
        }
        println!();
    }
    for (index, label) in ["Geometric mean", "  of the portable kernel"]
        .iter()
        .enumerate()
    {
        print!("{label:24}");
        for product in &products {
            print!(" {:23.1}x", product[index].powf(1.0 / runs.len() as f64));
        }
        println!();
    }
    Ok(())
}

fn chaos(options: &Options, folder: &Path) -> Result<()> {
    println!("\nA 50% soup of 2048x2048, as a file, for 1,024 ticks:");
    let file = soup(folder, 2048)?;
    for rule in ["B3/S23", "B36/S23", "B3/S23L", "B456/S34L"] {
        let arguments = format!("--ticks 1024 --threads 1 --rule {rule}");
        let (own, population) = summary(&mut evolve(POCKETGRID, &file, &arguments), options)?;
        print!("{rule:30} {own}");
        if let Some(baseline) = &options.baseline {
            let (usage, theirs) = summary(&mut evolve(baseline, &file, &arguments), options)?;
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
        let command = &mut evolve(POCKETGRID, &file, &format!("--ticks {ticks}"));
        let (usage, population) = summary(command, options)?;
        println!(
            "{name:24} {ticks:>5} {usage}   {:.3} s from start to exit, {population} cells",
            usage.elapsed
        );
    }
    Ok(())
}

/// A file's name, without its extensions.
fn title(file: &Path) -> &str {
    (file.file_prefix().and_then(|name| name.to_str())).unwrap_or_default()
}

/// Saves a pattern in `folder` as a macrocell file, at tick 0.
fn as_macrocell(source: &Path, folder: &Path) -> Result<PathBuf> {
    let file = folder.join(title(source)).with_extension("mc");
    measure(
        evolve(POCKETGRID, source, "--ticks 0 --bare -o").arg(&file),
        1,
    )?;
    Ok(file)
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
fn summary(command: &mut Command, options: &Options) -> Result<(Usage, u128)> {
    #[derive(Deserialize)]
    struct Summary {
        population: u128,
    }

    let (usage, text) = measure(command.arg("--format=summary"), options.repeats)?;
    let Summary { population } = serde_json::from_str(&text).context(text)?;
    Ok((usage, population))
}

/// Writes a square soup as RLE that names no grid.
fn soup(folder: &Path, side: u32) -> Result<PathBuf> {
    let arguments = format!("evolve --soup 0.5 --size {side}x{side} --ticks 0 --bare");
    let (_, text) = measure(Command::new(POCKETGRID).args(arguments.split(' ')), 1)?;
    let file = folder.join("soup.rle");
    fs::write(&file, text.split_once('\n').context("no header")?.1)?;
    Ok(file)
}
