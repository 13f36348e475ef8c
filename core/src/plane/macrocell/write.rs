//! From a tree to a macrocell file's lines.

use core::{array, fmt};

use hashbrown::HashMap;

use super::{CELLS_LEVEL, CENTRE_ROW};
use crate::plane::combine::add_moved;
use crate::plane::leaf::{LEAF_LEVEL, Leaf};
use crate::plane::store::{Fold, Store};
use crate::plane::tree::Tree;
use crate::plane::{Area, Plane};

/// Writes the lines that follow a file's header: one for each square, seldom twice, and none for
/// an empty plane. It takes about as much memory again as the live cells do, outside the plane's limit.
///
/// # Errors
/// If `out` fails, or the system has no memory for that.
pub fn write(plane: &Plane, out: &mut impl fmt::Write) -> fmt::Result {
    let mut store = Store::new(usize::MAX);
    let source = (Some(&plane.store), plane.tree);
    let tree = add_moved(&mut store, Tree::EMPTY, source, (0, -CENTRE_ROW))
        .and_then(|tree| tree.trimmed(&mut store))
        .map_err(|_| fmt::Error)?;
    let mut writer = Writer::new(out, plane.memory_limit() / 4);
    store.fold(tree.level, tree.id, &mut writer);
    writer.outcome
}

/// As [`write`], in little memory, for cells that are not on a plane. All of them are in `live`, and
/// `row` gives those from (x, y) rightward, lowest bit first.
pub(crate) fn write_rows(
    live: Area,
    row: &dyn Fn(i64, i64) -> u32,
    out: &mut impl fmt::Write,
) -> fmt::Result {
    let root = |level: usize| {
        let (half, side) = (1 << (level - 1), 1 << level);
        Area::new(-half, CENTRE_ROW - half, side, side)
    };
    let mut writer = Writer::new(out, 0);
    if let Some(level) = (LEAF_LEVEL..32).find(|&level| root(level).overlap(live) == Some(live)) {
        writer.square(root(level), live, row);
    }
    writer.outcome
}

/// The fewest lines that are remembered, whatever the memory: a few MiB.
const MIN_KNOWN: usize = 50_000;

struct Writer<W> {
    out: W,
    outcome: fmt::Result,
    lines: u64,
    /// The numbers of recent lines. One that has been forgotten is only written again.
    known: HashMap<Line, u64>,
    max_known: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Cells([u8; 8]),
    Node(usize, [u64; 4]),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = match *self {
            Self::Node(level, [nw, ne, sw, se]) => return write!(f, "{level} {nw} {ne} {sw} {se}"),
            Self::Cells(rows) => rows,
        };
        // Each row is put down whole, and its end mark then cuts off the last dead cells.
        let (mut text, mut length) = ([0; 8 * 9], 0);
        let height = rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1);
        for row in &rows[..height] {
            let cells: [u8; 8] = array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            text[length..][..8].copy_from_slice(&cells);
            length += 9 - row.leading_zeros() as usize;
            text[length - 1] = b'$';
        }
        f.write_str(str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
    }
}

impl<W: fmt::Write> Writer<W> {
    fn new(out: W, memory: usize) -> Self {
        Self {
            out,
            outcome: Ok(()),
            lines: 0,
            known: HashMap::new(),
            // A table that has just grown is half empty, and its old self is still there.
            max_known: MIN_KNOWN.max(memory / (4 * size_of::<(Line, u64)>())),
        }
    }

    /// Writes a line, and gives its number.
    fn write(&mut self, line: Line) -> u64 {
        self.outcome = self.outcome.and_then(|()| writeln!(self.out, "{line}"));
        self.lines += 1;
        self.lines
    }

    /// The number of the square at column `x` of the first of `rows`, which is written if it is new.
    fn part(&mut self, level: usize, x: usize, rows: &[u32]) -> u64 {
        let line = if level == CELLS_LEVEL {
            Line::Cells(array::from_fn(|y| (rows[y] >> x) as u8))
        } else {
            Line::Node(level, self.parts(level, x, rows))
        };
        self.number(line)
    }

    /// Likewise for a square no smaller than a leaf.
    fn square(&mut self, square: Area, live: Area, row: &dyn Fn(i64, i64) -> u32) -> u64 {
        if square.overlap(live).is_none() || self.outcome.is_err() {
            return 0;
        }
        let (level, half) = (square.width().ilog2() as usize, square.width() / 2);
        if level == LEAF_LEVEL {
            let leaf = Leaf(array::from_fn(|y| row(square.left, square.top + y as i64)));
            return self.part(level, 0, &leaf.0);
        }
        let children = [(0, 0), (half, 0), (0, half), (half, half)].map(|(x, y)| {
            let child = Area::new(square.left + x as i64, square.top + y as i64, half, half);
            self.square(child, live, row)
        });
        self.number(Line::Node(level, children))
    }

    fn number(&mut self, line: Line) -> u64 {
        if let Line::Cells([0, 0, 0, 0, 0, 0, 0, 0]) | Line::Node(_, [0, 0, 0, 0]) = line {
            return 0;
        }
        self.known.get(&line).copied().unwrap_or_else(|| {
            let number = self.write(line);
            if self.known.len() == self.max_known {
                self.known.clear();
            }
            self.known.insert(line, number);
            number
        })
    }

    /// Likewise its four children.
    fn parts(&mut self, level: usize, x: usize, rows: &[u32]) -> [u64; 4] {
        let half = 1 << (level - 1);
        array::from_fn(|corner| {
            self.part(level - 1, x + corner % 2 * half, &rows[corner / 2 * half..])
        })
    }
}

impl<W: fmt::Write> Fold for Writer<W> {
    type Value = u64;

    fn leaf(&mut self, leaf: &Leaf) -> u64 {
        let children = self.parts(LEAF_LEVEL, 0, &leaf.0);
        self.node(LEAF_LEVEL, children)
    }

    fn node(&mut self, level: usize, children: [u64; 4]) -> u64 {
        self.write(Line::Node(level, children))
    }
}
