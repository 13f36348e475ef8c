//! Where each panel is in the window, and how it looks.

use anyhow::{Error, ensure};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::{BinaryColorTheme, OutputSettings};
use sdl2::VideoSubsystem;

use crate::display::{Colors, MAX_SCALE, Panel};
use crate::sdl::x11_scale;

/// What lies between panels.
pub(super) const BEZEL: Rgb888 = Rgb888::new(58, 62, 70);
/// Around each of several panels, in their own pixels, as is the next.
const MARGIN: u32 = 8;
const ROW_WIDTH: u32 = 600;
/// The least scale at which a line between the pixels leaves them bright enough.
const SPACED_FROM: u32 = 4;
/// The least scale at which an LED looks round.
const LEDS_FROM: u32 = 6;
/// The most points that a window takes unasked, for one panel and for several.
const ROOM: [Size; 2] = [Size::new(960, 720), Size::new(1200, 800)];
const MAX_SIDE: u32 = 8192;

pub(super) struct Layout {
    pub size: Size,
    pub places: Vec<Place>,
}

pub(super) struct Place {
    pub corner: Point,
    pub look: OutputSettings,
    /// The size of its glass.
    pub pixels: Size,
}

impl Layout {
    /// One panel fills the window. Several stand in rows.
    pub(super) fn new(panels: &[Panel], scale: u32) -> anyhow::Result<Self> {
        let margin = if panels.len() > 1 { MARGIN } else { 0 };
        // LEDs are drawn on a glass as large as the window.
        let has_leds = scale >= LEDS_FROM && matches!(panels, [panel] if panel.is_matrix());
        let pixel_spacing = u32::from(scale >= SPACED_FROM && !has_leds);
        let pitch = if has_leds { scale } else { 1 };
        let (mut next, mut size) = (Size::new_equal(margin), Size::zero());
        let mut places = Vec::new();
        for panel in panels {
            if next.width + panel.size.width > ROW_WIDTH && !places.is_empty() {
                next = Size::new(margin, size.height);
            }
            let theme = match panel.colors {
                Colors::Mono if !has_leds => BinaryColorTheme::OledBlue,
                _ => BinaryColorTheme::Default,
            };
            places.push(Place {
                corner: Point::zero() + next * scale,
                look: OutputSettings {
                    scale: scale / pitch - pixel_spacing,
                    pixel_spacing,
                    theme,
                },
                pixels: panel.size * pitch,
            });
            size = size.component_max(next + panel.size + Size::new_equal(margin));
            next.width += panel.size.width + margin;
        }
        let size @ Size { width, height } = size * scale - Size::new_equal(pixel_spacing);
        ensure!(
            width.max(height) <= MAX_SIDE,
            "--scale {scale} gives {width}x{height} pixels; the limit is {MAX_SIDE} a side"
        );
        Ok(Self { size, places })
    }

    /// Leaves each pixel the colour that the program gave it.
    pub(super) fn remove_themes(&mut self) {
        for place in &mut self.places {
            place.look.theme = BinaryColorTheme::Default;
        }
    }
}

impl Place {
    /// The panel's pixel under one of the window's. It may lie outside the panel.
    pub(super) fn pixel_at(&self, at: Point) -> Point {
        let (at, pitch) = (
            at - self.corner,
            (self.look.scale + self.look.pixel_spacing) as i32,
        );
        Point::new(at.x.div_euclid(pitch), at.y.div_euclid(pitch))
    }

    pub(super) fn contains(&self, pixel: Point) -> bool {
        Rectangle::new(Point::zero(), self.pixels).contains(pixel)
    }
}

/// The scale that suits the user's screen.
pub(super) fn scale_for(panels: &[Panel], video: &VideoSubsystem) -> anyhow::Result<u32> {
    let room = ROOM[usize::from(panels.len() > 1)] * x11_scale(video, 0);
    let screen = video.display_usable_bounds(0).map_err(Error::msg)?;
    // The title bar needs some of the height.
    let screen = Size::new(screen.width(), screen.height() * 19 / 20);
    let times = (screen.component_min(room)).component_div(Layout::new(panels, 1)?.size);
    Ok(times.width.min(times.height).clamp(1, MAX_SCALE))
}
