//! A grid as the text of a file.

mod header;
pub(crate) mod plaintext;
pub(crate) mod rle;

pub(crate) use header::Header;
pub use plaintext::Plaintext;
pub use rle::Rle;

use super::Boundary;
use crate::grid::{Area, View};
use crate::life::{AnyRule, Edges, Lattice, points_up};

/// A grid as any format writes it down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet<'a> {
    pub grid: View<'a>,
    rule: AnyRule,
    edges: Option<Edges>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(grid: View<'a>, rule: AnyRule, edges: Option<Edges>) -> Self {
        Self { grid, rule, edges }
    }

    /// The part of the grid that a file covers. Column −1 is a blank one before the first.
    pub(crate) fn window(&self) -> Area {
        let whole = Area::new(0, 0, self.grid.width().into(), self.grid.height().into());
        let Some(area) = self
            .edges
            .map_or_else(|| self.grid.bounds(), |_| Some(whole))
        else {
            return Area::default();
        };
        let is_triangle = self.rule.lattice() == Lattice::Triangle;
        match (
            is_triangle && points_up(area.left as i32, area.top as i32),
            self.edges,
        ) {
            (false, _) => area,
            // A torus has no room for another column, but may start at its second.
            (true, Some(Edges::Torus)) => area.moved(1, 0),
            (true, _) => Area {
                left: area.left - 1,
                ..area
            },
        }
    }

    /// Whether a whole field is written with a blank column before it.
    pub(crate) fn is_indented(&self) -> bool {
        self.edges.is_some() && self.window().left < 0
    }

    /// Whether that column pushes a live cell past the grid's width, where Golly would drop it.
    pub(crate) fn spills(&self) -> bool {
        let last = self.grid.width() - 1;
        self.is_indented() && (0..self.grid.height()).any(|y| self.grid.get(last, y))
    }

    /// With `inset`, the grid that is named includes the blank column.
    pub(crate) fn header(&self, inset: bool) -> Header {
        let (width, height) = (self.grid.width() + u32::from(inset), self.grid.height());
        Header {
            rule: self.rule,
            grid: self.edges.map(|edges| Boundary::new(width, height, edges)),
            inset,
            by_ranges: false,
        }
    }

    /// The live runs in reading order, from the window's corner.
    pub(crate) fn runs(&self, window: Area) -> impl Iterator<Item = Area> {
        let (width, is_turned) = (self.grid.width(), window.right > self.grid.width().into());
        (window.top..window.bottom).flat_map(move |y| {
            let wrapped = (is_turned && self.grid.get(0, y as u32)).then(|| width..width + 1);
            (self.grid.runs(y as u32).chain(wrapped))
                .map(move |run| Area::new(run.start.into(), y, run.len() as u64, 1))
                .filter_map(move |run| run.overlap(window))
                .map(move |run| run.moved(-window.left, -window.top))
        })
    }
}
