//! A grid as RLE or plaintext, written through [`Display`].

use core::fmt::{self, Display, Formatter};

use super::boundary::Boundary;
use super::encode;
use super::remark::{DEAD, HEXAGON, INSET};
use crate::grid::{Area, View};
use crate::life::{AnyRule, Edges, Lattice, LifeRule, Rule, points_up};

/// Displays a grid as an RLE file.
#[derive(Clone, Copy, Debug)]
pub struct Rle<'a>(Sheet<'a>);

/// Displays a grid as a plaintext (`.cells`) file. A comment gives any rule but plain Life.
#[derive(Clone, Copy, Debug)]
pub struct Plaintext<'a>(Sheet<'a>);

impl<'a> Rle<'a> {
    /// The box around the live cells, on an unbounded plane.
    pub fn new(grid: View<'a>, rule: Rule) -> Self {
        Self::with_rule(grid, rule)
    }

    /// As [`new`](Self::new), for either type of rule.
    pub fn with_rule(grid: View<'a>, rule: impl LifeRule) -> Self {
        Self(Sheet::new(grid, rule.into(), None))
    }

    /// The whole grid instead, with its size and edges after the rule.
    #[must_use]
    pub fn bounded(mut self, edges: Edges) -> Self {
        self.0.edges = Some(edges);
        self
    }
}

impl<'a> Plaintext<'a> {
    /// The box around the live cells, on an unbounded plane.
    pub fn new(grid: View<'a>, rule: Rule) -> Self {
        Self::with_rule(grid, rule)
    }

    /// As [`new`](Self::new), for either type of rule.
    pub fn with_rule(grid: View<'a>, rule: impl LifeRule) -> Self {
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
        let (sheet, window) = (&self.0, self.0.window());
        let heading = sheet.heading(sheet.spills());
        heading.write_rle(out, (window.width(), window.height()))?;
        encode::rle(out, sheet.runs(window))
    }
}

impl Display for Plaintext<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (sheet, window) = (&self.0, self.0.window());
        sheet.heading(false).write_plaintext(out, false)?;
        encode::plaintext(out, (window.width(), window.height()), sheet.runs(window))
    }
}

/// The lines that give a file's rule and grid. It displays as the rule, with the grid after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub rule: AnyRule,
    /// The grid as the file names it.
    pub grid: Option<Boundary>,
    /// Whether that grid has a blank column before the field.
    pub inset: bool,
    /// Whether to spell a rule for triangles as Golly does.
    pub by_ranges: bool,
}

impl Heading {
    pub(crate) fn write_rle(
        &self,
        out: &mut Formatter,
        (width, height): (u64, u64),
    ) -> fmt::Result {
        self.write_edges(out, "#C ")?;
        writeln!(out, "x = {width}, y = {height}, rule = {self}")
    }

    /// Plain Life goes without saying, unless `insist`.
    pub(crate) fn write_plaintext(&self, out: &mut Formatter, insist: bool) -> fmt::Result {
        self.write_edges(out, "!")?;
        if insist || self.rule != Rule::LIFE || self.grid.is_some() {
            writeln!(out, "!Rule: {self}")?;
        }
        Ok(())
    }

    /// Writes what the rule cannot say of the edges, as a comment that starts with `mark`.
    pub(crate) fn write_edges(&self, out: &mut Formatter, mark: &str) -> fmt::Result {
        let inset = if self.inset { INSET } else { "" };
        match self.grid.map(|grid| grid.edges) {
            Some(Edges::Hexagon) => writeln!(out, "{mark}{HEXAGON}{inset}"),
            _ if self.inset => writeln!(out, "{mark}{DEAD}{inset}"),
            _ => Ok(()),
        }
    }
}

impl Display for Heading {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.rule.totalistic() {
            Some(rule) if self.by_ranges && rule.lattice() == Lattice::Triangle => {
                out.write_str("R1,C0,S")?;
                write_counts(out, rule.survival())?;
                out.write_str("B")?;
                write_counts(out, rule.birth())?;
                out.write_str("NL")?;
            }
            _ => self.rule.fmt(out)?,
        }
        self.grid.map_or(Ok(()), |grid| {
            let kind = if grid.edges == Edges::Torus { 'T' } else { 'P' };
            write!(out, ":{kind}{},{}", grid.width, grid.height)
        })
    }
}

/// Writes a set of counts as in `2-3,7,`.
fn write_counts(out: &mut Formatter, mut counts: u16) -> fmt::Result {
    if counts == 0 {
        return out.write_str(",");
    }
    while counts != 0 {
        let low = counts.trailing_zeros();
        let end = low + (counts >> low).trailing_ones();
        match end - 1 {
            high if high > low => write!(out, "{low}-{high},")?,
            _ => write!(out, "{low},")?,
        }
        counts = counts >> end << end;
    }
    Ok(())
}

/// A grid as any format writes it down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet<'a> {
    grid: View<'a>,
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
    pub(crate) fn heading(&self, inset: bool) -> Heading {
        let (width, height) = (self.grid.width() + u32::from(inset), self.grid.height());
        Heading {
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
