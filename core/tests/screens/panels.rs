//! Panels of other shapes than the boards'.

use embedded_graphics::pixelcolor::BinaryColor;
use pocketgrid_core::screens::Screen;

use crate::art;
use crate::session::Session;
use crate::twenty48::game_of;

#[test]
fn a_wide_panel_does_not_stretch_its_tiles_into_bars() {
    let mut session = Session::new(256, 64, BinaryColor::Off, 1);
    session.app.open(Screen::Twenty48);
    let game = game_of(&[[1, 0, 0, 0], [0; 4], [0; 4], [0; 4]]);
    session.app.restore(game, 0);
    let rows = art(session.draw(), 0, 0, 256, 64);
    let widest = rows
        .iter()
        .flat_map(|row| row.split('.'))
        .map(str::len)
        .max();
    assert!(matches!(widest, Some(24..=32)), "{widest:?}");
}
