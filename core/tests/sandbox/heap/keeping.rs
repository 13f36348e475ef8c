//! No drawing is lost: the history is saved, and work that leaves it is handed over.

use std::collections::HashMap;
use std::iter;

use pocketgrid_core::life::{Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::sandbox::heap::{Heap, RestoreError};
use pocketgrid_core::sandbox::{Notice, Sandbox};

use super::history::{act, sandboxes};
use super::{State, state, state_of};

/// What a front end stores. A part is written only the first time that it is named.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Disk {
    index: Vec<u8>,
    parts: HashMap<u64, Vec<u8>>,
    #[serde(skip)]
    shelf: Vec<State>,
}

impl Disk {
    fn write(&mut self, sandbox: &mut Sandbox<Heap>) {
        let drawings = sandbox.take_drawings();
        self.shelf
            .extend(drawings.iter().map(|it| state_of(&it.world)));
        let save = sandbox.save();
        for part in &save.parts {
            self.parts
                .entry(part.id())
                .or_insert_with(|| part.to_bytes().unwrap());
        }
        self.parts
            .retain(|&id, _| save.parts.iter().any(|part| part.id() == id));
        self.index = save.index;
    }

    fn read(&self) -> Result<Sandbox<Heap>, RestoreError> {
        let mut sandbox = Sandbox::new(Lattice::Square, 1);
        sandbox.restore(&self.index, |id| self.parts.get(&id).cloned())?;
        Ok(sandbox)
    }
}

/// Every world that Undo and Redo reach, newest first, with whether it is a soup.
fn reachable(sandbox: &mut Sandbox<Heap>) -> Vec<(State, bool)> {
    while sandbox.redo() {}
    let mut is_first = true;
    let next = || {
        (std::mem::take(&mut is_first) || sandbox.undo())
            .then(|| (state(sandbox), sandbox.is_soup()))
    };
    iter::from_fn(next).collect()
}

#[test]
fn undo_redo_and_reset_reach_after_a_restart_what_they_did_before() {
    for (seed, mut sandbox, mut rng) in sandboxes().take(60) {
        let mut disk = Disk::default();
        for _ in 0..25 {
            act(&mut sandbox, &mut rng).ok();
            disk.write(&mut sandbox);
        }
        let mut later = disk.read().unwrap();
        assert_eq!(state(&later), state(&sandbox), "seed {seed}");
        for twin in [&mut sandbox, &mut later] {
            match seed % 4 {
                0 => twin.step(),
                1 => _ = twin.step_back(),
                2 => _ = twin.reset(),
                _ => {}
            }
            super::finish(twin);
        }
        assert_eq!(later.lineage(), sandbox.lineage());
        assert_eq!(
            reachable(&mut later),
            reachable(&mut sandbox),
            "seed {seed}"
        );
    }
}

/// Whether `later` has all of a drawing's cells, perhaps moved to another field.
fn holds(later: &State, drawing: &State) -> bool {
    let (x, y) = drawing.cells[0];
    later.cells.iter().any(|&(left, top)| {
        let mut moved = drawing
            .cells
            .iter()
            .map(|cell| (cell.1 + top - y, cell.0 + left - x));
        moved.all(|key| {
            later
                .cells
                .binary_search_by_key(&key, |&(x, y)| (y, x))
                .is_ok()
        })
    })
}

#[test]
fn each_drawing_is_in_the_history_or_on_the_shelf_after_any_actions_and_restarts() {
    let mut shelved = 0;
    for (seed, mut sandbox, mut rng) in sandboxes() {
        let (mut disk, mut drawings) = (Disk::default(), Vec::<State>::new());
        let limit = [0, 50_000, 1 << 30][seed as usize % 3];
        for _ in 0..40 {
            sandbox.set_history_limit(limit);
            let (before, edits) = (state(&sandbox), sandbox.edits());
            // A stroke, erasing a selection, or a paste.
            let action = act(&mut sandbox, &mut rng);
            if matches!(action, Ok(4 | 5 | 9 | 10)) && sandbox.edits() != edits {
                let after = state(&sandbox);
                // With the eraser a person changes their drawing, and does not lose it.
                if matches!(action, Ok(4 | 5)) && after.cells.len() < before.cells.len() {
                    drawings.retain(|drawing| !holds(&before, drawing));
                }
                drawings.extend(Some(after).filter(|after| !after.cells.is_empty()));
            }
            if rng.below(4) == 0 {
                disk.write(&mut sandbox);
                sandbox = disk.read().unwrap();
            }
        }
        disk.write(&mut sandbox);
        let history = reachable(&mut disk.read().unwrap());
        let kept = history.iter().map(|(state, _)| state).chain(&disk.shelf);
        for drawing in &drawings {
            assert!(
                kept.clone().any(|kept| holds(kept, drawing)),
                "seed {seed}: {drawing:?}"
            );
        }
        shelved += disk.shelf.len();
    }
    assert!(shelved > 100, "only {shelved} left the history");
}

fn stroke(sandbox: &mut Sandbox<Heap>, y: i64, length: i64, alive: bool) {
    (0..length).for_each(|x| sandbox.paint((x, y), alive));
    sandbox.end_stroke();
}

/// The population of each drawing that has left, and whether it is a slip.
fn shelved(sandbox: &mut Sandbox<Heap>) -> Vec<(u128, bool)> {
    let drawings = sandbox.take_drawings().into_iter();
    drawings
        .map(|it| (it.world.population(), it.is_slip))
        .collect()
}

#[test]
fn a_drawing_is_shelved_once_and_soups_and_ticks_never() {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    (0..4).for_each(|y| stroke(&mut sandbox, y, 10, true));
    stroke(&mut sandbox, 0, 3, false);
    for _ in 0..3 {
        sandbox.step();
        sandbox.reset();
    }
    sandbox.fill(20, 20).unwrap();
    sandbox.step();
    // One that is rubbed out whole counts too.
    sandbox.clear();
    (0..2).for_each(|y| stroke(&mut sandbox, y, 10, true));
    (0..2).for_each(|y| stroke(&mut sandbox, y, 10, false));
    sandbox.forget_history();
    assert_eq!(shelved(&mut sandbox), [(37, false), (20, false)]);

    stroke(&mut sandbox, 0, 5, true);
    sandbox.undo();
    sandbox.step();
    assert_eq!(shelved(&mut sandbox), [(5, true)]);
}

#[test]
fn a_thousand_strokes_on_a_huge_field_are_undone_and_add_no_part() {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    sandbox
        .set_grid(Some(Boundary::new(1200, 1200, Edges::Torus)))
        .unwrap();
    let ids = |sandbox: &mut Sandbox<Heap>| -> Vec<u64> {
        sandbox.save().parts.iter().map(|part| part.id()).collect()
    };
    let before = ids(&mut sandbox);
    (0..1000).for_each(|y| stroke(&mut sandbox, y, 2, true));
    assert_eq!(ids(&mut sandbox), before);

    (1000..1200).for_each(|y| stroke(&mut sandbox, y, 2, true));
    let steps = iter::from_fn(|| sandbox.undo().then_some(())).count() as u64;
    assert!((1000..=1100).contains(&steps));
    assert_eq!(sandbox.population(), 2 * (1200 - steps));
    assert_eq!(shelved(&mut sandbox), []);
}

/// Its history has a field, the plane, strokes on both, a run, and a step to redo.
const VERSION_1: &str = include_str!("history-1.json");

#[test]
fn version_1_opens_whole() {
    let disk: Disk = serde_json::from_str(VERSION_1).unwrap();
    let mut sandbox = disk.read().unwrap();
    assert_eq!((sandbox.tick(), sandbox.can_redo()), (1, true));
    let found = reachable(&mut sandbox).into_iter();
    let found: Vec<_> = found
        .map(|(it, _)| (it.cells.len(), it.about.name))
        .collect();
    let names = ["", "Pair", "Pair", "Pair", "", "", ""].map(String::from);
    assert!(
        found
            .into_iter()
            .eq([0, 3, 5, 2, 4, 0, 0].into_iter().zip(names))
    );
}

#[test]
fn a_damaged_part_costs_only_its_own_steps_and_no_index_panics() {
    let mut disk: Disk = serde_json::from_str(VERSION_1).unwrap();
    let whole = disk.index.clone();
    for (at, byte) in (0..whole.len()).flat_map(|at| [0, 1, 7, 127, 255].map(|byte| (at, byte))) {
        disk.index = whole.clone();
        disk.index[at] = byte;
        if let Ok(mut sandbox) = disk.read() {
            sandbox.reset();
            sandbox.step_back();
            reachable(&mut sandbox);
        }
        disk.index.truncate(at);
        assert!(disk.read().is_err());
    }
    disk.index = [&[2], &whole[1..]].concat();
    assert_eq!(disk.read().err(), Some(RestoreError::Newer));

    disk.index = whole;
    let field = disk
        .parts
        .values_mut()
        .find(|part| part.len() > 200)
        .unwrap();
    field.pop();
    let mut sandbox = disk.read().unwrap();
    assert_eq!(sandbox.take_notice(), Some(Notice::Damaged));
    assert_eq!(reachable(&mut sandbox).len(), 5);
}
