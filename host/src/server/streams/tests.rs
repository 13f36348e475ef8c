//! Reading a Life stream's request.

use std::time::Duration;

use pocketgrid_core::life::{AnyRule, Edges};
use serde_json::{Value, json};

use super::request::Request;
use crate::server::refusal::{Code, Refusal};

fn parse(body: Value) -> Result<Request, Refusal> {
    Request::parse(&body.to_string())
}

#[test]
fn a_seed_becomes_a_life_torus() {
    let seed = json!([[true, 0, 1.0], [false, 1, 0]]);
    let field = parse(json!({"seed": seed, "delay": 9, "rule": null, "other": [{}]}))
        .unwrap()
        .field;
    assert!(field.grid().cells().eq([(0, 0), (2, 0), (1, 1)]));
    assert_eq!((field.width(), field.height(), field.tick()), (3, 2, 0));
    assert_eq!((field.rule(), field.edges()), (AnyRule::LIFE, Edges::Torus));
}

#[test]
fn the_rule_and_edges_can_be_chosen() {
    let body = json!({"seed": [[1]], "delay": 1, "rule": "b3/s23l", "edges": "dead"});
    let field = parse(body).unwrap().field;
    assert_eq!(
        (field.rule(), field.edges()),
        (AnyRule::TRILIFE, Edges::Dead)
    );
}

#[test]
fn a_delay_is_a_number_or_its_text_and_at_least_a_millisecond() {
    for (delay, micros) in [
        (json!(2000), 2_000_000),
        (json!(" 250 "), 250_000),
        (json!(16.5), 16_500),
        (json!(0), 1000),
        (json!("0.2"), 1000),
        (json!(i32::MAX), i32::MAX as u64 * 1000),
    ] {
        let request = parse(json!({"seed": [[0]], "delay": delay})).unwrap();
        assert_eq!(request.delay, Duration::from_micros(micros));
    }
}

#[test]
fn the_largest_seed_is_1024_each_way() {
    let sized = |width, height| parse(json!({"seed": vec![vec![1; width]; height], "delay": 1}));
    assert_eq!(
        sized(1024, 1024).unwrap().field.grid().population(),
        1 << 20
    );
    for rejection in [sized(1025, 1).unwrap_err(), sized(1, 1025).unwrap_err()] {
        assert_eq!(rejection.code, Code::TooLarge);
        assert!(rejection.to_string().contains("1024x1024"));
    }
}

#[test]
fn anything_else_is_invalid_and_names_the_cause() {
    let with = |key: &str, value: Value| {
        let mut body = json!({"seed": [[1]], "delay": 1});
        body[key] = value;
        body
    };
    for (body, cause) in [
        (json!(null), "must be an object"),
        (json!([[1]]), "not an array"),
        (json!({"delay": 1}), "seed is missing"),
        (json!({"seed": [[1]]}), "delay is missing"),
        (
            with("seed", json!(3)),
            "seed must be an array of rows, or the text of a pattern file, not 3",
        ),
        (with("seed", json!([])), "seed is empty"),
        (with("seed", json!([[], []])), "seed is empty"),
        (
            with("seed", json!([1, 0])),
            "seed[0] must be an array of cells, not 1",
        ),
        (
            with("seed", json!([[1, 0], [1], [1, 0]])),
            "ragged: row 1 has length 1",
        ),
        (with("seed", json!([[], [1]])), "ragged"),
        (
            with("seed", json!([[1, 0], [2, 0]])),
            "seed[1][0] must be true, false, 0 or 1, not 2",
        ),
        (with("seed", json!([["1"]])), "not \"1\""),
        (with("seed", json!([[null]])), "not null"),
        (with("seed", json!([[[1], {"a": 1}]])), "not an array"),
        (
            with("delay", json!(-1)),
            "delay must be from 0 to 2147483647 milliseconds, not -1",
        ),
        (with("delay", json!(1_u64 << 31)), "not 2147483648"),
        (with("delay", json!(1e300)), "not 1e300"),
        (with("delay", json!("")), "delay must be"),
        (with("delay", json!("NaN")), "delay must be"),
        (with("delay", json!(true)), "not true"),
        (with("delay", json!("€".repeat(999))), "not \"€€€€€€€€\"…"),
        (
            with("rule", json!("WireWorld")),
            "\"WireWorld\" is not supported",
        ),
        (with("rule", json!(23)), "rule must be text"),
        (with("rule", json!("B3/S23L")), "even"),
        (
            with("edges", json!("klein")),
            "torus, dead or hexagon, not \"klein\"",
        ),
    ] {
        let rejection = parse(body).unwrap_err();
        assert_eq!(rejection.code, Code::Invalid);
        assert!(rejection.to_string().contains(cause), "{rejection}");
    }
    for broken in [
        "",
        "{",
        r#"{"seed":[[1]],"delay":1} 2"#,
        &"[".repeat(100_000),
    ] {
        assert!(
            Request::parse(broken)
                .unwrap_err()
                .to_string()
                .contains("not valid JSON")
        );
    }
}
