//! How each dialog looks, and what a click on it means.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Ink;
use pocketgrid_core::screens::desktop::surface::{LINE, SLOT, WARNING};

use super::line::Line;
use super::{Dialog, Prompt, Question, folder};
use crate::editor::document;
use crate::editor::keys::{self, DialogKey};
use crate::editor::panel::{Panel, Place, Type};
use crate::editor::stage::Stage;

// Lengths are in points.
const MARGIN: i32 = 12;
const PADDING: i32 = 22;
const LEADING: i32 = 22;
const ROW: i32 = 26;
/// The height of the line that is typed on, and of a button.
const CONTROL: i32 = 34;
/// What a prompt needs beside its list, with room for three lines of a problem.
const AROUND_LIST: i32 = 290;
const MAX_ROWS: i32 = 10;

/// What a click lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Key(DialogKey),
    Row(usize),
}

/// A dialog as it is laid out, from the top down.
pub(crate) struct Card {
    pub panel: Panel,
    targets: Vec<(Place, Target)>,
    width: i32,
    next_top: i32,
}

impl Card {
    pub(crate) fn new(dialog: &Dialog, stage: &Stage) -> Self {
        let (width, height) = stage.points();
        let widest = match dialog {
            Dialog::Keys => 720,
            Dialog::Prompt(_) => 640,
            Dialog::Replace(..) | Dialog::Quit(_) => 480,
        };
        let mut card = Self {
            panel: Panel::new(stage.density),
            targets: Vec::new(),
            width: widest.min(width - 2 * MARGIN).max(4 * PADDING),
            next_top: PADDING - 4,
        };
        match dialog {
            Dialog::Keys => card.keys(),
            Dialog::Prompt(prompt) => {
                card.prompt(prompt, ((height - AROUND_LIST) / ROW).clamp(1, MAX_ROWS));
            }
            Dialog::Replace(path, _) => {
                card.title("Replace this file?");
                let name = document::name(path);
                let text = format!("{name} is there already. What it holds now will be lost.");
                card.paragraph(Ink::TEXT, &text);
                card.buttons("Replace", "Keep it");
            }
            Dialog::Quit(game) => {
                card.title("Quit and lose the field?");
                let text = "cannot be kept for next time. Stay, and Ctrl+S saves it as a file.";
                card.paragraph(Ink::TEXT, &format!("{game}'s field {text}"));
                card.buttons("Quit", "Stay");
            }
        }
        card.finish((width, height))
    }

    /// What is at a pixel of the window.
    pub(crate) fn target(&self, at: Point) -> Option<Target> {
        let hit = self.panel.target(&self.targets, at);
        // With nothing to choose, a click anywhere closes it.
        hit.or((self.targets.is_empty()).then_some(Target::Key(DialogKey::Cancel)))
    }

    fn finish(mut self, window: (i32, i32)) -> Self {
        let (width, height) = (self.width, self.next_top + PADDING - 4);
        let corner = ((window.0 - width) / 2, ((window.1 - height) * 2 / 5).max(0));
        self.panel.frame([corner.0, corner.1, width, height]);
        self
    }

    /// The next band of the card's width.
    fn band(&mut self, height: i32) -> Place {
        self.next_top += height;
        [
            PADDING,
            self.next_top - height,
            self.width - 2 * PADDING,
            height,
        ]
    }

    fn title(&mut self, title: &str) {
        let place = self.band(ROW);
        self.panel.text(place, Type::TITLE, Ink::TEXT, title);
        self.band(10);
    }

    fn paragraph(&mut self, ink: Ink, text: &str) {
        for line in (self.panel).wrap(Type::SMALL, text, self.width - 2 * PADDING, 3) {
            let place = self.band(LEADING);
            self.panel.text(place, Type::SMALL, ink, line);
        }
    }

    fn buttons(&mut self, accept: &str, cancel: &str) {
        self.band(14);
        let [left, top, width, height] = self.band(CONTROL);
        let mut right = left + width;
        for (key, cap, word, ink) in [
            (DialogKey::Accept, "Enter", accept, Ink::ACCENT),
            (DialogKey::Cancel, "Esc", cancel, Ink::TEXT),
        ] {
            let [word_width, cap_width] = [word, cap].map(|it| self.panel.width(Type::SMALL, it));
            let width = word_width + cap_width + 40;
            let (left, panel) = (right - width, &mut self.panel);
            panel.round([left, top, width, height], 8, SLOT);
            panel.text([left + 14, top, word_width, height], Type::SMALL, ink, word);
            let cap_place = [right - 14 - cap_width, top, cap_width, height];
            panel.text(cap_place, Type::SMALL, Ink::MUTED, cap);
            self.targets
                .push(([left, top, width, height], Target::Key(key)));
            right = left - 10;
        }
    }

    /// Two columns, each with two of the list's parts.
    fn keys(&mut self) {
        let is_narrow = self.width < 640;
        let style = if is_narrow {
            Type(9, false)
        } else {
            Type::SMALL
        };
        let (top, column) = (self.next_top, (self.width - 2 * PADDING) / 2);
        let (key_width, mut foot) = (column * 11 / 25, top);
        for (side, parts) in (0..).zip(keys::LIST.chunks(2)) {
            let left = PADDING + side * (column + 4);
            self.next_top = top;
            for (heading, rows) in parts {
                let [_, top, _, height] = self.band(ROW + 4);
                (self.panel).text(
                    [left, top, column, height],
                    Type(13, true),
                    Ink::ACCENT,
                    *heading,
                );
                for [key, action] in *rows {
                    let [_, top, _, height] = self.band(ROW - 2);
                    let key = if cfg!(target_os = "macos") {
                        key.replace("Ctrl", "Cmd")
                    } else {
                        (*key).to_owned()
                    };
                    (self.panel).text([left, top, key_width, height], style, Ink::TEXT, key);
                    let place = [left + key_width, top, column - key_width, height];
                    self.panel.text(place, style, Ink::MUTED, *action);
                }
                self.band(8);
            }
            foot = foot.max(self.next_top);
        }
        self.next_top = foot;
    }

    fn prompt(&mut self, prompt: &Prompt, rows: i32) {
        let (title, verb, help) = match prompt.question {
            Question::Open => (
                "Open a pattern",
                "Open",
                "Choose a file, or type part of its name.",
            ),
            Question::Save => (
                "Save the field",
                "Save",
                "End the name with .rle, .cells or .mc.",
            ),
            Question::Tick => ("Go to a tick", "Go", "Such as 5000, 1e9 or 2^30."),
            Question::Rule => (
                "Set the rule",
                "Set",
                "Such as B36/S23, B3/S2-i34q or B3/S23:T80,60.",
            ),
        };
        self.title(title);
        self.line(&prompt.line);
        self.band(8);
        if let Some(listing) = &prompt.listing {
            self.list(prompt, listing.problem.as_deref(), rows);
        }
        match &prompt.problem {
            Some(problem) => self.paragraph(WARNING, problem),
            None => self.paragraph(Ink::MUTED, help),
        }
        self.buttons(verb, "Cancel");
    }

    fn line(&mut self, line: &Line) {
        let [left, top, width, height] = self.band(CONTROL);
        let panel = &mut self.panel;
        panel.round([left, top, width, height], 8, SLOT);
        let (left, width) = (left + 10, width - 20);

        // Drops the start of a long line, so that the cursor stays in sight.
        let [before, selected, after] = line.parts();
        let head = format!("{before}{selected}");
        let fits = |start: usize| panel.width(Type::BODY, &head[start..]) <= width - 30;
        let starts = head.char_indices().rev().map(|(start, _)| start);
        let start = starts.take_while(|&start| fits(start)).last().unwrap_or(0);
        let shown = format!("{}{}", if start > 0 { "…" } else { "" }, &head[start..]);

        let cursor = left + panel.width(Type::BODY, &shown) + 1;
        let marked = panel.width(Type::BODY, &head[start.max(before.len())..]);
        if marked > 0 {
            panel.round(
                [cursor - marked - 2, top + 6, marked + 3, height - 12],
                3,
                LINE,
            );
        }
        let place = [left, top, width, height];
        panel.text(place, Type::BODY, Ink::TEXT, shown + after);
        panel.round([cursor, top + 7, 2, height - 14], 0, Ink::ACCENT);
    }

    fn list(&mut self, prompt: &Prompt, problem: Option<&str>, rows: i32) {
        let (count, rows) = (prompt.choices.len(), rows as usize);
        // A page at a time, so that a row stays under the pointer between two clicks.
        let first = prompt.chosen.unwrap_or(0) / rows * rows;
        let list_top = self.next_top;
        for row in first..first + rows {
            let [left, top, width, height] = self.band(ROW);
            let inside = [left + 10, top, width - 30, height];
            let Some(name) = prompt.choices.get(row) else {
                if row == 0 {
                    let text = problem.unwrap_or("No file here has that name.");
                    self.panel.text(inside, Type::SMALL, Ink::MUTED, text);
                }
                continue;
            };
            let ink = match prompt.chosen {
                Some(chosen) if chosen == row => {
                    self.panel.round([left, top, width - 10, height], 6, SLOT);
                    Ink::ACCENT
                }
                _ if folder::is_folder(name) => Ink::MUTED,
                _ => Ink::TEXT,
            };
            self.panel.text(inside, Type::SMALL, ink, name);
            self.targets
                .push(([left, top, width, height], Target::Row(row)));
        }
        if count > rows {
            let (track, pages) = (rows as i32 * ROW, count.div_ceil(rows) as i32);
            let thumb = (track / pages).max(12);
            let top = list_top + (track - thumb) * (first / rows) as i32 / (pages - 1);
            (self.panel).round([self.width - PADDING - 4, top, 4, thumb], 2, LINE);
        }
        self.band(8);
    }
}
