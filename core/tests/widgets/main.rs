//! The widgets, as a maker's program sees them.

#[path = "../../examples/pictures/panel.rs"]
mod panel;

mod ambient;
mod field;
mod settling;
mod twenty48;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use pocketgrid_core::Rng;
use pocketgrid_core::widgets::Mono;

use panel::Panel;

/// What a display shows where no widget has drawn.
const UNTOUCHED: Rgb888 = Rgb888::new(1, 2, 3);
const WHITE_ON_BLACK: Mono<Rgb888> = Mono {
    on: Rgb888::WHITE,
    off: Rgb888::BLACK,
};

fn at_origin(width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::zero(), Size::new(width, height))
}

/// An area of this size, and a display that may cut it off at any side.
fn placed(rng: &mut Rng, width: u32, height: u32) -> (Rectangle, Panel<Rgb888>) {
    let mut offset = || rng.below(8) as i32 - 2;
    let area = Rectangle::new(Point::new(offset(), offset()), Size::new(width, height));
    (area, Panel::new(area.size + Size::new(4, 4), UNTOUCHED))
}

/// Requires that a display which was sent only changes shows what a whole drawing does, and that
/// this covers `area` and nothing else.
fn assert_current(
    panel: &Panel<Rgb888>,
    area: Rectangle,
    widget: &impl Drawable<Color = Rgb888>,
    color_at: impl Fn(Point) -> Rgb888,
) {
    let mut whole = Panel::new(panel.size(), UNTOUCHED);
    assert!(widget.draw(&mut whole).is_ok());
    for (index, pixel) in whole.bounding_box().points().enumerate() {
        let (color, inside) = (whole.pixels[index], area.contains(pixel));
        assert_eq!(whole.writes[index], u8::from(inside), "{pixel} in {area:?}");
        assert_eq!(panel.pixels[index], color, "{pixel} in {area:?}");
        if inside && index % 7 == 0 {
            assert_eq!(color_at(pixel), color, "{pixel} in {area:?}");
        }
    }
}
