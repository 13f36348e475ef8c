//! A pattern file, checked and measured before any grid exists.

use core::ops::Range;

use super::boundary::Boundary;
use super::error::{Cause, Fault, ReadError};
use super::limit::within_limit;
use super::place::{FitError, Position};
use super::preamble::{Format, Preamble};
use super::survey::{self, Layout, Survey};
use super::text::offset;
use super::warning::{Warning, Warnings};
use crate::grid::{Area, Word};
use crate::life::{AnyRule, Lattice, Life, LifeRule, Rule};

/// The text of a pattern file that has been checked and measured.
///
/// It keeps only the text, borrowed or owned, and decodes it again to place it. So the caller can
/// size a grid to the pattern, or refuse it, before finding any storage.
#[derive(Clone, Debug)]
pub struct Pattern<T, R = Rule> {
    text: T,
    findings: Findings<R>,
}

#[derive(Clone, Debug)]
struct Findings<R> {
    format: Format,
    /// The part of the text that the format's decoder reads.
    body: Range<usize>,
    layout: Layout,
    rule: Option<R>,
    warnings: Warnings,
}

impl<T: AsRef<[u8]>> Pattern<T> {
    /// Reads a file in any of the supported formats.
    pub fn parse(text: T) -> Result<Self, ReadError> {
        Self::read(text, None)
    }

    /// Reads a file's cells for use under `rule`, even if its own rule is not supported.
    pub fn parse_with_rule(text: T, rule: Rule) -> Result<Self, ReadError> {
        Self::read(text, Some(rule))
    }
}

impl<T: AsRef<[u8]>> Pattern<T, AnyRule> {
    /// As [`Pattern::parse`], for every rule that [`AnyRule`] can hold.
    ///
    /// ```
    /// use pocketgrid_core::pattern::Pattern;
    ///
    /// let pattern = Pattern::parse_any("x = 2, y = 2, rule = B2/S34H\n2o$bo!")?;
    /// assert_eq!(pattern.rule(), "B2/S34H".parse().ok());
    /// # Ok::<(), pocketgrid_core::pattern::ReadError>(())
    /// ```
    pub fn parse_any(text: T) -> Result<Self, ReadError> {
        Self::read(text, None)
    }
}

impl<T: AsRef<[u8]>, R: LifeRule> Pattern<T, R> {
    fn read(text: T, rule: Option<R>) -> Result<Self, ReadError> {
        let file = text.as_ref();
        let findings = Findings::of(file, rule).map_err(|fault| fault.locate(file))?;
        Ok(Self { text, findings })
    }

    /// Takes the text for a copy of a grid: its top-left triangle points up, and
    /// [`Position::Corner`] never moves it.
    #[must_use]
    pub fn upright(mut self) -> Self {
        let outline = &mut self.findings.layout.outline;
        (outline.upright, outline.pinned) = (true, true);
        self
    }

    /// The rule, unless the file names none.
    pub fn rule(&self) -> Option<R> {
        self.findings.rule
    }

    /// The bounded grid that the file's rule asks for.
    pub fn boundary(&self) -> Option<Boundary> {
        self.findings.layout.boundary
    }

    /// The width of the box around the live cells, or 0 if there are none. To keep their
    /// orientation, triangles may need a grid one cell wider.
    pub fn width(&self) -> u32 {
        self.findings.layout.outline.live.width() as u32
    }

    /// The height of the box around the live cells, or 0 if there are none.
    pub fn height(&self) -> u32 {
        self.findings.layout.outline.live.height() as u32
    }

    /// What was left out or guessed at, for the person who opened the file.
    ///
    /// ```
    /// use pocketgrid_core::pattern::{Pattern, Warning};
    ///
    /// let pattern = Pattern::parse("x = 3, y = 3\nbo$2bo")?;
    /// assert_eq!(pattern.warnings(), [Warning::CutShort]);
    /// # Ok::<(), pocketgrid_core::pattern::ReadError>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        self.findings.warnings.as_slice()
    }

    /// Adds the live cells to `field`, or changes nothing if any would fall outside it.
    ///
    /// The field's rule stays as it is, and decides whether the cells are triangles.
    pub fn place<S>(
        &self,
        field: &mut Life<S, impl LifeRule>,
        position: Position,
    ) -> Result<(), FitError>
    where
        S: AsRef<[Word]> + AsMut<[Word]>,
    {
        let findings = &self.findings;
        let body = (self.text.as_ref().get(findings.body.clone())).unwrap_or_default();
        let placed = findings.layout.place(field, Some(position), &|sink| {
            // The same text decoded without a fault when it was parsed.
            let _ = survey::decode(findings.format, body, sink);
        });
        placed.map(drop)
    }
}

impl<R: LifeRule> Findings<R> {
    fn of(file: &[u8], rule: Option<R>) -> Result<Self, Fault<'_>> {
        let mut preamble = Preamble::read::<R>(file)?;
        let (rule, boundary) = preamble.rules(rule)?;
        let survey = Survey::of(file, &mut preamble, check_size)?;
        let layout = Layout::new(&preamble, boundary, &survey);
        let is_triangle = rule.is_some_and(|rule| rule.lattice() == Lattice::Triangle);
        let is_shifted = is_triangle && layout.has_gollys_edges(&preamble);
        preamble.warnings.add_if(is_shifted, Warning::EdgesShifted);
        let start = offset(file, preamble.body);
        Ok(Self {
            format: preamble.format,
            body: start..start + preamble.body.len(),
            layout,
            rule,
            warnings: preamble.warnings,
        })
    }
}

/// Refuses a box that no grid can hold, or that no [`Position`] can bring onto one.
fn check_size(live: Area) -> Result<(), Cause> {
    let side = |cells: u64| u32::try_from(cells).unwrap_or(u32::MAX);
    let reach = i64::from(i32::MAX);
    let is_near = live.left.min(live.top) > -reach && live.right.max(live.bottom) <= reach;
    let fits = is_near && within_limit(side(live.width()), side(live.height()));
    fits.then_some(()).ok_or(Cause::TooLarge)
}
