//! A sandbox in a board's storage.

use pocketgrid_core::Rng;
use pocketgrid_core::life::{self, Edges, Lattice, Life, Rule};
use pocketgrid_core::pattern::{Boundary, builtins, presets};
use pocketgrid_core::sandbox::{Error, Lent, Notice, Sandbox, Speed};

const SIDE: u32 = 64;

fn sandbox(rule: Rule) -> Sandbox<Lent<'static>> {
    let storage = vec![0; life::words(SIDE, SIDE)].leak();
    let field = Life::new(storage, SIDE, SIDE, rule, Edges::Torus).unwrap();
    let mut sandbox = Sandbox::over(field, 1);
    sandbox.keep_undo(vec![0; 3 * (SIDE * SIDE / 8) as usize + 108].leak());
    sandbox
}

type State = (Vec<(u32, u32)>, Option<Boundary>, Rule, u64, bool);

fn state(sandbox: &Sandbox<Lent>) -> State {
    let cells: Vec<_> = sandbox.field().unwrap().cells().collect();
    assert_eq!(cells.len() as u64, sandbox.population());
    let (tick, is_soup) = (sandbox.tick(), sandbox.is_soup());
    (cells, sandbox.boundary(), sandbox.rule(), tick, is_soup)
}

/// Runs for so many frames of a sixtieth of a second, and gives the notices.
fn run(sandbox: &mut Sandbox<Lent>, frames: u32) -> Vec<(u64, Notice)> {
    sandbox.settings.speed = Speed::new(6);
    sandbox.set_running(true);
    let frame = |_| {
        let wait = sandbox.work().unwrap();
        sandbox.pass(wait);
        sandbox.work();
        sandbox.take_notice().map(|notice| (sandbox.tick(), notice))
    };
    (0..frames).filter_map(frame).collect()
}

#[test]
fn the_last_step_is_undone_and_redone() {
    for (seed, rule) in (0..40).zip([Rule::LIFE, Rule::TRILIFE].into_iter().cycle()) {
        let (mut sandbox, mut rng) = (sandbox(rule), Rng::new(seed));
        let (mut states, mut was_run) = (vec![state(&sandbox)], false);
        for _ in 0..30 {
            let (lattice, revision) = (rule.lattice(), sandbox.revision());
            let (action, pick) = (rng.below(7), rng.below(1000) as usize);
            let (width, height) = (1 + rng.below(70), 1 + rng.below(70));
            let edges = [Edges::Torus, Edges::Dead, Edges::Hexagon][pick % 3];
            let outcome = match action {
                0 => sandbox.fill(width, height),
                1 => sandbox.place(&builtins(lattice)[pick % 12], width, height),
                2 => sandbox.set_rule(presets(lattice)[pick % 6].rule()),
                3 => sandbox.set_edges(edges),
                _ => Ok(()),
            };
            match action {
                4 => sandbox.clear(),
                5 => sandbox.step(),
                6 => (-2..9).for_each(|x| sandbox.paint((x, height.into()), pick % 3 > 0)),
                _ => {}
            }
            sandbox.end_stroke();
            if outcome.is_err() || sandbox.revision() == revision {
                assert_eq!(Some(&state(&sandbox)), states.last(), "seed {seed}");
                continue;
            }
            // Ticks in a row are one step.
            if std::mem::replace(&mut was_run, action == 5) && action == 5 {
                states.pop();
            }
            states.push(state(&sandbox));

            let kept = &states[states.len().saturating_sub(2)..];
            for earlier in kept.iter().rev().skip(1) {
                assert!(sandbox.undo());
                assert_eq!(&state(&sandbox), earlier, "seed {seed}");
            }
            for later in &kept[1..] {
                assert!(sandbox.redo());
                assert_eq!(&state(&sandbox), later, "seed {seed}");
            }
            assert!(!sandbox.can_redo() && !sandbox.redo());
        }
    }
}

#[test]
fn a_drawing_outlives_a_fill_and_any_number_of_refills() {
    let mut sandbox = sandbox(Rule::LIFE);
    (0..3).for_each(|x| sandbox.paint((x, 9), true));
    let drawing = state(&sandbox);
    sandbox.settings.density = 5;
    sandbox.fill(20, 20).unwrap();
    assert!(run(&mut sandbox, 1000).len() > 5);
    while sandbox.undo() && sandbox.is_soup() {}
    assert_eq!(state(&sandbox), drawing);
}

#[test]
fn soups_on_small_fields_are_refilled_for_ever() {
    for (width, height) in [(5, 5), (8, 8), (16, 16), (32, 8)] {
        let mut sandbox = sandbox(Rule::LIFE);
        sandbox.fill(width, height).unwrap();
        for _ in 0..20 {
            assert_ne!(run(&mut sandbox, 2500), [], "{width}×{height}");
        }
    }
}

#[test]
fn trilife_is_refilled_before_it_is_a_few_specks() {
    let mut sandbox = sandbox(Rule::TRILIFE);
    sandbox.fill(32, 24).unwrap();
    let (mut refills, mut least) = (0, u64::MAX);
    for _ in 0..5000 {
        refills += run(&mut sandbox, 1).len();
        least = least.min(sandbox.population());
    }
    assert!(
        least >= 24 && (10..100).contains(&refills),
        "{least}, {refills}"
    );
}

#[test]
fn a_maze_is_not_refilled() {
    let mut sandbox = sandbox("B3/S12345".parse().unwrap());
    sandbox.fill(SIDE, SIDE).unwrap();
    assert_eq!(run(&mut sandbox, 1000), []);
    assert_eq!(sandbox.tick(), 1000);
}

#[test]
fn a_gun_gets_dead_edges_and_its_first_glider_there_is_told_once() {
    let (mut sandbox, gun) = (sandbox(Rule::LIFE), &builtins(Lattice::Square)[0]);
    sandbox.place(gun, SIDE, 40).unwrap();
    assert_eq!(sandbox.boundary().unwrap().edges, Edges::Dead);
    let [(tick, Notice::ReachedEdge)] = run(&mut sandbox, 400)[..] else {
        panic!("not told exactly once");
    };

    sandbox.place(gun, SIDE, 40).unwrap();
    let at_edge = |(x, y)| x == 0 || y == 0 || x == SIDE - 1 || y == 39;
    while !sandbox.field().unwrap().cells().any(at_edge) {
        sandbox.step();
    }
    assert_eq!(sandbox.tick(), tick);

    sandbox.fill(SIDE, 40).unwrap();
    assert_eq!(sandbox.boundary().unwrap().edges, Edges::Torus);
}

#[test]
fn a_hexagon_may_trim_a_soup_but_not_a_drawing() {
    let mut sandbox = sandbox(Rule::TRILIFE);
    sandbox.paint((0, 0), true);
    assert_eq!(sandbox.set_edges(Edges::Hexagon), Err(Error::Outside));
    assert!(sandbox.get((0, 0)));

    sandbox.set_edges(Edges::Dead).unwrap();
    sandbox.fill(SIDE, SIDE).unwrap();
    let population = sandbox.population();
    sandbox.set_edges(Edges::Hexagon).unwrap();
    assert!(sandbox.population() < population);
}

#[test]
fn time_waits_for_a_stroke() {
    let mut sandbox = sandbox(Rule::LIFE);
    sandbox.set_running(true);
    sandbox.paint((5, 5), true);
    sandbox.pass(1000);
    assert_eq!((sandbox.work(), sandbox.tick()), (None, 0));
    sandbox.end_stroke();
    assert_eq!(sandbox.work(), Some(67));
}

#[test]
fn a_drawing_costs_what_its_cells_take_and_soups_make_way_for_it() {
    let (mut sandbox, mut drawings) = (sandbox(Rule::LIFE), Vec::new());
    // The storage is that of three soups.
    for y in 0..20 {
        sandbox.clear();
        (0..9).for_each(|x| sandbox.paint((x + y, y), true));
        drawings.push(state(&sandbox));
        sandbox.fill(SIDE, SIDE).unwrap();
        sandbox.step();
    }
    assert!(sandbox.reset());
    let undone: Vec<State> =
        std::iter::from_fn(|| sandbox.undo().then(|| state(&sandbox))).collect();
    assert!(drawings.iter().all(|drawing| undone.contains(drawing)));
}

#[test]
fn a_drawing_outlasts_soups_that_were_touched() {
    let mut sandbox = sandbox(Rule::LIFE);
    (0..9).for_each(|x| sandbox.paint((x, 3), true));
    let drawing = state(&sandbox);
    for _ in 0..9 {
        sandbox.fill(SIDE, 40).unwrap();
        sandbox.paint((0, 0), !sandbox.get((0, 0)));
    }
    assert!((0..9).any(|_| sandbox.undo() && state(&sandbox) == drawing));
}

#[test]
fn any_field_comes_back_from_the_history_whole() {
    let mut sandbox = sandbox(Rule::LIFE);
    for (density, width) in (0..=100).zip((1..=SIDE).cycle()) {
        sandbox.settings.density = density;
        sandbox.fill(width, SIDE).unwrap();
        let soup = state(&sandbox);
        sandbox.clear();
        assert!(sandbox.undo() && state(&sandbox) == soup, "{density}%");
    }
}
