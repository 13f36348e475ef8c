//! A pattern's name, author and comments.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use crate::pattern::paste::is_fence;
use crate::pattern::picture::Symbols;
use crate::pattern::preamble::{Format, Preamble};
use crate::pattern::remark::Remark;
use crate::pattern::text::{Line, Lines, is_line_end, offset, take_while};
use crate::pattern::warning::Warning;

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
    /// Reads the comments before and among the cells, and the `tail` that follows them.
    pub(super) fn read(preamble: &mut Preamble, tail: &[u8]) -> Self {
        let mut about = Self::default();
        let (symbols, among) = match preamble.format {
            Format::Rle(_) => {
                let cells = &preamble.body[..offset(preamble.body, tail)];
                let has_comments = cells.contains(&b'#');
                (Symbols::Letters, if has_comments { cells } else { &[] })
            }
            Format::Picture(symbols) => (symbols, &[][..]),
            _ => (Symbols::Letters, &[][..]),
        };
        let is_rle = matches!(preamble.format, Format::Rle(_));
        let opening = Lines(preamble.head).filter(|line| symbols.is_comment(line.text));
        for line in opening.chain(Lines(among).filter(|line| line.text.starts_with(b"#"))) {
            let is_words = match Remark::read(line.text) {
                Remark::Words => true,
                // Of several lines that name a rule, only one counts.
                Remark::Rule(rule) => {
                    line.text[0] == b'!' && !preamble.rule.is_some_and(|it| core::ptr::eq(it, rule))
                }
                Remark::Life105 | Remark::Life106 => line.text[0] == b'!',
                _ => false,
            };
            // A line that runs into the header has lost its breaks, and may be several comments.
            let is_joined = is_rle && !line.onward.iter().any(|&byte| is_line_end(byte));
            if is_joined {
                let text = decoded(line);
                let pieces = text.split('#').skip(1);
                pieces.for_each(|piece| about.add(&alloc::format!("#{}", piece.trim_end())));
            } else if is_words {
                about.add(decoded(line).trim());
            }
        }
        // Golly shows what follows the final `!` as comments too.
        if preamble.is_whole_file {
            for line in Lines(tail).filter(|line| !line.text.is_empty() && !is_fence(line.text)) {
                match decoded(line).trim() {
                    marked if marked.starts_with('#') => about.add(marked),
                    words => about.add_comment(words),
                }
            }
        }
        let is_cut = about.comments.len() > MAX_COMMENTS;
        preamble.warnings.add_if(is_cut, Warning::CommentsCut);
        about.comments.truncate(MAX_COMMENTS);
        about
    }

    /// Takes a line that starts with `#` or `!`.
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
            _ if Remark::read(line.as_bytes()) != Remark::Words && line.starts_with('#') => {}
            _ => {
                let marked = ["#C", "#D", "#N", "#O"].into_iter().find_map(tagged);
                let words = marked.or(line.get(1..)).unwrap_or_default();
                self.add_comment(words.strip_prefix(' ').unwrap_or(words));
            }
        }
    }

    fn add_comment(&mut self, words: &str) {
        // One too many, to show that there were more.
        if self.comments.len() <= MAX_COMMENTS {
            self.comments.push(words.into());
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
            match Remark::read(line.trim_end().as_bytes()) {
                Remark::Edges { .. } => writeln!(out, "{comment} \"{words}\"")?,
                _ => writeln!(out, "{}", line.trim_end())?,
            }
        }
        Ok(())
    }
}

/// The whole line: its trimmed text may have lost half of a character.
fn decoded(line: Line) -> String {
    let (bytes, _) = take_while(line.onward, |byte| !is_line_end(byte));
    String::from_utf8_lossy(bytes).replace(|it: char| it.is_control() && it != '\t', "")
}
