//! The one reader. It finds a file's format in its [`header`], and has that format's decoder check
//! and measure the cells before any grid exists.

mod apgcode;
pub(crate) mod comment;
mod error;
mod forum;
mod header;
mod layout;
mod life105;
mod life106;
mod plaintext;
mod rle;
mod run;
mod size;
mod text;
mod warning;

use core::ops::Range;

pub(crate) use error::Cause;
use error::Fault;
pub use error::ReadError;
pub(crate) use header::Format;
use header::Header;
use layout::Layout;
use plaintext::Symbols;
use rle::States;
pub(crate) use run::Sink;
pub use size::Size;
use text::offset;
pub use warning::Warning;
pub(crate) use warning::Warnings;

use super::{Boundary, FitError, Position, within_limit};
use crate::grid::{Area, Word};
use crate::life::{AnyRule, Lattice, Life, LifeRule, Rule};

/// The text of a pattern file that has been checked and measured.
///
/// It keeps only the text, borrowed or owned, and decodes it again to place it. So the caller can
/// size a grid to the pattern, or refuse it, before finding any storage.
#[derive(Clone, Debug)]
pub struct Pattern<T, R = Rule> {
    text: T,
    pub(crate) contents: Contents<R>,
}

/// What reading found. The ranges are parts of the text.
#[derive(Clone, Debug)]
pub(crate) struct Contents<R> {
    pub format: Format,
    /// What comes before RLE's header; in the other formats, all of it.
    head: Range<usize>,
    /// What the format's decoder reads.
    body: Range<usize>,
    /// The words after RLE's final `!`.
    tail: Range<usize>,
    /// Where the file spells its rule.
    pub rule_at: Option<usize>,
    rule: Option<R>,
    generation: u64,
    pub layout: Layout,
    pub warnings: Warnings,
}

impl<T: AsRef<[u8]>> Pattern<T> {
    /// Reads a file in any of the supported formats.
    pub fn parse(text: T) -> Result<Self, ReadError> {
        Self::for_a_grid(text)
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
        Self::for_a_grid(text)
    }
}

impl<T: AsRef<[u8]>, R> Pattern<T, R> {
    fn part(&self, range: &Range<usize>) -> &[u8] {
        self.text.as_ref().get(range.clone()).unwrap_or_default()
    }
}

impl<T: AsRef<[u8]>, R: LifeRule> Pattern<T, R> {
    fn for_a_grid(text: T) -> Result<Self, ReadError> {
        Self::read(text, None, check_size, |_, _, _| {
            Err(ReadError::of_whole_file(Cause::Format("macrocell")))
        })
    }

    /// Reads a file, under the `chosen` rule if there is one. `check` sees the box around the live
    /// cells as it grows. Macrocell needs an allocator, so `read_tree` reads that and gives the box.
    pub(crate) fn read<E: From<ReadError>>(
        text: T,
        chosen: Option<R>,
        check: impl Fn(Area) -> Result<(), Cause>,
        read_tree: impl FnOnce(&[u8], States, &mut Warnings) -> Result<Option<Area>, E>,
    ) -> Result<Self, E> {
        let file = text.as_ref();
        let located = |fault: Fault| fault.locate(file);
        let mut header = Header::read::<R>(file).map_err(located)?;
        let (rule, grid) = header.rules(chosen).map_err(located)?;
        let (body, states, warnings) = (header.body, header.states(), &mut header.warnings);

        let (mut live, mut drawn, mut tail) = (None, None, &body[body.len()..]);
        let mut measure = |run: Area| check(*live.insert(live.map_or(run, |it| run.stretched(it))));
        // Whether anything in the file shows that it is meant to be empty.
        let mut is_deliberate = header.rule.is_some();
        match header.format {
            Format::Rle(states) => {
                let ending = rle::decode(body, states, measure).map_err(located)?;
                ending.warn(header.frame.filter(|_| header.has_size), states, warnings);
                is_deliberate = header.has_size || ending.rest.is_some();
                tail = ending.rest.unwrap_or(tail);
            }
            Format::Plaintext(symbols) => {
                drawn = plaintext::decode(body, symbols, &mut measure).map_err(located)?;
                warnings.add_if(
                    plaintext::has_doubtful_spaces(body, symbols),
                    Warning::SpacesSkipped,
                );
                if let (Some(drawn), Some(grid)) = (&mut drawn, grid)
                    && plaintext::is_cut(body, symbols, *drawn, grid)
                {
                    warnings.add_if(true, Warning::CutShort);
                    drawn.bottom = drawn.top.saturating_add(grid.height.into());
                }
            }
            Format::Life106 => life106::decode(body, &mut measure).map_err(located)?,
            Format::Apgcode => apgcode::decode(body, &mut measure).map_err(located)?,
            Format::Macrocell => {
                (live, is_deliberate) = (read_tree(body, states, warnings)?, false)
            }
        }
        warnings.add_if(live.is_none() && !is_deliberate, Warning::NoCells);
        let has_another = forum::find_header(&file[offset(file, tail)..]).is_some();
        warnings.add_if(has_another, Warning::SecondPattern);
        warnings.omit_if(!header.is_whole_file, "other text around the pattern");

        let layout = Layout::new(&header, grid, drawn, live);
        let is_triangle = rule.is_some_and(|rule| rule.lattice() == Lattice::Triangle);
        let is_shifted = is_triangle && layout.has_gollys_edges(&header);
        header.warnings.add_if(is_shifted, Warning::EdgesShifted);
        let range = |part: &[u8]| offset(file, part)..offset(file, part) + part.len();
        let contents = Contents {
            format: header.format,
            head: range(header.head),
            body: offset(file, body)..offset(file, tail),
            tail: if header.is_whole_file && !has_another {
                range(tail)
            } else {
                0..0
            },
            rule_at: header.rule.map(|spelling| offset(file, spelling)),
            rule,
            generation: header.generation,
            layout,
            warnings: header.warnings,
        };
        Ok(Self { text, contents })
    }

    /// Gives `sink` each run of live cells, in the file's own coordinates, until it fails. Nothing
    /// else can: the same text has been decoded once without a fault.
    pub(crate) fn decode(&self, sink: Sink) {
        let body = self.part(&self.contents.body);
        match self.contents.format {
            Format::Rle(states) => _ = rle::decode(body, states, sink),
            Format::Plaintext(symbols) => _ = plaintext::decode(body, symbols, sink),
            Format::Life106 => _ = life106::decode(body, sink),
            Format::Apgcode => _ = apgcode::decode(body, sink),
            // Its cells are where `read_tree` put them.
            Format::Macrocell => {}
        }
    }

    /// The ticks that had passed when the file was saved, or 0 if it does not say.
    pub fn generation(&self) -> u64 {
        self.contents.generation
    }

    /// The rule, unless the file names none.
    pub fn rule(&self) -> Option<R> {
        self.contents.rule
    }

    /// The bounded grid that the file's rule asks for.
    pub fn boundary(&self) -> Option<Boundary> {
        self.contents.layout.boundary
    }

    /// The width of the box around the live cells, or 0 if there are none. To keep their
    /// orientation, triangles may need a grid one cell wider.
    pub fn width(&self) -> u32 {
        self.contents.layout.extent.live.width() as u32
    }

    /// The height of the box around the live cells, or 0 if there are none.
    pub fn height(&self) -> u32 {
        self.contents.layout.extent.live.height() as u32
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
        &self.contents.warnings.list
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
        let layout = &self.contents.layout;
        (layout.place(field, Some(position), &|sink| self.decode(sink))).map(drop)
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
