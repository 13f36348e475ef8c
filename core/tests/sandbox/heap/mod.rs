//! A sandbox on the heap.

mod clips;
mod history;
mod inquiry;
mod keeping;
mod shapes;
mod time;

use pocketgrid_core::life::{AnyRule, Lattice};
use pocketgrid_core::pattern::{Boundary, builtins};
use pocketgrid_core::sandbox::heap::Heap;
use pocketgrid_core::sandbox::{Cell, Sandbox};
use pocketgrid_core::world::{About, Space, World};

/// All that can be told of a world.
#[derive(Clone, Debug, PartialEq)]
struct State {
    cells: Vec<Cell>,
    tick: u64,
    rule: AnyRule,
    boundary: Option<Boundary>,
    about: About,
}

fn cells(world: &World) -> Vec<Cell> {
    match &world.space {
        Space::Field(field) => field
            .grid()
            .cells()
            .map(|(x, y)| (x.into(), y.into()))
            .collect(),
        Space::Plane(plane) => plane
            .runs()
            .flat_map(|run| (run.left..run.right).map(move |x| (x, run.top)))
            .collect(),
    }
}

fn state_of(world: &World) -> State {
    State {
        cells: cells(world),
        tick: world.tick(),
        rule: world.rule(),
        boundary: world.boundary(),
        about: world.about.clone(),
    }
}

fn state(sandbox: &Sandbox<Heap>) -> State {
    let state = state_of(sandbox.world());
    assert_eq!(sandbox.population(), state.cells.len() as u64);
    state
}

fn finish(sandbox: &mut Sandbox<Heap>) {
    while sandbox.work() == Some(0) {}
}

fn go_to(sandbox: &mut Sandbox<Heap>, tick: u64) {
    sandbox.go_to(tick).unwrap();
    finish(sandbox);
}

/// A built-in pattern of Life, on the plane.
fn with_pattern(name: &str) -> Sandbox<Heap> {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    let mut patterns = builtins(Lattice::Square).iter();
    let pattern = patterns.find(|pattern| pattern.name() == name).unwrap();
    sandbox.place(pattern).unwrap();
    sandbox
}
