//! Finding the live cells: how many, their box, and their runs in reading order.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use hashbrown::HashSet;

use super::Area;
use super::Plane;
use super::leaf::{self, LEAF_LEVEL, Leaf, SIDE};
use super::set::{EMPTY, Id};
use super::store::{Fold, Store};
use super::tree::Tree;

impl Plane {
    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.tree.id == EMPTY
    }

    /// The number of live cells. It takes time for each distinct square in the pattern.
    pub fn population(&self) -> u128 {
        (self.store).fold(self.tree.level, self.tree.id, &mut Population)
    }

    /// The smallest rectangle that holds every live cell; `None` if there are none.
    pub fn bounds(&self) -> Option<Area> {
        if self.is_empty() {
            return None;
        }
        let half = 1 << (self.tree.level - 1);
        let gap = |halves, in_leaf: fn(&Leaf) -> u32| gap(&self.store, self.tree, halves, in_leaf);
        Some(Area {
            left: gap([[0, 2], [1, 3]], |leaf| leaf.columns().trailing_zeros()) - half,
            top: gap([[0, 1], [2, 3]], |leaf| leaf.rows().trailing_zeros()) - half,
            right: half - gap([[1, 3], [0, 2]], |leaf| leaf.columns().leading_zeros()),
            bottom: half - gap([[2, 3], [0, 1]], |leaf| leaf.rows().leading_zeros()),
        })
    }

    /// Each run of live cells, as an area one row high, in reading order.
    ///
    /// Time and memory grow with the live cells, so check the [population](Self::population) of a
    /// pattern that may be vast.
    pub fn runs(&self) -> impl Iterator<Item = Area> {
        let mut pieces = strips(&self.store, self.tree)
            .flat_map(move |strip| (0..SIDE).flat_map(move |y| strip.runs(&self.store, y)))
            .peekable();
        iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(next) =
                pieces.next_if(|next| (next.left, next.top) == (run.right, run.top))
            {
                run.right = next.right;
            }
            Some(run)
        })
    }

    /// Gives `visit` each row of each leaf with live cells, in reading order, after its first cell.
    pub(super) fn for_each_row(&self, mut visit: impl FnMut(i64, i64, u32)) {
        for strip in strips(&self.store, self.tree) {
            for y in 0..SIDE {
                for &(left, id) in &strip.squares {
                    visit(left, strip.top + y as i64, self.store.leaf(id).0[y]);
                }
            }
        }
    }
}

struct Population;

impl Fold for Population {
    type Value = u128;

    fn leaf(&mut self, leaf: &Leaf) -> u128 {
        leaf.population().into()
    }

    fn node(&mut self, _: usize, children: [u128; 4]) -> u128 {
        children.iter().sum()
    }
}

/// The distance from one side of a tree to its nearest live cell. `halves` has the two children
/// on that side, then the other two.
fn gap(store: &Store, tree: Tree, halves: [[usize; 2]; 2], in_leaf: fn(&Leaf) -> u32) -> i64 {
    let mut gap = 0;
    let mut nearest = HashSet::<Id>::from_iter([tree.id]);
    for level in (LEAF_LEVEL + 1..=tree.level).rev() {
        let live = |corners: [usize; 2]| -> HashSet<Id> {
            (nearest.iter())
                .flat_map(|&id| corners.map(|corner| store.children(level, id)[corner]))
                .filter(|&child| child != EMPTY)
                .collect()
        };
        let mut children = live(halves[0]);
        if children.is_empty() {
            children = live(halves[1]);
            gap += 1 << (level - 1);
        }
        nearest = children;
    }
    let rest = nearest.iter().map(|&id| in_leaf(store.leaf(id))).min();
    gap + i64::from(rest.unwrap_or(0))
}

/// The squares with live cells in one row of squares, each with its first column.
struct Strip {
    level: usize,
    top: i64,
    squares: Vec<(i64, Id)>,
}

impl Strip {
    /// The upper or the lower half.
    fn half(&self, store: &Store, is_lower: bool) -> Self {
        let half = 1 << (self.level - 1);
        let squares = self.squares.iter().flat_map(|&(left, id)| {
            let children = &store.children(self.level, id)[2 * usize::from(is_lower)..];
            [(left, children[0]), (left + half, children[1])]
        });
        Self {
            level: self.level - 1,
            top: self.top + i64::from(is_lower) * half,
            squares: squares.filter(|&(_, id)| id != EMPTY).collect(),
        }
    }

    /// The runs in row `y` of each leaf.
    fn runs(&self, store: &Store, y: usize) -> Vec<Area> {
        let runs = self.squares.iter().flat_map(|&(left, id)| {
            leaf::runs(store.leaf(id).0[y]).map(move |run| {
                let (x, y) = (left + i64::from(run.start), self.top + y as i64);
                Area::new(x, y, run.len() as u64, 1)
            })
        });
        runs.collect()
    }
}

/// The strips of leaves, from the top.
fn strips(store: &Store, tree: Tree) -> impl Iterator<Item = Strip> {
    let corner = tree.square().left as i64;
    let mut stack = vec![Strip {
        level: tree.level,
        top: corner,
        squares: vec![(corner, tree.id)],
    }];
    iter::from_fn(move || {
        loop {
            let strip = stack.pop()?;
            if strip.level == LEAF_LEVEL {
                return Some(strip);
            }
            let halves = [true, false].map(|is_lower| strip.half(store, is_lower));
            stack.extend(halves.into_iter().filter(|half| !half.squares.is_empty()));
        }
    })
}
