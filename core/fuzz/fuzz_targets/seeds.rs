//! Any text is rejected, or is a request with the cells that a plain JSON reader sees in it.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pocketgrid_io::StreamRequest;
use serde_json::Value;

fuzz_target!(|json: &str| {
    let parsed = StreamRequest::parse(json);
    let Ok(plain) = serde_json::from_str::<Value>(json) else {
        return;
    };
    let request = match parsed {
        Ok(request) => request,
        Err(why) => return assert!(!why.to_string().starts_with("the request is not valid JSON")),
    };

    let rows = plain["seed"].as_array().unwrap();
    assert_eq!(rows.len(), request.field.height() as usize);
    for (row, y) in rows.iter().zip(0..) {
        let row = row.as_array().unwrap();
        assert_eq!(row.len(), request.field.width() as usize);
        for (cell, x) in row.iter().zip(0..) {
            let inside = request.field.span(y).contains(&x);
            let alive = inside && (*cell == true || *cell == 1.0);
            assert_eq!(request.field.grid().get(x, y), alive);
        }
    }
});
