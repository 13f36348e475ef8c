//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum, ValueHint};
use embedded_graphics::geometry::Size;
use pocketgrid_core::screens::Screen;
use pocketgrid_io::link::Address;

use crate::script::Script;

const AFTER_HELP: &str = "Controls:
  Arrows or WASD        the four directions
  Enter or Space        button A
  Escape or Backspace   button B
  Mouse                 click, draw or swipe; the right button pans and the wheel zooms
  Ctrl+Q                quit

Examples:
  pocketgrid-sim
  pocketgrid-sim --pattern gun.rle
  pocketgrid-sim trilife --display 240x240
  pocketgrid-sim --join 'http://localhost:8000/?game=ID'
  pocketgrid-sim 2048 --display 128x64 --seed 7 --keys left,up,wait:500 --screenshot board.png";

/// Life, Trilife and 2048 in a window, on the screens that the boards run
#[derive(Debug, Parser)]
#[command(name = "pocketgrid-sim", version, after_help = AFTER_HELP)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The game to open, instead of the menu
    pub game: Option<Game>,
    /// The display to simulate
    #[arg(long, value_name = "NAME", default_value = "desktop")]
    pub display: Model,
    /// Run a Life or Trilife pattern file ("-" is standard input)
    #[arg(long, value_name = "FILE")]
    pub pattern: Option<PathBuf>,
    /// Seed the soups and the tiles; a saved 2048 game keeps its own seed [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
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

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(pocketgrid-sim completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Game {
    Life,
    Trilife,
    #[value(name = "2048")]
    Twenty48,
}

impl From<Game> for Screen {
    fn from(game: Game) -> Self {
        match game {
            Game::Life => Self::Life,
            Game::Trilife => Self::Trilife,
            Game::Twenty48 => Self::Twenty48,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Model {
    /// Monochrome, as on an SSD1306
    #[value(name = "128x64")]
    Mono,
    /// 16 greys, as on QEMU's board
    #[value(name = "128x64-grey", alias = "128x64-gray")]
    Grey,
    /// 16-bit colour, as on an ST7735
    #[value(name = "160x128")]
    Small,
    /// 16-bit colour, as on the Pico-LCD-1.3
    #[value(name = "240x240")]
    Square,
    /// 16-bit colour, as on an ILI9341
    #[value(name = "320x240")]
    Wide,
    /// 960x640 in full colour
    Desktop,
}

impl Model {
    pub const fn size(self) -> Size {
        match self {
            Self::Mono | Self::Grey => Size::new(128, 64),
            Self::Small => Size::new(160, 128),
            Self::Square => Size::new(240, 240),
            Self::Wide => Size::new(320, 240),
            Self::Desktop => Size::new(960, 640),
        }
    }
}
