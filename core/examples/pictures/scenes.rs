//! What each picture shows, and its file.

use std::error::Error;

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketgrid_core::Direction;
use pocketgrid_core::draw::{Color, Ink};
use pocketgrid_core::sandbox::heap::Heap;
use pocketgrid_core::screens::{Pointer, Screen};
use pocketgrid_core::twenty48::{self, Game, Merge};

use super::panel::Panel;
use super::session::Session;

type Outcome<T> = Result<T, Box<dyn Error>>;

const SEED: u64 = 7;
/// A lucky game, which shows many colours at that move.
const GAME_SEED: u64 = 2115;
const GAME_MOVES: u64 = 474;
/// Through the options to a soup of 70%, with triangles of 32 pixels.
const DENSE_AND_LARGE: &str = "B↓ →→→→→→→→→ ↓↓↓↓↓↓↓ →→ A";
/// The pixels around and between displays that share a picture.
const GUTTER: u32 = 8;

/// Every picture's name and contents.
pub(crate) fn all() -> Outcome<[(&'static str, Vec<u8>); 7]> {
    let window = |screen| opened(960, 640, Rgb888::BLACK, screen);
    Ok([
        ("games.gif", games()?),
        ("menu.png", png(window(Screen::Menu).draw())?),
        (
            "life.png",
            png(window(Screen::Life).keys("A").wait(4000).draw())?,
        ),
        (
            "trilife.png",
            png(window(Screen::Trilife).keys(DENSE_AND_LARGE).draw())?,
        ),
        ("plane.png", png(gun_on_the_plane().draw())?),
        ("2048.png", png(window(Screen::Twenty48).draw())?),
        ("displays.png", png(&displays())?),
    ])
}

/// A game of 2048 some way in, played by one fixed order of preference. Autoplay would get
/// further, but every change to its tuning would change the pictures.
fn game_under_way() -> Game {
    let mut game = Game::new(twenty48::Size::Four, Merge::Cascade, GAME_SEED);
    let order = [
        Direction::Down,
        Direction::Right,
        Direction::Left,
        Direction::Up,
    ];
    while game.moves() < GAME_MOVES && order.iter().any(|&way| game.play(way).is_some()) {}
    game
}

fn opened<C: Color>(width: u32, height: u32, blank: C, screen: Screen) -> Session<C> {
    let mut session = Session::new(width, height, blank, SEED);
    session.app.restore(game_under_way(), 0);
    session.app.open(screen);
    session
}

fn gun_on_the_plane() -> Session<Rgb888, Heap> {
    let mut session = Session::desktop(960, 480, Rgb888::BLACK, SEED);
    session.app.open(Screen::Life);
    session.keys("B↓↓AA").app.edit(|gun| gun.go_to(300));
    let (from, to) = (Point::new(475, 245), Point::new(645, 410));
    let pan = Pointer::Pan(Point::new(-150, -150));
    for pointer in [pan, Pointer::Select(from), Pointer::Drag(to)] {
        session.wait(1).app.point(pointer, 0);
    }
    session
}

/// Each screen in a row for each of the smallest displays, at twice the size.
fn displays() -> Panel<Rgb888> {
    fn row<C: Color + Into<Rgb888>>(sheet: &mut Panel<Rgb888>, top: u32, size: Size, blank: C) {
        let screens = [
            Screen::Menu,
            Screen::Life,
            Screen::Trilife,
            Screen::Twenty48,
        ];
        for (column, screen) in (0..).zip(screens) {
            let mut session = opened(size.width, size.height, blank, screen);
            match screen {
                Screen::Life => session.keys("A").wait(2000),
                Screen::Trilife => session.keys("→"),
                _ => &mut session,
            };
            let left = GUTTER + column * (320 + GUTTER) + 160 - size.width;
            paste(sheet, session.draw(), left, top, 2);
        }
    }
    let mut sheet = Panel::new(
        Size::new(4 * 320 + 5 * GUTTER, 512 + 4 * GUTTER),
        Ink::PANEL.rgb(),
    );
    row(&mut sheet, GUTTER, Size::new(128, 64), BinaryColor::Off);
    row(
        &mut sheet,
        2 * GUTTER + 128,
        Size::new(128, 64),
        Gray4::BLACK,
    );
    row(
        &mut sheet,
        3 * GUTTER + 256,
        Size::new(160, 128),
        Rgb565::BLACK,
    );
    sheet
}

/// The three games running side by side, as on the Pico's LCD.
fn games() -> Outcome<Vec<u8>> {
    const FRAME_MS: u16 = 40;
    /// A second white in the palette, which nothing is drawn in.
    const UNCHANGED: u8 = 255;

    let mut sessions = [Screen::Life, Screen::Trilife, Screen::Twenty48]
        .map(|screen| opened(240, 240, Ink::BACKGROUND, screen));
    sessions[0].keys("A").wait(1000);
    sessions[1].keys("A");
    let mut moves = "←↓→↓←←↓→↓→↓←↓→".chars();

    let size = Size::new(3 * 240 + 4 * GUTTER, 240 + 2 * GUTTER);
    let (width, height) = (u16::try_from(size.width)?, u16::try_from(size.height)?);
    let palette: Vec<u8> = (0..=255)
        .flat_map(|index| channels(Ink::from_index(index).rgb()))
        .collect();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut sheet = Panel::new(size, Ink::PANEL);
    let mut shown = vec![Ink::from_index(UNCHANGED); sheet.pixels.len()];
    for frame in 0..120 {
        if frame % 10 == 5
            && let Some(key) = moves.next()
        {
            sessions[2].press(key);
        }
        for (column, session) in (0..).zip(&mut sessions) {
            let left = GUTTER + column * (240 + GUTTER);
            paste(
                &mut sheet,
                session.wait(FRAME_MS.into()).draw(),
                left,
                GUTTER,
                1,
            );
        }
        let changes = sheet.pixels.iter().zip(&shown);
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: FRAME_MS / 10,
            transparent: Some(UNCHANGED),
            buffer: changes
                .map(|(new, old)| if new == old { UNCHANGED } else { new.index() })
                .collect(),
            ..gif::Frame::default()
        })?;
        shown.clone_from(&sheet.pixels);
    }
    Ok(encoder.into_inner()?)
}

fn paste<C: PixelColor + Into<S>, S: PixelColor>(
    sheet: &mut Panel<S>,
    panel: &Panel<C>,
    left: u32,
    top: u32,
    scale: u32,
) {
    let size = panel.size();
    let area = Rectangle::new(Point::new(left as i32, top as i32), size * scale);
    let source = |x, y| panel.pixels[(y / scale * size.width + x / scale) as usize].into();
    let colors =
        (0..area.size.height).flat_map(|y| (0..area.size.width).map(move |x| source(x, y)));
    let Ok(()) = sheet.fill_contiguous(&area, colors);
}

fn channels(color: Rgb888) -> [u8; 3] {
    [color.r(), color.g(), color.b()]
}

fn png(panel: &Panel<Rgb888>) -> Outcome<Vec<u8>> {
    let (mut file, size) = (Vec::new(), panel.size());
    let mut encoder = png::Encoder::new(&mut file, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let bytes: Vec<u8> = panel.pixels.iter().copied().flat_map(channels).collect();
    encoder.write_header()?.write_image_data(&bytes)?;
    Ok(file)
}
