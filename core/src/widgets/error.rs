//! Why a widget cannot be made.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::draw::rect::Rect;

/// How far a widget may reach from the display's origin, in pixels.
const REACH: i32 = 8192;

/// Why a widget cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The area has less than a pixel for each cell.
    #[error("the widget needs an area of at least {}×{} pixels", .needed.width, .needed.height)]
    TooSmall {
        /// The pixels that would be enough.
        needed: Size,
    },
    /// The area reaches over 8,192 pixels from the display's origin.
    #[error("a widget must lie within {REACH} pixels of the display's origin")]
    TooLarge,
    /// The storage is too short.
    #[error("the widget needs {needed} words of storage")]
    Storage {
        /// The words that would be enough.
        needed: usize,
    },
}

/// A widget's area, if it has the pixels that are `needed`.
#[inline]
pub(super) fn check_area(area: Rectangle, needed: Size) -> Result<Rect, Error> {
    let rect = Rect::from(area);
    if area.size.width < needed.width || area.size.height < needed.height {
        Err(Error::TooSmall { needed })
    } else if rect.left.min(rect.top) < -REACH || rect.right.max(rect.bottom) > REACH {
        Err(Error::TooLarge)
    } else {
        Ok(rect)
    }
}
