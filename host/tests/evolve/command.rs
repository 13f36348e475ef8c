use std::fs;
use std::io::Read;

use pocketgrid_io::files::MAX_BYTES;
use serde_json::json;

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, json, run, spawn, text};

const TRIANGULAR_GLIDER: &str = "x = 4, y = 3, rule = B4/S456L\nb3o$4o$2bo!";

#[test]
fn the_default_is_one_tick_as_rle() {
    assert_eq!(text("", "3o!"), "x = 1, y = 3, rule = B3/S23\no$o$o!\n");
    assert_eq!(
        text("- --ticks 0 --format cells -o -", GLIDER),
        ".O.\n..O\nOOO\n"
    );
}

#[test]
fn json_and_summary_have_the_documented_keys() {
    let summary = r#"{"tick":1,"width":1,"height":3,"rule":"B3/S23","population":3"#;
    assert_eq!(text("--format summary", "3o!"), format!("{summary}}}\n"));
    assert_eq!(
        text("--format json", "3o!"),
        format!("{summary},\"cells\":[[0,0],[0,1],[0,2]]}}\n")
    );
    assert_eq!(
        json("", "o!"),
        json!({"tick": 1, "width": 0, "height": 0, "rule": "B3/S23", "population": 0, "cells": []})
    );
}

#[test]
fn the_plane_is_unbounded() {
    let end = json("--ticks 1103", R_PENTOMINO);
    assert_eq!(
        [&end["population"], &end["width"], &end["height"]],
        [116, 501, 525]
    );
    assert_eq!(json("--ticks 3000", GOSPER_GUN)["population"], 36 + 100 * 5);
    assert_eq!(text("--ticks 20000", GLIDER), text("--ticks 0", GLIDER));
}

#[test]
fn a_settled_pattern_takes_no_time() {
    assert_eq!(text("--ticks 18446744073709551615", "3o!"), text("", "3o!"));
    assert_eq!(json("--ticks 18446744073709551615", "o!")["population"], 0);
}

#[test]
fn a_size_or_a_suffix_bounds_the_grid() {
    let start = json("--size 8x8 --at 1,2 --ticks 0", GLIDER);
    assert_eq!(
        start["cells"],
        json!([[2, 2], [3, 3], [1, 4], [2, 4], [3, 4]])
    );
    let on_torus = format!("x = 3, y = 3, rule = B3/S23:T8,8\n{GLIDER}");
    for (options, file) in [
        ("--size 8x8", GLIDER),
        ("", &on_torus),
        ("--rule Life:T8", GLIDER),
    ] {
        let lap = json(&format!("{options} --at 1,2 --ticks 32"), file);
        assert_eq!(
            (&lap["cells"], &lap["rule"]),
            (&start["cells"], &json!("B3/S23"))
        );
    }
    assert_eq!(json("--edges dead --ticks 32", &on_torus)["population"], 4);
    assert_eq!(json("--size 9x7", &on_torus)["width"], 9);
}

#[test]
fn a_chosen_rule_replaces_the_files() {
    let end = json("--rule seeds", "x = 2, y = 1, rule = WireWorld\n2o!");
    assert_eq!(
        (&end["rule"], &end["population"]),
        (&json!("B2/S"), &json!(4))
    );
}

#[test]
fn a_run_can_be_saved_and_resumed() {
    for grid in [
        "",
        "--size 40x20",
        "--size 41x21 --edges dead",
        "--size 48x24 --edges hexagon",
    ] {
        for (start, rule) in [(R_PENTOMINO, "B36/S23"), (TRIANGULAR_GLIDER, "B4/S456L")] {
            let options = format!("{grid} --rule {rule}");
            let whole = text(&format!("{options} --ticks 70"), start);
            for format in ["rle", "cells"] {
                let half = text(&format!("{options} --ticks 31 --format {format}"), start);
                assert_eq!(text("--ticks 39", half), whole, "{options} {format}");
            }
        }
    }
}

#[test]
fn triangles_keep_their_orientation() {
    assert_eq!(
        text("--ticks 3000", TRIANGULAR_GLIDER),
        format!("{TRIANGULAR_GLIDER}\n")
    );
    // The file's first cell points down, so it cannot be at 0,0.
    let one = json("--rule B3/S23L --ticks 0", "o!");
    assert_eq!(
        (&one["width"], &one["cells"]),
        (&json!(2), &json!([[1, 0]]))
    );
    let moved = json("--rule B3/S23L --ticks 0 --size 4x4 --at 1,1", "o!");
    assert_eq!(moved["cells"], json!([[2, 1]]));
}

#[test]
fn a_request_is_a_pattern_that_is_never_moved() {
    let request = r#"{"seed": [[1,0,0,0], [0,0,0,1]], "rule": "B3/S23L"}"#;
    for options in ["", "--size 4x2", "--size 8x8 --at 0,0"] {
        let start = json(&format!("--ticks 0 {options}"), request);
        assert_eq!(start["cells"], json!([[0, 0], [3, 1]]), "{options}");
    }
    let wrapped = r#"{"seed": [[1,1,1,0], [0,0,0,0], [0,0,0,0], [0,0,0,0]], "edges": "torus"}"#;
    assert_eq!(json("", wrapped)["cells"], json!([[1, 0], [1, 1], [1, 3]]));
}

#[test]
fn a_soup_depends_on_its_seed_and_not_on_threads() {
    let soup = |options: &str| text(&format!("--soup 0.02 --size 2048x1024 {options}"), "");
    assert!(soup("--ticks 70 --threads 1") == soup("--ticks 70 --threads 2"));
    assert!(soup("--seed 1") != soup("--seed 2"));
    let population = json("--soup 25% --size 200x200 --ticks 0", "")["population"].as_u64();
    assert!((9600..10400).contains(&population.unwrap()));
}

#[test]
fn a_refusal_names_the_cause_and_sets_the_status() {
    for (options, input, status, cause) in [
        ("--soup 0.5", "", 2, "--soup needs a bounded grid"),
        ("--edges dead", GLIDER, 2, "--edges needs a bounded grid"),
        ("--at 1,1", GLIDER, 2, "--at needs a bounded grid"),
        ("--soup 1.5 --size 8x8", "", 2, "from 0 to 1"),
        ("--soup 0.5 --size 8x8 a.rle", "", 2, "cannot be used with"),
        ("--size 0x8", GLIDER, 2, "at least 1"),
        ("--ticks -1", GLIDER, 2, "--ticks"),
        ("--threads 0", GLIDER, 2, "--threads"),
        ("--rule B03/S12", GLIDER, 2, "\"B03/S12\" is not supported"),
        (
            "--size 64x64",
            "300o!",
            1,
            "the 300x1 pattern does not fit the 64x64 grid",
        ),
        ("--size 100000x100000", GLIDER, 1, "the limit is"),
        ("--size 9x8 --rule B3/S23L", GLIDER, 1, "even"),
        (
            "",
            "x = 1, y = 1, rule = Life:T99999,99999\no!",
            1,
            "the limit is",
        ),
        (
            "",
            "99999999999999999999o!",
            1,
            "standard input: line 1: the pattern is too large",
        ),
        ("", "", 1, "not a pattern"),
        ("absent.rle", "", 1, "absent.rle: "),
        ("-o absent/out.rle", GLIDER, 1, "no such folder"),
        (
            "--size 9000x9000 --cell 1 --format gif",
            GLIDER,
            1,
            "9000x9000 cells is past the limit",
        ),
    ] {
        let output = run(options, input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{options}: {message}");
        assert_eq!(
            (output.status.code(), output.stdout),
            (Some(status), vec![]),
            "{options}"
        );
    }
}

#[test]
fn a_file_can_be_its_own_output_and_survives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("blinker.CELLS");
    fs::write(&path, "OOO").unwrap();
    let options = format!("{0} -o {0}", path.display());
    assert_eq!(text(&options, ""), "");
    assert!(!run(&format!("{options} --size 2x2"), "").status.success());
    assert_eq!(fs::read_to_string(&path).unwrap(), "O\nO\nO\n");
}

#[test]
fn a_file_too_long_to_read_back_is_written_with_a_warning() {
    let output = run("--ticks 0 --format cells", "o6143$16383bo!");
    assert!(output.status.success() && output.stdout.len() > 16384 * 6144);
    assert_eq!(
        String::from_utf8(output.stderr).unwrap(),
        "pocketgrid: warning: the output is 97 MiB, and Pocketgrid reads at most 96 MiB \
         of a pattern that names no grid\n"
    );
}

#[test]
fn a_file_that_names_its_grid_may_have_a_byte_more_for_each_cell() {
    let saved = text("--size 16384x6144 --ticks 0 --format cells", GLIDER);
    assert!(saved.len() > MAX_BYTES);
    assert_eq!(json("", saved)["population"], 5);

    // In one of the three, the opening bytes end inside a count.
    let cells = "12b".repeat(30_000) + "!" + &" ".repeat(MAX_BYTES);
    for indent in ["", " ", "  "] {
        let file = format!("x = 0, y = 0, rule = WireWorld:P1024,1024\n{indent}{cells}");
        assert_eq!(json("--rule life", file)["width"], 1024);
    }
    for grid in ["", ":T8,8", ":T99999,99999"] {
        let output = run("", format!("x = 0, y = 0, rule = B3/S23{grid}\n{cells}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("the limit is 96 MiB"), "{message}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for format in ["rle", "cells", "json", "png"] {
        let mut child = spawn(
            &format!("--soup 0.5 --size 1500x1000 --format {format}"),
            "",
        );
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}
