//! Reading a Life stream's request.

use std::time::Duration;

use pocketgrid_core::Rng;
use pocketgrid_core::life::{AnyRule, Edges, Rule};
use pocketgrid_core::pattern::Rle;
use pocketgrid_core::world::{Format, Options, World};
use serde_json::{Value, json};

use super::request::Request;
use super::seed::{self, Source};
use super::{frame, stream};
use crate::parallel::{self, Field};
use crate::server::refusal::{Code, Refusal};

/// The field that a request starts.
fn start(body: Value) -> Result<Field, Refusal> {
    match Request::parse(&body.to_string())?.start.unwrap().0 {
        Source::Rows(field) => Ok(field),
        Source::File(text, options) => Ok(seed::open(&text, &options)?.0),
    }
}

#[test]
fn a_seed_becomes_a_life_torus() {
    let seed = json!([[true, 0, 1.0], [false, 1, 0]]);
    let field =
        start(json!({"seed": seed, "delay": 9, "rule": null, "other": [{}], "width": "any"}))
            .unwrap();
    assert!(field.grid().cells().eq([(0, 0), (2, 0), (1, 1)]));
    assert_eq!((field.width(), field.height(), field.tick()), (3, 2, 0));
    assert_eq!((field.rule(), field.edges()), (AnyRule::LIFE, Edges::Torus));
}

#[test]
fn the_rule_and_edges_can_be_chosen() {
    let body = json!({"seed": [[1]], "delay": 1, "rule": "b3/s23l", "edges": "dead"});
    let field = start(body).unwrap();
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
        let request = Request::parse(&json!({"delay": delay}).to_string()).unwrap();
        assert_eq!(request.delay, Duration::from_micros(micros));
    }
}

#[test]
fn the_largest_seed_is_1024_each_way() {
    let sized = |width, height| start(json!({"seed": vec![vec![1; width]; height], "delay": 1}));
    assert_eq!(sized(1024, 1024).unwrap().grid().population(), 1 << 20);
    for rejection in [sized(1025, 1).unwrap_err(), sized(1, 1025).unwrap_err()] {
        assert_eq!(rejection.code, Code::TooLarge);
        assert!(rejection.to_string().contains("1024x1024"));
    }
}

#[test]
fn a_file_of_any_format_lands_in_the_middle_of_its_field() {
    for text in [
        "#CXRLE Gen=70\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "\u{feff}!Name: Glider\r\n.O.\r\n..O\r\nOOO\r\n",
        "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n",
        r#"{"width": 3, "height": 3, "cells": [[1,0], [2,1], [0,2], [1,2], [2,2]]}"#,
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    ] {
        let field = start(json!({"seed": text, "width": 9, "height": 7, "delay": 1})).unwrap();
        let glider = [(4, 2), (5, 3), (3, 4), (4, 4), (5, 4)];
        assert!(field.grid().cells().eq(glider), "{text}");
        assert_eq!((field.width(), field.height(), field.tick()), (9, 7, 0));
        assert_eq!((field.rule(), field.edges()), (AnyRule::LIFE, Edges::Torus));
    }
}

#[test]
fn a_file_gives_the_size_rule_and_edges_that_the_request_does_not() {
    let text = "x = 3, y = 1, rule = B36/S23:P12,8\n3o!";
    let describe = |body| {
        let field = start(body).unwrap();
        (field.width(), field.rule().to_string(), field.edges())
    };
    let own = json!({"seed": text, "delay": 1});
    assert_eq!(describe(own), (12, "B36/S23".into(), Edges::Dead));
    let other = json!({
        "seed": text, "delay": 1, "width": 5, "height": 5, "rule": "B2/S", "edges": "torus",
    });
    assert_eq!(describe(other), (5, "B2/S".into(), Edges::Torus));
}

#[test]
fn a_file_is_held_to_the_same_limits_as_rows() {
    // Each node is four of the one before: 2^40 cells a side, in 500 bytes.
    let vast = (4..=40).fold("[M2]\n*$\n".to_owned(), |text, level| {
        text + &format!("{level} {0} {0} {0} {0}\n", level - 3)
    });
    for (text, side, cause) in [
        ("3o!", json!(1025), "the limit is 1024"),
        (
            "x = 1, y = 1, rule = B3/S23:T1025,4\no!",
            json!(null),
            "1024x1024",
        ),
        (
            "x = 1, y = 1, rule = B3/S23:T30000,30000\no!",
            json!(null),
            "1024x1024",
        ),
        (
            "x = 0, y = 0\n999999999999o!",
            json!(1024),
            "does not fit the 1024x1024 grid",
        ),
        (&vast, json!(1024), "does not fit the 1024x1024 grid"),
    ] {
        let body = json!({"seed": text, "width": side, "height": side, "delay": 1});
        let rejection = start(body).unwrap_err();
        assert_eq!(rejection.code, Code::TooLarge, "{rejection}");
        assert!(rejection.message.contains(cause), "{rejection}");
    }
}

#[test]
fn the_largest_soup_opens_as_rle_and_as_macrocell() {
    let mut soup = parallel::field(1024, 1024, AnyRule::LIFE, Edges::Torus).unwrap();
    soup.edit(|cells| cells.soup_percent(&mut Rng::new(1), 50));
    let rle = Rle::new(soup.grid(), Rule::LIFE)
        .bounded(Edges::Torus)
        .to_string();
    let world = World::open(rle.as_bytes(), &Options::default())
        .unwrap()
        .world;
    for text in [rle, world.save(Format::Macrocell).unwrap().to_string()] {
        let field = start(json!({"seed": text, "delay": 1})).unwrap();
        assert!(field.grid().cells().eq(soup.grid().cells()));
    }
}

#[test]
fn a_tick_is_charged_by_its_format_rule_and_shape() {
    use frame::Format::{Bits, Json};
    for (width, rule, format, work) in [
        (256, "B3/S23", Json, 65_536),
        (256, "B3/S23", Bits, 4096),
        (256, "B36/S23", Bits, 8192),
        (256, "B3/S2-i34q", Bits, 16_384),
        (256, "B3/S2-i34q", Json, 77_824),
        (1, "B3/S23", Bits, 1024),
    ] {
        let rule: AnyRule = rule.parse().unwrap();
        let field = parallel::field(width, 256, rule, Edges::Torus).unwrap();
        assert_eq!(stream::load(&field, format).work, work, "{rule}");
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
        (json!({}), "seed is missing"),
        (json!({"delay": 1, "rule": "B36/S23"}), "seed is missing"),
        (json!({"delay": 1, "width": 9}), "seed is missing"),
        (json!({"delay": 1, "format": "bits"}), "seed is missing"),
        (json!({"delay": "soon"}), "delay must be"),
        (with("format", json!("png")), "json or bits, not \"png\""),
        (with("seed", json!("3o!")), "give both width and height"),
        (
            json!({"seed": "3o!", "delay": 1, "width": 9}),
            "give both width and height",
        ),
        (
            json!({"seed": "3o!", "delay": 1, "edges": "dead"}),
            "give both width and height",
        ),
        (
            json!({"seed": "3o!", "delay": 1, "width": 9.5, "height": 9}),
            "width must be a whole number",
        ),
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
        let rejection = start(body).unwrap_err();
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
