//! A world as the text of a pattern file.

use alloc::borrow::Cow;
use core::fmt::{self, Display, Formatter};

use super::error::WorldError;
use super::model::{Space, World};
use crate::grid;
use crate::life::{Lattice, points_up};
use crate::pattern::within_limit;
use crate::pattern::write::{Header, Sheet, plaintext, rle};
use crate::plane::{Area, Plane, macrocell};

/// The most live cells that are written one by one, as in RLE, from a box that no grid could hold.
pub const MAX_LISTED_CELLS: u128 = 1 << 24;

/// A kind of pattern file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, which every Life program reads.
    Rle,
    /// Rows of `.` and `O`. It has no place for the position or the tick.
    Plaintext,
    /// Golly's tree of nodes, which holds a pattern of any size.
    Macrocell,
}

impl Format {
    /// What the name of such a file ends in, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Macrocell => "mc",
        }
    }
}

/// Displays a world as a pattern file.
#[derive(Clone, Debug)]
pub struct Saved<'a> {
    world: &'a World,
    header: Header,
    cells: Cells<'a>,
    format: Format,
    /// Whether the position, the tick, the name, the author and the comments are written.
    is_whole: bool,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "it lives only to be displayed")]
enum Cells<'a> {
    Field(Sheet<'a>),
    /// The plane, and the part of it that the file covers.
    Plane(&'a Plane, Area),
    /// For a macrocell file, at its own coordinates.
    Nodes(Cow<'a, Plane>),
}

impl World {
    /// The world as a file that [opens](Self::open) to the same world. Plaintext has no place for
    /// the position or the tick.
    ///
    /// # Errors
    /// If the pattern is too large for the format. The message names one that would do.
    pub fn save(&self, format: Format) -> Result<Saved<'_>, WorldError> {
        Saved::new(self, format, true)
    }

    /// As [`save`](Self::save), with only the cells, the rule and the grid: as for a
    /// clipboard. A macrocell file keeps the position even so.
    ///
    /// ```
    /// use pocketgrid_core::world::{Format, Options, World};
    ///
    /// let world = World::open(b"#N Blinker\n3o!", &Options::default())?.world;
    /// assert_eq!(world.export(Format::Plaintext)?.to_string(), "OOO\n");
    /// # Ok::<(), pocketgrid_core::world::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// As [`save`](Self::save).
    pub fn export(&self, format: Format) -> Result<Saved<'_>, WorldError> {
        Saved::new(self, format, false)
    }
}

impl<'a> Saved<'a> {
    fn new(world: &'a World, format: Format, is_whole: bool) -> Result<Self, WorldError> {
        let unbounded = Header {
            rule: world.rule(),
            grid: None,
            inset: false,
            by_ranges: false,
        };
        let (header, cells) = match &world.space {
            Space::Field(field) => {
                let sheet = Sheet::new(field.grid(), field.rule(), Some(field.edges()));
                let inset = match format {
                    Format::Plaintext => false,
                    Format::Rle if !is_whole => sheet.spills(),
                    _ => sheet.is_indented(),
                };
                (sheet.header(inset), Cells::Field(sheet))
            }
            Space::Plane(plane) if format == Format::Macrocell => {
                let mut plane = Cow::Borrowed(plane);
                if let (dx @ ..0, _) = world.origin_in_files() {
                    plane.to_mut().translate(dx, 0)?;
                }
                (unbounded, Cells::Nodes(plane))
            }
            Space::Plane(plane) => (unbounded, Cells::Plane(plane, window(plane, format)?)),
        };
        Ok(Self {
            world,
            header,
            cells,
            format,
            is_whole,
        })
    }

    /// Spells a rule for triangles as Golly must have it: `R1,C0,S2-3,B3,NL` for `B3/S23L`.
    #[must_use]
    pub fn for_golly(mut self) -> Self {
        self.header.by_ranges = true;
        self
    }

    /// Why Golly would misread this file, or could not open it, and what would work instead.
    pub fn golly_caveat(&self) -> Option<&'static str> {
        const LONGEST_ROW: u64 = 19_999;
        let window = match &self.cells {
            Cells::Field(sheet) => sheet.window(),
            Cells::Plane(_, window) => *window,
            Cells::Nodes(_) => Area::default(),
        };
        let is_past = |sides: &[i64]| sides.iter().any(|&side| i32::try_from(side).is_err());
        let is_triangle = self.header.rule.lattice() == Lattice::Triangle;
        Some(match self.format {
            Format::Macrocell if is_triangle && self.header.by_ranges => {
                "Golly cannot open triangles as macrocell: save them as RLE (.rle)"
            }
            Format::Plaintext if window.width() > LONGEST_ROW => {
                "Golly misreads plaintext that is 20,000 cells wide or more: save it as RLE (.rle)"
            }
            Format::Rle if window.width().max(window.height()) >> 31 != 0 => {
                "Golly misreads RLE that spans 2^31 cells or more: save it as macrocell (.mc)"
            }
            Format::Rle
                if self.is_whole
                    && is_past(&[window.left, window.top, window.right, window.bottom]) =>
            {
                "Golly misplaces RLE that is 2^31 cells or more from the origin: save it as \
                 macrocell (.mc)"
            }
            _ => return None,
        })
    }

    fn write_tree_header(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "[M2] (Pocketgrid)\n#R {}", self.header)?;
        if self.is_whole {
            if self.world.tick() > 0 {
                writeln!(out, "#G {}", self.world.tick())?;
            }
            self.world.about.write(out, ["#N", "#O", "#C"])?;
        }
        self.header.write_edges(out, "#C ")
    }

    /// Writes RLE or plaintext of `window`'s size, with its corner at `position` in the file.
    fn write_rows(
        &self,
        out: &mut Formatter,
        (x, y): (i64, i64),
        window: Area,
        runs: impl Iterator<Item = Area>,
    ) -> fmt::Result {
        let about = &self.world.about;
        if self.format == Format::Plaintext {
            if self.is_whole {
                about.write(out, ["!Name:", "!Author:", "!"])?;
            }
            // A comment might be taken for the rule, unless the rule follows it.
            let is_rule = |words: &str| words.trim_start().to_ascii_lowercase().starts_with("rule");
            let insist = self.is_whole && about.comments.iter().any(|it| it.lines().any(is_rule));
            return plaintext::write(out, self.header, insist, window, runs);
        }
        if self.is_whole {
            writeln!(out, "#CXRLE Pos={x},{y} Gen={}", self.world.tick())?;
            about.write(out, ["#N", "#O", "#C"])?;
        }
        rle::write(out, self.header, window, runs)
    }
}

impl Display for Saved<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.cells {
            Cells::Field(sheet) if self.format == Format::Macrocell => {
                self.write_tree_header(out)?;
                write_nodes(out, sheet, corner(self.header))
            }
            Cells::Field(sheet) => {
                let window = sheet.window();
                self.write_rows(out, corner(self.header), window, sheet.runs(window))
            }
            Cells::Plane(plane, window) => {
                let position = (window.left + self.world.origin_in_files().0, window.top);
                let runs = plane.runs().map(|run| run.moved(-window.left, -window.top));
                self.write_rows(out, position, *window, runs)
            }
            Cells::Nodes(plane) => {
                self.write_tree_header(out)?;
                macrocell::write(plane, out)
            }
        }
    }
}

/// Where Golly has the corner of the grid that a file names.
fn corner(header: Header) -> (i64, i64) {
    (header.grid).map_or((0, 0), |grid| {
        (-i64::from(grid.width / 2), -i64::from(grid.height / 2))
    })
}

/// A field's cells as a macrocell file's nodes, where Golly would have them.
fn write_nodes(out: &mut Formatter, sheet: &Sheet, (left, top): (i64, i64)) -> fmt::Result {
    let (grid, window) = (sheet.grid, sheet.window());
    let (dx, width) = (left - window.left, i64::from(grid.width()));
    let from = |x: i64, y: i64| {
        let row = u32::try_from(y).map_or(&[][..], |y| grid.row(y));
        let cells = grid::window(row, x.max(0) as u32) as u32;
        cells.checked_shl((-x).max(0) as u32).unwrap_or(0)
    };
    let row = |x: i64, y: i64| {
        let (x, y) = (x - dx, y - top);
        if window.right <= width {
            return from(x, y);
        }
        // This torus is written from its second column, with its first one last.
        let first = |x| from(x, y) & 1_u32.checked_shl(-x as u32).unwrap_or(0);
        from(x, y) ^ first(x) | first(x - width)
    };
    let Some(live) = grid.bounds() else {
        return Ok(());
    };
    let rows = Area {
        top: live.top,
        bottom: live.bottom,
        ..window
    };
    macrocell::write_rows(rows.moved(dx, top), &row, out)
}

/// The box around the live cells, and a blank column if its corner would point up.
fn window(plane: &Plane, format: Format) -> Result<Area, WorldError> {
    let is_triangle = plane.rule().lattice() == Lattice::Triangle;
    let Some(live) = plane.bounds() else {
        return Ok(Area::new(is_triangle.into(), 0, 0, 0));
    };
    let (width, height) = (live.width(), live.height());
    let side = |cells: u64| u32::try_from(cells).unwrap_or(u32::MAX);
    if !within_limit(side(width), side(height)) {
        let population = plane.population();
        let refusal = |format, instead| WorldError::TooLargeToSave {
            format,
            instead,
            population,
            width,
            height,
        };
        match (format, population <= MAX_LISTED_CELLS) {
            (Format::Plaintext, true) => return Err(refusal("plaintext", "RLE (.rle)")),
            (Format::Plaintext, false) => return Err(refusal("plaintext", "macrocell (.mc)")),
            (_, false) => return Err(refusal("RLE", "macrocell (.mc)")),
            (_, true) => {}
        }
    }
    let is_flipped = is_triangle && points_up(live.left as i32, live.top as i32);
    let left = live.left - i64::from(is_flipped);
    Ok(Area { left, ..live })
}
