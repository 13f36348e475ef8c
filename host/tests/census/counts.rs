//! What is counted, beside what apgsearch counts.

use pocketgrid_core::world::{Options, World};
use serde_json::{Map, Value};

use crate::{Folder, json};

const APGSEARCH: &str = include_str!("apgsearch.json");

fn counts(census: &Value) -> Value {
    let objects = census["objects"].as_array().unwrap().iter();
    Map::from_iter(objects.map(|it| (it["code"].as_str().unwrap().into(), it["count"].clone())))
        .into()
}

fn open(rle: &str) -> World {
    World::open(rle.as_bytes(), &Options::default())
        .unwrap()
        .world
}

#[test]
fn fifty_thousand_soups_leave_what_apgsearch_finds_but_for_its_boats() {
    let census = json(&Folder::new().run("--soups 50000 --format json"));
    let mut expected = json(APGSEARCH)["counts of 50,000 soups"].take();
    // It takes some boats for gliders, and finds one glider more that is not there.
    for (code, more) in [("xs5_253", 108), ("xq4_153", -109)] {
        expected[code] = (expected[code].as_i64().unwrap() + more).into();
    }
    assert_eq!(counts(&census), expected);
    assert_eq!(census["unsettled_count"], 0);
}

#[test]
fn the_boats_of_a_soup_are_not_gliders() {
    let census = json(&Folder::new().run("--root k_trial --from 218 --soups 1 --format json"));
    assert_eq!(
        [&counts(&census)["xs5_253"], &counts(&census)["xq4_153"]],
        [8, 12]
    );
}

#[test]
fn each_symmetry_gives_apgsearchs_soup() {
    let vectors = json(APGSEARCH)["populations of soup 0 at ticks 0 to 4"].take();
    assert_eq!(vectors.as_object().unwrap().len(), 16);
    for (symmetry, populations) in vectors.as_object().unwrap() {
        let mut soup = open(&Folder::new().run(&format!("--symmetry {symmetry} --show 0")));
        for population in populations.as_array().unwrap() {
            assert_eq!(soup.population() as u64, *population, "{symmetry}");
            soup.advance(1).unwrap();
        }
    }
}

#[test]
fn a_soup_that_grows_is_listed_and_its_objects_are_not_counted() {
    // It makes a switch engine.
    let census = json(&Folder::new().run("--from 96021 --soups 1 --format json"));
    assert_eq!(census["objects"], json("[]"));
    let listed = &census["unsettled"][0];
    let mut soup = open(listed["rle"].as_str().unwrap());
    soup.advance(listed["ticks"].as_u64().unwrap()).unwrap();
    assert_eq!(
        [&listed["index"], &listed["population"]],
        [96_021, soup.population() as u64]
    );
}
