//! The command's options and help.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{ValueEnum, ValueHint, value_parser};
use pocketgrid_core::life::Edges;
use pocketgrid_core::pattern::Position;
use pocketgrid_io::{files, parse_ticks};

use super::crop::Crop;
use crate::commands::input::{ChosenRule, mebibytes};
use crate::commands::usage;

const EXAMPLES: &str = "\
Examples:
  echo 'b2o$2o$bo!' | pocketgrid evolve --ticks 1103 --format summary
  pocketgrid evolve gun.rle --ticks 120 -o gun.gif
  pocketgrid evolve gun.rle --ticks 1e9 -o gun.mc.gz
  pocketgrid evolve old.lif --ticks 0 -o new.rle
  pocketgrid evolve --soup 0.25 --size 96x48 --rule B3/S23L --edges hexagon -o cubes.png";

/// Run a Life or Trilife pattern, or a random soup, and write the result
///
/// The plane is unbounded, unless --size or the rule's :T or :P suffix gives a grid.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// RLE, macrocell, .cells, Life 1.05 or 1.06, an apgcode or JSON, gzipped or not
    /// [default: -, standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: Option<PathBuf>,

    /// Start from random cells, this share of them alive (0 to 1); needs a grid
    #[arg(long, value_name = "DENSITY", value_parser = density, conflicts_with_all = ["file", "at"])]
    pub(super) soup: Option<f32>,

    /// The soup's random seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,

    /// Ticks to run, such as 500, 1,000,000, 1e9 or 2^30; 0 only converts
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = parse_ticks,
        allow_negative_numbers = true
    )]
    pub(super) ticks: u64,

    /// Run on a grid of this many columns and rows
    #[arg(long, value_name = "WxH", value_parser = size::<u32>)]
    pub(super) size: Option<(u32, u32)>,

    /// Where on the grid the file's top-left corner goes [default: centred]
    #[arg(long, value_name = "X,Y", value_parser = corner, allow_hyphen_values = true)]
    pub(super) at: Option<Position>,

    /// A rule such as B36/S23, HighLife, B2n3/S23-q, B2/S34H or, for triangles, B3/S23L
    /// [default: the file's, or B3/S23]
    #[arg(long)]
    pub(super) rule: Option<ChosenRule>,

    /// What lies past the grid's edges; plane leaves the grid [default: the rule's, or torus]
    #[arg(long, value_name = "torus|dead|hexagon|plane", value_parser = past)]
    pub(super) edges: Option<Past>,

    /// The most threads to use on a grid [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,

    /// The most memory for the cells. Near it, the plane slows down
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = mebibytes)]
    pub(super) memory: usize,

    /// Write only the cells and the rule
    #[arg(long, overrides_with = "extended")]
    pub(super) bare: bool,

    /// Keep the file's position, generation, name, author and comments [default]
    #[arg(long)]
    extended: bool,

    /// Write only this part. X,Y counts as --at does on a grid, and as the file does on the plane
    /// [default corner: centred]
    #[arg(long, value_name = "WxH[@X,Y]", value_parser = crop)]
    pub(super) crop: Option<Crop>,

    /// Spell a rule for triangles as Golly must have it
    #[arg(long)]
    pub(super) golly: bool,

    /// What to write [default: by the output's extension, or rle]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Write to this file, replacing it only once it is complete; a final .gz compresses it
    /// [default: -, standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,

    #[command(flatten)]
    pub(super) look: Look,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct Look {
    /// A cell's side in pixels [default: to suit a picture of at most 2,048 pixels a side]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..=256))]
    pub cell: Option<u32>,

    /// Draw triangles flat, not as cubes
    #[arg(long)]
    pub flat: bool,

    /// Draw on white
    #[arg(long)]
    pub light: bool,

    /// Ticks between a GIF's frames [default: 1, or what keeps it to about 1,000 frames]
    #[arg(long, value_name = "N", value_parser = step)]
    pub step: Option<u64>,

    /// A GIF's frames a second, from 0.1 to 50 [default: about 17, or 5 for a short run]
    #[arg(long, value_name = "RATE", value_parser = frame_rate)]
    pub fps: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Run-length encoded, for Golly and LifeViewer
    Rle,
    /// Rows of . and O
    Cells,
    /// Golly's macrocell, for patterns of any size
    Mc,
    /// {tick, width, height, rule, population, x, y, generation, cells}
    Json,
    /// The same without cells
    Summary,
    /// A picture of the last tick
    Png,
    /// An animation of the run
    Gif,
}

/// What lies past a grid's last cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Past {
    Edges(Edges),
    Plane,
}

impl Args {
    pub(super) fn format(&self) -> anyhow::Result<Format> {
        let path = self.output.clone().unwrap_or_default();
        let extension = files::extension(&path).unwrap_or_default();
        match self.format.or(Format::from_str(&extension, true).ok()) {
            Some(format) => Ok(format),
            None if files::pattern_format(&path).is_ok() => Ok(Format::Rle),
            None => Err(usage(&format!(
                "cannot write .{extension} files: use .rle, .cells, .mc, .json, .png or .gif"
            ))),
        }
    }
}

fn density(text: &str) -> Result<f32, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.parse().map(|percent: f32| percent / 100.0),
        None => text.trim().parse(),
    };
    (share.ok().filter(|share| (0.0..=1.0).contains(share)))
        .ok_or("expected a share from 0 to 1, such as 0.5 or 50%")
}

fn step(text: &str) -> Result<u64, &'static str> {
    Some(parse_ticks(text)?)
        .filter(|&ticks| ticks > 0)
        .ok_or("expected at least 1")
}

/// Browsers slow down a GIF that asks for more than 50.
fn frame_rate(text: &str) -> Result<f32, &'static str> {
    (text
        .trim()
        .parse()
        .ok()
        .filter(|rate| (0.1..=50.0).contains(rate)))
    .ok_or("expected a rate from 0.1 to 50")
}

fn past(text: &str) -> Result<Past, &'static str> {
    let plane = text
        .trim()
        .eq_ignore_ascii_case("plane")
        .then_some(Past::Plane);
    (plane.or(text.parse().ok().map(Past::Edges))).ok_or("expected torus, dead, hexagon or plane")
}

fn crop(text: &str) -> Result<Crop, &'static str> {
    let (sides, corner) = text.split_once('@').unzip();
    let corner = corner.map(|it| pair(it, &[',']).ok_or("expected a corner such as @10,-4"));
    Ok(Crop {
        size: size(sides.unwrap_or(text))?,
        corner: corner.transpose()?,
    })
}

fn size<T: FromStr + Ord + From<u8>>(text: &str) -> Result<(T, T), &'static str> {
    (pair(text, &['x', 'X', '×'])
        .filter(|(width, height): &(T, T)| *width.min(height) > T::from(0)))
    .ok_or("expected a width and a height of at least 1, such as 64x48")
}

fn corner(text: &str) -> Result<Position, &'static str> {
    let (x, y) = pair(text, &[',']).ok_or("expected a column and a row, such as 10,4")?;
    Ok(Position::Corner { x, y })
}

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
