use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use pocketgrid_core::Rng;
use pocketgrid_core::draw::{Picture, Style};
use pocketgrid_core::grid::Grid;
use pocketgrid_core::life::{self, Edges, Life, Rule};
use pocketgrid_core::widgets::{Colors, Error, Field, Palette, field_words};

use crate::{Panel, UNTOUCHED, WHITE_ON_BLACK, assert_current, at_origin, placed};

const STYLES: [(Style, Rule); 4] = [
    (Style::Squares, Rule::LIFE),
    (Style::Hexagons, Rule::LIFE),
    (Style::Triangles, Rule::TRILIFE),
    (Style::Cubes, Rule::TRILIFE),
];

fn soup(rng: &mut Rng, width: u32, height: u32, rule: Rule, edges: Edges) -> Life<Vec<usize>> {
    let mut life = Life::new(
        vec![0; life::words(width, height)],
        width,
        height,
        rule,
        edges,
    )
    .unwrap();
    life.edit(|grid| grid.soup_percent(rng, 35));
    life
}

#[test]
fn the_changes_add_up_to_the_whole_picture() {
    fn check(rng: &mut Rng, style: Style, rule: Rule, palette: impl Palette<Rgb888>) {
        let (width, height) = (1 + rng.below(70), 1 + rng.below(12));
        let edges = [Edges::Dead, Edges::Hexagon][rng.below(2) as usize];
        let mut life = soup(rng, width, height, rule, edges);
        let size = Picture::new(life.grid(), style, 1 + rng.below(9)).size();
        let (area, mut panel) = placed(rng, size.width + 3, size.height);
        let storage = vec![0x5A5A; field_words(width, height)];
        let field = Field::new(storage, area, palette, life.grid(), style).unwrap();
        let mut field = field.with_edges(edges);
        for _ in 0..6 {
            let Ok(_) = field.draw_changes(&mut panel);
            assert_current(&panel, area, &field, |pixel| field.color_at(pixel));
            field.show(life.grid());
            assert_eq!(field.draw_changes(&mut panel), Ok(false));
            for _ in 0..=rng.below(2) {
                life.step();
                field.show(life.grid());
            }
        }
    }
    let rng = &mut Rng::new(1);
    for (style, rule) in STYLES.repeat(12) {
        check(rng, style, rule, Colors::PAPER);
        check(rng, style, rule, WHITE_ON_BLACK);
    }
}

#[test]
fn in_the_apps_palette_it_is_the_apps_picture() {
    for (style, rule) in STYLES {
        let life = soup(&mut Rng::new(1), 12, 8, rule, Edges::Torus);
        let picture = Picture::new(life.grid(), style, 16);
        let mut panels = [(); 2].map(|()| Panel::new(picture.size(), UNTOUCHED));
        let (storage, area) = ([0; field_words(12, 8)], panels[0].bounding_box());
        let field = Field::new(storage, area, Colors::NIGHT, life.grid(), style).unwrap();
        let (Ok(()), Ok(())) = (picture.draw(&mut panels[0]), field.draw(&mut panels[1]));
        for (a, b) in panels[0].pixels.iter().zip(&panels[1].pixels) {
            let apart = a
                .r()
                .abs_diff(b.r())
                .max(a.g().abs_diff(b.g()))
                .max(a.b().abs_diff(b.b()));
            // Only the shades between a palette's colours may differ a little.
            let Colors {
                background,
                dead,
                alive,
                cube,
                ..
            } = Colors::NIGHT;
            let exact = [background, dead, alive].contains(a) || cube.contains(a);
            assert!(
                apart <= if exact { 0 } else { 32 },
                "{style:?}: {a:?} and {b:?}"
            );
        }
    }
}

#[test]
fn a_grid_that_does_not_fit_is_refused_and_a_later_one_is_cut() {
    let mut grid = Grid::new(vec![0; 20], 70, 2).unwrap();
    grid.set_run(0, 0..70, true);
    let make = |words, width, cells| {
        Field::new(
            vec![0; words],
            at_origin(width, 2),
            WHITE_ON_BLACK,
            cells,
            Style::Squares,
        )
    };
    let (needed, pixels) = (field_words(70, 2), Size::new(70, 2));
    assert_eq!(
        make(needed, 69, grid.view()).err(),
        Some(Error::TooSmall { needed: pixels })
    );
    assert_eq!(
        make(needed - 1, 70, grid.view()).err(),
        Some(Error::Storage { needed })
    );

    let small = Grid::new([0], 3, 1).unwrap();
    let (mut field, mut panel) = (
        make(2, 3, small.view()).unwrap(),
        Panel::new(pixels, UNTOUCHED),
    );
    let Ok(_) = field.draw_changes(&mut panel);
    field.show(grid.view());
    let Ok(_) = field.draw_changes(&mut panel);
    assert_eq!(panel.pixels[2..4], [Rgb888::WHITE, UNTOUCHED]);
}
