//! Runs of live cells as RLE or plaintext. The runs are in reading order, from the file's corner.

use core::fmt::{self, Formatter, Write};

use crate::grid::Area;
use heapless::String;

/// The longest line that the RLE format allows.
const LINE: usize = 70;

pub(crate) fn rle(out: &mut Formatter, mut runs: impl Iterator<Item = Area>) -> fmt::Result {
    let mut line = String::<LINE>::new();
    let mut put = |count: u64, tag: char| {
        let mut item = String::<21>::new();
        match count {
            0 => return Ok(()),
            1 => {}
            // Most counts are one digit, and formatting them would take most of the time.
            2..=9 => item.write_char(char::from(b'0' + count as u8))?,
            _ => write!(item, "{count}")?,
        }
        item.write_char(tag)?;
        if line.len() + item.len() > LINE {
            writeln!(out, "{line}")?;
            line.clear();
        }
        line.write_str(&item)
    };
    let (mut x, mut y) = (0, 0);
    runs.try_for_each(|run| {
        if run.top > y {
            put(run.top.abs_diff(y), '$')?;
            x = 0;
        }
        put(run.left.abs_diff(x), 'b')?;
        put(run.width(), 'o')?;
        (x, y) = (run.right, run.top);
        Ok(())
    })?;
    put(1, '!')?;
    writeln!(out, "{line}")
}

pub(crate) fn plaintext(
    out: &mut Formatter,
    (width, height): (u64, u64),
    runs: impl Iterator<Item = Area>,
) -> fmt::Result {
    const DEAD: &str = "................................";
    const ALIVE: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOO";
    if height == 0 {
        return out.write_str(".\n");
    }
    let mut runs = runs.peekable();
    for y in 0..height {
        let mut x = 0;
        while let Some(run) = runs.next_if(|run| run.top.cast_unsigned() == y) {
            repeat(out, DEAD, run.left.abs_diff(x))?;
            repeat(out, ALIVE, run.width())?;
            x = run.right;
        }
        repeat(out, DEAD, width - x.cast_unsigned())?;
        out.write_char('\n')?;
    }
    Ok(())
}

/// Writes `count` cells, cut from a `supply` of them.
fn repeat(out: &mut Formatter, supply: &str, count: u64) -> fmt::Result {
    let count = count as usize;
    (0..count / supply.len()).try_for_each(|_| out.write_str(supply))?;
    out.write_str(&supply[..count % supply.len()])
}
