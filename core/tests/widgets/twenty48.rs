use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb888, prelude::*};
use pocketgrid_core::twenty48::{self, Board, Game, Merge};
use pocketgrid_core::widgets::{Colors, Error, Mono, Palette, Twenty48};
use pocketgrid_core::{Direction, Rng};

use crate::{Panel, UNTOUCHED, WHITE_ON_BLACK, assert_current, at_origin, placed};

fn game(exponents: [[u8; 4]; 4]) -> Game {
    Game::from_board(
        Board::from_exponents(&exponents).unwrap(),
        Merge::Classic,
        1,
    )
}

#[test]
fn the_changes_add_up_to_the_whole_picture() {
    fn check(rng: &mut Rng, width: u32, height: u32, palette: impl Palette<Rgb888> + Copy) {
        let (area, mut panel) = placed(rng, width, height);
        let size = twenty48::Size::ALL[rng.below(3) as usize];
        let game = Game::new(size, Merge::ALL[rng.below(2) as usize], rng.next_u64());
        let board = Twenty48::with_game(area, palette, game).unwrap();
        let (mut board, mut now) = (board.with_animation(rng.below(4) > 0), 0);
        for _ in 0..400 {
            match rng.below(100) {
                0 => board.restart(),
                1 => board.set_palette(palette),
                2..6 => _ = board.undo(),
                6..36 => _ = board.slide(Direction::ALL[rng.below(4) as usize], now),
                36..70 => {
                    now += u64::from(rng.below(120));
                    board.update(now);
                }
                _ => {
                    let Ok(_) = board.draw_changes(&mut panel);
                    assert_current(&panel, area, &board, |pixel| board.color_at(pixel));
                    assert_eq!(board.draw_changes(&mut panel), Ok(false));
                }
            }
        }
    }
    let rng = &mut Rng::new(1);
    for (width, height) in [(6, 6), (8, 11), (17, 17), (64, 32), (40, 90), (125, 121)].repeat(2) {
        check(rng, width, height, Colors::NIGHT);
        check(rng, width, height, WHITE_ON_BLACK);
        let tiles = Colors::NIGHT.tiles;
        check(
            rng,
            width,
            height,
            Colors {
                tiles,
                ..Colors::PAPER
            },
        );
    }
}

#[test]
fn on_sixteen_pixels_each_tile_is_its_colour() {
    let game = game([[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 17, 31]]);
    let palette = Colors::BLACK;
    let board = Twenty48::with_game(at_origin(4, 4), palette, game).unwrap();
    let mut panel = Panel::new(Size::new(4, 4), UNTOUCHED);
    let Ok(()) = board.draw(&mut panel);
    assert_eq!(
        panel.pixels,
        [
            &[Rgb888::BLACK][..],
            &palette.tiles,
            &[palette.tiles[12]; 2]
        ]
        .concat()
    );

    let refused = Twenty48::<_, Rgb888>::new(at_origin(60, 3), palette, 1).err();
    assert_eq!(
        refused,
        Some(Error::TooSmall {
            needed: Size::new(4, 4)
        })
    );
}

#[test]
fn without_animation_a_move_is_one_frame_of_the_tiles_that_changed() {
    let game = game([[0, 1, 0, 1], [3, 0, 0, 0], [0; 4], [0; 4]]);
    let board = Twenty48::with_game(at_origin(31, 31), Mono::BINARY, game).unwrap();
    let mut board = board.with_animation(false);
    assert_eq!(board.draw_changes(&mut MockDisplay::new()), Ok(true));

    assert!(board.slide(Direction::Left, 0).is_some());
    assert_eq!(board.update(0), None);
    let mut display = MockDisplay::new();
    assert_eq!(board.draw_changes(&mut display), Ok(true));
    let sent = at_origin(31, 31)
        .points()
        .filter(|&it| display.get_pixel(it).is_some());
    assert_eq!(sent.count(), 4 * 7 * 7); // Two tiles go, and two come.
}

#[test]
fn with_animation_it_asks_for_frames_until_the_tiles_rest() {
    let game = game([[0, 1, 0, 1], [0; 4], [0; 4], [0; 4]]);
    let mut board = Twenty48::with_game(at_origin(120, 120), Colors::NIGHT, game).unwrap();
    let (mut panel, mut now) = (Panel::new(Size::new(120, 120), UNTOUCHED), 5000);
    let mut frames = vec![];
    board.slide(Direction::Left, now);
    while let Some(next) = board.update(now) {
        let Ok(_) = board.draw_changes(&mut panel);
        frames.push(panel.pixels.clone());
        now = next;
    }
    frames.dedup();
    assert!(frames.len() > 10 && now < 5300, "{} by {now}", frames.len());
}

#[test]
fn a_brightness_dims_every_colour_and_puts_none_out() {
    for palette in [Colors::NIGHT, Colors::BLACK, Colors::FIRE, Colors::PAPER] {
        assert_eq!(palette.with_brightness(255), palette);
        let dim = palette.with_brightness(1);
        assert!(
            dim.tiles
                .iter()
                .all(|tile| tile.r().max(tile.g()).max(tile.b()) == 1)
        );
        let dark = format!("{:?}", palette.with_brightness(0));
        assert!(
            !dark
                .replace("888", "")
                .contains(|it: char| ('1'..='9').contains(&it)),
            "{dark}"
        );
    }
}

#[test]
fn numerals_stand_out_from_a_tile_that_is_like_the_background() {
    let pale = Colors {
        tiles: [Rgb888::new(238, 228, 218); 13],
        ..Colors::PAPER
    };
    let mut dark = Colors {
        tiles: [Rgb888::new(20, 24, 40); 13],
        ..Colors::NIGHT
    };
    dark.tiles[5] = Rgb888::WHITE;
    let cases = [
        (pale, Rgb888::BLACK),
        (pale.with_brightness(40), Rgb888::BLACK),
        (dark, Rgb888::WHITE),
    ];
    for ((palette, numerals), side) in cases.into_iter().flat_map(|it| [(it, 64), (it, 240)]) {
        for exponent in [1, 11, 14] {
            let board = game([[exponent, 0, 0, 0], [0; 4], [0; 4], [0; 4]]);
            let board = Twenty48::with_game(at_origin(side, side), palette, board).unwrap();
            let mut panel = Panel::new(Size::new_equal(side), UNTOUCHED);
            let Ok(()) = board.draw(&mut panel);
            assert!(panel.pixels.contains(&numerals), "2^{exponent} at {side}");
            // The tile's corners still fade into the board.
            let corner = at_origin(side / 20, side / 20);
            assert!(
                corner
                    .points()
                    .all(|it| board.color_at(it).g().abs_diff(palette.board.g()) < 36)
            );
        }
    }
}
