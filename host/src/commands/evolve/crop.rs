//! `--crop`: one part of a world.

use anyhow::{Context, Result};
use pocketgrid_core::plane::Area;
use pocketgrid_core::world::{Space, World};

/// A rectangle, as it is typed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crop {
    pub size: (u64, u64),
    /// Counted as `--at` does on a grid, and as files do on the plane.
    pub corner: Option<(i64, i64)>,
}

impl Crop {
    /// The cells that it picks. With no corner they are the middle of the grid, or of `subject`.
    pub(super) fn area(self, world: &World, subject: Option<Area>) -> Result<Area> {
        let grid = world.boundary().map(|grid| grid.area());
        let (width, height) = self.size;
        let (left, top) = match (self.corner, grid) {
            (Some(corner), Some(_)) => corner,
            (Some((x, y)), None) => (x.saturating_sub(world.origin_in_files().0), y),
            (None, _) => {
                let around = grid.or(subject).unwrap_or_default();
                let start =
                    |from: i64, to, side: u64| from.midpoint(to).saturating_sub_unsigned(side / 2);
                (
                    start(around.left, around.right, width),
                    start(around.top, around.bottom, height),
                )
            }
        };
        let area = Area::new(left, top, width, height).overlap(grid.unwrap_or(Area::ALL));
        area.with_context(|| match grid {
            Some(grid) => format!(
                "--crop is outside the {}x{} grid, whose top-left cell is 0,0",
                grid.width(),
                grid.height()
            ),
            None => "--crop is past the edge of the plane, 2^62 cells from the origin".into(),
        })
    }

    /// Kills every other cell.
    pub(super) fn apply(self, world: &mut World) -> Result<()> {
        let area = self.area(world, world.bounds())?;
        match &mut world.space {
            Space::Plane(plane) => plane.crop(area)?,
            Space::Field(field) => field.edit(|cells| {
                for y in 0..cells.height() {
                    let is_inside = area.contains(area.left, y.into());
                    cells.set_run(
                        y,
                        0..if is_inside {
                            area.left as u32
                        } else {
                            u32::MAX
                        },
                        false,
                    );
                    cells.set_run(y, area.right as u32..u32::MAX, false);
                }
            }),
        }
        Ok(())
    }
}
