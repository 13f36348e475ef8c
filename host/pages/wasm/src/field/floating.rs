//! Pasted cells, while the player moves, turns and flips them.

use pocketgrid_core::life::{AnyRule, Lattice};
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::{Cell, Clip, Error, Sandbox};
use pocketgrid_core::world::World;

use super::request::{Block, Window};
use super::{files, report};
use crate::message::{Refusal, Reply};

pub(super) struct Floating {
    pub middle: Cell,
    clip: Clip,
    /// The box around the clip's cells, where they were copied from.
    source: Area,
    /// The file as it came, with its own rule, grid and comments.
    world: World,
}

impl Floating {
    /// A file's cells, for a world that has this rule, and the file's warnings.
    pub(super) fn read(
        file: &[u8],
        rule: AnyRule,
        middle: Cell,
    ) -> Result<(Self, Vec<String>), Refusal> {
        let (world, mut warnings) = files::read(file, rule.lattice(), Some(rule))?;
        if world.rule() != rule {
            warnings.push(format!(
                "This was made for {}, and the field runs {rule}.",
                world.rule()
            ));
        }
        let clip = Clip::from_world(world.clone())?;
        let source = clip.world().bounds().ok_or(files::NO_CELLS)?;
        Ok((
            Self {
                middle,
                clip,
                source,
                world,
            },
            warnings,
        ))
    }

    pub(super) fn turn(&mut self) -> Result<(), Error> {
        self.clip.turn().map(|()| self.measure())
    }

    pub(super) fn flip(&mut self) -> Result<(), Error> {
        self.clip.flip().map(|()| self.measure())
    }

    fn measure(&mut self) {
        self.source = self.clip.world().bounds().unwrap_or(self.source);
    }

    pub(super) fn place(&self, sandbox: &mut Sandbox<'_>) -> Result<(), Error> {
        sandbox.paste(&self.clip, self.corner())
    }

    pub(super) fn into_world(self) -> World {
        self.world
    }

    /// The box that it would land in, and its dots within a window.
    pub(super) fn dots(&self, window: Window) -> Result<Reply, Refusal> {
        let (x, y) = self.corner();
        let block = Block::from(Area::new(x, y, self.source.width(), self.source.height()));
        report::dots(Reply::value(block), window, |left, top, dots| {
            let (left, top) = (left.saturating_sub(x), top.saturating_sub(y));
            self.clip.sample(left, top, window.shrink, dots);
        })
    }

    fn corner(&self) -> Cell {
        let x = self
            .middle
            .0
            .saturating_sub_unsigned(self.source.width() / 2);
        let y = self
            .middle
            .1
            .saturating_sub_unsigned(self.source.height() / 2);
        if self.world.rule().lattice() == Lattice::Square {
            return (x, y);
        }
        // Cubes repeat every six columns, three further on in each row. To the nearest such place,
        // each triangle keeps its face.
        let phase = |x: i64, y: i64| x.rem_euclid(6) + 3 * (y & 1);
        let behind = phase(self.source.left, self.source.top) - phase(x, y);
        (x + (behind + 3).rem_euclid(6) - 3, y)
    }
}
