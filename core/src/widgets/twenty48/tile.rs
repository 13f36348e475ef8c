//! One tile and its numerals.

use crate::draw::font::Font;
use crate::draw::label::Label;
use crate::draw::{Ink, palette::tile_ink, rect::Rect, surface::Surface};

pub(super) fn radius(area: &Rect) -> i32 {
    let side = area.height().min(area.width());
    ((side * 5 + 8) >> 5).max(2).min(side >> 2)
}

/// Shows the tile 2^`exponent`, in its colour alone if no numerals fit.
pub(crate) fn show(surface: &mut impl Surface, area: &Rect, exponent: u8) {
    if !surface.touches(area) {
        return;
    }
    surface.round(area, radius(area), tile_ink(exponent));
    // No numerals reach the top or bottom of a large tile.
    if !surface.touches(&area.inset(0, (area.height() >> 2) - 3)) {
        return;
    }
    let mut label = Label::default();
    if let Some(font) = numerals(area, exponent, surface.is_mono(), &mut label) {
        let place = area.centred(font.width(&label), font.height());
        surface.glyphs(&place, font, Ink::BACKGROUND, &label);
    }
}

/// Writes the most readable form of a tile's value that fits, and gives the font for it: in full,
/// or else as `16k` or `2M`, or else as a power of two, `^17`.
#[inline(never)]
fn numerals(area: &Rect, exponent: u8, mono: bool, label: &mut Label) -> Option<Font> {
    let room = area.width() - 2 - (area.width() >> 5) * 4;
    // With no shades between, a bold pen fills in a small 4.
    let weight = if mono { Font::regular } else { Font::bold };
    for form in 0..3 {
        *label = Label::default();
        let (unit, rest) = match exponent {
            30.. => ("G", exponent - 30),
            20.. => ("M", exponent - 20),
            10.. => ("k", exponent - 10),
            _ => ("", exponent),
        };
        match form {
            0 => label.count(1 << (exponent & 31)),
            1 => label.count(1 << rest).text(unit),
            _ => label.text("^").count(exponent.into()),
        };
        // A bold numeral and its spacing are about four fifths as wide as they are high.
        let height = (area.width() as u32 * 5 / (4 * label.len() as u32 + 3)) as i32;
        let height = height
            .max(Font::SMALLEST_SMOOTH)
            .min((area.height() * 7) >> 4);
        let smallest = if label.len() <= 4 {
            Font::NUMERALS
        } else {
            Font::PIXEL
        };
        for font in [weight(height), weight(height - 1), Font::PIXEL, smallest] {
            if font.width(label) <= room && font.height() + 2 <= area.height() {
                return Some(font);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(width: i32, height: i32, exponent: u8) -> Option<String> {
        let mut label = Label::default();
        numerals(&Rect::new(0, 0, width, height), exponent, false, &mut label)
            .map(|_| label.to_string())
    }

    #[test]
    fn every_tile_has_numerals_at_every_size() {
        for (width, height) in [(14, 8), (17, 11), (22, 15)]
            .into_iter()
            .chain((14..200).map(|side| (side, side)))
        {
            for exponent in 1..=31 {
                assert!(
                    spell(width, height, exponent).is_some(),
                    "2^{exponent} on {width}×{height}"
                );
            }
        }
    }

    #[test]
    fn long_values_are_shortened_only_where_they_must_be() {
        assert_eq!(spell(22, 15, 13).unwrap(), "8192");
        assert_eq!(spell(22, 15, 14).unwrap(), "16k");
        assert_eq!(spell(22, 15, 31).unwrap(), "2G");
        assert_eq!(spell(14, 9, 17).unwrap(), "^17");
        assert_eq!(spell(130, 130, 17).unwrap(), "131072");
    }
}
