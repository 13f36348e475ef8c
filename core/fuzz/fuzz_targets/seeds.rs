//! Any text is rejected, or has the seed that a plain JSON reader sees in it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pocketgrid_io::json::{Fields, Seed};
use serde_json::Value;

fuzz_target!(|json: &str| {
    let parsed = Fields::parse(json, 16, &["delay"], |_, _| ());
    let Ok(plain) = serde_json::from_str::<Value>(json) else {
        return;
    };
    assert_eq!(parsed.is_ok(), plain.is_object());
    match parsed.and_then(|fields| fields.seed) {
        Err(_) => {}
        Ok(None) => assert!(plain["seed"].is_null()),
        Ok(Some(Seed::File(text))) => assert_eq!(plain["seed"], text),
        Ok(Some(Seed::Rows(seed))) => {
            let rows = plain["seed"].as_array().unwrap();
            assert_eq!(rows.len(), seed.height() as usize);
            for (row, y) in rows.iter().zip(0..) {
                let row = row.as_array().unwrap();
                assert_eq!(row.len(), seed.width() as usize);
                for (cell, x) in row.iter().zip(0..) {
                    assert_eq!(seed.get(x, y), *cell == true || *cell == 1.0);
                }
            }
        }
    }
});
