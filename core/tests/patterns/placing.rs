use pocketgrid_core::life::{Edges, Rule};
use pocketgrid_core::pattern::{Pattern, Position};
use serde_json::Value;

use crate::{Cells, Field, ORIGIN, cells, field, recurrence};

fn place(text: &str, mut field: Field, position: Position) -> Result<Cells, String> {
    let placed = Pattern::parse(text).unwrap().place(&mut field, position);
    assert!(placed.is_ok() || cells(&field).is_empty());
    placed
        .map(|()| cells(&field))
        .map_err(|error| error.to_string())
}

fn squares(width: u32, height: u32) -> Field {
    field(width, height, Rule::LIFE, Edges::Torus)
}

#[test]
fn the_corner_is_the_files_own() {
    let walled = || field(8, 8, Rule::LIFE, Edges::Dead);
    let at = |x, y| place("2$3bo!", walled(), Position::Corner { x, y });
    assert_eq!(at(1, 4), Ok(vec![(4, 6)]));
    assert_eq!(at(-3, -2), Ok(vec![(0, 0)]));
    assert_eq!(
        at(5, 0).unwrap_err(),
        "the 1x1 pattern does not fit the 8x8 grid at 5,0"
    );
    assert!(at(i32::MAX, i32::MIN).is_err());
}

#[test]
fn from_a_cell_of_a_torus_a_file_goes_round_the_edges() {
    let at = |text, x, y| place(text, squares(8, 6), Position::Corner { x, y });
    assert_eq!(
        at("4o$3bo!", 6, 5),
        Ok(vec![(1, 0), (0, 5), (1, 5), (6, 5), (7, 5)])
    );
    assert_eq!(at("5$7bo!", 7, 5), Ok(vec![(6, 4)]));
    for (text, x, y) in [
        ("o!", 8, 0),
        ("o!", 0, -1),
        ("9o!", 0, 0),
        ("8bo!", 0, 0),
        ("o6$o!", 1, 1),
    ] {
        assert!(at(text, x, y).is_err(), "{text} at {x},{y}");
    }
}

#[test]
fn a_triangular_glider_glides_from_every_cell_of_a_torus() {
    let pattern = Pattern::parse("x = 4, y = 3, rule = B4/S456L\nb3o$4o$2bo!").unwrap();
    let ticked = |x, y| {
        let mut field = field(20, 12, pattern.rule().unwrap(), Edges::Torus);
        pattern
            .place(&mut field, Position::Corner { x, y })
            .unwrap();
        field.advance(30);
        cells(&field)
    };
    let from_origin = ticked(0, 0);
    assert_eq!(from_origin.len(), 8);
    for (x, y) in (0..20).flat_map(|x| (0..12).map(move |y| (x, y))) {
        let (across, down) = ((x + 20 - (x + y) % 2) as u32, y as u32);
        let moved = (from_origin.iter()).map(|&(x, y)| ((x + across) % 20, (y + down) % 12));
        let mut moved: Cells = moved.collect();
        moved.sort_by_key(|&(x, y)| (y, x));
        assert_eq!(ticked(x, y), moved, "at {x},{y}");
    }
}

#[test]
fn the_files_blanks_are_centred_with_it_unless_they_do_not_fit() {
    let centred = |text| place(text, squares(9, 9), Position::Centre).unwrap();
    assert_eq!(centred("o!"), [(4, 4)]);
    assert_eq!(centred("x = 5, y = 3\no!"), [(2, 3)]);
    assert_eq!(centred("O....\n.....\n....."), [(2, 3)]);
    assert_eq!(centred("x = 500, y = 300\n40$40bo!"), [(4, 4)]);
}

#[test]
fn within_its_own_dead_edges_a_file_lands_where_golly_puts_it() {
    let centred = |comment: &str, side| {
        let text = format!("{comment}\nx = 3, y = 1, rule = B3/S23:P10,10\no!");
        let field = field(side, side, Rule::LIFE, Edges::Dead);
        place(&text, field, Position::Centre).unwrap()
    };
    assert_eq!(centred("", 10), [(4, 5)]);
    assert_eq!(centred("#CXRLE Pos=-5,3 Gen=70", 10), [(0, 8)]);
    assert_eq!(centred("#CXRLE Pos=99999999999,0", 10), [(3, 4)]);
    assert_eq!(centred("#CXRLE Pos=-5,3", 12), [(4, 5)]);
}

#[test]
fn a_misfit_names_both_sizes_and_changes_nothing() {
    let refusal = place("300o!", squares(64, 64), Position::Centre).unwrap_err();
    assert_eq!(refusal, "the 300x1 pattern does not fit the 64x64 grid");
    let hexagon = field(8, 4, Rule::TRILIFE, Edges::Hexagon);
    let refusal = place("7o$7o!", hexagon, ORIGIN).unwrap_err();
    assert_eq!(
        refusal,
        "the 7x2 pattern does not fit the hexagon of the 8x4 grid at 0,0"
    );
}

#[test]
fn a_files_corner_lands_on_a_triangle_that_points_down() {
    let triangles = |width, height, edges| field(width, height, Rule::TRILIFE, edges);
    let at = |x, y| {
        place(
            "o!",
            triangles(8, 8, Edges::Dead),
            Position::Corner { x, y },
        )
    };
    assert_eq!(at(2, 2), Ok(vec![(3, 2)]));
    assert_eq!(at(3, 2), Ok(vec![(3, 2)]));
    assert!(at(7, 1).is_err());

    let full = |height, edges| place("o2bo$bo!", triangles(4, height, edges), Position::Centre);
    assert_eq!(full(2, Edges::Torus), Ok(vec![(0, 0), (1, 0), (2, 1)]));
    assert_eq!(full(3, Edges::Dead), Ok(vec![(0, 1), (3, 1), (1, 2)]));
    assert!(
        full(2, Edges::Dead)
            .unwrap_err()
            .contains("one more column")
    );
}

#[test]
fn the_five_triangular_gliders_glide_wherever_they_are_placed() {
    let vectors: Vec<Value> =
        serde_json::from_str(include_str!("../vectors/trilife.json")).unwrap();
    let gliders: Vec<_> = vectors
        .iter()
        .filter(|vector| vector["rle"].is_string())
        .collect();
    assert_eq!(gliders.len(), 5);
    for glider in gliders {
        let rule = glider["rule"].as_str().unwrap().parse().unwrap();
        let pattern = Pattern::parse(glider["rle"].as_str().unwrap()).unwrap();
        for (x, y) in [(20, 20), (20, 21), (21, 20), (21, 21)] {
            for position in [Position::Corner { x, y }, Position::Centre] {
                let mut field = field(2 * x as u32, 2 * y as u32, rule, Edges::Torus);
                pattern.place(&mut field, position).unwrap();
                let period = glider["ticks"].as_u64().unwrap();
                assert_eq!(
                    recurrence(&mut field),
                    Some((period, true)),
                    "{rule} {position:?}"
                );
            }
        }
    }
}
