//! Running, stepping back and going to a tick.

use pocketgrid_core::life::{Lattice, Rule};
use pocketgrid_core::pattern::parse_any_rule;
use pocketgrid_core::sandbox::heap::Heap;
use pocketgrid_core::sandbox::{Error, Notice, Sandbox, Speed};

use super::{finish, go_to, state, state_of, with_pattern};

fn soup(side: u32) -> Sandbox<Heap> {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    sandbox.fill(side, side).unwrap();
    sandbox
}

#[test]
fn going_back_gives_the_world_that_was_there() {
    for mut sandbox in [soup(48), with_pattern("Acorn")] {
        let start = sandbox.to_world();
        let expected = |tick| {
            let mut world = start.clone();
            world.advance(tick).unwrap();
            state_of(&world)
        };
        // In short hops, so that there are checkpoints, and too many to keep.
        (1..=100).for_each(|hop| go_to(&mut sandbox, 50 * hop));
        for tick in [4999, 4100, 2049, 2500, 130, 2] {
            go_to(&mut sandbox, tick);
            assert_eq!(state(&sandbox), expected(tick));
            assert!(sandbox.step_back());
            finish(&mut sandbox);
            assert_eq!(state(&sandbox), expected(tick - 1));
        }
        assert!(sandbox.step_back() && !sandbox.can_step_back() && !sandbox.step_back());
        assert_eq!(state(&sandbox), expected(0));
    }
}

#[test]
fn time_does_not_go_back_past_an_edit() {
    let mut sandbox = with_pattern("Glider");
    go_to(&mut sandbox, 10);
    sandbox.paint((50, 50), true);
    assert!(!sandbox.step_back());
    go_to(&mut sandbox, 20);
    assert_eq!(sandbox.go_to(9), Err(Error::Past { start: 10 }));
    go_to(&mut sandbox, 10);
    assert!(sandbox.get((50, 50)));
}

#[test]
fn a_long_way_is_gone_in_slices_and_can_be_stopped() {
    let mut plane = soup(512);
    plane.set_edges(None).unwrap();
    for mut sandbox in [soup(512), plane] {
        let mut world = sandbox.to_world();
        sandbox.go_to(1 << 50).unwrap();
        assert!((0..5).all(|_| sandbox.work() == Some(0)));
        assert_eq!(sandbox.goal(), Some(1 << 50));
        sandbox.set_running(false);
        assert_eq!((sandbox.work(), sandbox.goal()), (None, None));
        world.advance(sandbox.tick()).unwrap();
        assert!(state(&sandbox) == state_of(&world));
    }
}

#[test]
fn each_speed_above_60_doubles_the_ticks_in_a_frame() {
    let mut sandbox = with_pattern("Gosper gun");
    sandbox.set_running(true);
    for level in 6..=Speed::MAX.level() {
        let before = sandbox.tick();
        sandbox.settings.speed = Speed::new(level);
        let wait = sandbox.work().unwrap();
        sandbox.pass(wait);
        finish(&mut sandbox);
        assert_eq!(sandbox.tick() - before, 1 << (level - 6));
    }
    sandbox.reset();
    go_to(&mut sandbox, 1_000_000_000);
    assert_eq!(sandbox.population(), 166_666_713);
}

#[test]
fn a_run_that_outgrows_its_memory_stops_with_a_notice_and_can_be_reset() {
    let mut sandbox = soup(64);
    sandbox.set_rule("B2/S".parse::<Rule>().unwrap()).unwrap();
    sandbox.set_edges(None).unwrap();
    sandbox.set_memory_limit(256 << 10);
    let start = state(&sandbox);
    go_to(&mut sandbox, 1 << 20);
    let notice = sandbox.take_notice();
    assert!(
        matches!(notice, Some(Notice::Stopped(Error::Plane(_)))),
        "{notice:?}"
    );
    assert!(sandbox.tick() < 1 << 20 && sandbox.goal().is_none());
    sandbox.reset();
    assert_eq!(state(&sandbox), start);
    assert!(matches!(
        sandbox.fill(4096, 4096),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_rule_with_a_grid_is_one_step() {
    let mut sandbox = with_pattern("Glider");
    let before = state(&sandbox);
    let (rule, grid) = parse_any_rule("B36/S23:T30,20").unwrap();
    sandbox.set_rule_and_grid(rule, grid).unwrap();
    assert_eq!((sandbox.rule(), sandbox.boundary()), (rule, grid));
    sandbox.undo();
    assert_eq!(state(&sandbox), before);
}
