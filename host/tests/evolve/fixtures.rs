//! Files that earlier releases wrote. They are never rewritten.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value};

use crate::{json, text};

#[test]
fn files_that_a_release_wrote_open_to_the_same_cells() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/evolve/fixtures/0.1");
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(expected.len(), 9);
    for (name, expected) in expected {
        for extension in ["rle", "cells"] {
            let file = fs::read(folder.join(&name).with_extension(extension)).unwrap();
            for options in ["--ticks 0", "--ticks 0 --bare"] {
                let read = json(options, &file);
                for key in ["width", "height", "rule", "cells"] {
                    assert_eq!(read[key], expected[key], "{name}.{extension} {options}");
                }
            }
        }
    }
}

/// Each line has a file, and what the release made of it at its start and three ticks later.
#[test]
fn files_of_0_1_1_keep_their_place_their_edges_and_their_words() {
    let lines = include_str!("fixtures/0.1.1.jsonl").lines();
    assert_eq!(lines.clone().count(), 49);
    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        let file = case["file"].as_str().unwrap();
        for (when, options) in [("start", "--ticks 0"), ("later", "--ticks 3")] {
            let read = json(options, file);
            for (key, expected) in case[when].as_object().unwrap() {
                assert_eq!(&read[key], expected, "{key} at {options} of {file}");
            }
        }
        let written = text("--ticks 0", file);
        for words in ["A name", "An author", "A comment"] {
            assert_eq!(written.contains(words), file.contains(words), "{file}");
        }
    }
}
