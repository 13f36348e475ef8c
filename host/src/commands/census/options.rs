//! The command's options.

use std::ops::Range;
use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use clap::{ValueEnum, ValueHint, value_parser};
use pocketgrid_core::census::{Soups, Symmetry};
use pocketgrid_core::life::AnyRule;
use pocketgrid_core::pattern::parse_any_rule;
use pocketgrid_io::{files, parse_ticks};

use crate::commands::usage;

const EXAMPLES: &str = "\
Examples:
  pocketgrid census
  pocketgrid census --rule B3/S23L --symmetry D6 -o sheet.png
  pocketgrid census --soups 1e9 --root \"$USER\" -o mine.json
  pocketgrid census --merge a.json b.json
  pocketgrid census --show 218 | pocketgrid identify";

/// Every index is under this, so that any reader of JSON gets it exactly.
pub(super) const INDICES: u64 = 1 << 53;
const MAX_ROOT: usize = 1000;

/// Run random soups on the plane, and count the objects that they leave
///
/// Ctrl-C writes what has been counted. A FILE is also written every 20 seconds, and a search goes
/// on from the census that a .json FILE already holds. Nothing is uploaded.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many soups to run
    #[arg(long, value_name = "N", default_value = "100000", value_parser = parse_ticks)]
    #[arg(allow_negative_numbers = true)]
    soups: u64,

    /// The text that the soups are made from. Another root gives other soups
    #[arg(long, value_name = "TEXT", default_value = "k_pocketgrid", value_parser = root)]
    root: String,

    /// The first soup's index
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_ticks)]
    #[arg(allow_negative_numbers = true)]
    from: u64,

    /// A rule such as B36/S23, B2n3/S23-q, B2/S34H or B3/S23L
    #[arg(long, default_value = "B3/S23", value_parser = rule)]
    rule: AnyRule,

    /// On squares: C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1,
    /// D4_x4, D8_1 or D8_4. On hexagons and triangles: C1, C2, C3, C6, D2, D2o, D4, D6, D6o or D12
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: String,

    /// How many soups to run at once, up to 1,024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// What to write [default: by FILE's extension, or text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Where to write it [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,

    /// Run nothing, and join these census files. Give one alone to see it in another format
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["soups", "root", "from", "rule", "symmetry", "threads"])]
    pub(super) merge: Vec<PathBuf>,

    /// Run nothing, and print this soup as RLE
    #[arg(long, value_name = "INDEX", value_parser = parse_ticks)]
    #[arg(conflicts_with_all = ["soups", "from", "threads", "format", "output", "merge"])]
    pub(super) show: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// A report: the commonest and rarest objects, and the soups that lived longest
    Text,
    /// The whole census, as a file that can be merged and added to
    Json,
    /// A sheet of the objects
    Png,
}

impl Args {
    pub(super) fn soups(&self) -> Result<Soups> {
        soups(self.rule, &self.symmetry, &self.root).map_err(|cause| usage(&cause))
    }

    pub(super) fn range(&self) -> Result<Range<u64>> {
        match self.from.saturating_add(self.soups) {
            _ if self.soups == 0 => Err(usage("--soups must be at least 1")),
            end @ ..=INDICES => Ok(self.from..end),
            _ => Err(usage("--from and --soups may come to 2^53 at most")),
        }
    }

    pub(super) fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }

    pub(super) fn format(&self) -> Result<Format> {
        let extension = self.output.as_deref().and_then(files::extension);
        match (self.format, extension.as_deref()) {
            (Some(format), _) => Ok(format),
            (None, None | Some("txt" | "log")) => Ok(Format::Text),
            (None, Some(other)) => Format::from_str(other, true).map_err(|_| {
                usage(&format!(
                    "cannot write .{other} files: use .json, .txt or .png"
                ))
            }),
        }
    }
}

/// The soups of a symmetry, by its name.
pub(super) fn soups(rule: AnyRule, symmetry: &str, root: &str) -> Result<Soups, String> {
    let lattice = rule.neighbourhood();
    let soups = Symmetry::named(symmetry, lattice).and_then(|it| Soups::new(rule, it, root));
    soups.ok_or_else(|| {
        let names: Vec<_> = Symmetry::all(lattice)
            .iter()
            .map(Symmetry::to_string)
            .collect();
        format!(
            "{rule} has no symmetry {symmetry:?}: use {}",
            names.join(", ")
        )
    })
}

fn rule(text: &str) -> Result<AnyRule, String> {
    match parse_any_rule(text).map_err(|error| error.to_string())? {
        (rule, None) => Ok(rule),
        _ => Err("soups run on the plane, so leave out the grid after the colon".into()),
    }
}

fn root(text: &str) -> Result<String, String> {
    (text.len() <= MAX_ROOT)
        .then(|| text.into())
        .ok_or(format!("the limit is {MAX_ROOT} bytes"))
}
