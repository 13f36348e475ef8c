//! Catagolue's names for objects: `xq4_153` is the glider.
//!
//! After the prefix, each base-32 digit is a column of five cells, lowest bit on top. `w` and `x`
//! skip two and three columns, `y` skips four and as many more as the next base-36 digit says, and
//! `z` starts the next strip of five rows.

use super::error::{Cause, Fault};
use super::run::{Sink, run};
use super::text::{Lines, is_comment, take_while};

const STRIP: i64 = 5;

/// Splits `xq4_153/b3s23` into its columns and its rule, if it has one.
pub(super) fn split(line: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let [
        b'x' | b'X',
        b's' | b'S' | b'p' | b'P' | b'q' | b'Q',
        rest @ ..,
    ] = line
    else {
        return None;
    };
    let ([_, ..], [b'_', rest @ ..]) = take_while(rest, |byte| byte.is_ascii_digit()) else {
        return None;
    };
    let (columns, rest) = take_while(rest, |byte| byte != b'/');
    Some((columns, rest.get(1..)))
}

pub(super) fn decode<'a>(text: &'a [u8], sink: Sink) -> Result<(), Fault<'a>> {
    let lines = Lines(text).filter(|line| !line.text.is_empty() && !is_comment(line.text));
    for (index, line) in lines.enumerate() {
        (split(line.text).filter(|_| index == 0))
            .ok_or(Cause::Expected("nothing after the apgcode"))
            .and_then(|(columns, _)| decode_columns(columns, sink))
            .map_err(|cause| Fault::on(line, cause))?;
    }
    Ok(())
}

fn decode_columns(columns: &[u8], sink: Sink) -> Result<(), Cause> {
    const W: i64 = 32;
    const X: i64 = 33;
    const Y: i64 = 34;
    const Z: i64 = 35;
    if columns.is_empty() {
        return Err(Cause::Expected("the apgcode's cells after its _"));
    }
    let mut digits = columns.iter().map(|&byte| {
        let expected = "a digit or a letter in the apgcode";
        let digit = char::from(byte).to_digit(36);
        (digit.map(i64::from)).ok_or(Cause::Unexpected { byte, expected })
    });
    let (mut x, mut top) = (0_i64, 0_i64);
    while let Some(digit) = digits.next() {
        let width = match digit? {
            W => 2,
            X => 3,
            Y => 4 + (digits.next()).ok_or(Cause::Expected("a digit after the apgcode's y"))??,
            Z => {
                (x, top) = (0, top.saturating_add(STRIP));
                continue;
            }
            column => {
                for row in (0..STRIP).filter(|row| column >> row & 1 == 1) {
                    sink(run(x, top.saturating_add(row), 1)?)?;
                }
                1
            }
        };
        x = x.saturating_add(width);
    }
    Ok(())
}
