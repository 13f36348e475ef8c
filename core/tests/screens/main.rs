//! The app and the renderer, as a shell and a player see them.

#![cfg(feature = "screens")]

#[path = "../../examples/pictures/panel.rs"]
mod panel;
#[path = "../../examples/pictures/session.rs"]
mod session;

mod board;
mod confirming;
#[cfg(feature = "plane")]
mod desktop;
mod frames;
mod keeping;
mod life;
mod panels;
mod picture;
mod room;
mod saves;
mod touch;
mod twenty48;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use pocketgrid_core::draw::Ink;
use pocketgrid_core::screens::{Platform, Screen};

use panel::Panel;
use session::Session;

/// The Pico's LCD, on `screen`.
fn lcd(screen: Screen) -> Session<Ink> {
    let mut session = Session::new(240, 240, Ink::BACKGROUND, 1);
    session.app.open(screen);
    session
}

/// The smallest display, on `screen`.
fn oled(screen: Screen) -> Session<BinaryColor> {
    let mut session = Session::new(128, 64, BinaryColor::Off, 1);
    session.app.open(screen);
    session
}

#[cfg(feature = "plane")]
type Window = Session<Ink, pocketgrid_core::sandbox::heap::Heap>;

#[cfg(feature = "plane")]
impl Window {
    fn on(screen: Screen) -> Self {
        let mut session = Self::desktop(240, 240, Ink::BACKGROUND, 1);
        session.app.open(screen);
        session
    }

    /// Makes the display a window of another size.
    fn resize(&mut self, width: u32, height: u32, density: u32) -> &mut Self {
        self.panel = Panel::new(Size::new(width, height), Ink::TEXT);
        self.app.resize(self.panel.size(), density);
        self
    }
}

/// A rectangle of a display as text, `#` for lit.
fn art(
    panel: &Panel<BinaryColor>,
    left: usize,
    top: usize,
    width: usize,
    height: usize,
) -> Vec<String> {
    let rows = panel
        .pixels
        .chunks(panel.size().width as usize)
        .skip(top)
        .take(height);
    let dot = |pixel: &BinaryColor| if pixel.is_on() { '#' } else { '.' };
    rows.map(|row| row[left..left + width].iter().map(dot).collect())
        .collect()
}

/// What A does now.
fn action<C>(session: &Session<C, impl Platform>) -> &'static str {
    let mut hints = session.app.hints().iter();
    hints
        .find(|hint| hint.keys == "A")
        .map_or("", |hint| hint.action)
}
