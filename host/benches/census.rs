//! `pocketgrid census` beside apgsearch, on the same soups: CPU time and peak memory.

#[path = "plane/process.rs"]
mod process;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use clap::Parser;
use process::{Usage, measure};

/// A rule as apgsearch spells it, a symmetry, and how many soups. Each replicator in HighLife takes
/// apgsearch many seconds, so it has few.
const SEARCHES: [(&str, &str, u32); 5] = [
    ("b3s23", "C1", 500_000),
    ("b36s23", "C1", 500),
    ("b3s2-i34q", "C1", 20_000),
    ("b3s23", "D8_1", 200_000),
    ("b3s23", "C2_4", 100_000),
];
const TRILIFE: (&str, &str, u32) = ("B3/S23L", "C1", 60_000);

#[derive(Parser)]
struct Options {
    /// A folder with a build of apgsearch for each search, named like apgluxe-b3s23-C1
    #[arg(long)]
    apgsearch: Option<PathBuf>,
    /// The soups' root [default: a new one]
    #[arg(long)]
    root: Option<String>,
    /// Each figure is the best of this many runs
    #[arg(long, default_value_t = 1)]
    repeats: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
    let root = options.root.unwrap_or(format!("k_{now}"));
    let time =
        |mut command: Command| Ok::<_, anyhow::Error>(measure(&mut command, options.repeats)?.0);
    println!("Soups of the root {root}, on one thread");
    println!(
        "{:26}{:>38}{:>38}{:>8}",
        "", "pocketgrid", "apgsearch", "times"
    );
    for search @ (rule, symmetry, soups) in SEARCHES.into_iter().chain([TRILIFE]) {
        let cell =
            |usage: Usage| format!("{:.0} a second {usage}", f64::from(soups) / usage.seconds);
        let ours = time(census(search, &root, 1))?;
        print!("{rule:10} {symmetry:5} {soups:9}{:>38}", cell(ours));
        if let Some(folder) = options.apgsearch.as_ref().filter(|_| search != TRILIFE) {
            let theirs = time(apgsearch(folder, search, &root))?;
            print!("{:>38}{:8.2}", cell(theirs), theirs.seconds / ours.seconds);
        }
        println!();
    }
    let [one, two] = [1, 2].map(|threads| time(census(SEARCHES[0], &root, threads)));
    println!(
        "Two threads, on the clock: {:.2} times one",
        one?.elapsed / two?.elapsed
    );
    Ok(())
}

fn census((rule, symmetry, soups): (&str, &str, u32), root: &str, threads: u32) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pocketgrid"));
    command.args([
        "census",
        "--rule",
        rule,
        "--symmetry",
        symmetry,
        "--root",
        root,
    ]);
    command.args([format!("--soups={soups}"), format!("--threads={threads}")]);
    command.stderr(Stdio::null());
    command
}

fn apgsearch(folder: &Path, (rule, symmetry, soups): (&str, &str, u32), root: &str) -> Command {
    let mut command = Command::new(folder.join(format!("apgluxe-{rule}-{symmetry}")));
    // Without the first two options it would upload its results, and download others' to check.
    command.args(["-t", "1", "-v", "0", "-s", root, "-n", &soups.to_string()]);
    command.stdin(Stdio::null()).stderr(Stdio::null());
    command
}
