//! Life 1.05: rows as in [plaintext](super::plaintext), in blocks that each start with `#P x y`.

use super::error::Cause;
use super::text::{argument, point};

/// The corner of the block that a line starts, if it starts one.
pub(super) fn block(line: &[u8]) -> Option<Result<(i64, i64), Cause>> {
    let corner = argument(line, "#P")?;
    let corner = point(corner).or(corner.is_empty().then_some((0, 0)));
    Some(corner.ok_or(Cause::Expected("a block's corner, as in #P -3 4")))
}
