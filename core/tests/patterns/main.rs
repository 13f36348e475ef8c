//! Pattern files and rule spellings, through the public interface.

mod catalogue;
mod placing;
mod reading;
mod rules;
mod writing;

use pocketgrid_core::grid::Word;
use pocketgrid_core::life::{self, Edges, Life, Rule};
use pocketgrid_core::pattern::{Pattern, Position};

type Field = Life<Vec<Word>>;
type Cells = Vec<(u32, u32)>;

const ORIGIN: Position = Position::Corner { x: 0, y: 0 };

fn field(width: u32, height: u32, rule: Rule, edges: Edges) -> Field {
    Life::new(
        vec![0; life::words(width, height)],
        width,
        height,
        rule,
        edges,
    )
    .unwrap()
}

fn cells(field: &Field) -> Cells {
    field.grid().cells().collect()
}

/// A file's live cells, counted from its own corner.
fn read(text: impl AsRef<[u8]>) -> Cells {
    let mut field = field(128, 64, Rule::LIFE, Edges::Dead);
    let pattern = Pattern::parse(text).unwrap();
    pattern.place(&mut field, ORIGIN).unwrap();
    cells(&field)
}

/// The live cells counted from the corner of their box, and that corner.
fn shape(field: &Field) -> (Cells, (u32, u32)) {
    let (left, top) = field
        .grid()
        .bounds()
        .map_or((0, 0), |live| (live.left as u32, live.top as u32));
    let cells = cells(field).into_iter().map(|(x, y)| (x - left, y - top));
    (cells.collect(), (left, top))
}

/// The ticks until the same shape, the same way up, comes back, and whether it has moved.
fn recurrence(field: &mut Field) -> Option<(u64, bool)> {
    let (start, from) = shape(field);
    assert!(!start.is_empty());
    (1..=60).find_map(|period| {
        field.step();
        let (now, to) = shape(field);
        let same_way_up = field.rule().lattice() == life::Lattice::Square
            || (from.0 + from.1) % 2 == (to.0 + to.1) % 2;
        (now == start && same_way_up).then_some((period, from != to))
    })
}
