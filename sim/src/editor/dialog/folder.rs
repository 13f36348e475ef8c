//! The files that a path being typed could lead to.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::{env, fs};

/// The most entries of a folder that are listed. Any other still opens by its name.
const MAX_ENTRIES: usize = 50_000;

/// A folder's entries by name, with the folders first and a separator after each of those.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// As it was typed.
    folder: Option<String>,
    names: Vec<String>,
    /// Why the folder could not be read.
    pub problem: Option<String>,
}

impl Listing {
    /// Reads the folder that `typed` is in, unless that is the one already listed.
    pub(crate) fn follow(&mut self, typed: &str) {
        let (folder, _) = split(typed);
        if self.folder.as_deref() == Some(folder) {
            return;
        }
        *self = Self::default();
        self.folder = Some(folder.to_owned());
        let path = resolve(folder);
        match fs::read_dir(&path) {
            Ok(entries) => self
                .names
                .extend(entries.flatten().take(MAX_ENTRIES).map(|entry| {
                    let mut name = entry.file_name().to_string_lossy().into_owned();
                    name.extend(entry.path().is_dir().then_some(MAIN_SEPARATOR));
                    name
                })),
            Err(error) => self.problem = Some(error.to_string()),
        }
        (self.names).sort_by_cached_key(|name| (!is_folder(name), name.to_lowercase()));
        if self.problem.is_none() && path.parent().is_some() {
            self.names.insert(0, format!("..{MAIN_SEPARATOR}"));
        }
    }

    /// The names that contain `part`, in any case. Hidden ones need their dot typed.
    pub(crate) fn matching(&self, part: &str) -> Vec<String> {
        let part = part.to_lowercase();
        let is_hidden = |name: &str| name.starts_with('.') && !name.starts_with("..");
        let names = self.names.iter();
        (names.filter(|name| part.starts_with('.') || !is_hidden(name)))
            .filter(|name| name.to_lowercase().contains(&part))
            .cloned()
            .collect()
    }
}

pub(super) fn is_folder(name: &str) -> bool {
    name.ends_with(is_separator)
}

/// A typed path's folder, with its last separator, and the name after that.
pub(super) fn split(typed: &str) -> (&str, &str) {
    typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1))
}

/// Whether `text` starts a path of its own, and does not go on from a folder.
pub(super) fn is_whole(text: &str) -> bool {
    let path = Path::new(text.trim().trim_start_matches('"'));
    path.has_root() || path.starts_with("~")
}

/// The path that was meant, where `~` is the home folder.
pub(crate) fn resolve(typed: &str) -> PathBuf {
    let typed = Path::new(typed.trim().trim_matches('"'));
    let path = match (typed.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => Path::new(".").join(typed),
    };
    std::path::absolute(&path).unwrap_or(path)
}

/// A folder as it is offered for typing after.
pub(super) fn spell(folder: &Path) -> String {
    let folder = match folder.components().next_back() {
        Some(std::path::Component::ParentDir) => folder.ancestors().nth(2).unwrap_or(folder),
        _ => folder,
    };
    folder.join("").to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_lists_folders_first_and_finds_part_of_a_name() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("ships")).unwrap();
        for name in ["Gun.rle", "acorn.rle", ".hidden"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let (mut listing, typed) = (Listing::default(), spell(folder.path()));
        listing.follow(&typed);
        assert_eq!(
            listing.matching(""),
            ["../", "ships/", "acorn.rle", "Gun.rle"]
        );
        assert_eq!(listing.matching("gU"), ["Gun.rle"]);
        assert_eq!(listing.matching(".h"), [".hidden"]);
        assert_eq!(spell(&resolve(&format!("{typed}ships/../"))), typed);
        listing.follow(&format!("{typed}boats/"));
        assert!(listing.matching("").is_empty() && listing.problem.is_some());
    }
}
