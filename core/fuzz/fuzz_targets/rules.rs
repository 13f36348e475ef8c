//! Any text is refused, or is a rule whose own spelling reads back the same and which runs.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pocketgrid_core::life::{self, AnyRule, Edges, Life};
use pocketgrid_core::pattern::parse_any_rule;

fuzz_target!(|spelling: &str| {
    match parse_any_rule(spelling) {
        Ok((rule, _)) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
    let Ok(rule) = spelling.parse::<AnyRule>() else {
        return;
    };
    let canonical = rule.to_string();
    assert!(canonical.len() <= AnyRule::MAX_SPELLING);
    assert_eq!(canonical.parse(), Ok(rule));
    assert_eq!(spelling.parse().ok(), rule.totalistic());
    assert!(rule.describe().to_string().ends_with('.'));

    let mut empty = Life::with_rule([0; life::words(2, 2)], 2, 2, rule, Edges::Torus).unwrap();
    empty.step();
    assert_eq!(empty.grid().population(), 0);
});
