//! Life and Trilife in cell updates a second, beside the processor's limit and the peers.

mod limit;
mod peers;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use pocketgrid::parallel::{self, Field};
use pocketgrid_core::Rng;
use pocketgrid_core::life::{Edges, Lattice, Rule};

/// Each figure is the best of this many runs, since a shared machine only ever slows one down.
const RUNS: usize = 5;
const UPDATES_PER_RUN: u64 = 1 << 35;
const SIDES: [u32; 4] = [256, 1000, 1024, 4096];
/// On squares, then on triangles, a rule for each of the three circuits, from the smallest.
const RULES: [&str; 6] = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B3/S23L",
    "B456/S34L",
    "B3/S27L",
];

#[derive(Parser)]
struct Options {
    /// The path of lifealg's program, to measure its `avx23` as well
    #[arg(long)]
    lifealg: Option<PathBuf>,
    /// The path of Golly's `bgolly`
    #[arg(long, default_value = "bgolly")]
    bgolly: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Billions of cell updates a second, on a 50% soup. Best of {RUNS} runs.\n");
    large_grid()?;
    rules()?;
    beside_peers(&options)?;
    command()
}

fn soup(side: u32, rule: Rule, edges: Edges) -> Result<Field> {
    let mut field = parallel::field(side, side, rule, edges)?;
    field.edit(|grid| grid.soup(&mut Rng::new(1), 0.5));
    Ok(field)
}

fn cells(field: &Field) -> u64 {
    u64::from(field.width()) * u64::from(field.height())
}

fn best(mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..RUNS).try_fold(0.0, |best: f64, _| Ok(best.max(run()?)))
}

fn billions(updates: u64, seconds: f64) -> f64 {
    updates as f64 / seconds / 1e9
}

/// The kernels do the same work whatever the cells are, so each run goes on from the last.
fn speed(field: &mut Field, threads: usize) -> Result<f64> {
    let threads = NonZeroUsize::try_from(threads)?;
    let ticks = UPDATES_PER_RUN / cells(field);
    best(|| {
        let start = Instant::now();
        parallel::advance(field, ticks, threads);
        Ok(billions(
            ticks * cells(field),
            start.elapsed().as_secs_f64(),
        ))
    })
}

/// Runs first, so that the process's peak memory is its own.
fn large_grid() -> Result<()> {
    let mut field = soup(16_384, Rule::LIFE, Edges::Torus)?;
    let (one, two) = (speed(&mut field, 1)?, speed(&mut field, 2)?);
    println!(
        "16384²: one thread {one:.0}, two threads {two:.0} ({:.2}×)",
        two / one
    );
    if let Some(bytes) = peak_memory() {
        let bits = 8.0 * bytes / cells(&field) as f64;
        println!(
            "peak memory {:.0} MiB, {bits:.2} bits a cell",
            bytes / f64::from(1 << 20)
        );
    }
    Ok(())
}

/// In bytes, on Linux.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kib.parse::<f64>().ok()? * 1024.0)
}

fn rules() -> Result<()> {
    print!("\n{:<24}", "torus, one thread");
    SIDES.iter().for_each(|side| print!("{side:>7}²"));
    println!("  AVX2 limit");
    let operations = limit::logic_operations();
    for rule in RULES {
        let rule: Rule = rule.parse()?;
        print!("{:<24}", rule.to_string());
        for side in SIDES {
            print!("{:>8.0}", speed(&mut soup(side, rule, Edges::Torus)?, 1)?);
        }
        // The two-input gates in the usual circuits for B3/S23.
        let gates = match rule.lattice() {
            Lattice::Square => 19.0,
            Lattice::Triangle => 34.0,
        };
        match operations.filter(|_| [Rule::LIFE, Rule::TRILIFE].contains(&rule)) {
            Some(operations) => println!("{:>12.0}", operations * 256.0 / gates / 1e9),
            None => println!(),
        }
    }
    Ok(())
}

fn beside_peers(options: &Options) -> Result<()> {
    println!(
        "\n{:<24}{:>8}{:>12}{:>8}",
        "same soup, same result", "peer", "Pocketgrid", "ratio"
    );
    let mut peers = vec![peers::golly(&options.bgolly)];
    peers.extend(options.lifealg.as_deref().map(peers::lifealg));
    for peer in &peers {
        for side in [256, 1024, 4096] {
            let mut field = soup(side, Rule::LIFE, peer.edges)?;
            let theirs = peer.speed(&field)?;
            let ours = speed(&mut field, 1)?;
            let name = format!("{}, {side}²", peer.name);
            println!("{name:<24}{theirs:>8.2}{ours:>12.0}{:>7.1}×", ours / theirs);
        }
    }
    Ok(())
}

/// The whole process, from its start to its last byte of output.
fn command() -> Result<()> {
    const ARGUMENTS: &str = "evolve --soup 0.5 --size 1024x1024 --ticks 100000 --threads 1";
    let speed = best(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pocketgrid"));
        let start = Instant::now();
        let output = command.args(ARGUMENTS.split(' ')).output()?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(billions(
            1024 * 1024 * 100_000,
            start.elapsed().as_secs_f64(),
        ))
    })?;
    println!("\npocketgrid {ARGUMENTS}: {speed:.0}");
    Ok(())
}
