//! Soups in the dish, against the plane, which has no edges and lifts no ships.

use std::sync::Arc;

use super::*;
use crate::life::AnyRule;
use crate::life::births::Births;
use crate::objects::cell::{self, Cell};
use crate::objects::classifier::{Classifier, MAX_PERIOD};
use crate::objects::course::Piece;
use crate::objects::split::split;
use crate::plane::{Builder, Plane};

/// Squares with each kind of circuit, hexagons and triangles. Most have ships.
const SEARCHES: [(&str, &str); 12] = [
    ("B3/S23", "C1"),
    ("B3/S23", "D8_1"),
    ("B38/S238", "C2_2"),
    ("B3/S2-i34q", "C1"),
    ("B36/S125", "D4_x4"),
    ("B3/S013V", "C1"),
    ("B2/S34H", "C1"),
    ("B2o/S2m34H", "D6"),
    ("B3/S23L", "C1"),
    ("B3/S23L", "C6"),
    ("B45/S34L", "D2"),
    ("B4/S456L", "C1"),
];

fn census(rule: AnyRule, symmetry: &str) -> Census {
    let symmetry = Symmetry::named(symmetry, rule.neighbourhood()).unwrap();
    Census::new(Soups::new(rule, symmetry, "tests").unwrap()).unwrap()
}

fn run(rule: AnyRule, cells: impl IntoIterator<Item = Cell>, ticks: u64) -> Vec<Cell> {
    let mut plane = Plane::new(rule);
    let mut builder = Builder::new(&mut plane);
    for cell in cells {
        builder.add_run(cell.x(), cell.y(), 1).unwrap();
    }
    builder.finish().unwrap();
    plane.advance(ticks).unwrap();
    let cells = |run: crate::grid::Area| (run.left..run.right).map(move |x| Cell::new(x, run.top));
    plane.runs().flat_map(cells).collect()
}

/// The single objects in a piece.
fn objects(piece: &Piece, classifier: &mut Classifier) -> Vec<Piece> {
    let (course, births) = (&piece.course, Births::new(classifier.rule));
    let parts = split(&course.phases, course.velocity.moves, &births).parts;
    if parts.len() == 1 {
        return vec![piece.clone()];
    }
    let in_place = |part: &Vec<Cell>| Vec::from_iter(part.iter().map(|&it| it + piece.corner));
    (parts.iter().map(in_place))
        .flat_map(|part| {
            let part = classifier.piece(&part, piece.tick, MAX_PERIOD).unwrap();
            objects(&part, classifier)
        })
        .collect()
}

/// `SOUPS=100000` runs more.
#[test]
fn the_objects_run_apart_add_up_to_the_whole_on_every_lattice() {
    let soups = std::env::var("SOUPS").map_or(60, |count| count.parse().unwrap());
    for (rule, symmetry) in SEARCHES {
        let rule = rule.parse().unwrap();
        let (mut census, mut classifier) = (census(rule, symmetry), Classifier::new(rule));
        let mut seen = 0;
        for index in 0..soups {
            let Outcome::Settled(Remains { ash, tick }) = census.run(index) else {
                continue;
            };
            let objects = ash
                .0
                .iter()
                .flat_map(|piece| objects(piece, &mut classifier));
            let objects = Vec::from_iter(objects);
            let mut codes =
                Vec::from_iter(objects.iter().map(|it| Arc::clone(&it.course.codes[0])));
            let mut counted = Vec::from_iter(ash.codes().map(Arc::from));
            codes.sort();
            counted.sort();
            assert_eq!(codes, counted, "{rule} {symmetry} {index}");

            let later = 1000 + index;
            let apart = objects
                .iter()
                .flat_map(|it| run(rule, it.cells(tick as i64), later));
            let whole = run(rule, census.culture.soup.clone(), tick + later);
            assert_eq!(cell::sorted(apart), whole, "{rule} {symmetry} {index}");
            seen += objects.len();
        }
        assert!(seen > 10, "{rule} {symmetry} left only {seen} objects");
    }
}

#[test]
fn a_ship_that_is_never_lifted_on_sight_leaves_at_the_border() {
    // The rabbits live for 17,331 ticks, and their gliders would cross the dish twice.
    let rabbits = [
        (0, 0),
        (4, 0),
        (5, 0),
        (6, 0),
        (0, 1),
        (1, 1),
        (2, 1),
        (5, 1),
        (1, 2),
    ];
    let mut culture = Culture::new(AnyRule::LIFE, Ships::default());
    culture.soup = rabbits.map(|(x, y)| Cell::new(x, y)).into();
    let ash = culture.settle().unwrap();
    assert_eq!(
        ash.cells(30_000),
        run(AnyRule::LIFE, culture.soup.clone(), 30_000)
    );
    assert_eq!(culture.lifespan(), Some((17_331, 1744)));
}
