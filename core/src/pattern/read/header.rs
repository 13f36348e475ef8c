//! A file's opening lines: which format follows, and under what rule.

use super::comment::Comment;
use super::error::{Cause, Fault};
use super::plaintext::{self, Symbols};
use super::rle::{self, States};
use super::text::{self, Line, Lines, after, is_blank, is_line_end, offset, take_while, trim};
use super::warning::{Warning, Warnings};
use super::{apgcode, forum};
use crate::grid::Area;
use crate::life::{Edges, LifeRule};
use crate::pattern::boundary::{Boundary, parse_rule_as};

/// Formats that are known by their first bytes and not read.
const FOREIGN: [(&str, &str); 3] = [
    ("[M1]", "first macrocell"),
    ("#MCell", "MCell"),
    ("PK\x03\x04", "zip"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Rle(States),
    /// Life 1.05 too, which is the same in blocks.
    Plaintext(Symbols),
    Life106,
    Apgcode,
    /// A tree of nodes, which only the plane can hold.
    Macrocell,
}

#[derive(Clone)]
pub(super) struct Header<'a> {
    pub format: Format,
    /// The part of the file that holds the pattern: all of it, or one block of a forum's post.
    text: &'a [u8],
    /// The start of `text`, up to the header or the first cells.
    pub head: &'a [u8],
    /// The end of `text`, for the format's decoder.
    pub body: &'a [u8],
    /// The rectangle that the file claims, which its cells may overrun.
    pub frame: Option<Area>,
    /// Whether that is from a line such as `x = 3, y = 3`.
    pub has_size: bool,
    /// Whether the file is a pattern from its start, rather than a post that quotes one.
    pub is_whole_file: bool,
    /// The rule as spelt.
    pub rule: Option<&'a [u8]>,
    /// Where Golly saved the file's corner: on a grid, counted from its middle.
    pub saved_at: Option<(i64, i64)>,
    pub generation: u64,
    /// Whether the field starts at the second column of the grid that the rule names.
    pub inset: bool,
    hexagon: bool,
    declared: Option<Format>,
    pub warnings: Warnings,
}

impl<'a> Header<'a> {
    /// `R` is the kind of rule to look for in a header that has lost its line break.
    pub(super) fn read<R: LifeRule>(file: &'a [u8]) -> Result<Self, Fault<'a>> {
        let file = file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file);
        let is_lost = |read: &Result<Self, Fault>| matches!(read, Err(fault) if matches!(fault.cause, Cause::NotAPattern | Cause::Empty));
        let whole = Self::from_start::<R>(file);
        if !is_lost(&whole) {
            return whole.map(|header| Self {
                is_whole_file: true,
                ..header
            });
        }
        (forum::code_block(file).map(Self::from_start::<R>))
            .filter(|block| !is_lost(block))
            .or_else(|| Self::among_words::<R>(file))
            .unwrap_or(whole)
    }

    fn new(text: &'a [u8]) -> Self {
        Self {
            format: Format::Plaintext(Symbols::Letters),
            text,
            head: text,
            body: text,
            frame: None,
            has_size: false,
            is_whole_file: false,
            rule: None,
            saved_at: None,
            generation: 0,
            inset: false,
            hexagon: false,
            declared: None,
            warnings: Warnings::default(),
        }
    }

    /// Reads text that is a pattern from its first line on.
    fn from_start<R: LifeRule>(text: &'a [u8]) -> Result<Self, Fault<'a>> {
        let mut header = Self::new(text);
        // With its line break lost, a comment swallows the header.
        let mut swallowed = None;
        let mut first_cells = None;
        for line in Lines(text).filter(|line| !line.text.is_empty()) {
            let is_marked = |mark| after(line.text, mark).is_some();
            if let Some((_, name)) = FOREIGN.iter().find(|(mark, _)| is_marked(mark)) {
                return Err(Fault::on(line, Cause::Format(name)));
            } else if is_marked("[M2]") {
                header.declared = Some(Format::Macrocell);
                header.saved_at = Some((0, 0));
            } else if text::is_comment(line.text) {
                swallowed = forum::find_header(line.text).filter(|_| line.text[0] == b'#');
                match swallowed {
                    Some(size) => header.read_joined(&line.text[..offset(line.text, size)]),
                    None => header.read_comment(line.text),
                }
            } else if is_size(line.text) {
                return header.with_size::<R>(line.text);
            } else {
                first_cells = Some(line);
                break;
            }
        }
        let recognised = header.recognise(first_cells);
        match (swallowed, recognised, header.format) {
            (Some(size), Err(_), _) => header.with_size::<R>(size),
            // The comment may only mention a size.
            (Some(size), Ok(()), Format::Rle(_)) => {
                Ok((header.clone().with_size::<R>(size)).unwrap_or(header))
            }
            (_, recognised, _) => recognised.map(|()| header),
        }
    }

    /// Reads RLE with a header, whatever comes before it.
    fn among_words<R: LifeRule>(text: &'a [u8]) -> Option<Result<Self, Fault<'a>>> {
        let size = forum::find_header(text)?;
        let mut header = Self::new(text);
        for line in Lines(&text[..offset(text, size)]) {
            let (_, line) = take_while(line.text, |byte| byte == b'>' || is_blank(byte));
            if line.starts_with(b"#") {
                header.read_comment(line);
            }
        }
        Some(header.with_size::<R>(size))
    }

    /// The rule and the grid that the file names. Given `chosen`, its rule may be any at all.
    pub(super) fn rules<R: LifeRule>(
        &mut self,
        chosen: Option<R>,
    ) -> Result<(Option<R>, Option<Boundary>), Fault<'a>> {
        let Some(spelling) = self.rule else {
            return Ok((chosen, None));
        };
        let fault = |cause| Fault::new(spelling, cause);
        let (rule, mut boundary) = match (chosen, str::from_utf8(spelling)) {
            (Some(rule), spelling) => {
                let (_, suffix) = spelling.unwrap_or_default().split_once(':').unzip();
                let boundary = Boundary::parse(suffix.unwrap_or_default());
                self.warnings
                    .add_if(boundary.is_none(), Warning::GridIgnored);
                (rule, boundary.flatten())
            }
            (None, Ok(spelling)) => parse_rule_as(spelling).map_err(|why| fault(why.into()))?,
            (None, Err(_)) => return Err(fault(Cause::Expected("a rule such as B3/S23"))),
        };
        self.inset &= boundary.is_some_and(|grid| grid.width > 1 && grid.edges == Edges::Dead);
        if let Some(boundary) = &mut boundary {
            boundary.width -= u32::from(self.inset);
            if self.hexagon {
                boundary.edges = Edges::Hexagon;
            }
        }
        Ok((Some(rule), boundary))
    }

    /// Whether the rule is spelt as in Golly's Larger than Life, where its triangles are.
    pub(super) fn is_spelt_by_ranges(&self) -> bool {
        self.rule.is_some_and(|rule| after(rule, "R1").is_some())
    }

    /// What the file's states mean, by the name of its rule.
    pub(super) fn states(&self) -> States {
        let name = trim(take_while(self.rule.unwrap_or_default(), |byte| byte != b':').0);
        let ends_with = |variant: &str| {
            after(&name[name.len().saturating_sub(variant.len())..], variant).is_some()
        };
        if ends_with("History") || ends_with("Super") {
            States::History
        } else {
            States::Two
        }
    }

    fn read_comment(&mut self, line: &'a [u8]) {
        match Comment::read(line) {
            Comment::Life105 => {
                _ = self
                    .declared
                    .get_or_insert(Format::Plaintext(Symbols::Letters))
            }
            Comment::Life106 => _ = self.declared.get_or_insert(Format::Life106),
            Comment::Rule(rule) => self.rule = Some(rule),
            Comment::Edges { hexagon, inset } => (self.hexagon, self.inset) = (hexagon, inset),
            Comment::Saved {
                position,
                generation,
            } => {
                let point = position.and_then(text::point);
                let is_bad = position.is_some() && point.is_none();
                self.warnings.add_if(is_bad, Warning::PositionIgnored);
                self.saved_at = point.or(self.saved_at);
                if let Some(digits) = generation {
                    let count = str::from_utf8(digits).ok().and_then(|it| it.parse().ok());
                    (self.warnings).add_if(count.is_none(), Warning::GenerationIgnored);
                    self.generation = count.unwrap_or(0);
                }
            }
            Comment::Corner | Comment::Words => {}
        }
    }

    /// Reads comments that have lost the line breaks between them.
    fn read_joined(&mut self, comments: &'a [u8]) {
        for comment in comments.chunk_by(|_, &next| next != b'#') {
            self.read_comment(trim(comment));
        }
    }

    /// The end of the text, from the start of its slice `part`.
    fn onward(&self, part: &[u8]) -> &'a [u8] {
        &self.text[offset(self.text, part)..]
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`. The cells may follow on the same line.
    fn with_size<R: LifeRule>(mut self, size: &'a [u8]) -> Result<Self, Fault<'a>> {
        let fault = |expected| Fault::new(size, Cause::Expected(expected));
        let malformed = || fault("a header like x = 3, y = 3, rule = B3/S23");
        let joined = || fault("a line break between the header and the cells");
        let (line, next_lines) = take_while(self.onward(size), |byte| !is_line_end(byte));
        self.head = &self.text[..offset(self.text, size)];
        self.body = next_lines;
        let mut frame = Area::default();
        let mut rest = trim(line);
        while !rest.is_empty() {
            let Some((key, value)) = setting(rest) else {
                forum::starts_with_cells(rest)
                    .then_some(())
                    .ok_or_else(malformed)?;
                self.body = self.onward(rest);
                break;
            };
            if key.eq_ignore_ascii_case(b"rule") {
                // A rule may hold commas, so it takes the rest of the line.
                let mut rule = value;
                if value.iter().any(|byte| b"$!".contains(byte)) {
                    let parted = forum::part::<R>(self.onward(value), frame).ok_or_else(joined)?;
                    self.warnings.add_if(parted.is_guess, Warning::GuessedRule);
                    (rule, self.body) = (parted.rule, parted.cells);
                }
                let rule = trim(rule.strip_suffix(b",").unwrap_or(rule));
                self.rule = Some(rule).filter(|rule| !rule.is_empty()).or(self.rule);
                break;
            }
            let (number, tail) = text::integer(value).ok_or_else(malformed)?;
            match key {
                b"x" | b"X" => frame.right = number.max(0),
                b"y" | b"Y" => frame.bottom = number.max(0),
                _ => {}
            }
            (_, rest) = take_while(tail, |byte| byte == b',' || is_blank(byte));
            // In `y = 32o$`, the 2 may be the first count.
            if number > 9 && rest.len() == tail.len() && forum::starts_with_cells(rest) {
                return Err(joined());
            }
        }
        // Golly takes a rule from a comment that follows the header too.
        let below = Lines(self.body).filter(|line| !line.text.is_empty());
        for line in below.take_while(|line| line.text.starts_with(b"#")) {
            if let Comment::Rule(rule) = Comment::read(line.text) {
                self.rule.get_or_insert(rule);
            }
        }
        (self.frame, self.has_size) = (Some(frame), true);
        self.format = Format::Rle(self.states());
        Ok(self)
    }

    /// Tells the format of a file with no header from its first line of cells, if it has one.
    fn recognise(&mut self, line: Option<Line<'a>>) -> Result<(), Fault<'a>> {
        let (text, declared) = (self.text, self.declared);
        self.format = match (declared, line) {
            (Some(Format::Macrocell), _) => Format::Macrocell,
            (None, _) if Symbols::of(text) == Symbols::Hashes => {
                plaintext::check(text, Symbols::Hashes)?;
                Format::Plaintext(Symbols::Hashes)
            }
            (_, None) => declared.ok_or(Fault::new(text, Cause::Empty))?,
            (_, Some(line)) => self.format_of(line)?,
        };
        Ok(())
    }

    fn format_of(&mut self, line: Line<'a>) -> Result<Format, Fault<'a>> {
        if text::point(line.text).is_some() {
            Ok(Format::Life106)
        } else if Symbols::Letters.draws(line.text) {
            plaintext::check(self.text, Symbols::Letters)?;
            Ok(Format::Plaintext(Symbols::Letters))
        } else if let Some((_, rule)) = apgcode::split(line.text) {
            self.rule = rule.or(self.rule);
            self.frame = Some(Area::default());
            Ok(Format::Apgcode)
        } else if let Some(states) = rle::recognise(line).filter(|_| self.declared.is_none()) {
            self.head = &self.text[..offset(self.text, line.onward)];
            (self.body, self.frame) = (line.onward, Some(Area::default()));
            Ok(Format::Rle(self.rule.map_or(states, |_| self.states())))
        } else {
            // The decoder of a format that the file declares says more exactly what is wrong.
            let is_plaintext = trim(self.text).starts_with(b"!");
            (self.declared)
                .or(is_plaintext.then_some(Format::Plaintext(Symbols::Letters)))
                .ok_or(Fault::on(line, Cause::NotAPattern))
        }
    }
}

/// Splits `key = rest`.
fn setting(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, rest) = take_while(text, |byte| byte.is_ascii_alphabetic());
    let (_, rest) = take_while(rest, is_blank);
    let (_, value) = take_while(rest.strip_prefix(b"=")?, is_blank);
    Some((key, value))
}

fn is_size(line: &[u8]) -> bool {
    let keys = [&b"x"[..], b"y", b"rule"];
    setting(line).is_some_and(|(key, _)| keys.iter().any(|name| key.eq_ignore_ascii_case(name)))
}
