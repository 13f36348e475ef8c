//! Where things are in the window. Lengths are in the screen's own pixels, but where they are said
//! to be in points: on a dense screen a point is two or three pixels.

use embedded_graphics::prelude::*;

/// In points, as is the next.
pub(super) const BAR_HEIGHT: u32 = 36;
/// The smallest window that holds a dialog.
pub(super) const SMALLEST: Size = Size::new(480, 440);
/// The most pixels that the app lays out.
const LARGEST: Size = Size::new_equal(8192);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stage {
    pub window: Size,
    /// The pixels to a point.
    pub density: u32,
    /// The app's part of the window, which is all above the bar.
    pub display: Size,
}

impl Stage {
    pub(super) fn new(window: Size, density: u32) -> Self {
        let room = window.saturating_sub(Size::new(0, BAR_HEIGHT * density));
        Self {
            window,
            density,
            display: room
                .component_max(Size::new_equal(1))
                .component_min(LARGEST),
        }
    }

    /// The window's width and height in points.
    pub(super) fn points(&self) -> (i32, i32) {
        let Size { width, height } = self.window / self.density;
        (width as i32, height as i32)
    }
}
