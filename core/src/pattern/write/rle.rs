//! RLE: a header, then each row as counts of dead and live cells.

use core::fmt::{self, Display, Formatter, Write};

use heapless::String;

use super::{Header, Sheet};
use crate::grid::{Area, View};
use crate::life::{Edges, LifeRule};

/// The longest line that the format allows.
const LINE: usize = 70;

/// Displays a grid as an RLE file.
#[derive(Clone, Copy, Debug)]
pub struct Rle<'a>(Sheet<'a>);

impl<'a> Rle<'a> {
    /// The box around the live cells, on an unbounded plane.
    pub fn new(grid: View<'a>, rule: impl LifeRule) -> Self {
        Self(Sheet::new(grid, rule.into(), None))
    }

    /// The whole grid instead, with its size and edges after the rule.
    #[must_use]
    pub fn bounded(mut self, edges: Edges) -> Self {
        self.0.edges = Some(edges);
        self
    }
}

impl Display for Rle<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (sheet, window) = (self.0, self.0.window());
        write(
            out,
            sheet.header(sheet.spills()),
            window,
            sheet.runs(window),
        )
    }
}

/// Writes a file of `window`'s size. The runs are in reading order, and count from its corner.
pub(crate) fn write(
    out: &mut Formatter,
    header: Header,
    window: Area,
    mut runs: impl Iterator<Item = Area>,
) -> fmt::Result {
    let (width, height) = (window.width(), window.height());
    header.write_edges(out, "#C ")?;
    writeln!(out, "x = {width}, y = {height}, rule = {header}")?;
    let mut line = String::<LINE>::new();
    let mut put = |count: u64, tag: char| {
        let mut item = String::<21>::new();
        match count {
            0 => return Ok(()),
            1 => {}
            // Most counts are one digit, and formatting them would take most of the time.
            2..=9 => item.write_char(char::from(b'0' + count as u8))?,
            _ => write!(item, "{count}")?,
        }
        item.write_char(tag)?;
        if line.len() + item.len() > LINE {
            writeln!(out, "{line}")?;
            line.clear();
        }
        line.write_str(&item)
    };
    let (mut x, mut y) = (0, 0);
    runs.try_for_each(|run| {
        if run.top > y {
            put(run.top.abs_diff(y), '$')?;
            x = 0;
        }
        put(run.left.abs_diff(x), 'b')?;
        put(run.width(), 'o')?;
        (x, y) = (run.right, run.top);
        Ok(())
    })?;
    put(1, '!')?;
    writeln!(out, "{line}")
}
