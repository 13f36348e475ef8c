//! What a sandbox asks of the place where its world and its history are.

use super::step::{Origin, Step, Travel};
use super::{Cell, Error};
use crate::grid::{View, ViewMut};
use crate::life::Lattice;
use crate::pattern::Boundary;

/// Where a [`Sandbox`](super::Sandbox) keeps its world: [`Lent`](super::Lent) storage, or the heap.
#[expect(private_bounds, reason = "only this crate has stores")]
pub trait Store: Keep {}

pub(crate) trait Keep {
    fn lattice(&self) -> Lattice;

    fn tick(&self) -> u64;

    /// The number of live cells, up to `u64::MAX`.
    fn population(&self) -> u64;

    /// Whether a cell is alive; `None` outside the world.
    fn get(&self, cell: Cell) -> Option<bool>;

    fn boundary(&self) -> Option<Boundary>;

    fn field(&self) -> Option<View<'_>>;

    /// Changes a cell of a stroke, which is inside the world and in the other state.
    fn flip(&mut self, cell: Cell, alive: bool) -> Result<(), Error>;

    /// Lets `fill` write all of a field's cells, and starts its ticks again.
    fn refill(&mut self, fill: impl FnOnce(&mut ViewMut<'_>));

    /// Does a slice of `ticks`, and says how many passed.
    fn advance(&mut self, ticks: u64) -> Result<u64, Error>;

    /// Starts an empty field under the same rule, as a step. The world was of this `origin`.
    fn restart(&mut self, boundary: Boundary, origin: Origin) -> Result<(), Error>;

    /// Keeps the world, which is of this `origin`, before a step changes it.
    fn record(&mut self, step: Step, origin: Origin);

    /// Moves through the history from a world of this `origin`, and gives that of the next.
    fn travel(&mut self, travel: Travel, origin: Origin) -> Option<Origin>;

    fn can_travel(&self, travel: Travel) -> bool;
}
