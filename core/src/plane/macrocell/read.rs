//! From a macrocell file's lines to a tree.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{Cause, ReadError};
use super::{CELLS_LEVEL, CENTRE_ROW};
use crate::plane::combine::add_moved;
use crate::plane::leaf::{LEAF_LEVEL, Leaf};
use crate::plane::node::BASE_LEVEL;
use crate::plane::set::{EMPTY, Entry, Full, Id};
use crate::plane::store::{PLANE_LEVEL, Store, TOP_LEVEL};
use crate::plane::tree::{Tree, alone};
use crate::plane::{Plane, PlaneError};

/// Replaces the cells of `plane` by those of a whole file. Its tick, rule and snapshots stay.
///
/// # Errors
/// If the file is damaged, or its pattern does not fit. The plane is then unchanged.
pub fn read(text: &[u8], plane: &mut Plane) -> Result<(), ReadError> {
    read_states(text, plane, |state| (state == 1).then_some(true))
}

/// Likewise for a file that may have more than two states. `alive` says how to read each state but
/// 0, or refuses it with `None`.
///
/// # Errors
/// As [`read`], and if a state is refused.
pub fn read_states(
    text: &[u8],
    plane: &mut Plane,
    mut alive: impl FnMut(u8) -> Option<bool>,
) -> Result<(), ReadError> {
    let mut file = File {
        store: Store::new(plane.memory_limit()),
        squares: vec![Square::Stored(0, EMPTY)],
    };
    let mut last = 1;
    for (text, line) in lines(text).zip(1..) {
        let square = match text {
            [b'#', ..] if text.starts_with(b"#FRAMES ") => Err(Cause::Timeline),
            [] | [b'#', ..] | [b'[', b'M' | b'm', b'2', ..] => continue,
            [b'.' | b'*' | b'$', ..] => cells(text),
            _ => numbers(text).and_then(|numbers| file.node(numbers, &mut alive)),
        };
        (square.and_then(|square| file.push(square))).map_err(|cause| ReadError { line, cause })?;
        last = line;
    }
    (file.finish(plane)).map_err(|cause| ReadError { line: last, cause })
}

/// Trimmed lines that end in LF, CRLF or a bare CR, without a byte order mark or DOS's end mark.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let text = text.strip_suffix(b"\x1a").unwrap_or(text);
    (text.split(|&byte| byte == b'\n'))
        .flat_map(|line| line.trim_ascii_end().split(|&byte| byte == b'\r'))
        .map(<[u8]>::trim_ascii)
}

/// Reads a line such as `.*$..*$***$`.
fn cells(text: &[u8]) -> Result<Square, Cause> {
    let (mut bits, mut x, mut y) = (0, 0_usize, 0_usize);
    for &byte in text {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x.max(y) >= 8 => return Err(Cause::LeafTooLarge),
            b'*' => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
            _ => {
                let expected = "'.', '*' or '$' in a leaf";
                return Err(Cause::Unexpected { byte, expected });
            }
        }
    }
    Ok(Square::Cells(CELLS_LEVEL as u8, bits))
}

/// Reads a line such as `4 0 0 0 1`. A number too large for its type stops at the type's end.
fn numbers(text: &[u8]) -> Result<[usize; 5], Cause> {
    let mut words = (text.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    let mut numbers = [0_usize; 5];
    for (count, number) in numbers.iter_mut().enumerate() {
        for &byte in words.next().ok_or(Cause::TooFewNumbers(count))? {
            if !byte.is_ascii_digit() {
                let expected = "a leaf, or a level and four node numbers";
                return Err(Cause::Unexpected { byte, expected });
            }
            *number = (number.saturating_mul(10)).saturating_add(usize::from(byte - b'0'));
        }
    }
    words
        .next()
        .map_or(Ok(numbers), |_| Err(Cause::TooManyNumbers))
}

/// One line's square, with its level.
#[derive(Clone, Copy)]
enum Square {
    /// At most 8×8 cells, with a byte for each row.
    Cells(u8, u64),
    /// Smaller than a leaf: the numbers of its children.
    Small(u8, [u32; 4]),
    Stored(u8, Id),
}

impl Square {
    fn level(self) -> usize {
        let (Self::Cells(level, _) | Self::Small(level, _) | Self::Stored(level, _)) = self;
        level.into()
    }
}

/// The squares so far. They have a store of their own, since the plane's grid is a row higher.
struct File {
    store: Store,
    /// By number; 0 is empty at any level.
    squares: Vec<Square>,
}

impl File {
    fn push(&mut self, square: Square) -> Result<(), Cause> {
        let most = (self.store.limit / size_of::<Square>()).min(u32::MAX as usize);
        if self.squares.len() >= most {
            return Err(self.too_large(Full::Limit));
        }
        (self.squares.try_reserve(1)).map_err(|_| self.too_large(Full::System))?;
        self.squares.push(square);
        Ok(())
    }

    fn too_large(&self, full: Full) -> Cause {
        self.store.error(full).into()
    }

    fn node(
        &mut self,
        [level, children @ ..]: [usize; 5],
        alive: impl FnMut(u8) -> Option<bool>,
    ) -> Result<Square, Cause> {
        match level {
            0 => return Err(Cause::LevelZero),
            1 => return states(children, alive),
            _ => {}
        }
        for child in children.into_iter().filter(|&child| child != 0) {
            let found = self
                .squares
                .get(child)
                .ok_or(Cause::Forward(child))?
                .level();
            if found != level - 1 {
                return Err(Cause::WrongLevel {
                    level,
                    child,
                    found,
                });
            }
        }
        let small = Square::Small(level as u8, children.map(|child| child as u32));
        let id = match level {
            ..LEAF_LEVEL => return Ok(small),
            LEAF_LEVEL => self.leaf(small),
            BASE_LEVEL..=TOP_LEVEL => {
                let ids = children.map(|child| match self.squares[child] {
                    Square::Stored(_, id) => id,
                    _ => unreachable!("the children are leaves or larger"),
                });
                self.store.join(level, ids)
            }
            _ => return Err(PlaneError::OutOfRange.into()),
        };
        Ok(Square::Stored(
            level as u8,
            id.map_err(|full| self.too_large(full))?,
        ))
    }

    /// The leaf that has this square, which is no larger, in its top left.
    fn leaf(&mut self, square: Square) -> Result<Id, Full> {
        if let Square::Stored(_, id) = square {
            return Ok(id);
        }
        let mut leaf = Leaf::EMPTY;
        self.draw(square, 0, &mut leaf.0);
        self.store.add_leaf(&leaf)
    }

    /// Draws a square at column `x` of the first of `rows`.
    fn draw(&self, square: Square, x: usize, rows: &mut [u32]) {
        match square {
            Square::Cells(_, bits) => {
                for (row, byte) in rows.iter_mut().zip(bits.to_le_bytes()) {
                    *row |= u32::from(byte) << x;
                }
            }
            Square::Small(level, children) => {
                let half = 1 << (level - 1);
                for (corner, child) in children.into_iter().enumerate() {
                    let (x, y) = (x + corner % 2 * half, corner / 2 * half);
                    self.draw(self.squares[child as usize], x, &mut rows[y..]);
                }
            }
            // Only the empty square is both stored and inside a leaf.
            Square::Stored(..) => {}
        }
    }

    fn finish(mut self, plane: &mut Plane) -> Result<(), Cause> {
        let Some((&root, others)) = self.squares[1..].split_last() else {
            plane.clear();
            return Ok(());
        };
        if others.iter().any(|other| other.level() >= root.level()) {
            return Err(Cause::Cut);
        }
        let (tree, offset) = self.tree(root).map_err(|full| self.too_large(full))?;
        // Moving it by a row can bring a tree of one level too many onto the plane.
        if tree.level > PLANE_LEVEL + 1 {
            return Err(PlaneError::OutOfRange.into());
        }
        let (source, by) = ((Some(&self.store), tree), (offset, offset + CENTRE_ROW));
        Ok(plane.change(|store, _| add_moved(store, Tree::EMPTY, source, by))?)
    }

    /// The root as a tree, and how far to move that, right and down, to centre the root.
    fn tree(&mut self, root: Square) -> Result<(Tree, i64), Full> {
        let level = root.level();
        if let (BASE_LEVEL.., Square::Stored(_, id)) = (level, root) {
            return Ok((Tree { level, id }.trimmed(&mut self.store)?, 0));
        }
        let leaf = self.leaf(root)?;
        let id = self.store.join(BASE_LEVEL, alone(leaf, 3))?;
        Ok((Tree { id, ..Tree::EMPTY }, -(1 << (level - 1))))
    }
}

/// A square of level 1, which has four cells' states in place of children.
fn states(states: [usize; 4], mut alive: impl FnMut(u8) -> Option<bool>) -> Result<Square, Cause> {
    let mut bits = 0;
    for (state, bit) in states.into_iter().zip([0, 1, 8, 9]) {
        if state != 0 {
            let is_alive = u8::try_from(state).ok().and_then(&mut alive);
            bits |= u64::from(is_alive.ok_or(Cause::State(state))?) << bit;
        }
    }
    Ok(Square::Cells(1, bits))
}
