//! What the pages and the editor are told by Identify.

use pocketgrid_core::draw::Style;
use pocketgrid_core::grid::Area;
use pocketgrid_core::sandbox::heap::Findings;
use pocketgrid_core::world::{Options, Portrait};

use super::*;

fn opened(text: &str) -> Sandbox<Heap> {
    let opened = World::open(text.as_bytes(), &Options::default());
    Sandbox::with_world(opened.unwrap().world, 1)
}

fn identify(sandbox: &Sandbox<Heap>, selection: Option<Area>) -> Findings {
    let mut inquiry = sandbox.identify(selection).unwrap();
    std::iter::repeat_with(|| inquiry.work())
        .flatten()
        .next()
        .unwrap()
}

#[test]
fn the_plot_has_the_worlds_own_ticks_and_populations() {
    let mut sandbox = opened("b2o$2o$bo!");
    go_to(&mut sandbox, 100);
    let findings = identify(&sandbox, None);
    assert_eq!(
        findings.sentence,
        "Identified: settles at tick 1103, 116 cells."
    );
    assert_eq!(findings.plot[0].0, 100);
    assert!(findings.plot.last().unwrap().0 > 1103);
    for (tick, cells) in findings.plot {
        go_to(&mut sandbox, tick as u64);
        assert_eq!(u128::from(sandbox.population()), cells);
    }
}

#[test]
fn a_torus_keeps_its_edges_only_if_the_cells_reach_round_it() {
    let ring = opened("x = 6, y = 1, rule = B3/S012345678:T6,9\n6o!");
    let whole = identify(&ring, None);
    assert!(whole.note.contains("round the torus") && whole.objects.is_empty());

    let cell = ring
        .bounds()
        .map(|live| Area::new(live.left, live.top, 1, 1));
    let part = identify(&ring, cell);
    assert_eq!(
        part.sentence,
        "Without its edges: still life, 1 cell, xs1_1."
    );
    assert_eq!((&*part.note, part.objects.len()), ("", 1));
}

#[test]
fn kinds_past_the_first_three_dozen_are_counted() {
    // Under this rule a row of any length is a still life.
    let rows: String = (1..=200)
        .map(|length| format!("{}o5$", length + 1))
        .collect();
    let findings = identify(
        &opened(&format!("x = 0, y = 0, rule = B/S12\n{rows}!")),
        None,
    );
    let shown: u64 = findings.objects.iter().map(|object| object.count).sum();
    assert_eq!((findings.objects.len(), shown), (36, 36));
    assert_eq!(findings.more, "And 164 more, of 164 other kinds.");
    assert!(!findings.sentence.contains("xs") && findings.code.is_some());
}

#[test]
fn a_portrait_has_every_cell_or_is_shrunk_to_fit() {
    for (code, style, cells) in [
        ("xq4_153", Style::Squares, 5),
        ("xp3_356/B2/S34H", Style::Hexagons, 6),
        ("xs6_25052/B3/S23L", Style::Cubes, 6),
    ] {
        let portrait = Portrait::of(code, 56).unwrap();
        assert_eq!(
            (portrait.style(), portrait.cells().cells().count()),
            (style, cells)
        );
    }
    // Two blocks far apart: neither is lost, wherever the dots fall.
    for gaps in 2..40 {
        let portrait = Portrait::of(&format!("xs8_33{}33", "yz".repeat(gaps)), 56).unwrap();
        let (dots, last) = (portrait.cells(), portrait.cells().width() - 1);
        assert!((27..56).contains(&last), "{gaps}");
        assert!(
            [0, last]
                .iter()
                .all(|&end| dots.cells().any(|(x, _)| x == end))
        );
    }
    assert_eq!(Portrait::of("xq4_153", 0), None);
}
