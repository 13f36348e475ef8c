//! Undo, redo and saving, after any sequence of actions.

use pocketgrid_core::Rng;
use pocketgrid_core::life::{AnyRule, Edges, Lattice};
use pocketgrid_core::pattern::{Boundary, builtins};
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::heap::Heap;
use pocketgrid_core::sandbox::{Error, Notice, Sandbox, Speed};
use pocketgrid_core::world::{Format, Options, World};

use super::{State, finish, go_to, state, state_of, with_pattern};

const RULES: [&str; 7] = [
    "B3/S23",
    "B36/S23",
    "B3/S2-i34q",
    "B2/S34H",
    "B13/S012V",
    "B3/S23L",
    "B4/S456L",
];
const FILES: [&str; 4] = [
    "#CXRLE Pos=-70,9 Gen=12\n#N Glider\n#O Richard Guy\n#C <b>Small</b>\nx = 3, y = 3\nbo$2bo$3o!",
    "x = 3, y = 1, rule = B36/S23:T9,7\n3o!",
    "#N Cube\nx = 4, y = 2, rule = B3/S23L\nb3o$b3o!",
    "x = 4, y = 2, rule = B4/S456L:P12,8\nb3o$4o!",
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

/// Does one thing that a person might, and gives its number.
pub(super) fn act(sandbox: &mut Sandbox<Heap>, rng: &mut Rng) -> Result<u32, Error> {
    let (width, height) = (1 + rng.below(40), 1 + rng.below(40));
    let (x, y) = (i64::from(rng.below(40)) - 10, i64::from(rng.below(40)) - 10);
    let area = Area::new(x, y, width.into(), height.into());
    let edges = match (rng.below(4), sandbox.lattice()) {
        (0, _) => None,
        (1, _) => Some(Edges::Dead),
        (2, Lattice::Triangle) => Some(Edges::Hexagon),
        _ => Some(Edges::Torus),
    };
    let action = rng.below(17);
    match action {
        0 => sandbox.fill(width, height)?,
        1 => sandbox.clear(),
        2 => sandbox.place(&pick(rng, builtins(sandbox.lattice())))?,
        3 => {
            let file = pick(rng, &FILES).as_bytes();
            sandbox.load(World::open(file, &Options::default()).unwrap().world);
        }
        4 | 5 => {
            let alive = rng.below(4) > 0;
            (0..9).for_each(|step| sandbox.paint((x + step, y + step / 3), alive));
            sandbox.end_stroke();
        }
        6 => sandbox.set_rule(pick(rng, &RULES).parse::<AnyRule>().unwrap())?,
        7 => sandbox.set_edges(edges)?,
        8 => sandbox.set_grid(edges.map(|edges| Boundary::new(width, height, edges)))?,
        9 => sandbox.erase(area)?,
        10 => {
            let mut clip = sandbox.copy(area)?;
            clip.turn()?;
            sandbox.paste(&clip, (y, x))?;
        }
        11 => _ = sandbox.reset(),
        12 => sandbox.step(),
        13 => sandbox.go_to((sandbox.tick() + u64::from(width)).saturating_sub(10))?,
        14 => _ = sandbox.step_back(),
        15 => {
            sandbox.settings.speed = Speed::new(8);
            sandbox.set_running(true);
            for _ in 0..height / 2 {
                sandbox.pass(17);
                finish(sandbox);
            }
            sandbox.set_running(false);
        }
        _ => {
            // Back some steps, and forward fewer: the next action starts another branch.
            let back = (0..rng.below(4)).filter(|_| sandbox.undo()).count();
            (0..back / 2).for_each(|_| assert!(sandbox.redo()));
        }
    }
    finish(sandbox);
    Ok(action)
}

pub(super) fn sandboxes() -> impl Iterator<Item = (u64, Sandbox<Heap>, Rng)> {
    let lattices = [Lattice::Square, Lattice::Triangle].into_iter().cycle();
    (0..150)
        .zip(lattices)
        .map(|(seed, lattice)| (seed, Sandbox::new(lattice, seed), Rng::new(seed)))
}

#[test]
fn undoing_all_gives_the_start_and_redoing_gives_the_end() {
    for (seed, mut sandbox, mut rng) in sandboxes() {
        let whole = |sandbox: &Sandbox<Heap>| (state(sandbox), sandbox.is_soup());
        let start = whole(&sandbox);
        for _ in 0..25 {
            let (before, edits) = (whole(&sandbox), sandbox.edits());
            match act(&mut sandbox, &mut rng) {
                Err(_) => assert_eq!(whole(&sandbox), before, "seed {seed}"),
                // Each of these is exactly one step, if it did anything.
                Ok(..12) if sandbox.edits() != edits => {
                    let after = whole(&sandbox);
                    assert!(!sandbox.can_redo() && sandbox.undo());
                    assert_eq!(whole(&sandbox), before, "seed {seed}");
                    assert!(sandbox.redo());
                    assert_eq!(whole(&sandbox), after, "seed {seed}");
                }
                Ok(..12) => assert_eq!(whole(&sandbox), before, "seed {seed}"),
                Ok(_) => {}
            }
        }
        let mut states = vec![whole(&sandbox)];
        while sandbox.undo() {
            states.push(whole(&sandbox));
        }
        assert_eq!(states.pop(), Some(start), "seed {seed}");
        while let Some(later) = states.pop() {
            assert!(sandbox.redo());
            assert_eq!(whole(&sandbox), later, "seed {seed}");
        }
    }
}

fn reopened(world: &World, format: Format) -> World {
    let file = world.save(format).unwrap().to_string();
    World::open(file.as_bytes(), &Options::default())
        .unwrap()
        .world
}

#[test]
fn a_world_that_is_written_to_a_file_opens_the_same() {
    for (seed, mut sandbox, mut rng) in sandboxes() {
        for _ in 0..12 {
            act(&mut sandbox, &mut rng).ok();
            for format in [Format::Rle, Format::Macrocell] {
                let world = reopened(&sandbox.to_world(), format);
                assert_eq!(state_of(&world), state(&sandbox), "seed {seed}, {format:?}");
            }
        }
    }
}

#[test]
fn a_night_of_refills_is_one_step() {
    let mut sandbox = with_pattern("Glider");
    let glider = state(&sandbox);
    (sandbox.settings.density, sandbox.settings.speed) = (5, Speed::new(9));
    sandbox.fill(20, 20).unwrap();
    let soup = state(&sandbox);
    sandbox.set_running(true);
    let frame = |_: &u32| {
        sandbox.pass(17);
        finish(&mut sandbox);
        sandbox.take_notice() == Some(Notice::Refilled)
    };
    assert!((0..1000).filter(frame).count() > 50);
    let undone: Vec<State> =
        std::iter::from_fn(|| sandbox.undo().then(|| state(&sandbox))).collect();
    assert!(undone.len() <= 5);
    assert_eq!(undone[undone.len() - 3..][..2], [soup, glider]);
}

#[test]
fn reset_keeps_what_was_drawn_during_a_run_and_can_be_undone() {
    let mut sandbox = with_pattern("Glider");
    assert!(!sandbox.can_reset());
    go_to(&mut sandbox, 40);
    sandbox.paint((-50, -50), true);
    let drawn_on = state(&sandbox);
    go_to(&mut sandbox, 80);
    let end = state(&sandbox);
    assert!(sandbox.reset());
    assert_eq!(state(&sandbox), drawn_on);
    // The next goes on to the run before, also from within other edges.
    sandbox.set_edges(Some(Edges::Torus)).unwrap();
    assert!(sandbox.reset() && !sandbox.can_reset());
    assert_eq!(state(&sandbox), state(&with_pattern("Glider")));
    (0..3).for_each(|_| assert!(sandbox.undo()));
    assert_eq!(state(&sandbox), end);
}

#[test]
fn a_cancelled_stroke_leaves_no_trace() {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    sandbox.fill(20, 20).unwrap();
    let soup = state(&sandbox);
    sandbox.set_running(true);
    (0..20).for_each(|x| sandbox.paint((x, 3), true));
    sandbox.cancel_stroke();
    assert_eq!(state(&sandbox), soup);
    assert!(sandbox.is_soup() && sandbox.is_running() && !sandbox.can_redo());
}
