//! The plane's long runs, and what the output keeps of its input.

use std::fs;
use std::io::Read;

use serde_json::{Value, json};

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, json, run, text};

const SIGNED: &str = "#CXRLE Pos=-10,20 Gen=100\n#N Glider\n#O R. Guy\n#C Small.\n\
                      x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn summary(options: &str, input: &str) -> Value {
    serde_json::from_str(&text(&format!("{options} --format summary"), input)).unwrap()
}

#[test]
fn long_runs_are_exact() {
    assert_eq!(
        summary("--ticks 1e9", GOSPER_GUN)["population"],
        166_666_713
    );
    // Its gliders are too far apart for Golly, which earns a warning.
    let far = run("--bare --ticks 10^12", R_PENTOMINO).stdout;
    assert_eq!(json("--ticks 0", &far)["population"], 116);
    assert_eq!(run("--bare --ticks 0", &far).stdout, far);
    assert_eq!(
        text("--bare --ticks 2^60 --memory 8", GLIDER),
        text("--bare --ticks 0", GLIDER)
    );
}

#[test]
fn all_but_bare_output_keeps_what_the_file_says() {
    assert_eq!(
        text("--bare --ticks 4", SIGNED),
        text("--bare --ticks 0", GLIDER)
    );
    assert!(!text("--bare --format mc", SIGNED).contains("#N"));
    assert_eq!(text("--bare --extended", SIGNED), text("", SIGNED));
    assert_eq!(
        text("--ticks 4", SIGNED),
        SIGNED.replace("-10,20 Gen=100", "-9,21 Gen=104")
    );
    assert_eq!(
        text("--ticks 0 --format cells", SIGNED),
        "!Name: Glider\n!Author: R. Guy\n! Small.\n.O.\n..O\nOOO\n"
    );
    assert_eq!(
        summary("--ticks 8", SIGNED),
        json!({"tick": 8, "width": 3, "height": 3, "rule": "B3/S23", "population": 5,
               "x": -8, "y": 22, "generation": 108})
    );
    for format in ["rle", "mc", "json"] {
        let saved = text(&format!("--ticks 0 --format {format}"), SIGNED);
        assert_eq!(text("--ticks 0", saved), SIGNED);
    }
}

#[test]
fn extended_json_gives_each_cell_its_place_in_the_file() {
    for rule in ["B3/S23", "B3/S23L"] {
        for grid in ["", ":T10,8", ":P10,8"] {
            for x in [-2, -1] {
                let file = format!("#CXRLE Pos={x},1\nx = 1, y = 1, rule = {rule}{grid}\no!");
                // Dead edges around triangles warn, and then count from our own.
                if (rule, grid) != ("B3/S23L", ":P10,8") {
                    let read = json("--ticks 0", &file);
                    let at = |key, index| {
                        read[key].as_i64().unwrap() + read["cells"][0][index].as_i64().unwrap()
                    };
                    assert_eq!((at("x", 0), at("y", 1)), (x, 1), "{file}");
                }
            }
        }
    }
}

#[test]
fn a_result_too_large_for_its_format_names_one_that_would_do() {
    for (format, input, instead) in [
        ("rle", GOSPER_GUN, "macrocell"),
        ("json", GOSPER_GUN, "summary"),
        ("cells", GOSPER_GUN, "macrocell"),
        ("cells", R_PENTOMINO, "RLE"),
    ] {
        let output = run(&format!("--ticks 1e9 --format {format}"), input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(instead), "{message}");
        assert_eq!((output.status.code(), output.stdout), (Some(1), vec![]));
    }
}

#[test]
fn the_outputs_name_gives_its_format_or_a_refusal() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str| {
        let path = folder.path().join(name);
        let status = run(&format!("-o {}", path.display()), GLIDER).status.code();
        (status, fs::read(path).ok())
    };
    for (name, format) in [
        ("a.rle.gz", "rle"),
        ("a.MC.GZ", "mc"),
        ("a.json.gz", "json"),
    ] {
        let (packed, mut unpacked) = (write(name).1.unwrap(), String::new());
        let mut unpacker = flate2::read::GzDecoder::new(&packed[..]);
        unpacker.read_to_string(&mut unpacked).unwrap();
        assert_eq!(unpacked, text(&format!("--format {format}"), GLIDER));
    }
    assert_eq!(write("a.txt").1, Some(text("", GLIDER).into()));
    for name in ["a.jpg", "a.zip", "a.lif", "a.svg.gz"] {
        assert_eq!(write(name), (Some(2), None), "{name}");
    }
}

#[test]
fn a_warning_goes_to_standard_error_and_the_run_goes_on() {
    let output = run("--bare --ticks 0", "x = 1, y = 9\no$o$o");
    assert_eq!(output.stdout, b"x = 1, y = 3, rule = B3/S23\no$o$o!\n");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.starts_with("pocketgrid: warning: standard input: the file seems cut short"));
    assert!(output.status.success());
}

#[test]
fn the_wider_rules_run_from_files() {
    for (rule, cells, ticks, population) in [
        ("B2n3/S23-q", GLIDER, 4, 5),
        ("B2/S34H", "2o$bo!", 4, 3),
        ("B13/S012V", GLIDER, 10, 120),
    ] {
        for grid in ["", ":T40,40"] {
            let file = format!("x = 3, y = 3, rule = {rule}{grid}\n{cells}");
            let end = summary(&format!("--ticks {ticks}"), &file);
            assert_eq!(
                (&end["rule"], &end["population"]),
                (&json!(rule), &json!(population))
            );
        }
    }
}

#[test]
fn output_that_golly_misreads_names_a_format_that_works() {
    for (options, input, instead) in [
        ("", "o2147483646bo!", "macrocell"),
        ("", "#CXRLE Pos=3000000000,0\no!", "macrocell"),
        ("--format cells", "o19998bo!", "RLE"),
        ("--format mc --golly --rule B3/S23L", "o!", "RLE"),
        ("", "o2147483645bo!", ""),
        ("--format cells", "o19997bo!", ""),
        ("--bare", "#CXRLE Pos=3000000000,0\no!", ""),
    ] {
        let output = run(&format!("--ticks 0 {options}"), input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() && message.contains(instead),
            "{message}"
        );
        assert_eq!(message.contains("Golly"), !instead.is_empty(), "{input}");
    }
}
