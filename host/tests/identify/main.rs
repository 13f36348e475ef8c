//! `pocketgrid identify` as a user runs it.

mod golly;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const GLIDER: &str = "bo$2bo$3o!";
const DIEHARD: &str = "6bo$2o$bo3b3o!";

/// Runs the command with `options`, split at spaces, in a folder that has these files.
fn run(options: &str, input: &str, files: &[(&str, &str)]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut child = Command::new(env!("CARGO_BIN_EXE_pocketgrid"))
        .arg("identify")
        .args(options.split_whitespace())
        .current_dir(&folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its options leaves without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn line(options: &str, input: &str) -> String {
    let output = run(options, input, &[]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}

#[test]
fn each_kind_is_told_in_words() {
    for (options, input, answer) in [
        (
            "",
            GLIDER,
            "spaceship, period 4, c/4 diagonal, 5 cells, xq4_153: glider; box 3×3, heat 4",
        ),
        ("-", "xs6_696", "still life, 6 cells, xs6_696: beehive"),
        (
            "",
            "#CXRLE Gen=500\nx = 3, y = 1\n3o!",
            "oscillator, period 2, 3 cells, xp2_7: blinker; box 3×3, heat 4",
        ),
        ("", DIEHARD, "dies at tick 130"),
        ("--max-ticks 1e2", DIEHARD, "unsettled after 100 ticks"),
        (
            "",
            "b2o$2o$bo!",
            "settles at tick 1103, 116 cells: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship",
        ),
        (
            "",
            "6bo$4bob2o$4bobo$4bo$2bo$obo!",
            "grows, period 288, c/12 diagonal: each period adds 8 blocks",
        ),
        (
            "--rule Seeds",
            "b2o$o2bo!",
            "spaceship, period 1, c orthogonal, 4 cells, xq1_69; box 4×2, heat 8",
        ),
        ("--rule B3/S23L", "b3o$b3o!", "dies at tick 3"),
    ] {
        assert_eq!(line(options, input), answer, "{input}");
    }
}

#[test]
fn a_file_with_a_grid_is_run_on_that_grid() {
    let torus = format!("x = 3, y = 3, rule = B3/S23:T8,6\n{GLIDER}");
    assert_eq!(line("", &torus), "oscillator, period 96, 5 cells");
    assert_eq!(
        line("--max-ticks 96", &torus),
        "oscillator, period 96, 5 cells"
    );
    assert_eq!(line("--max-ticks 95", &torus), "unsettled after 95 ticks");
    assert_eq!(line("--rule B3/S23:P64,64", DIEHARD), "dies at tick 130");
}

#[test]
fn json_has_every_key_and_null_where_it_does_not_apply() {
    let answer =
        |input| serde_json::from_str::<Value>(&line("--format json --max-ticks 200", input));
    assert_eq!(
        answer("bo$o$3o!").unwrap(),
        json!({"file": "-", "kind": "spaceship", "start": 0, "period": 4, "dx": -1, "dy": 1,
            "speed": "c/4 diagonal", "population": 5, "apgcode": "xq4_153", "name": "glider",
            "objects": [{"code": "xq4_153", "name": "glider", "count": 1}],
            "box": [3, 3], "range": [5, 5], "heat": 4.0})
    );
    assert_eq!(
        answer(DIEHARD).unwrap(),
        json!({"file": "-", "kind": "dies", "start": 130, "period": null, "dx": null, "dy": null,
            "speed": null, "population": 0, "apgcode": null, "name": null, "objects": [],
            "box": null, "range": null, "heat": null})
    );
    assert_eq!(
        answer("b2o$2o$bo!").unwrap(),
        json!({"file": "-", "kind": "unsettled", "start": null, "period": null, "dx": null,
            "dy": null, "speed": null, "population": null, "apgcode": null, "name": null, "objects": [],
            "box": null, "range": null, "heat": null})
    );
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    let files = [
        ("a.rle", "2o$2o!"),
        ("bad.mc", "[M2]\n4 0 0 0 7\n"),
        ("c.rle", "o!"),
    ];
    let output = run("a.rle bad.mc missing.rle c.rle", "", &files);
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "a.rle: still life, 4 cells, xs4_33: block\nc.rle: dies at tick 1\n"
    );
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(errors.contains("bad.mc: line 2: node 7"), "{errors}");
    assert!(
        errors.contains("missing.rle") && errors.contains("2 of 4 files"),
        "{errors}"
    );
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn bad_options_are_usage_errors() {
    for options in [
        "--max-ticks -1",
        "--max-ticks 2^61",
        "--rule B0/S",
        "--format xml",
    ] {
        assert_eq!(
            run(options, GLIDER, &[]).status.code(),
            Some(2),
            "{options}"
        );
    }
}

#[test]
fn a_file_that_outgrows_the_memory_does_not_stop_the_others() {
    let files = [
        ("grid.rle", "x = 1, y = 1, rule = B3/S23:T1800,1800\no!"),
        ("plane.rle", "x = 3, y = 3, rule = B234/S3\nb2o$2o$bo!"),
        ("block.rle", "2o$2o!"),
    ];
    let output = run("--memory 1 grid.rle plane.rle block.rle", "", &files);
    assert_eq!(
        output.stdout,
        b"block.rle: still life, 4 cells, xs4_33: block\n"
    );
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(
        errors
            .lines()
            .filter(|line| line.contains("memory"))
            .count(),
        2,
        "{errors}"
    );
}
