//! Any bytes are refused at one of their lines, or are a tree that writes and reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pocketgrid_core::life::Rule;
use pocketgrid_core::plane::{Plane, macrocell};

fuzz_target!(|bytes: &[u8]| {
    let mut plane = Plane::new(Rule::LIFE);
    plane.set_memory_limit(1 << 20);
    let odd = |state| (state < 7).then_some(state % 2 == 1);
    if let Err(error) = macrocell::read_states(bytes, &mut plane, odd) {
        let line_ends = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
        assert!((1..=line_ends + 1).contains(&error.line()), "{error}");
        return assert!(plane.is_empty());
    }
    let area = plane.bounds().map_or(0, |live| {
        u128::from(live.width()) * u128::from(live.height())
    });
    assert!(plane.population() <= area);

    let (before, mut text) = (plane.snapshot(), String::new());
    macrocell::write(&plane, &mut text).unwrap();
    plane.clear();
    plane.set_memory_limit(1 << 26);
    macrocell::read(text.as_bytes(), &mut plane).unwrap();
    assert!(plane.matches(&before));
});
