//! What the Life and Trilife pages may ask. Those that say "file" carry one as their bytes.

use pocketgrid_core::life::{Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::{Cell, Speed};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    // Starting. Each of the first five takes the place of the history.
    Start {
        lattice: Cells,
        seed: u64,
    },
    Begin(Grid),
    /// The bytes of each of these parts, by its name and length, and then the index of a `Keep`.
    Restore(Vec<(u64, usize)>),
    /// A field as version 0.1.0 kept it.
    Migrate(OldField),
    /// A field as version 0.1.1 kept it: two files, the first of which may be empty.
    #[serde(rename_all = "camelCase")]
    MigrateRun {
        start_length: usize,
        can_step_back: bool,
        soup: bool,
    },
    Settings {
        speed: Speed,
        density: u8,
        refill: bool,
    },

    // Time and history.
    /// Lets this many milliseconds pass and does a slice of work. Gives how long to wait.
    Work(u32),
    Run,
    Toggle,
    Step,
    StepBack,
    /// A tick, as the player typed it.
    GoTo(String),
    Reset,
    Undo,
    Redo,

    // Changes.
    Paint {
        cells: Vec<Cell>,
        alive: bool,
    },
    EndStroke,
    CancelStroke,
    Erase(Block),
    Clear,
    Fill(Grid),
    Pattern(String),
    /// A file and its name, or pasted text, which has none. Gives warnings.
    Open(Option<String>),
    Rule(String),
    Edges(Option<Edges>),
    Grid(Grid),

    // Pasting.
    /// A file, and the cell for its middle. Gives warnings.
    Float(Cell),
    MoveFloating(Cell),
    Turn,
    Flip,
    Place,
    PlaceAlone,
    Discard,

    // Reading.
    Status,
    Edits,
    IsRunning,
    Describe,
    Bounds,
    Cells(Window),
    Floating(Window),
    Presets,
    Patterns,
    /// Starts on the selection, or on everything. If it has started already, stops.
    Identify(Option<Block>),
    /// Drops that search or its answer, as when something else is selected.
    ForgetIdentity,

    // Writing files.
    Copy(Option<Block>),
    Save(FileKind),
    /// In whichever format is the shorter.
    SaveCompactly,

    // Keeping the world and its history.
    /// Gives the index, and the names of its parts.
    Keep,
    /// One of those parts.
    Part(u64),
    /// Takes a drawing that has left the history, as a history of its own: its one part, then its index.
    Shelve,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cells {
    Square,
    Triangle,
}

impl From<Cells> for Lattice {
    fn from(cells: Cells) -> Self {
        match cells {
            Cells::Square => Self::Square,
            Cells::Triangle => Self::Triangle,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FileKind {
    Rle,
    Mc,
}

/// A bounded field.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    pub edges: Edges,
}

impl From<Grid> for Boundary {
    fn from(grid: Grid) -> Self {
        Self::new(grid.width, grid.height, grid.edges)
    }
}

/// A rectangle of cells, without its right and bottom sides.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Block {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl From<Block> for Area {
    fn from(
        Block {
            left,
            top,
            right,
            bottom,
        }: Block,
    ) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }
}

impl From<Area> for Block {
    fn from(
        Area {
            left,
            top,
            right,
            bottom,
        }: Area,
    ) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }
}

/// A rectangle of dots, each of which stands for a square of cells 2^`shrink` to a side.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Window {
    pub left: i64,
    pub top: i64,
    pub width: u32,
    pub height: u32,
    pub shrink: u32,
}

/// A field as version 0.1.0 kept it. The request's bytes are its cells: each row starts on a byte,
/// lowest bit first.
#[derive(Deserialize)]
pub(crate) struct OldField {
    pub grid: Grid,
    pub rule: String,
    pub tick: u64,
    pub soup: bool,
}
