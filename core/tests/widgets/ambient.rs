use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use pocketgrid_core::Rng;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::pattern::builtins;
use pocketgrid_core::widgets::{
    Ambient, Colors, Error, Palette, ambient_words, ambient_words_with_cell,
};

use crate::{Panel, UNTOUCHED, WHITE_ON_BLACK, assert_current, at_origin, placed};

pub(crate) type Show<P> = Ambient<Vec<usize>, P, Rgb888>;

pub(crate) fn show<P: Palette<Rgb888>>(width: u32, height: u32, palette: P, seed: u64) -> Show<P> {
    let area = at_origin(width, height);
    // Storage need not be clean.
    Ambient::new(vec![0x5A5A; ambient_words(area.size)], area, palette, seed).unwrap()
}

#[test]
fn the_changes_add_up_to_the_whole_picture() {
    fn check(rng: &mut Rng, (width, height, cell): (u32, u32, u32), palette: impl Palette<Rgb888>) {
        let (area, mut panel) = placed(rng, width, height);
        let storage = vec![0; ambient_words_with_cell(area.size, cell)];
        let mut life = Ambient::with_cell(storage, area, palette, rng.next_u64(), cell).unwrap();
        for _ in 0..150 {
            let Ok(_) = life.draw_changes(&mut panel);
            assert_current(&panel, area, &life, |pixel| life.color_at(pixel));
            assert_eq!(life.draw_changes(&mut panel), Ok(false));
            (0..rng.below(12)).for_each(|_| life.step());
        }
    }
    let rng = &mut Rng::new(1);
    #[rustfmt::skip]
    let sizes = [(1, 1, 1), (60, 1, 1), (5, 5, 0), (32, 8, 1), (70, 28, 1), (67, 45, 2), (99, 62, 5), (75, 43, 17), (9, 5, 999)];
    for size in sizes {
        check(rng, size, Colors::NIGHT);
        check(rng, size, WHITE_ON_BLACK);
    }
}

#[test]
fn with_two_colours_only_the_cells_that_changed_are_sent() {
    let mut life = show(32, 8, WHITE_ON_BLACK, 1);
    let mut panel = Panel::new(Size::new(32, 8), UNTOUCHED);
    for _ in 0..500 {
        let before = panel.pixels.clone();
        panel.writes.fill(0);
        let Ok(_) = life.draw_changes(&mut panel);
        let changed = before
            .iter()
            .zip(&panel.pixels)
            .map(|(old, new)| u8::from(old != new));
        assert!(changed.eq(panel.writes.iter().copied()));
        assert!(life.colors().eq(panel.pixels.iter().copied()));
        life.step();
    }
}

#[test]
fn a_cell_shows_its_age_and_a_dead_one_fades_to_true_black() {
    let palette = Colors::BLACK;
    let mut life = show(32, 8, palette, 2);
    let mut cells = [(false, 99, Rgb888::BLACK); 32 * 8];
    let light = |color: Rgb888| u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b());
    for step in 0..2000 {
        life.step();
        for (pixel, (was_alive, age, before)) in at_origin(32, 8).points().zip(&mut cells) {
            let (alive, color) = (
                life.grid().get(pixel.x as u32, pixel.y as u32),
                life.color_at(pixel),
            );
            *age = if alive == *was_alive { *age + 1 } else { 0 };
            match (alive, *age) {
                _ if step < 8 => {}
                (true, 0) => assert_eq!(color, palette.born),
                (true, 3) => assert_eq!(color, palette.alive),
                (true, 7..) => assert_eq!(color, palette.old),
                (true, _) => assert_ne!(color, *before),
                (false, 0) => assert_eq!(color, palette.trail),
                (false, 7..) => assert_eq!(color, Rgb888::BLACK),
                (false, _) => assert!(light(color) < light(*before)),
            }
            (*was_alive, *before) = (alive, color);
        }
    }
}

#[test]
fn cubes_come_where_there_are_colours_and_room() {
    fn has_cubes(mut life: Show<impl Palette<Rgb888>>) -> bool {
        (0..20_000).any(|_| {
            life.step();
            life.shows_cubes()
        })
    }
    assert!(has_cubes(show(40, 27, Colors::BLACK, 1)));
    assert!(has_cubes(show(296, 128, Colors::PAPER, 1)));
    assert!(!has_cubes(show(39, 27, Colors::BLACK, 1)));
    assert!(!has_cubes(show(40, 26, Colors::BLACK, 1)));
    assert!(!has_cubes(show(64, 64, WHITE_ON_BLACK, 1)));
}

#[test]
fn some_soups_are_built_in_patterns() {
    let mut life = show(20, 20, WHITE_ON_BLACK, 1);
    let mut patterns = builtins(Lattice::Square).iter();
    let pulsar = patterns.find(|it| it.name() == "Pulsar").unwrap();
    let side = i64::from(pulsar.width());
    assert!((0..100_000).any(|_| {
        let settled = life.has_settled();
        life.step();
        let is_new = settled && !life.has_settled();
        let bounds = life.grid().bounds();
        is_new && life.grid().population() == 48 && bounds.unwrap().right == 3 + side
    }));
}

#[test]
fn a_settled_soup_fades_out_unless_animation_is_off() {
    for animated in [true, false] {
        let mut life = show(32, 32, WHITE_ON_BLACK, 3).with_animation(animated);
        while !life.has_settled() {
            life.step();
        }
        let mut populations = vec![];
        while life.has_settled() {
            populations.push(life.grid().population());
            life.step();
        }
        assert!(life.grid().population() > 0);
        if animated {
            assert!(
                populations[8..].is_sorted_by(|a, b| a >= b),
                "{populations:?}"
            );
            assert!(
                populations
                    .iter()
                    .any(|&it| 0 < it && it < populations[0] / 2)
            );
            assert_eq!(populations.last(), Some(&0));
        } else {
            assert_eq!(populations.len(), 1);
        }
    }
}

#[test]
fn it_keeps_its_pace_under_any_clock() {
    // A loop that polls, across the end of a 32-bit clock that either wraps or goes on.
    for mask in [u64::MAX, u32::MAX.into()] {
        let (mut polled, mut stepped) = (
            show(32, 32, WHITE_ON_BLACK, 1),
            show(32, 32, WHITE_ON_BLACK, 1),
        );
        let start = u64::from(u32::MAX) - 1000;
        for now in (start..=start + 3000).step_by(30).map(|now| now & mask) {
            assert!((now + 1..=now + 100).contains(&polled.update(now)));
        }
        (0..31).for_each(|_| stepped.step());
        assert_eq!(polled.grid(), stepped.grid());
    }
    let mut life = show(8, 8, WHITE_ON_BLACK, 1);
    life.set_pace(60_000);
    assert_eq!(life.update(0), 60_000);
    assert_eq!(life.update(u64::MAX), u64::MAX);
}

#[test]
fn what_cannot_work_is_refused() {
    let make =
        |words, area| Ambient::<_, _, Rgb888>::new(vec![0; words], area, Colors::BLACK, 1).err();
    let needed = ambient_words(Size::new(32, 8));
    assert_eq!(
        make(needed - 1, at_origin(32, 8)),
        Some(Error::Storage { needed })
    );
    assert!(Ambient::new(vec![0; needed / 2], at_origin(32, 8), WHITE_ON_BLACK, 1).is_ok());
    let error = make(needed, at_origin(32, 0)).unwrap();
    assert_eq!(
        error.to_string(),
        "the widget needs an area of at least 1×1 pixels"
    );
    assert_eq!(make(needed, at_origin(u32::MAX, 8)), Some(Error::TooLarge));
    let far = Rectangle::new(Point::new(0, i32::MIN), Size::new(32, 8));
    assert_eq!(make(needed, far), Some(Error::TooLarge));
}
