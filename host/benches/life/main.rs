//! Life and Trilife in cell updates a second, beside the processor's limit and the peers.

mod commands;
mod limit;
mod peers;
#[path = "../plane/process.rs"]
mod process;
mod skipping;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use limit::Limit;
use pocketgrid::parallel::{self, Field};
use pocketgrid_core::Rng;
use pocketgrid_core::life::{self, AnyRule, Edges};

/// Each figure is the best of this many runs, since a shared machine only ever slows one down.
const RUNS: usize = 5;
/// A run lasts at least this long, and has enough ticks that packing the grid is a small part of it.
const MIN_TIME: Duration = Duration::from_millis(100);
const MIN_TICKS: u64 = 128;
const SIDES: [u32; 4] = [256, 1000, 1024, 4096];
const ISOTROPIC: &str = "B3/S2-i34q";
/// Rules with circuits of different sizes: totalistic on squares, on triangles, and the others.
const RULES: [&str; 10] = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B3/S23L",
    "B456/S34L",
    "B3/S27L",
    "B13/S012V",
    "B2/S34H",
    ISOTROPIC,
    "W110",
];

#[derive(Parser)]
struct Options {
    /// The path of lifealg's program, to measure its `avx23` as well
    #[arg(long)]
    lifealg: Option<PathBuf>,
    /// The path of Golly's `bgolly`
    #[arg(long, default_value = "bgolly")]
    bgolly: PathBuf,
    /// The path of another build of `pocketgrid`, to compare with
    #[arg(long)]
    baseline: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    println!("Billions of cell updates a second, on a 50% soup. Best of {RUNS} runs.\n");
    large_grid()?;
    rules()?;
    vectors()?;
    hexagons()?;
    beside_peers(&options)?;
    commands::compare(options.baseline.as_deref())?;
    skipping::measure_all(&options.bgolly)
}

fn soup(side: u32, rule: AnyRule, edges: Edges) -> Result<Field> {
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
    let (cells, mut ticks) = (cells(field), MIN_TICKS);
    best(|| {
        loop {
            let start = Instant::now();
            parallel::advance(field, ticks, threads);
            match start.elapsed() {
                time if time < MIN_TIME => ticks *= 2,
                time => return Ok(billions(ticks * cells, time.as_secs_f64())),
            }
        }
    })
}

/// Runs first, so that the process's peak memory is its own.
fn large_grid() -> Result<()> {
    let mut field = soup(16_384, AnyRule::LIFE, Edges::Torus)?;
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
    println!();
    for rule in RULES {
        let rule: AnyRule = rule.parse()?;
        print!("{:<24}", rule.to_string());
        for side in SIDES {
            print!("{:>8.1}", speed(&mut soup(side, rule, Edges::Torus)?, 1)?);
        }
        println!();
    }
    Ok(())
}

/// Each kind of vector that the processor has, widest first, and its share of their limit.
fn vectors() -> Result<()> {
    let rules = [AnyRule::LIFE, AnyRule::TRILIFE, "B36/S23".parse()?];
    print!("\n{:<12}", "1024²");
    (rules.iter()).for_each(|rule| print!("{:<26}", rule.to_string()));
    println!();
    let widest = life::vector_bits();
    for bits in [512, 256, 128].into_iter().filter(|&bits| bits <= widest) {
        life::limit_vector_bits(bits);
        let limit = Limit::measure();
        print!("{:<12}", limit.vectors);
        for rule in rules {
            let speed = speed(&mut soup(1024, rule, Edges::Torus)?, 1)?;
            let share = |limit| format!(", {:.0}% of {limit:.0}", 100.0 * speed / limit);
            let share = limit.of(rule).map(share).unwrap_or_default();
            print!("{:<26}", format!("{speed:.1}{share}"));
        }
        println!();
    }
    life::limit_vector_bits(widest);
    Ok(())
}

/// Each grid is as wide and as high as its hexagon, which covers three quarters of it.
fn hexagons() -> Result<()> {
    println!();
    for (width, threads) in [(1024, 1), (8192, 1), (8192, 2)] {
        let mut field = parallel::field(width, width / 2, AnyRule::TRILIFE, Edges::Hexagon)?;
        field.edit(|grid| grid.soup(&mut Rng::new(1), 0.5));
        let speed = speed(&mut field, threads)?;
        println!(
            "B3/S23L in a hexagon, {width}×{}, threads {threads}: {speed:.0}",
            width / 2
        );
    }
    Ok(())
}

fn beside_peers(options: &Options) -> Result<()> {
    println!(
        "\n{:<36}{:>8}{:>12}{:>8}",
        "same soup, same result", "peer", "Pocketgrid", "ratio"
    );
    let golly = peers::golly(&options.bgolly);
    let lifealg = options.lifealg.as_deref().map(peers::lifealg);
    let mut matches = vec![(&golly, AnyRule::LIFE), (&golly, ISOTROPIC.parse()?)];
    matches.extend(lifealg.iter().map(|peer| (peer, AnyRule::LIFE)));
    for (peer, rule) in matches {
        for side in [256, 1024, 4096] {
            let mut field = soup(side, rule, peer.edges)?;
            let theirs = peer.speed(&field)?;
            let ours = speed(&mut field, 1)?;
            let name = format!("{}, {rule}, {side}²", peer.name);
            println!("{name:<36}{theirs:>8.2}{ours:>12.1}{:>7.1}×", ours / theirs);
        }
    }
    Ok(())
}
