//! How large a field is on a display, and how much storage that takes.

use embedded_graphics::prelude::*;

use super::camera;
use crate::draw::{Style, projection::Projection};
use crate::life::{self, Lattice};
use crate::screens::layout::Layout;

/// Every built-in pattern fits in a field of this size, so no display has storage for less.
const ROOMY: Size = Size::new(64, 40);
/// The cells that a pattern has free on each side, if there is room.
const MARGIN: u32 = 2;

/// The style that a game opens in.
pub(in crate::screens) const fn style(lattice: Lattice) -> Style {
    match lattice {
        Lattice::Square => Style::Squares,
        Lattice::Triangle => Style::Cubes,
    }
}

/// The smallest, the first and the largest scale on a display. A scale is the step of zoom at which
/// a new soup fills the view.
pub(in crate::screens) const fn scales(layout: &Layout, lattice: Lattice) -> [i32; 3] {
    match lattice {
        Lattice::Square => [
            layout.choose([0, 1, 1, 1]),
            layout.choose([1, 3, 3, 5]),
            layout.choose([3, 5, 6, 9]),
        ],
        Lattice::Triangle => [
            layout.choose([1, 1, 3, 2]),
            layout.choose([3, 3, 5, 7]),
            layout.choose([5, 6, 8, 10]),
        ],
    }
}

/// The field that fills the display at a scale.
pub(super) const fn fitting(layout: &Layout, style: Style, scale: i32) -> Size {
    let view = Point::new(layout.body().width(), layout.body().height());
    Projection::new(style, layout.scale(camera::side(style, scale))).cells_within(view)
}

/// The field that a game opens with.
pub(in crate::screens) const fn first(layout: &Layout, lattice: Lattice) -> Size {
    fitting(layout, style(lattice), scales(layout, lattice)[1])
}

/// A field that holds the one at the smallest scale, with the lattice turned either way.
pub(in crate::screens) const fn largest(layout: &Layout, lattice: Lattice) -> Size {
    const fn max(a: u32, b: u32) -> u32 {
        if a > b { a } else { b }
    }
    let mut view = Point::new(layout.body().width(), layout.body().height());
    if matches!(lattice, Lattice::Triangle) {
        view = Point::new_equal(max(view.x as u32, view.y as u32) as i32);
    }
    let side = camera::side(style(lattice), scales(layout, lattice)[0]);
    let cells = Projection::new(style(lattice), side).cells_within(view);
    Size::new(
        max(cells.width, ROOMY.width),
        max(cells.height, ROOMY.height),
    )
}

/// The words of storage for the largest field.
pub(in crate::screens) const fn words(layout: &Layout, lattice: Lattice) -> usize {
    let Size { width, height } = largest(layout, lattice);
    life::words(width, height)
}

/// A side with room for a pattern's, and even.
pub(super) const fn with_margin(side: u32) -> u32 {
    (side + 2 * MARGIN + 1) & !1
}

/// The smallest field for a built-in pattern of this size.
pub(super) fn around(width: u32, height: u32) -> Size {
    Size::new(with_margin(width), with_margin(height)).component_min(ROOMY)
}
