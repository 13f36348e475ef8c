//! From a tree to a macrocell file's lines.

use core::{array, fmt};

use hashbrown::HashMap;

use super::{CELLS_LEVEL, CENTRE_ROW};
use crate::plane::Plane;
use crate::plane::combine::add_moved;
use crate::plane::leaf::{LEAF_LEVEL, Leaf};
use crate::plane::store::{Fold, Store};
use crate::plane::tree::Tree;

/// Writes the lines that follow a file's header: one for each distinct square, and none for an
/// empty plane. It takes about as much memory again as the live cells do, outside the plane's limit.
///
/// # Errors
/// If `out` fails, or the system has no memory for that.
pub fn write(plane: &Plane, out: &mut impl fmt::Write) -> fmt::Result {
    let mut store = Store::new(usize::MAX);
    let source = (Some(&plane.store), plane.tree);
    let tree = add_moved(&mut store, Tree::EMPTY, source, (0, -CENTRE_ROW))
        .and_then(|tree| tree.trimmed(&mut store))
        .map_err(|_| fmt::Error)?;
    let mut writer = Writer {
        out,
        outcome: Ok(()),
        lines: 0,
        known: HashMap::new(),
    };
    store.fold(tree.level, tree.id, &mut writer);
    writer.outcome
}

struct Writer<W> {
    out: W,
    outcome: fmt::Result,
    lines: u64,
    /// The numbers of the squares that are smaller than a leaf.
    known: HashMap<Line, u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Line {
    Cells([u8; 8]),
    Node(usize, [u64; 4]),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        match *self {
            Self::Node(level, [nw, ne, sw, se]) => write!(f, "{level} {nw} {ne} {sw} {se}"),
            Self::Cells(rows) => {
                let height = rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1);
                rows[..height].iter().try_for_each(|&row| {
                    for x in 0..u8::BITS - row.leading_zeros() {
                        f.write_char(if row >> x & 1 == 1 { '*' } else { '.' })?;
                    }
                    f.write_char('$')
                })
            }
        }
    }
}

impl<W: fmt::Write> Writer<W> {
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
        if let Line::Cells([0, 0, 0, 0, 0, 0, 0, 0]) | Line::Node(_, [0, 0, 0, 0]) = line {
            return 0;
        }
        self.known.get(&line).copied().unwrap_or_else(|| {
            let number = self.write(line);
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
