//! A world as a list of its live cells, which is what `evolve --format json` writes.

use std::io::{self, Write};

use anyhow::ensure;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::pattern::MAX_CELLS;
use pocketgrid_core::plane::Area;
use pocketgrid_core::world::{About, MAX_LISTED_CELLS, Space, World};

/// The most cells that are listed, so that the text is short enough to be read again.
const MAX_POPULATION: u128 = 100_000_000;

/// Writes a world as JSON.
pub struct Listing<'a> {
    world: &'a World,
    /// The whole field, or the box around the plane's live cells.
    area: Area,
    population: u128,
    lists_cells: bool,
}

impl<'a> Listing<'a> {
    /// Only the figures, with no cells and no comments.
    pub fn summary(world: &'a World) -> Self {
        let area = match (world.boundary(), world.rule().lattice()) {
            (Some(grid), _) => Some(grid.area()),
            (None, Lattice::Square) => world.bounds(),
            (None, Lattice::Triangle) => world.bounds().map(Area::upright),
        };
        Self {
            world,
            // With no live cells, the box is at the file's origin.
            area: area.unwrap_or(Area::new(-world.origin_in_files().0, 0, 0, 0)),
            population: world.population(),
            lists_cells: false,
        }
    }

    /// The whole world, unless it has too many cells.
    pub fn new(world: &'a World) -> anyhow::Result<Self> {
        let summary = Self::summary(world);
        let Self {
            area, population, ..
        } = summary;
        let (width, height) = (area.width(), area.height());
        let fits_a_grid = width.saturating_mul(height) <= MAX_CELLS;
        ensure!(
            population
                <= if fits_a_grid {
                    MAX_POPULATION
                } else {
                    MAX_LISTED_CELLS
                },
            "the pattern is too large for JSON, with {population} cells in a box of \
             {width}x{height}: give --format summary, or save it as macrocell (.mc)"
        );
        Ok(Self {
            lists_cells: true,
            ..summary
        })
    }

    /// `ticks` is the length of the run. If `is_bare`, what the file said of itself is left out.
    pub fn write(&self, out: &mut dyn Write, ticks: u64, is_bare: bool) -> io::Result<()> {
        let (world, area, population) = (self.world, self.area, self.population);
        let (width, height, rule) = (area.width(), area.height(), world.rule());
        write!(
            out,
            r#"{{"tick":{ticks},"width":{width},"height":{height},"#
        )?;
        write!(out, r#""rule":"{rule}","population":{population}"#)?;
        if !is_bare {
            let (x, y) = world.origin_in_files();
            let (x, y, generation) = (x + area.left, y + area.top, world.tick());
            write!(out, r#","x":{x},"y":{y},"generation":{generation}"#)?;
        }
        if !self.lists_cells {
            return writeln!(out, "}}");
        }
        if let Some(grid) = world.boundary() {
            write!(out, r#","edges":"{}""#, grid.edges)?;
        }
        let About {
            name,
            author,
            comments,
            ..
        } = &world.about;
        for (key, text) in [("name", name), ("author", author)] {
            if !is_bare && !text.is_empty() {
                write!(out, r#","{key}":{}"#, serde_json::to_string(text)?)?;
            }
        }
        if !is_bare && !comments.is_empty() {
            write!(out, r#","comments":{}"#, serde_json::to_string(comments)?)?;
        }
        write!(out, r#","cells":["#)?;
        match &world.space {
            Space::Field(field) => {
                write_cells(out, field.grid().cells().map(|(x, y)| (x.into(), y.into())))
            }
            Space::Plane(plane) => {
                let runs = plane.runs().map(|run| run.moved(-area.left, -area.top));
                write_cells(
                    out,
                    runs.flat_map(|run| (run.left..run.right).map(move |x| (x, run.top))),
                )
            }
        }?;
        writeln!(out, "]}}")
    }
}

fn write_cells(out: &mut dyn Write, cells: impl Iterator<Item = (i64, i64)>) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    for (index, cell) in cells.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        serde_json::to_writer(&mut out, &cell)?;
    }
    out.flush()
}
