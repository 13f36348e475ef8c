//! The command line.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::builder::{EnumValueParser, OsStringValueParser, PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use pocketgrid_core::life::{AnyRule, Lattice};
use pocketgrid_core::screens::Screen;
use pocketgrid_core::world::{Opened, Options};
use pocketgrid_io::files;
use pocketgrid_io::link::Address;

use crate::display::{Colors, Display, MAX_SCALE, Panel};
use crate::script::Script;

const AFTER_HELP: &str = "Controls:
  Arrows or WASD        the four directions
  Enter or Space        button A
  Escape or Backspace   button B
  Mouse                 click, draw or swipe
  F1                    list the editor's keys
  Ctrl+Q                quit

Examples:
  pocketgrid-sim --display 240x240
  pocketgrid-sim trilife --display 296x128-mono --scale 4
  pocketgrid-sim --display all
  pocketgrid-sim ambient --display 32x8-mono
  pocketgrid-sim gun.rle
  pocketgrid-sim --join 'http://localhost:8000/?game=ID'
  pocketgrid-sim 2048 --display 128x64 --seed 7 --keys left,up,wait:500 --screenshot board.png";

/// Life, Trilife and 2048 on a simulated board, or in a desktop editor
#[derive(Debug, Parser)]
#[command(name = "pocketgrid-sim", version, after_help = AFTER_HELP)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The game or the pattern file to open, instead of the menu; ambient is Life by itself
    #[arg(value_name = "GAME|FILE", value_parser = NameOr(Start::file))]
    pub start: Option<Start>,
    /// One of these; any panel, as WxH-mono, WxH-grey or WxH-rgb; or WxH for the editor
    #[arg(long, value_name = "NAME|WxH", default_value = "desktop")]
    #[arg(value_parser = NameOr(|text| Display::sized(text.to_str()?)))]
    pub display: Display,
    /// Draw each of a board's pixels this wide [default: to suit the screen; 1 in a screenshot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SCALE)))]
    pub scale: Option<u32>,
    /// Open a Life or Trilife pattern file and run it ("-" is standard input)
    #[arg(long, value_name = "FILE")]
    pub pattern: Option<PathBuf>,
    /// Seed the soups and the tiles; what was saved keeps its own seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take a seat in a shared 2048 room, given its link
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url)]
    pub join: Option<Address>,
    /// Press these first: up, down, left, right, a, b and wait:MS, with commas between
    #[arg(long)]
    pub keys: Option<Script>,
    /// Open no window: play the keys from a fresh state and write the display's pixels
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
}

impl Args {
    /// Exits on bad usage.
    pub(crate) fn read() -> Self {
        let mut args = Self::parse();
        let has_input = args.pattern.is_some() || args.join.is_some();
        args.choose_ambient(has_input);
        let is_ambient = args.start == Some(Start::Ambient);
        let conflict = match args.display {
            _ if is_ambient && has_input => "ambient runs by itself, with no --pattern or --join",
            Display::Board(panel) if panel.is_matrix() && !is_ambient => {
                "the games need a display of 128x64 or more; a smaller one shows only ambient"
            }
            Display::Editor(_) if args.scale.is_some() => {
                "--scale needs a board's display, such as --display 240x240"
            }
            Display::All if args.join.is_some() => {
                "--join takes one seat, so it needs one display, not all"
            }
            _ => return args,
        };
        Self::command()
            .error(ErrorKind::ArgumentConflict, conflict)
            .exit()
    }

    /// Opens ambient Life on a display that is too small for the app, and gives it a board's.
    fn choose_ambient(&mut self, has_input: bool) {
        let panel = match self.display {
            Display::All => return,
            Display::DESKTOP if self.start == Some(Start::Ambient) => Panel::HUB75,
            Display::Editor(size) => Panel {
                size,
                colors: Colors::Rgb,
            },
            Display::Board(panel) => panel,
        };
        if panel.is_matrix() && !has_input && matches!(self.start, None | Some(Start::Life)) {
            self.start = Some(Start::Ambient);
        }
        if self.start == Some(Start::Ambient) {
            self.display = Display::Board(panel);
        }
    }

    pub(crate) fn seed(&self) -> anyhow::Result<u64> {
        (self.seed.map_or_else(getrandom::u64, Ok)).map_err(anyhow::Error::msg)
    }

    /// The screen to open, if one is asked for.
    pub(crate) fn screen(&self) -> Option<Screen> {
        match self.start {
            None | Some(Start::Twenty48) if self.join.is_some() => Some(Screen::Room),
            Some(Start::Life) => Some(Screen::Life),
            Some(Start::Trilife) => Some(Screen::Trilife),
            Some(Start::Twenty48) => Some(Screen::Twenty48),
            Some(Start::Ambient | Start::File(_)) | None => None,
        }
    }

    /// The file to open paused.
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.start {
            Some(Start::File(path)) => Some(path),
            _ => None,
        }
    }

    /// Reads a pattern file, which must be for the game that was asked for, if one was.
    pub(crate) fn read_pattern(&self, path: &Path) -> anyhow::Result<Opened> {
        let mut options = Options::default();
        options.default_rule = (self.start == Some(Start::Trilife)).then_some(AnyRule::TRILIFE);
        let opened = files::open_world(path, &options)?;
        let rule = opened.world.rule();
        let game = match (&self.start, rule.lattice()) {
            (Some(Start::Life), Lattice::Triangle) => "Trilife",
            (Some(Start::Trilife), Lattice::Square) => "Life",
            _ => return Ok(opened),
        };
        bail!("{} is a {game} pattern ({rule})", path.display())
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(pocketgrid-sim completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// What to open first.
#[derive(Clone, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Start {
    Life,
    Trilife,
    #[value(name = "2048")]
    Twenty48,
    Ambient,
    #[value(skip)]
    File(PathBuf),
}

impl Start {
    /// A bare word that names no file is more likely a game misspelt, and gives `None`.
    fn file(text: &OsStr) -> Option<Result<Self, String>> {
        let path = Path::new(text);
        let is_file = text == "-" || path.file_stem() != Some(text) || path.exists();
        is_file.then(|| Ok(Self::File(path.to_owned())))
    }
}

/// Reads one of `T`'s names, or else what the function reads. Help and completions list the names.
#[derive(Clone)]
struct NameOr<T>(fn(&OsStr) -> Option<Result<T, String>>);

impl<T: ValueEnum + Send + Sync + 'static> TypedValueParser for NameOr<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        let named = EnumValueParser::new().parse_ref(command, arg, text);
        named.or_else(|unknown| {
            let other = self.0(text).ok_or(unknown)?;
            let worded_by_clap = OsStringValueParser::new().try_map(move |_| other.clone());
            worded_by_clap.parse_ref(command, arg, text)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = T::value_variants().iter();
        Some(Box::new(names.filter_map(T::to_possible_value)))
    }
}
