//! The furniture that screens share: key hints, cards and notices.

use embedded_graphics::prelude::*;

use super::canvas::{Align, Canvas, Type};
use super::input::{Button, Hint};
use super::layout::{LINE, Layout, WARNING};
use crate::draw::font::Font;
use crate::draw::{Color, Ink, rect::Rect, strip};

/// Fills the whole target with a bar of key hints, for a window to show under the app. A height
/// of 28 to 40 pixels suits it. Hints that do not fit are left out.
///
/// # Errors
///
/// Only the target's own.
pub fn draw_hints<D: DrawTarget<Color: Color>>(
    target: &mut D,
    hints: &[Hint],
) -> Result<(), D::Error> {
    let area = whole(target);
    let font = Font::regular(((area.height() * 11) >> 5).min(24));
    strip::compose(target, area, &mut |strip| {
        let mut canvas = Canvas::paint(strip);
        canvas.fill(&area, Ink::PANEL);
        hint_bar(&mut canvas, &area.inset(font.height(), 0), font, hints);
    })
}

/// Fills the whole target with a title and a wrapped text. It needs no [`App`](super::App), so a
/// panic handler can call it.
///
/// # Errors
///
/// Only the target's own.
pub fn draw_message<D: DrawTarget<Color: Color>>(
    target: &mut D,
    title: &str,
    text: &str,
) -> Result<(), D::Error> {
    let area = whole(target);
    let layout = Layout::new(target.bounding_box().size);
    strip::compose(target, area, &mut |strip| {
        let (mut canvas, margin) = (Canvas::paint(strip), 2 * layout.gap() - 1);
        let mut area = area.inset(margin, margin);
        let style = Type(layout.title_font(), WARNING, Align::Left);
        canvas.text(&area.cut_top(layout.row()), style, title);
        paragraph(
            &mut canvas,
            area,
            Type(layout.font(), Ink::TEXT, Align::Left),
            text,
        );
    })
}

fn whole(target: &impl Dimensions) -> Rect {
    let side = Layout::MAX_SIDE as i32;
    Rect::new(0, 0, side, side).meet(&target.bounding_box().into())
}

/// As many of `hints` as fit, each a key cap and a word.
pub(super) fn hint_bar(canvas: &mut Canvas, area: &Rect, font: Font, hints: &[Hint]) {
    if area.is_empty() || !canvas.touches(area) {
        return;
    }
    let (cap, legend) = match font {
        Font::PIXEL => (Ink::MUTED, Ink::BACKGROUND),
        _ => (LINE, Ink::TEXT),
    };
    for (Hint { keys, action }, key, word) in hint_places(area, font, hints) {
        canvas.round(&key, cap_padding(font) + 1, cap);
        canvas.text(&key, Type(font, legend, Align::Centre), keys);
        canvas.text(&word, Type(font, Ink::MUTED, Align::Left), action);
    }
}

/// The button that a tap on column `x` of a [`hint_bar`] stands for. Of a hint with several keys,
/// it is the nearest.
pub(super) fn hinted_button(area: &Rect, font: Font, hints: &[Hint], x: i32) -> Option<Button> {
    let reach = cap_padding(font) + 2;
    let (Hint { keys, .. }, cap, _) =
        hint_places(area, font, hints).find(|(.., word)| x < word.right + reach)?;
    let count = keys.chars().count() as i32;
    let nearest = ((x - cap.left) * count / cap.width()).min(count - 1);
    Some(match keys.chars().nth(nearest.max(0) as usize)? {
        '↑' => Button::Up,
        '↓' => Button::Down,
        '←' => Button::Left,
        '→' => Button::Right,
        'A' => Button::A,
        _ => Button::B,
    })
}

/// Each of the hints that fit, with the place of its key cap and of its word.
fn hint_places<'a>(
    area: &Rect,
    font: Font,
    hints: &'a [Hint],
) -> impl Iterator<Item = (&'a Hint, Rect, Rect)> {
    let pad = cap_padding(font);
    let mut rest = area.centred(area.width(), font.height() + 2 * pad);
    hints.iter().map_while(move |hint| {
        let key = rest.cut_left(font.width(hint.keys) + 2 * pad + 2);
        rest.left += pad + 2 - (pad >> 1);
        let word = rest.cut_left(font.width(hint.action));
        rest.left += 2 * pad + 3;
        (word.right <= rest.right).then_some((hint, key, word))
    })
}

fn cap_padding(font: Font) -> i32 {
    match font {
        Font::PIXEL => 1,
        _ => (font.height() * 3 + 4) >> 3,
    }
}

/// A panel with an outline, to lie over a game.
pub(super) fn card(canvas: &mut Canvas, layout: &Layout, area: &Rect) {
    if canvas.mono {
        canvas.fill(&area.inset(-1, -1), Ink::BACKGROUND);
    }
    canvas.round(
        area,
        layout.radius(),
        if canvas.mono { Ink::TEXT } else { LINE },
    );
    let line = layout.scale(1);
    canvas.round(&area.inset(line, line), layout.radius() - line, Ink::PANEL);
}

/// A card with a title and a few lines, in the middle of `area`, which it dims.
pub(super) fn notice(
    canvas: &mut Canvas,
    layout: &Layout,
    area: &Rect,
    ink: Ink,
    [title, text]: [&str; 2],
) {
    canvas.dim(area);
    let (font, pad) = (layout.font(), layout.gap() + 2);
    let margins = layout.pick([0, 0, 12, 120]).min(area.width() >> 3);
    let widest = area.width() - 2 * pad - margins;
    let (mut width, mut height) = (layout.title_font().width(title).min(widest), layout.row());
    for line in lines(font, text, widest) {
        width = width.max(font.width(line));
        height += leading(font);
    }
    // On a tiny display, slivers of the game at the sides would only be litter.
    let width = if layout.is_tiny() {
        widest
    } else {
        widest.min(width + 2 * pad)
    } + 2 * pad;
    let outline = area.centred(width, (height + 2 * pad).min(area.height()));
    card(canvas, layout, &outline);
    let mut inside = outline.centred(widest, outline.height() - 2 * pad);
    let style = Type(layout.title_font(), ink, Align::Centre);
    canvas.text(&inside.cut_top(layout.row()), style, title);
    paragraph(canvas, inside, Type(font, Ink::TEXT, Align::Centre), text);
}

/// From one line of a paragraph to the next.
fn leading(font: Font) -> i32 {
    if font == Font::PIXEL {
        9
    } else {
        (font.height() * 7) >> 2
    }
}

fn paragraph(canvas: &mut Canvas, mut area: Rect, style: Type, text: &str) {
    for line in lines(style.0, text, area.width()) {
        let band = area.cut_top(leading(style.0));
        if band.bottom > area.bottom + 2 {
            break;
        }
        canvas.text(&band, style, line);
    }
}

/// Breaks `text` at its newlines, and at spaces so that no line is over `width` pixels.
pub(super) fn lines(font: Font, mut text: &str, width: i32) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let line;
        (line, text) = first_line(font, text, width)?;
        Some(line)
    })
}

fn first_line(font: Font, text: &str, width: i32) -> Option<(&str, &str)> {
    let fits = font.fit(text, width).len();
    let mut space = None;
    for (at, byte) in text.bytes().enumerate().take(fits + 1) {
        if byte == b'\n' || byte == b' ' && fits < text.len() {
            space = Some(at);
        }
        if byte == b'\n' {
            break;
        }
    }
    match space {
        Some(at) => Some((text.get(..at)?, text.get(at + 1..)?)),
        None if fits == 0 => None,
        None => text.split_at_checked(fits),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_at_spaces_newlines_and_the_edge() {
        let wrap =
            |text| lines(Font::PIXEL, text, Font::PIXEL.width("aaa aaa")).collect::<Vec<_>>();
        assert_eq!(wrap("aaa aaa aa"), ["aaa aaa", "aa"]);
        assert_eq!(wrap("a\n\na a"), ["a", "", "a a"]);
        assert_eq!(wrap("ééééééééé"), ["éééééé", "ééé"]);
        assert_eq!(lines(Font::PIXEL, "a", 0).count(), 0);
    }
}
