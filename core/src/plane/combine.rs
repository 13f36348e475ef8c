//! New squares from old ones: painted, overlaid or moved. An operation on squares remembers
//! what it has done, so its time depends on the distinct squares and not on the area.

use hashbrown::HashMap;

use super::Area;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::node::{Quad, window};
use super::set::{EMPTY, Full, Id};
use super::store::Store;
use super::tree::{Square, Tree, alone};
use crate::grid::View;

/// Makes every cell of `area` alive or dead.
pub(super) fn paint(store: &mut Store, tree: Tree, area: Area, alive: bool) -> Result<Tree, Full> {
    let tree = if alive {
        tree.covering(store, area)?
    } else {
        tree
    };
    let mut painter = Painter {
        area,
        alive,
        known: HashMap::new(),
    };
    let id = painter.paint(store, tree.square())?;
    Ok(Tree { id, ..tree })
}

struct Painter {
    area: Area,
    alive: bool,
    /// By level, id and the sides of the painted part.
    known: HashMap<(usize, Id, [u64; 4]), Id>,
}

impl Painter {
    fn paint(&mut self, store: &mut Store, square: Square) -> Result<Id, Full> {
        let within = |at: i64, start: i128| (i128::from(at) - start).clamp(0, square.side()) as u64;
        let [left, right] = [self.area.left, self.area.right].map(|x| within(x, square.left));
        let [top, bottom] = [self.area.top, self.area.bottom].map(|y| within(y, square.top));
        if left >= right || top >= bottom {
            return Ok(square.id);
        }
        let is_covered = i128::from((right - left).min(bottom - top)) == square.side();
        if !self.alive && (is_covered || square.id == EMPTY) {
            return Ok(EMPTY);
        }
        if square.level == LEAF_LEVEL {
            let (mut leaf, mask) = (
                *store.leaf(square.id),
                Leaf::mask(left as u32..right as u32),
            );
            for row in &mut leaf.0[top as usize..bottom as usize] {
                *row = if self.alive {
                    *row | mask
                } else {
                    *row & !mask
                };
            }
            return store.add_leaf(&leaf);
        }
        let key = (square.level, square.id, [left, top, right, bottom]);
        if let Some(&id) = self.known.get(&key) {
            return Ok(id);
        }
        let children = square.children(store);
        let id = store.join_with(square.level, |store, corner| {
            self.paint(store, children[corner])
        })?;
        self.known.insert(key, id);
        Ok(id)
    }
}

/// Adds the cells of a grid that covers `area`.
pub(super) fn add_grid(
    store: &mut Store,
    tree: Tree,
    grid: View<'_>,
    area: Area,
) -> Result<Tree, Full> {
    fn add(store: &mut Store, on: Square, grid: View<'_>, area: Area) -> Result<Id, Full> {
        let (x, y) = (
            on.left - i128::from(area.left),
            on.top - i128::from(area.top),
        );
        let overlaps = |start: i128, length: u32| start > -on.side() && start < length.into();
        if !overlaps(x, grid.width()) || !overlaps(y, grid.height()) {
            return Ok(on.id);
        }
        if on.level == LEAF_LEVEL {
            let cells = Leaf::cut(grid, x as i32, y as i32);
            return store.add_leaf(&store.leaf(on.id).union(&cells));
        }
        let children = on.children(store);
        store.join_with(on.level, |store, corner| {
            add(store, children[corner], grid, area)
        })
    }

    let tree = tree.covering(store, area)?;
    let id = add(store, tree.square(), grid, area)?;
    Ok(Tree { id, ..tree })
}

/// Adds the cells of `pieces`: squares of one size, smaller than the tree, that lie in it on the
/// grid of squares of that size.
pub(super) fn overlay(store: &mut Store, tree: Tree, pieces: &mut [Square]) -> Result<Tree, Full> {
    let id = Overlay::default().place(store, tree.square(), pieces)?;
    Ok(Tree { id, ..tree })
}

#[derive(Default)]
struct Overlay {
    known: HashMap<(usize, Id, Id), Id>,
}

impl Overlay {
    fn place(&mut self, store: &mut Store, on: Square, pieces: &mut [Square]) -> Result<Id, Full> {
        if pieces.first().is_none_or(|piece| piece.level == on.level) {
            let add = |id, piece: &Square| self.union(store, on.level, id, piece.id);
            return pieces.iter().try_fold(on.id, add);
        }
        let (children, mut placed) = (on.children(store), 0);
        store.join_with(on.level, |store, corner| {
            // This corner's pieces are brought to the front of those that are left.
            let first = placed;
            for index in first..pieces.len() {
                if on.corner_of(pieces[index].left, pieces[index].top) == corner {
                    pieces.swap(index, placed);
                    placed += 1;
                }
            }
            self.place(store, children[corner], &mut pieces[first..placed])
        })
    }

    fn union(&mut self, store: &mut Store, level: usize, a: Id, b: Id) -> Result<Id, Full> {
        if a == EMPTY || b == EMPTY || a == b {
            return Ok(a.max(b));
        }
        if level == LEAF_LEVEL {
            return store.add_leaf(&store.leaf(a).union(store.leaf(b)));
        }
        if let Some(&id) = self.known.get(&(level, a, b)) {
            return Ok(id);
        }
        let (these, those) = (store.children(level, a), store.children(level, b));
        let id = store.join_with(level, |store, corner| {
            self.union(store, level - 1, these[corner], those[corner])
        })?;
        self.known.insert((level, a, b), id);
        Ok(id)
    }
}

/// Adds the cells of `moving`, moved right and down, to `tree`. They are in the `source` store, or
/// without one in `store`.
pub(super) fn add_moved(
    store: &mut Store,
    tree: Tree,
    (source, moving): (Option<&Store>, Tree),
    (dx, dy): (i64, i64),
) -> Result<Tree, Full> {
    // Once moved, it overlaps four squares on the grid of its own size. Each is a window on it.
    let Square {
        level,
        id,
        left,
        top,
    } = moving.square();
    let (left, top, side) = (left + i128::from(dx), top + i128::from(dy), 1 << level);
    let mut mover = Mover {
        source,
        x: (-left).rem_euclid(side),
        y: (-top).rem_euclid(side),
        known: HashMap::new(),
    };
    let mut pieces = [moving.square(); 4];
    let mut reach = side;
    for (corner, piece) in pieces.iter_mut().enumerate() {
        piece.id = mover.window(store, level, alone(id, corner))?;
        piece.left = left + mover.x - side * (corner % 2) as i128;
        piece.top = top + mover.y - side * (corner / 2) as i128;
        reach = reach.max(piece.left.abs().max(piece.top.abs()) + side);
    }
    let tree = tree.padded(store, (reach - 1).ilog2() as usize + 2)?;
    overlay(store, tree, &mut pieces)
}

struct Mover<'a> {
    source: Option<&'a Store>,
    x: i128,
    y: i128,
    known: HashMap<(u8, Quad), Id>,
}

impl Mover<'_> {
    /// The square of `level` whose corner is at (`x`, `y`), modulo its side, in four of that level.
    fn window(&mut self, store: &mut Store, level: usize, quad: Quad) -> Result<Id, Full> {
        let (x, y) = (self.x & ((1 << level) - 1), self.y & ((1 << level) - 1));
        // Where the window misses a row or a column of the four, more quads are alike without it.
        let is_seen = [true, x > 0, y > 0, x > 0 && y > 0];
        let quad = [0, 1, 2, 3].map(|corner| if is_seen[corner] { quad[corner] } else { EMPTY });
        if quad == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        if let Some(&id) = self.known.get(&(level as u8, quad)) {
            return Ok(id);
        }
        let source = self.source.unwrap_or(store);
        let id = if level == LEAF_LEVEL {
            let leaf = Leaf::window(quad.map(|id| source.leaf(id)), x as usize, y as usize);
            store.add_leaf(&leaf)?
        } else {
            let children = quad.map(|id| source.children(level, id));
            let (x, y) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
            store.join_with(level, |store, corner| {
                let quad = window(&children, x + corner % 2, y + corner / 2);
                self.window(store, level - 1, quad)
            })?
        };
        self.known.insert((level as u8, quad), id);
        Ok(id)
    }
}
