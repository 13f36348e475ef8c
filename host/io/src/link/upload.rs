//! A pattern on its way to a board, real or simulated.

use anyhow::bail;
use pocketgrid_core::draw;
use pocketgrid_core::life::Rule;
use pocketgrid_core::link::upload::{Answer, Piece};
use pocketgrid_core::world::World;

/// A pattern that a board could run, if it has the room.
pub struct Upload {
    /// What messages call it.
    pub name: String,
    world: World,
    rule: Rule,
    /// The cells to send: the whole of a bounded grid, or else the box around the live ones.
    corner: (i64, i64),
    size: (u64, u64),
}

impl Upload {
    /// Fails for a rule that no board runs, and for an empty plane.
    pub fn new(name: String, world: World) -> anyhow::Result<Self> {
        let Some(rule) = world.rule().totalistic() else {
            bail!(
                "{name}: a board cannot run {}; its rules only count neighbours, as B3/S23 does",
                world.rule()
            );
        };
        let (corner, size) = match (world.boundary(), world.bounds()) {
            (Some(grid), _) => ((0, 0), (grid.width.into(), grid.height.into())),
            (None, Some(live)) => {
                let (columns, rows) = draw::period(rule.lattice());
                let left = live.left - live.left.rem_euclid(columns.into());
                let top = live.top - live.top.rem_euclid(rows.into());
                let size = (live.right.abs_diff(left), live.bottom.abs_diff(top));
                ((left, top), size)
            }
            (None, None) => bail!("{name} has no live cells"),
        };
        Ok(Self {
            name,
            world,
            rule,
            corner,
            size,
        })
    }

    /// The piece that starts at cell `from`. The first starts at 0.
    pub fn piece(&self, from: u32) -> Piece {
        let side = |side| u32::try_from(side).unwrap_or(u32::MAX);
        let (size, (left, top)) = ((side(self.size.0), side(self.size.1)), self.corner);
        let edges = self.world.boundary().map(|grid| grid.edges);
        Piece::new(self.rule, size, edges, from, |x, y| {
            self.world.get(left + i64::from(x), top + i64::from(y))
        })
    }

    /// Where the piece that the board wants next starts, or `None` once it has opened the pattern.
    /// A refusal is an error.
    pub fn next(&self, answer: Answer) -> anyhow::Result<Option<u32>> {
        let (name, (columns, rows)) = (&self.name, self.size);
        match answer {
            Answer::Next(from) => Ok(Some(from)),
            Answer::Opened => Ok(None),
            Answer::TooLarge { width, height } => bail!(
                "{name} does not fit: it is {columns}x{rows} cells, and the board has room for \
                 {width}x{height}"
            ),
            Answer::Refused => bail!("{name}: the board cannot run that rule and grid"),
        }
    }
}
