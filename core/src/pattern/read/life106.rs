//! Life 1.06: each line is a live cell's `x y`.

use super::error::{Cause, Fault};
use super::run::{Sink, run};
use super::text::{Lines, is_comment, point};

pub(super) fn decode<'a>(text: &'a [u8], sink: Sink) -> Result<(), Fault<'a>> {
    for line in Lines(text).filter(|line| !line.text.is_empty() && !is_comment(line.text)) {
        point(line.text)
            .ok_or(Cause::Expected("a cell's two coordinates, as in -3 4"))
            .and_then(|(x, y)| sink(run(x, y, 1)?))
            .map_err(|cause| Fault::on(line, cause))?;
    }
    Ok(())
}
