//! The last tick as JSON.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use pocketgrid_core::life::Lattice;
use pocketgrid_core::pattern::MAX_CELLS;
use pocketgrid_core::plane::Area;
use pocketgrid_core::world::{MAX_LISTED_CELLS, Space, World};

use super::camera::upright;
use super::options::Args;

pub(super) struct Json<'a> {
    world: &'a World,
    args: &'a Args,
    /// The whole field, or the box around the plane's live cells.
    area: Area,
    population: u128,
    lists_cells: bool,
}

impl<'a> Json<'a> {
    pub(crate) fn new(world: &'a World, args: &'a Args, lists_cells: bool) -> Result<Self> {
        let area = match (world.boundary(), world.rule().lattice()) {
            (Some(grid), _) => Some(Area::new(0, 0, grid.width.into(), grid.height.into())),
            (None, Lattice::Square) => world.bounds(),
            (None, Lattice::Triangle) => world.bounds().map(upright),
        };
        // With no live cells, the box is at the file's origin.
        let area = area.unwrap_or(Area::new(-world.origin_in_files().0, 0, 0, 0));
        let (width, height, population) = (area.width(), area.height(), world.population());
        let fits_a_grid = width.saturating_mul(height) <= MAX_CELLS;
        ensure!(
            !lists_cells || fits_a_grid || population <= MAX_LISTED_CELLS,
            "the pattern is too large for JSON, with {population} cells in a box of \
             {width}x{height}: give --format summary, or save it as macrocell (.mc)"
        );
        Ok(Self {
            world,
            args,
            area,
            population,
            lists_cells,
        })
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (world, area, population) = (self.world, self.area, self.population);
        let (tick, width, height) = (self.args.ticks, area.width(), area.height());
        write!(out, r#"{{"tick":{tick},"width":{width},"height":{height},"#)?;
        write!(
            out,
            r#""rule":"{}","population":{population}"#,
            world.rule()
        )?;
        if self.args.extended {
            let (x, y) = world.origin_in_files();
            let (x, y, generation) = (x + area.left, y + area.top, world.tick());
            write!(out, r#","x":{x},"y":{y},"generation":{generation}"#)?;
        }
        if self.lists_cells {
            match &world.space {
                Space::Field(field) => {
                    write_cells(out, field.grid().cells().map(|(x, y)| (x.into(), y.into())))?;
                }
                Space::Plane(plane) => {
                    let cells = plane.runs().flat_map(|run| {
                        let y = run.top.abs_diff(area.top);
                        (run.left..run.right).map(move |x| (x.abs_diff(area.left), y))
                    });
                    write_cells(out, cells)?;
                }
            }
        }
        writeln!(out, "}}")
    }
}

fn write_cells(out: &mut dyn Write, cells: impl Iterator<Item = (u64, u64)>) -> io::Result<()> {
    write!(out, r#","cells":["#)?;
    let mut comma = "";
    for (x, y) in cells {
        write!(out, "{comma}[{x},{y}]")?;
        comma = ",";
    }
    write!(out, "]")
}
