//! Macrocell files, whole and damaged.

use pocketgrid_core::life::Rule;
use pocketgrid_core::plane::{Area, LIMIT, Plane, macrocell};
use proptest::prelude::*;

use crate::{Cells, GLIDER, GOSPER_GUN, cells, config, plane, soup};

fn read(text: &str) -> Cells {
    let mut plane = plane("B3/S23", "99o");
    macrocell::read(text.as_bytes(), &mut plane).unwrap();
    cells(&plane)
}

fn write(plane: &Plane) -> String {
    let mut text = String::new();
    macrocell::write(plane, &mut text).unwrap();
    text
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn what_is_written_reads_back(
        soups in proptest::collection::vec(
            (prop_oneof![-99..99_i64, -LIMIT..LIMIT - 99, Just(-LIMIT), Just(LIMIT - 40)], any::<u64>()),
            0..4,
        ),
    ) {
        let mut plane = Plane::new(Rule::LIFE);
        for (at, seed) in soups {
            plane.paste(soup(40, 40, seed).view(), at / 3, at).unwrap();
        }
        prop_assert_eq!(read(&write(&plane)), cells(&plane));
    }
}

#[test]
fn a_vast_pattern_is_a_small_file() {
    let mut gun = plane("B3/S23", GOSPER_GUN);
    gun.advance(1 << 55).unwrap();
    let text = write(&gun);
    assert!(text.len() < 100_000);
    let before = gun.snapshot();
    gun.clear();
    macrocell::read(text.as_bytes(), &mut gun).unwrap();
    assert!(gun.matches(&before));
}

#[test]
fn a_root_of_any_level_has_its_centre_at_0_1() {
    let mut text = String::from("[M2]\n1 1 0 0 0\n");
    for level in 1..=62 {
        let half = 1 << (level - 1);
        assert_eq!(read(&text), Cells::from([(-half, 1 - half)]), "{level}");
        text += &format!("{} {level} 0 0 0\n", level + 1);
    }
    assert_eq!(read("[M2]\n$$$$....*$"), Cells::from([(0, 1)]));
    assert_eq!(read("[M2]\n#R B3/S23\n"), Cells::new());
}

#[test]
fn line_ends_and_blank_space_do_not_matter() {
    let clean = "[M2] (golly 5)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n";
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n  "),
        clean.replace(' ', "\t"),
        format!("\u{feff}{}", clean.trim_end()),
        format!("{clean}\x1a"),
    ] {
        assert_eq!(read(&text), read(clean), "{text:?}");
    }
}

#[test]
fn the_caller_says_which_states_are_alive() {
    let mut plane = Plane::new(Rule::LIFE);
    let odd = |state| Some(state % 2 == 1);
    macrocell::read_states(b"[M2]\n1 2 3 0 5\n", &mut plane, odd).unwrap();
    assert_eq!(plane.bounds(), Some(Area::new(0, 0, 1, 2)));
}

#[test]
fn damage_is_named_with_its_line_and_changes_nothing() {
    let too_wide: String = (4..70)
        .map(|level| format!("{level} {} 0 0 0\n", level - 3))
        .collect();
    for (nodes, line, cause) in [
        ("*$\n4 0 0 0 2\n", 3, "node 2 is not defined yet"),
        (
            "*$\r\n4 0 0 0 99999999999999999999999\r\n",
            3,
            "not defined yet",
        ),
        (
            "*$\n5 0 0 0 1\n",
            3,
            "level 5 cannot hold node 1, which is of level 3",
        ),
        ("*$\n4 0 0", 3, "found 3 of the five"),
        ("*$\n4 0 0 0 1 1\n", 3, "only a level and four"),
        ("*$\n4 0 0 0 1\n**$\n", 4, "cut short"),
        ("*$\n4 0 0 0 1\n4 1 0 0 1\n\n", 4, "cut short"),
        ("........*$\n", 2, "at most 8 rows of 8"),
        ("$$$$$$$$*\n", 2, "at most 8 rows of 8"),
        (".o$\n", 2, "unexpected 'o'"),
        ("*$\n4 0 0 -1 1\n", 3, "unexpected '-'"),
        ("0 0 0 0 0\n", 2, "at least 1"),
        ("1 0 2 0 0\n", 2, "state 2"),
        ("#FRAMES 2 0 2^0\n", 2, "timelines"),
        (&format!("*$\n{too_wide}"), 66, "edge of the plane"),
    ] {
        let mut glider = plane("B3/S23", GLIDER);
        let error = macrocell::read(format!("[M2]\n{nodes}").as_bytes(), &mut glider).unwrap_err();
        assert!(error.to_string().contains(cause), "{nodes:?}: {error}");
        assert_eq!(error.line(), line, "{error}");
        assert_eq!(glider.population(), 5);
    }
}

#[test]
fn a_file_past_the_memory_limit_is_too_large() {
    let mut plane = Plane::new(Rule::LIFE);
    plane.paste(soup(500, 500, 1).view(), 0, 0).unwrap();
    let text = write(&plane);
    plane.clear();
    plane.set_memory_limit(20_000);
    assert!(
        macrocell::read(text.as_bytes(), &mut plane)
            .unwrap_err()
            .is_too_large()
    );
}
