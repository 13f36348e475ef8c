//! Where things are in the window. Lengths are in the screen's own pixels, but where they are said
//! to be in points: on a dense screen a point is two or three pixels.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::display::Display;

/// In points, as are the next four.
pub(super) const BAR_HEIGHT: u32 = 36;
/// Around a magnified display, so that its edges show.
const BEZEL: u32 = 24;
/// A window opens at least wide enough for the longest row of hints.
const OPENING_WIDTH: u32 = 800;
/// The smallest window that holds a dialog.
pub(super) const SMALLEST: Size = Size::new(480, 440);
/// The most pixels that the app lays out.
const LARGEST: Size = Size::new_equal(8192);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    pub window: Size,
    /// The pixels to a point.
    pub density: u32,
    /// The display's own pixels.
    pub display: Size,
    /// Where they are shown.
    pub shown: Rectangle,
}

impl Stage {
    /// The size in points of a new window: the display, magnified to about the desktop's size.
    pub(super) fn opening(display: Display) -> Size {
        let scale = times(display.size(), Display::Desktop.size()).max(1);
        let bezel = if scale > 1 { 2 * BEZEL } else { 0 };
        let size = display.size() * scale + Size::new(bezel, bezel + BAR_HEIGHT);
        size.component_max(Size::new(OPENING_WIDTH, SMALLEST.height))
    }

    /// The desktop fills the window. Any other display is magnified a whole number of times, or
    /// else shrunk to fit.
    pub(super) fn new(display: Display, window: Size, density: u32) -> Self {
        let room = window.saturating_sub(Size::new(0, BAR_HEIGHT * density));
        let room = room.component_max(Size::new_equal(1));
        let pixels = match display {
            Display::Desktop => room.component_min(LARGEST),
            fixed => fixed.size(),
        };
        let framed = room.saturating_sub(Size::new_equal(2 * BEZEL * density));
        let size = if times(pixels, room) > 0 {
            let plain = times(pixels, room).min(density);
            pixels * times(pixels, framed).max(plain)
        } else {
            let as_wide = Size::new(room.width, pixels.height * room.width / pixels.width);
            let as_tall = Size::new(pixels.width * room.height / pixels.height, room.height);
            (as_wide.component_min(as_tall)).component_max(Size::new_equal(1))
        };
        Self {
            window,
            density,
            display: pixels,
            shown: Rectangle::new(Point::zero() + (room - size) / 2, size),
        }
    }

    /// The display's pixel under a pixel of the window, which may lie outside it.
    pub(super) fn on_display(&self, at: Point) -> Point {
        let (at, shown) = (at - self.shown.top_left, self.shown.size);
        let along = |at: i32, own: u32, shown: u32| (at * own as i32).div_euclid(shown as i32);
        Point::new(
            along(at.x, self.display.width, shown.width),
            along(at.y, self.display.height, shown.height),
        )
    }

    /// The window's width and height in points.
    pub(super) fn points(&self) -> (i32, i32) {
        let Size { width, height } = self.window / self.density;
        (width as i32, height as i32)
    }
}

/// How many times `size` can be magnified within `room`.
fn times(size: Size, room: Size) -> u32 {
    let times = room.component_div(size);
    times.width.min(times.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_finds_each_corner_of_any_display_in_any_window() {
        let large = Display::Sized(Size::new(1500, 900));
        for display in [Display::Desktop, Display::Mono, Display::Square, large] {
            for (width, height, density) in [(480, 440, 1), (1283, 777, 1), (3840, 2160, 2)] {
                let stage = Stage::new(display, Size::new(width, height), density);
                let (first, last) = (stage.shown.top_left, stage.shown.bottom_right().unwrap());
                assert!(first.x >= 0 && first.y >= 0 && last.x < width as i32);
                assert!(last.y < (height - BAR_HEIGHT * density) as i32);
                assert_eq!(stage.on_display(first), Point::zero());
                assert!(stage.on_display(first - Point::new(1, 1)).x < 0);
                let past = stage.on_display(last + Point::new(1, 1));
                assert_eq!(past, Point::zero() + stage.display);
            }
        }
    }

    #[test]
    fn a_board_is_magnified_a_whole_number_of_times() {
        for (display, scale) in [(Display::Mono, 7), (Display::Small, 5), (Display::Wide, 2)] {
            let stage = Stage::new(display, Stage::opening(display), 1);
            assert_eq!(stage.shown.size, display.size() * scale);
        }
        let dense = Stage::new(Display::Square, Size::new(1600, 1128), 2);
        assert_eq!(dense.shown.size, Size::new_equal(960));
    }
}
