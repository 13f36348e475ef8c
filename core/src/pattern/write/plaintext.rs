//! Plaintext (`.cells`): each row as `.` and `O`.

use core::fmt::{self, Display, Formatter, Write};

use super::{Header, Sheet};
use crate::grid::{Area, View};
use crate::life::{Edges, LifeRule, Rule};

/// Displays a grid as a plaintext (`.cells`) file. A comment gives any rule but plain Life.
#[derive(Clone, Copy, Debug)]
pub struct Plaintext<'a>(Sheet<'a>);

impl<'a> Plaintext<'a> {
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

impl Display for Plaintext<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (sheet, window) = (self.0, self.0.window());
        write(out, sheet.header(false), false, window, sheet.runs(window))
    }
}

/// As [`rle::write`](super::rle::write). Plain Life goes without saying, unless `insist`.
pub(crate) fn write(
    out: &mut Formatter,
    header: Header,
    insist: bool,
    window: Area,
    runs: impl Iterator<Item = Area>,
) -> fmt::Result {
    const DEAD: &str = "................................";
    const ALIVE: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOO";
    header.write_edges(out, "!")?;
    if insist || header.rule != Rule::LIFE || header.grid.is_some() {
        writeln!(out, "!Rule: {header}")?;
    }
    let (width, height) = (window.width(), window.height());
    if height == 0 {
        return out.write_str(".\n");
    }
    let mut runs = runs.peekable();
    for y in 0..height {
        let mut x = 0;
        while let Some(run) = runs.next_if(|run| run.top.cast_unsigned() == y) {
            repeat(out, DEAD, run.left.abs_diff(x))?;
            repeat(out, ALIVE, run.width())?;
            x = run.right;
        }
        repeat(out, DEAD, width - x.cast_unsigned())?;
        out.write_char('\n')?;
    }
    Ok(())
}

/// Writes `count` cells, cut from a `supply` of them.
fn repeat(out: &mut Formatter, supply: &str, count: u64) -> fmt::Result {
    let count = count as usize;
    (0..count / supply.len()).try_for_each(|_| out.write_str(supply))?;
    out.write_str(&supply[..count % supply.len()])
}
