//! `pocketgrid identify`: tell what each pattern becomes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, ValueHint};
use indicatif::{ProgressBar, ProgressFinish};
use pocketgrid_core::plane::identify::{Identity, Kind, MAX_TICKS, Search};
use pocketgrid_core::world::Space;
use pocketgrid_io::{files, parse_ticks};
use serde::Serialize;

use super::input::{self, ChosenRule};
use super::{resources, say, usage};

const EXAMPLES: &str = "\
Examples:
  echo 'bo$2bo$3o!' | pocketgrid identify
  pocketgrid identify patterns/*.rle --format json
  pocketgrid identify methuselah.rle --max-ticks 1e9";

/// The most fields that a search of a grid holds at once.
const FIELD_COPIES: usize = 4;
const DEFAULT_TICKS: u64 = 1_000_000;
/// The work between two reports of progress, in microseconds.
const SLICE: u32 = 200_000;
/// Without `--max-ticks`, a pattern gets this many slices. They are counted in work, not on a
/// clock, so every machine gives the same answer.
const DEFAULT_SLICES: u32 = 20;

/// Tell what patterns become: still lifes, oscillators, spaceships, ash, steady growth or nothing
///
/// Each answer is proved. What cannot be told within the limits is "unsettled".
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Pattern files, in any format that evolve reads [default: -, standard input]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// A rule such as B36/S23, B2n3/S23-q or B3/S23L [default: the file's, or B3/S23]
    #[arg(long)]
    rule: Option<ChosenRule>,

    /// Look this many ticks ahead, for periods no longer than that
    /// [default: 1e6, or what a few seconds' work reaches]
    #[arg(long, value_name = "N", value_parser = max_ticks, allow_negative_numbers = true)]
    max_ticks: Option<u64>,

    /// The most memory for a pattern's cells
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = input::mebibytes)]
    memory: usize,

    /// How to write each file's line
    #[arg(long, ignore_case = true, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    /// In words
    Text,
    /// {file, kind, start, period, dx, dy, speed, population, apgcode, name, objects, box, range, heat}
    Json,
}

fn max_ticks(text: &str) -> Result<u64, &'static str> {
    (Some(parse_ticks(text)?).filter(|&ticks| ticks <= MAX_TICKS)).ok_or("expected at most 2^60")
}

/// Runs the command.
pub(crate) fn run(mut args: Args) -> Result<()> {
    resources::fail_without_signals()?;
    if args.files.is_empty() {
        if io::stdin().is_terminal() {
            let message = "give a pattern FILE, or - for standard input";
            return Err(usage(message));
        }
        args.files.push("-".into());
    }
    if let [path] = &args.files[..] {
        return print(path, &identify(path, &args)?, &args);
    }
    let mut failures = 0;
    for path in &args.files {
        match identify(path, &args) {
            Ok(answer) => print(path, &answer, &args)?,
            Err(error) => {
                failures += 1;
                say(format_args!("{error:#}"));
            }
        }
    }
    ensure!(
        failures == 0,
        "no answer for {failures} of {} files",
        args.files.len()
    );
    Ok(())
}

struct Answer {
    identity: Identity,
    /// How far the search went, if it found nothing.
    ticks: u64,
}

fn identify(path: &Path, args: &Args) -> Result<Answer> {
    let options = input::options(args.rule, args.memory);
    let (world, name) = (input::open(path, &options)?.world, files::input_name(path));
    let bytes = FIELD_COPIES * resources::field_bytes(&world);
    resources::ensure_room("the search", bytes, args.memory).context(name.clone())?;
    let max_ticks = args.max_ticks.unwrap_or(DEFAULT_TICKS);
    let search = match world.space {
        Space::Plane(plane) => Search::new(&plane, max_ticks).context(name.clone())?,
        Space::Field(field) => Search::on_field(field, max_ticks),
    };
    finish(
        search,
        args.max_ticks.is_none().then_some(DEFAULT_SLICES),
        &name,
    )
    .context(name)
}

/// Searches until there is an answer, or no more `slices` of work.
fn finish(mut search: Search, mut slices: Option<u32>, name: &str) -> Result<Answer> {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let identity = loop {
        let outcome = search.resume(SLICE);
        let stopped = || {
            format!(
                "stopped, with no answer in {} ticks",
                search.ticks_checked()
            )
        };
        if let Some(identity) = outcome.with_context(stopped)? {
            break identity;
        }
        slices = slices.map(|left| left.saturating_sub(1));
        if slices == Some(0) && !search.has_found_cycle() {
            break Identity::UNSETTLED;
        }
        spinner.set_message(format!(
            "{name}: no answer in {} ticks",
            search.ticks_checked()
        ));
    };
    let ticks = search.ticks_checked();
    Ok(Answer { identity, ticks })
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    kind: &'static str,
    start: Option<u64>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<&'a str>,
    population: Option<u128>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    objects: Vec<Counted<'a>>,
    r#box: Option<[u64; 2]>,
    range: Option<[u64; 2]>,
    heat: Option<f64>,
}

#[derive(Serialize)]
struct Counted<'a> {
    code: &'a str,
    name: Option<&'a str>,
    count: u64,
}

fn print(path: &Path, Answer { identity, ticks }: &Answer, args: &Args) -> Result<()> {
    let (file, mut out) = (path.to_string_lossy(), io::stdout().lock());
    match args.format {
        Format::Text => {
            if args.files != [Path::new("-")] {
                write!(out, "{}: ", files::input_name(path))?;
            }
            match identity.kind {
                Kind::Unsettled => writeln!(out, "unsettled after {ticks} ticks")?,
                _ => writeln!(out, "{identity:#}")?,
            }
        }
        Format::Json => {
            let (dx, dy) = identity.displacement.unzip();
            let objects = identity.objects.iter().map(|object| Counted {
                code: &object.code,
                name: object.name,
                count: object.count,
            });
            let line = serde_json::to_string(&Line {
                file: &file,
                kind: identity.kind.name(),
                start: identity.start,
                period: identity.period,
                dx,
                dy,
                speed: identity.speed.as_deref(),
                population: identity.population,
                apgcode: identity.apgcode.as_deref(),
                name: identity.name(),
                objects: objects.collect(),
                r#box: identity.profile.map(|it| [it.width, it.height]),
                range: identity.profile.map(|it| [it.fewest, it.most]),
                heat: identity.heat(),
            })?;
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}
