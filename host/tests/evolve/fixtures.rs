//! Files that earlier releases wrote. They are never rewritten.

use std::fs;
use std::path::Path;

use serde_json::{Map, Value};

use crate::json;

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
