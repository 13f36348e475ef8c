//! Other HashLife programs, each on one thread.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{Usage, measure};

/// Prints the CPU seconds of the run alone, then the population.
const LIFELIB: &str = "
import lifelib, sys, time
pattern = lifelib.load_rules('b3s23').lifetree(n_layers=1, memory=2000).load(sys.argv[1])
start = time.process_time()
pattern = pattern.advance(1, int(sys.argv[2]))
print(time.process_time() - start, pattern.population)
";

/// Each has the path of its program.
#[derive(Clone, Copy)]
pub(crate) enum Peer<'a> {
    Golly(&'a Path),
    GolEngines(&'a Path),
    Lifelib(&'a Path),
}

impl Peer<'_> {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Golly(_) => "Golly HashLife",
            Self::GolEngines(_) => "gol_engines",
            Self::Lifelib(_) => "lifelib",
        }
    }

    /// Runs a macrocell file for `2^power` ticks, and gives the cost and the population. The time
    /// that gol_engines and lifelib take to start is left out.
    pub(crate) fn run(
        self,
        file: &Path,
        power: u32,
        step: Option<u32>,
        repeats: usize,
    ) -> Result<(Usage, u128)> {
        let run = |program, options: &str, file: &Path| {
            measure(
                Command::new(program).args(options.split(' ')).arg(file),
                repeats,
            )
        };
        match self {
            Self::Golly(program) => {
                let step = step.map_or("-2".into(), |step| format!("-i {}", 1_u64 << step));
                let options = format!("-a HashLife -M 2000 -m {} {step}", 1_u64 << power);
                // Counting cells at each step would slow it, so that takes a run of its own.
                let (usage, _) = run(program, &format!("{options} -q -q"), file)?;
                let (_, text) =
                    measure(Command::new(program).args(options.split(' ')).arg(file), 1)?;
                Ok((usage, last_number(&text)?))
            }
            Self::GolEngines(program) => {
                let output = file.with_file_name("end.mc");
                let run = |power: u32| {
                    let options = format!("update -e hashlife-st -m 1 -p -g {power} -o");
                    let mut command = Command::new(program);
                    measure(
                        command.args(options.split(' ')).arg(&output).arg(file),
                        repeats,
                    )
                };
                let ((starting, _), (mut usage, text)) = (run(0)?, run(power)?);
                usage.seconds -= starting.seconds;
                ensure!(
                    usage.seconds > 0.0,
                    "gol_engines' start-up varied by more than its run took: measure on a \
                     quieter machine, or with more --repeats"
                );
                Ok((usage, last_number(&text)?))
            }
            Self::Lifelib(python) => {
                let mut command = Command::new(python);
                command
                    .args(["-c", LIFELIB])
                    .arg(file)
                    .arg(power.to_string());
                let (mut usage, text) = measure(&mut command, repeats)?;
                let seconds = text.split_whitespace().nth_back(1).context("no time")?;
                usage.seconds = seconds.parse()?;
                Ok((usage, last_number(&text)?))
            }
        }
    }
}

/// The last word, without the marks between its thousands.
fn last_number(text: &str) -> Result<u128> {
    let word = text.split_whitespace().next_back().unwrap_or_default();
    let digits = word.replace([',', '_', '\''], "");
    digits
        .parse()
        .with_context(|| format!("no population in {text:?}"))
}
