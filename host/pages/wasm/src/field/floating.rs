//! Pasted cells, while the player moves, turns and flips them.

use pocketgrid_core::life::AnyRule;
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::heap::{Clip, Heap};
use pocketgrid_core::sandbox::{Cell, Error, Sandbox};
use pocketgrid_core::world::World;

use super::request::{Block, Window};
use super::{files, report};
use crate::message::{Refusal, Reply};

pub(super) struct Floating {
    pub middle: Cell,
    clip: Clip,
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
        let floating = Self {
            middle,
            clip,
            world,
        };
        Ok((floating, warnings))
    }

    pub(super) fn turn(&mut self) -> Result<(), Error> {
        self.clip.turn()
    }

    pub(super) fn flip(&mut self) -> Result<(), Error> {
        self.clip.flip()
    }

    pub(super) fn place(&self, sandbox: &mut Sandbox<Heap>) -> Result<(), Error> {
        sandbox.paste(&self.clip, self.corner())
    }

    pub(super) fn into_world(self) -> World {
        self.world
    }

    /// The box that it would land in, and its dots within a window.
    pub(super) fn dots(&self, window: Window) -> Result<Reply, Refusal> {
        let (x, y) = self.corner();
        let block = Block::from(Area::new(x, y, self.clip.width(), self.clip.height()));
        report::dots(Reply::value(block), window, |left, top, dots| {
            let (left, top) = (left.saturating_sub(x), top.saturating_sub(y));
            self.clip.sample(left, top, window.shrink, dots);
        })
    }

    fn corner(&self) -> Cell {
        let (x, y) = self.middle;
        self.clip.snap((
            x.saturating_sub_unsigned(self.clip.width() / 2),
            y.saturating_sub_unsigned(self.clip.height() / 2),
        ))
    }
}
