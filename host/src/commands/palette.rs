//! The colours of a picture, on a dark or a light background.

use std::io::Write;

use embedded_graphics::prelude::{RgbColor, Size};
use pocketgrid_core::draw::Ink;

/// Red, green and blue for each ink.
pub(super) fn palette(light: bool) -> Vec<u8> {
    let colour = if light { on_white } else { on_dark };
    (0..=u8::MAX).flat_map(colour).collect()
}

/// The start of a PNG whose pixels are inks.
pub(super) fn png_encoder<W: Write>(out: W, size: Size, light: bool) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette(light));
    encoder.set_filter(png::Filter::NoFilter);
    encoder
}

fn on_dark(index: u8) -> [u8; 3] {
    let rgb = Ink::from_index(index).rgb();
    [rgb.r(), rgb.g(), rgb.b()]
}

/// The inks are ramps of sixteen levels that climb from the background. These start from white.
fn on_white(index: u8) -> [u8; 3] {
    const CUBES: u8 = 13;
    const DEAD_CELLS: u8 = 14;
    const WHITE: [u8; 3] = [0xFF; 3];
    let (ramp, level) = (index >> 4, index & 15);
    // The levels of a cube's right, left and top faces. The top stays the lightest.
    let stops: &[(u8, [u8; 3])] = match ramp {
        CUBES => &[
            (6, [0x9E, 0x3A, 0x5E]),
            (11, [0xE8, 0x6F, 0x45]),
            (15, [0xF7, 0xBE, 0x55]),
        ],
        DEAD_CELLS => &[(3, [0xEC, 0xEF, 0xF6]), (15, [0x93, 0x9D, 0xBD])],
        _ => &[(15, on_dark(index | 15).map(|channel| channel / 2))],
    };
    let next = stops.partition_point(|&(at, _)| at < level);
    let (start, from) = next.checked_sub(1).map_or((0, WHITE), |last| stops[last]);
    let (end, to) = stops[next];
    let (gone, left) = (u16::from(level - start), u16::from(end - level));
    std::array::from_fn(|channel| {
        ((u16::from(from[channel]) * left + u16::from(to[channel]) * gone) / (gone + left)) as u8
    })
}
