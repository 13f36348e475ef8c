//! A pattern's name, author and comments.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use crate::pattern::read::comment::Comment;
use crate::pattern::read::{Warning, Warnings};

/// The most lines of comments that are kept from a file.
const MAX_COMMENTS: usize = 20_000;

/// What a file says about its pattern, as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// The pattern's name, or nothing.
    pub name: String,
    /// Who found it, or nothing.
    pub author: String,
    /// The comments, a line each.
    pub comments: Vec<String>,
}

impl About {
    pub(super) fn read<'a>(lines: impl Iterator<Item = &'a [u8]>, warnings: &mut Warnings) -> Self {
        let mut about = Self::default();
        for line in lines {
            let line = String::from_utf8_lossy(line);
            about.add(
                line.replace(|it: char| it.is_control() && it != '\t', "")
                    .trim(),
            );
            if about.comments.len() > MAX_COMMENTS {
                warnings.add_if(about.comments.pop().is_some(), Warning::CommentsCut);
                break;
            }
        }
        about
    }

    fn add(&mut self, line: &str) {
        let tagged = |tag: &str| {
            let (start, rest) = line.split_at_checked(tag.len())?;
            // `#Note` is not `#N`.
            let is_apart = tag.ends_with(':') || !rest.starts_with(char::is_alphabetic);
            (start.eq_ignore_ascii_case(tag) && is_apart).then_some(rest)
        };
        let name = tagged("#N").or(tagged("!Name:"));
        let author = tagged("#O").or(tagged("!Author:"));
        match (name, author) {
            (Some(name), _) if self.name.is_empty() => self.name = name.trim().into(),
            (_, Some(author)) if self.author.is_empty() => self.author = author.trim().into(),
            _ => {
                let marked = ["#C", "#D", "#N", "#O"].into_iter().find_map(tagged);
                let words = marked.or(line.strip_prefix(['#', '!'])).unwrap_or(line);
                self.comments
                    .push(words.strip_prefix(' ').unwrap_or(words).into());
            }
        }
    }

    /// Writes the lines that start with `tags`: one for the name, the author and each comment.
    pub(super) fn write(&self, out: &mut Formatter, tags: [&str; 3]) -> fmt::Result {
        let [name, author, comment] = tags;
        for (tag, words) in [(name, &self.name), (author, &self.author)] {
            if !words.is_empty() {
                writeln!(out, "{tag} {}", words.replace(['\r', '\n'], " ").trim())?;
            }
        }
        for words in self.comments.iter().flat_map(|it| it.split(['\r', '\n'])) {
            let line = alloc::format!("{comment} {words}");
            // Words that would be read as the grid's edges are quoted.
            match Comment::read(line.trim_end().as_bytes()) {
                Comment::Edges { .. } => writeln!(out, "{comment} \"{words}\"")?,
                _ => writeln!(out, "{}", line.trim_end())?,
            }
        }
        Ok(())
    }
}
