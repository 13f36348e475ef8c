use std::fs;
use std::io::Read;

use serde_json::json;

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, json, run, spawn, text};

const TRIANGULAR_GLIDER: &str = "x = 4, y = 3, rule = B4/S456L\nb3o$4o$2bo!";

#[test]
fn the_default_is_one_tick_as_rle() {
    let blinker = "x = 1, y = 3, rule = B3/S23\no$o$o!\n";
    assert_eq!(text("", "3o!"), format!("#CXRLE Pos=1,-1 Gen=1\n{blinker}"));
    assert_eq!(text("--bare", "3o!"), blinker);
    assert_eq!(
        text("- --ticks 0 --format cells -o -", GLIDER),
        ".O.\n..O\nOOO\n"
    );
}

#[test]
fn json_and_summary_have_the_documented_keys() {
    let summary = r#"{"tick":1,"width":1,"height":3,"rule":"B3/S23","population":3"#;
    assert_eq!(
        text("--bare --format summary", "3o!"),
        format!("{summary}}}\n")
    );
    assert_eq!(
        text("--bare --format json", "3o!"),
        format!("{summary},\"cells\":[[0,0],[0,1],[0,2]]}}\n")
    );
    assert_eq!(
        json("--bare", "o!"),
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
    assert_eq!(
        text("--bare --ticks 20000", GLIDER),
        text("--bare --ticks 0", GLIDER)
    );
}

#[test]
fn a_settled_pattern_takes_no_time() {
    assert_eq!(
        text("--bare --ticks 18446744073709551615", "3o!"),
        text("--bare", "3o!")
    );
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
        for (start, rule) in [(R_PENTOMINO, "B3/S238"), (TRIANGULAR_GLIDER, "B4/S456L")] {
            let options = format!("{grid} --rule {rule}");
            for (format, keep) in [
                ("rle", ""),
                ("mc", ""),
                ("json", ""),
                ("rle", "--bare"),
                ("cells", "--bare"),
            ] {
                let whole = text(&format!("{options} --ticks 70 {keep}"), start);
                let half = text(
                    &format!("{options} --ticks 31 {keep} --format {format}"),
                    start,
                );
                assert_eq!(
                    text(&format!("--ticks 39 {keep}"), half),
                    whole,
                    "{options} {format}"
                );
            }
        }
    }
}

#[test]
fn triangles_keep_their_orientation() {
    assert_eq!(
        text("--bare --ticks 3000", TRIANGULAR_GLIDER),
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
    for options in ["", "--edges plane", "--size 4x2", "--size 8x8 --at 0,0"] {
        let start = json(&format!("--ticks 0 {options}"), request);
        assert_eq!(start["cells"], json!([[0, 0], [3, 1]]), "{options}");
    }
    let wrapped = r#"{"seed": [[1,1,1,0], [0,0,0,0], [0,0,0,0], [0,0,0,0]]}"#;
    assert_eq!(json("", wrapped)["cells"], json!([[1, 0], [1, 1], [1, 3]]));
    assert_eq!(json("--edges plane", wrapped)["y"], -1);
    let as_file = json!({"seed": "3o!", "width": 7, "height": 5, "edges": "dead", "delay": 1});
    assert!(text("", as_file.to_string()).contains("rule = B3/S23:P7,5"));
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
        (
            "--edges plane --size 8x8",
            GLIDER,
            2,
            "the plane has no --size",
        ),
        ("--crop 0x8", GLIDER, 2, "at least 1"),
        (
            "--crop 2x2@8,0 --size 8x8",
            GLIDER,
            1,
            "outside the 8x8 grid",
        ),
        ("--rule WireWorld", GLIDER, 2, "more than two states"),
        ("", r#"{"tick": 1}"#, 1, "seed is missing"),
        ("", r#"{"cells": [[1]]}"#, 1, "a cell must be [x, y]"),
        ("", r#"{"cells": [[1, 0.5]]}"#, 1, "a cell must be [x, y]"),
        (
            "",
            r#"{"cells": [], "generation": -1}"#,
            1,
            "generation must be",
        ),
        (
            "",
            r#"{"cells": [], "edges": "dead"}"#,
            1,
            "a width and a height",
        ),
        (
            "",
            r#"{"cells": [[9, 0], [0, 0]], "edges": "dead", "width": 4, "height": 4}"#,
            1,
            "does not fit",
        ),
        (
            "",
            r#"{"cells": [[4, 0]], "edges": "dead", "width": 4, "height": 4}"#,
            1,
            "does not fit",
        ),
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
fn the_plane_can_be_asked_for_in_three_ways() {
    let on = |grid: &str| format!("#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = B3/S23{grid}\n{GLIDER}");
    let expected = text("--ticks 400", on(""));
    assert!(expected.starts_with("#CXRLE Pos=99,99 Gen=400\n"));
    for (options, grid) in [
        ("--edges plane", ":T8,8"),
        ("--rule Life:T0,0", ":P8,8"),
        ("", ":T0,0"),
    ] {
        assert_eq!(text(&format!("--ticks 400 {options}"), on(grid)), expected);
    }
    let soup = json("--soup 1 --size 9x9 --edges plane", "");
    assert_eq!((&soup["width"], &soup["x"]), (&json!(11), &json!(-1)));
}

#[test]
fn json_needs_only_its_cells_in_any_order() {
    let file = r#"{"cells": [[2.0, -1], [0, -1], [1, -1]], "name": null, "y": 5}"#;
    assert!(text("--ticks 0", file).starts_with("#CXRLE Pos=0,4 Gen=0\nx = 3, y = 1"));
}

#[test]
fn a_crop_keeps_only_its_cells_where_they_were() {
    let file = "#CXRLE Pos=-2,5\n5o$5o$5o!";
    let part = "#CXRLE Pos=-1,6 Gen=0\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    assert_eq!(text("--ticks 0 --crop 3x1@-1,6", file), part);
    assert_eq!(text("--ticks 0 --crop 3x1", file), part);
    let on_grid = json("--soup 1 --size 9x9 --ticks 0 --crop 9x1@7,2", "");
    assert_eq!(on_grid["cells"], json!([[7, 2], [8, 2]]));
}

#[test]
fn a_file_that_holds_more_than_its_world_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["a.rle", "b.rle"].map(|name| folder.path().join(name));
    for (file, cause) in [
        (
            &b"x = 3, y = 1, rule = LifeHistory\nABC!"[..],
            "LifeHistory's marks",
        ),
        (b"x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "a second pattern"),
        (br#"{"seed": [[1]], "delay": 5}"#, "request"),
        (b"#O J\xFCrgen\n3o!", "not UTF-8"),
        (b"!Rule: B3/S23:P4,3\nO...\n.O", "having been cut short"),
        (b"x = 3, y = 3\nbo$2b", "having been cut short"),
        (b"x = 3, y = 1\n2o", "an end that"),
        (b"!Glider\n O\n  O\nOOO", "spaces that may"),
    ] {
        fs::write(&path, file).unwrap();
        for input in [path.to_str().unwrap(), "-"] {
            let output = run(&format!("{input} -o {}", path.display()), file);
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(
                message.contains(cause) && message.contains("would be lost"),
                "{message}"
            );
            assert_eq!(
                (output.status.code(), &fs::read(&path).unwrap()[..]),
                (Some(1), file)
            );
            assert!(
                run(&format!("{input} -o {}", other.display()), file)
                    .status
                    .success()
            );
        }
        // An earlier command in a pipe may have read it, and dropped the rest.
        assert!(
            !run(&format!("-o {}", path.display()), GLIDER)
                .status
                .success()
        );
        // A world that never came from it replaces it, as it would any file.
        assert_eq!(
            text(&format!("{} -o {}", other.display(), path.display()), ""),
            ""
        );
    }
}

#[cfg(unix)]
#[test]
fn a_files_name_is_shown_as_text() {
    for options in ["\x1b[2Ja", "a \x1b[2Jb", "-o \x1b[2Ja/b", "--rule \x1b[2J"] {
        let message = String::from_utf8(run(options, GLIDER).stderr).unwrap();
        assert!(
            message.contains("\\u{1b}[2J") && !message.contains('\x1b'),
            "{message:?}"
        );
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

#[test]
fn a_picture_or_a_summary_does_not_replace_its_own_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, GLIDER).unwrap();
    for format in ["summary", "png", "gif"] {
        let output = run(&format!("{0} --format {format} -o {0}", path.display()), "");
        assert!(
            String::from_utf8(output.stderr)
                .unwrap()
                .contains("would be lost")
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), GLIDER);
    }
}
