//! One line of text that is being typed.

use crate::editor::keys::DialogKey;

/// As long as the longest path.
const MAX_BYTES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    text: String,
    cursor: usize,
    /// Where a selection starts that runs to the end. Typing replaces it.
    selected_from: Option<usize>,
}

impl Line {
    /// `kept`, then `offered`, which is selected.
    pub(crate) fn new(kept: &str, offered: &str) -> Self {
        Self {
            text: format!("{kept}{offered}"),
            cursor: kept.len() + offered.len(),
            selected_from: (!offered.is_empty()).then_some(kept.len()),
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text before the cursor or the selection, the selection, and the rest.
    pub(crate) fn parts(&self) -> [&str; 3] {
        let (start, end) = (self.selected_from.unwrap_or(self.cursor), self.cursor);
        [
            &self.text[..start],
            &self.text[start..end],
            &self.text[end..],
        ]
    }

    /// Types the first line of `text`, or nothing if that would be too long.
    pub(crate) fn insert(&mut self, text: &str) {
        let text = text.trim_start_matches(['\r', '\n']).lines().next();
        let text = text.unwrap_or("").replace(char::is_control, "");
        if self.text.len() + text.len() <= MAX_BYTES {
            let start = self.selected_from.take().unwrap_or(self.cursor);
            self.text.replace_range(start..self.cursor, &text);
            self.cursor = start + text.len();
        }
    }

    pub(crate) fn press(&mut self, key: DialogKey) {
        let before = self.text.floor_char_boundary(self.cursor.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.cursor + 1);
        let selected = self.selected_from.take().map(|start| start..self.cursor);
        match key {
            DialogKey::Backspace | DialogKey::Delete => {
                let gone = selected.unwrap_or(match key {
                    DialogKey::Backspace => before..self.cursor,
                    _ => self.cursor..after,
                });
                self.cursor = gone.start;
                self.text.drain(gone);
            }
            DialogKey::Left => self.cursor = selected.map_or(before, |range| range.start),
            DialogKey::Right => self.cursor = after,
            DialogKey::Home => self.cursor = 0,
            DialogKey::End => self.cursor = self.text.len(),
            DialogKey::SelectAll => *self = Self::new("", &self.text),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use DialogKey::*;

    #[test]
    fn it_edits_by_whole_characters() {
        let mut line = Line::new("dossier/", "gun.rle");
        line.insert("é🙂ß\r\nmore");
        assert_eq!(line.parts(), ["dossier/é🙂ß", "", ""]);
        for key in [Left, Backspace, Right, Right] {
            line.press(key);
        }
        assert_eq!(line.parts(), ["dossier/éß", "", ""]);
        for key in [Home, Left, Backspace, Delete] {
            line.press(key);
        }
        assert_eq!(line.parts(), ["", "", "ossier/éß"]);
        line.insert(&"x".repeat(MAX_BYTES));
        line.press(SelectAll);
        assert_eq!(line.parts(), ["", "ossier/éß", ""]);
    }
}
