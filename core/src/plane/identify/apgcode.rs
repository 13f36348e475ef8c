//! Writing Catagolue's names for objects. `pattern::apgcode` reads them, and describes the format.

use alloc::collections::BinaryHeap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::plane::Plane;

/// The greatest width or height that gets a code.
const MAX_SIDE: u64 = 4096;
const STRIP: u32 = 5;

/// The best code among the phases seen so far, in every rotation and reflection. The canonical one
/// is the shortest, and of those the first in ASCII order.
#[derive(Default)]
pub(super) struct Best(pub String);

impl Best {
    /// Adds the plane's present phase. Gives `None` if that is empty or too large.
    pub(super) fn consider(&mut self, plane: &Plane) -> Option<()> {
        let live = plane.bounds()?;
        (live.width().max(live.height()) <= MAX_SIDE).then_some(())?;
        let (last_x, last_y) = (live.width() as u32 - 1, live.height() as u32 - 1);
        let cells: Vec<_> = (plane.runs())
            .flat_map(|run| (run.left..run.right).map(move |x| (x, run.top)))
            .map(|(x, y)| ((x - live.left) as u32, (y - live.top) as u32))
            .collect();
        for symmetry in 0..8 {
            let code = encode(cells.iter().map(|&(x, y)| {
                let x = if symmetry & 1 == 0 { x } else { last_x - x };
                let y = if symmetry & 2 == 0 { y } else { last_y - y };
                if symmetry & 4 == 0 { (x, y) } else { (y, x) }
            }));
            if self.0.is_empty() || (code.len(), &code) < (self.0.len(), &self.0) {
                self.0 = code;
            }
        }
        Some(())
    }
}

fn encode(cells: impl Iterator<Item = (u32, u32)>) -> String {
    // Each cell is its strip, its column, and its bit in that column. A heap sorts them in a tenth
    // of the code of a slice's sort, which matters on the pages.
    let pack = |(x, y): (u32, u32)| (y / STRIP) << 20 | x << STRIP | 1 << (y % STRIP);
    let cells = cells.map(pack).collect::<BinaryHeap<_>>().into_sorted_vec();
    let mut code = String::new();
    let (mut strip, mut next) = (0, 0);
    for column in cells.chunk_by(|a, b| a >> STRIP == b >> STRIP) {
        let (own_strip, x) = (column[0] >> 20, (column[0] % (1 << 20)) >> STRIP);
        while strip < own_strip {
            code.push('z');
            (strip, next) = (strip + 1, 0);
        }
        skip(&mut code, x - next);
        code.extend(char::from_digit(
            column.iter().map(|cell| cell % (1 << STRIP)).sum(),
            32,
        ));
        next = x + 1;
    }
    code
}

/// Writes a gap of empty columns.
fn skip(code: &mut String, mut columns: u32) {
    while columns > 0 {
        let some = columns.min(39);
        match some {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(['y'].into_iter().chain(char::from_digit(some - 4, 36))),
        }
        columns -= some;
    }
}
