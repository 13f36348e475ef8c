//! Lines, words and numbers in bytes that need not be UTF-8.

/// Spaces, line ends, DOS's end-of-file mark, and the two bytes of a web page's no-break space.
pub(crate) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1A | 0xC2 | 0xA0)
}

pub(crate) const fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Splits off the longest start of `text` whose bytes all pass `test`.
pub(crate) fn take_while(text: &[u8], test: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&byte| test(byte)).count())
}

pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let (_, text) = take_while(text, is_blank);
    let blanks = text.iter().rev().take_while(|&&byte| is_blank(byte));
    &text[..text.len() - blanks.count()]
}

/// What follows `word` at the start of `text`, trimmed. Letter case does not matter.
pub(crate) fn after<'a>(text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start
        .eq_ignore_ascii_case(word.as_bytes())
        .then(|| trim(rest))
}

/// Where `word` first is in `text`. Letter case does not matter.
pub(crate) fn find(text: &[u8], word: &str) -> Option<usize> {
    (text.windows(word.len())).position(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

/// Where in `whole` its slice `part` starts.
pub(crate) fn offset(whole: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The argument of a line such as `#P 3 4`, where `#Pulsar` is only a comment.
pub(crate) fn argument<'a>(line: &'a [u8], directive: &str) -> Option<&'a [u8]> {
    let next = line.get(directive.len());
    after(line, directive).filter(|_| !next.is_some_and(u8::is_ascii_alphabetic))
}

pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'!', ..])
}

/// Splits off a leading whole number. One too large for an `i64` stops at the type's end.
pub(crate) fn integer(text: &[u8]) -> Option<(i64, &[u8])> {
    let (sign, text) = match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] => (1, rest),
        _ => (1, text),
    };
    let (digits, rest) = take_while(text, |byte| byte.is_ascii_digit());
    let size = digits.iter().fold(0_i64, |size, digit| {
        size.saturating_mul(10)
            .saturating_add(i64::from(digit - b'0'))
    });
    (!digits.is_empty()).then_some((sign * size, rest))
}

/// Reads `x y`.
pub(crate) fn point(text: &[u8]) -> Option<(i64, i64)> {
    let (x, rest) = integer(text)?;
    let (_, rest) = take_while(rest, |byte| is_blank(byte) || byte == b',');
    let (y, rest) = integer(rest)?;
    rest.is_empty().then_some((x, y))
}

/// A trimmed line.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a [u8],
    /// The whole line and everything after it.
    pub onward: &'a [u8],
}

/// Lines that end in LF, CRLF, a bare CR, or the CRCRLF of a file converted twice.
#[derive(Clone)]
pub(crate) struct Lines<'a>(pub &'a [u8]);

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let onward = self.0;
        let (line, rest) = take_while(onward, |byte| !is_line_end(byte));
        self.0 = match rest {
            [b'\r', b'\r', b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => rest,
        };
        let text = trim(line);
        (!onward.is_empty()).then_some(Line { text, onward })
    }
}
