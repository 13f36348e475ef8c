//! Pattern files as people published them. They are not ours to ship, so this needs a folder of
//! them with an `expected.json`, named by `POCKETGRID_PATTERNS`.

use std::path::PathBuf;
use std::{env, fs};

use pocketgrid_core::world::{Format, Options};
use pocketgrid_io::files;
use serde_json::{Map, Value};

use crate::{json, resaved};

fn as_rle(file: &[u8]) -> String {
    let world = files::read_world(file, &Options::default()).unwrap().world;
    world.export(Format::Rle).unwrap().to_string()
}

#[test]
#[ignore = "needs a folder of published patterns, named by POCKETGRID_PATTERNS"]
fn every_file_gives_the_expected_answer_however_it_is_saved() {
    let folder = env::var_os("POCKETGRID_PATTERNS").expect("POCKETGRID_PATTERNS must be set");
    let folder = PathBuf::from(folder);
    let expected = fs::read(folder.join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert!(!expected.is_empty());
    for (name, expected) in expected {
        let file = fs::read(folder.join(&name)).unwrap();
        let start = json("--ticks 0", &file);
        for key in ["rule", "width", "height", "population"] {
            assert_eq!(start[key], expected[key], "{name}: {key}");
        }
        assert_eq!(
            json("--ticks 30", &file)["population"],
            expected["population_at_30"],
            "{name}"
        );

        let clean = as_rle(&file);
        let mut variants = resaved(&String::from_utf8_lossy(&file));
        variants.push(("upper case", file.to_ascii_uppercase()));
        variants.push(("lower case", file.to_ascii_lowercase()));
        for (how, variant) in variants {
            assert_eq!(as_rle(&variant), clean, "{name} with {how}");
        }
    }
}
