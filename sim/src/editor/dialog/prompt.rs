//! A question with a line to type the answer on and, for a file, a list to choose from.

use std::path::Path;

use super::folder::{self, Listing};
use super::line::Line;
use crate::editor::keys::DialogKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Open,
    Save,
    Tick,
    Rule,
}

#[derive(Debug)]
pub(crate) struct Prompt {
    pub question: Question,
    pub line: Line,
    /// Why the last answer would not do.
    pub problem: Option<String>,
    /// The files that fit what is typed.
    pub choices: Vec<String>,
    pub chosen: Option<usize>,
    pub listing: Option<Listing>,
}

impl Prompt {
    /// Offers an answer, which typing replaces.
    pub(crate) fn text(question: Question, offer: &str) -> Self {
        Self {
            question,
            line: Line::new("", offer),
            problem: None,
            choices: Vec::new(),
            chosen: None,
            listing: None,
        }
    }

    /// Offers a name in a folder.
    pub(crate) fn file(question: Question, folder: &Path, name: &str) -> Self {
        let mut prompt = Self {
            line: Line::new(&folder::spell(folder), name),
            listing: Some(Listing::default()),
            ..Self::text(question, "")
        };
        prompt.refresh();
        prompt
    }

    pub(crate) fn insert(&mut self, text: &str) {
        let [before, _, after] = self.line.parts();
        let is_after_folder = self.listing.is_some() && folder::is_folder(before);
        if is_after_folder && after.is_empty() && folder::is_whole(text) {
            self.line = Line::new("", "");
        }
        self.line.insert(text);
        self.refresh();
    }

    /// Gives the answer, if this key finished it.
    pub(crate) fn press(&mut self, key: DialogKey) -> Option<String> {
        match key {
            DialogKey::Rows(rows) => {
                let row = self.chosen.map_or(-1, |row| row as i32) + rows;
                let last = self.choices.len().checked_sub(1);
                self.chosen = usize::try_from(row).ok().min(last);
            }
            DialogKey::Complete => self.take(self.chosen.unwrap_or(0)),
            DialogKey::Accept => return self.accept(),
            _ => {
                self.line.press(key);
                self.refresh();
            }
        }
        None
    }

    /// A folder is entered. A file is chosen, and is the answer if it was chosen already.
    pub(crate) fn click(&mut self, row: usize) -> Option<String> {
        let is_folder = folder::is_folder(self.choices.get(row)?);
        let is_second = self.chosen.replace(row) == Some(row);
        (is_folder || is_second).then(|| self.accept())?
    }

    fn accept(&mut self) -> Option<String> {
        let is_lone = self.question == Question::Open && self.choices.len() == 1;
        let is_named = || folder::resolve(self.line.text()).exists();
        if let Some(row) = self.chosen.or((is_lone && !is_named()).then_some(0)) {
            self.take(row);
        } else if self.listing.is_some() {
            self.enter(self.line.text().to_owned());
        }
        let text = self.line.text().trim();
        let is_in_folder = self.listing.is_some() && folder::resolve(text).is_dir();
        (!text.is_empty() && !is_in_folder).then(|| text.to_owned())
    }

    /// Puts one of the choices on the line.
    fn take(&mut self, row: usize) {
        if let Some(name) = self.choices.get(row) {
            self.enter(format!("{}{name}", folder::split(self.line.text()).0));
        }
    }

    fn enter(&mut self, typed: String) {
        let path = folder::resolve(&typed);
        let typed = if path.is_dir() {
            folder::spell(&path)
        } else {
            typed
        };
        self.line = Line::new(&typed, "");
        self.refresh();
    }

    fn refresh(&mut self) {
        (self.problem, self.chosen) = (None, None);
        if let Some(listing) = &mut self.listing {
            // A name that is only offered does not narrow the list.
            let [before, _, after] = self.line.parts();
            let typed = format!("{before}{after}");
            listing.follow(&typed);
            self.choices = listing.matching(folder::split(&typed).1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_found_by_keys_by_clicks_or_by_part_of_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("ships/glider.rle");
        fs::create_dir(file.parent().unwrap()).unwrap();
        fs::write(&file, "").unwrap();
        let file = Some(file.to_string_lossy().into_owned());
        let open = || Prompt::file(Question::Open, folder.path(), "");

        let mut prompt = open();
        let keys = [DialogKey::Rows(9), DialogKey::Accept];
        assert_eq!(keys.map(|key| prompt.press(key)), [None, None]);
        assert_eq!(keys.map(|key| prompt.press(key)), [None, file.clone()]);

        let mut prompt = open();
        assert_eq!(
            [1, 1, 1].map(|row| prompt.click(row)),
            [None, None, file.clone()]
        );

        let mut prompt = open();
        prompt.insert("SH");
        prompt.press(DialogKey::Complete);
        prompt.insert("lid");
        assert_eq!(prompt.press(DialogKey::Accept), file);
    }

    #[test]
    fn a_whole_path_replaces_the_offered_folder() {
        for typed in ["/tmp/gun.rle", "~/gun.rle"] {
            let mut prompt = Prompt::file(Question::Save, Path::new("/usr"), "pattern.rle");
            for letter in typed.chars() {
                prompt.insert(&letter.to_string());
            }
            assert_eq!(prompt.line.text(), typed);
        }
        assert!(folder::resolve("~/gun.rle").starts_with(std::env::home_dir().unwrap()));
    }

    #[test]
    fn a_name_to_save_under_is_never_completed_unasked() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("big-gun.rle"), "").unwrap();
        let mut prompt = Prompt::file(Question::Save, folder.path(), "pattern.rle");
        prompt.insert("gun.rle");
        assert!(
            prompt
                .press(DialogKey::Accept)
                .unwrap()
                .ends_with("/gun.rle")
        );
    }
}
