//! A pattern file, as `pocketgrid bridge --pattern` sends it.

use std::path::Path;

use anyhow::{anyhow, bail};
use embedded_graphics::geometry::Size;
use pocketgrid_core::grid::{self, Grid};
use pocketgrid_core::life::{Lattice, Rule};
use pocketgrid_core::sandbox::Error;
use pocketgrid_core::screens::{App, largest_field};
use pocketgrid_core::world::World;
use pocketgrid_io::files;

use crate::args::Args;
use crate::display::Panel;

/// A pattern that a board could run, if it has the room.
pub(super) struct Upload {
    name: String,
    world: World,
    rule: Rule,
    corner: (i64, i64),
    size: (u64, u64),
}

impl Upload {
    pub(super) fn read(args: &Args, path: &Path) -> anyhow::Result<Self> {
        let opened = args.read_pattern(path)?;
        opened.warnings.iter().for_each(crate::say);
        Self::new(files::input_name(path), &opened.world)
    }

    pub(super) fn new(name: String, world: &World) -> anyhow::Result<Self> {
        let Some(rule) = world.rule().totalistic() else {
            bail!(
                "{name}: a board cannot run {}; its rules only count neighbours, as B3/S23 does",
                world.rule()
            );
        };
        let (corner, size) = match (world.boundary(), world.bounds()) {
            (Some(grid), _) => ((0, 0), (grid.width.into(), grid.height.into())),
            (None, Some(live)) => {
                let (columns, rows) = match rule.lattice() {
                    Lattice::Square => (1, 1),
                    Lattice::Triangle => (6, 2),
                };
                let left = live.left - live.left.rem_euclid(columns);
                let top = live.top - live.top.rem_euclid(rows);
                (
                    (left, top),
                    (live.right.abs_diff(left), live.bottom.abs_diff(top)),
                )
            }
            (None, None) => bail!("{name} has no live cells"),
        };
        Ok(Self {
            name,
            world: world.clone(),
            rule,
            corner,
            size,
        })
    }

    pub(super) fn send(&self, app: &mut App<'_>, panel: Panel) -> anyhow::Result<()> {
        let (name, (width, height), (left, top)) = (&self.name, self.size, self.corner);
        let too_large = |room: Size| {
            anyhow!(
                "{name} does not fit: it is {width}x{height} cells, and the board has room for {}x{}",
                room.width,
                room.height
            )
        };
        let rooms = [Lattice::Square, Lattice::Triangle].map(|it| largest_field(panel.size, it));
        let words = rooms.map(|room| grid::words(room.width, room.height));
        let mut storage = vec![0; words[0].max(words[1])];
        let side = |side| u32::try_from(side).unwrap_or(u32::MAX);
        let Ok(mut cells) = Grid::new(&mut storage[..], side(width), side(height)) else {
            return Err(too_large(largest_field(panel.size, self.rule.lattice())));
        };
        for y in 0..side(height) {
            for x in 0..side(width) {
                cells.set(
                    x,
                    y,
                    self.world.get(left + i64::from(x), top + i64::from(y)),
                );
            }
        }
        match app.open_cells(self.rule, self.world.boundary(), cells.view()) {
            Ok(()) => Ok(()),
            Err(Error::DoesNotFit { width, height }) => Err(too_large(Size::new(width, height))),
            Err(_) => bail!("{name}: the board cannot run that rule and grid"),
        }
    }
}
