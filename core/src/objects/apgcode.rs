//! Writing an object's code, as Catagolue does. `pattern::read::apgcode` reads one, and describes
//! the format.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cell::{self, Cell};
use crate::life::{AnyRule, Lattice};

const STRIP: i64 = 5;

/// The best code among the phases seen so far, turned and mirrored in each way that the rule is blind
/// to. The canonical one is the shortest, and of those the first in ASCII order.
pub(crate) struct Best {
    rule: AnyRule,
    turns: u32,
    columns: String,
    /// The cells that give it.
    cells: Vec<(i64, i64)>,
    phases: u64,
}

impl Best {
    pub(crate) fn new(rule: AnyRule) -> Self {
        let turns = rule.neighbourhood().turns();
        Self {
            rule,
            turns: if rule.is_isotropic() { turns } else { 0 },
            columns: String::new(),
            cells: Vec::new(),
            phases: 0,
        }
    }

    /// Adds the next phase.
    pub(crate) fn consider(&mut self, cells: &[Cell]) {
        self.phases += 1;
        let neighbourhood = self.rule.neighbourhood();
        let mut image: Vec<_> = cells.iter().map(|cell| (cell.x(), cell.y())).collect();
        for made in 1..=(2 * self.turns).max(1) {
            let code = encode(&image, self.rule.lattice());
            if self.columns.is_empty() || (code.len(), &code) < (self.columns.len(), &self.columns)
            {
                self.columns = code;
                self.cells.clone_from(&image);
            }
            for cell in &mut image {
                *cell = match made == self.turns {
                    true => neighbourhood.mirrored(*cell),
                    false => neighbourhood.turned(*cell),
                };
            }
        }
    }

    /// The cells of the best phase and direction, with their corner at the origin.
    pub(super) fn shape(&self) -> Vec<Cell> {
        let cells = cell::sorted(self.cells.iter().map(|&(x, y)| Cell::new(x, y)));
        cell::shape(&cells, self.rule.lattice()).collect()
    }

    /// The code, once every phase has been added. Off squares it ends in the rule, without which the
    /// cells would be read as squares.
    pub(crate) fn code(&self, moves: bool) -> String {
        let (columns, period) = (&self.columns, self.phases);
        let code = match period {
            _ if moves => format!("xq{period}_{columns}"),
            1 => format!("xs{}_{columns}", self.cells.len()),
            _ => format!("xp{period}_{columns}"),
        };
        match self.rule.neighbourhood().turns() {
            4 => code,
            _ => format!("{code}/{}", self.rule),
        }
    }
}

fn encode(cells: &[(i64, i64)], lattice: Lattice) -> String {
    let least = |(left, top): (i64, i64), &(x, y): &(i64, i64)| (left.min(x), top.min(y));
    let (mut left, top) = cells.iter().fold((i64::MAX, i64::MAX), least);
    // As in a file, the first triangle points down.
    left -= i64::from(lattice == Lattice::Triangle && (left + top) % 2 == 0);
    // A strip's cells, a column after another, make one row.
    let place = |(x, y): (i64, i64)| Cell::new(x * STRIP + y % STRIP, y / STRIP);
    let cells = cell::sorted(cells.iter().map(|&(x, y)| place((x - left, y - top))));
    let column_of = |cell: &Cell| (cell.y(), cell.x() / STRIP);
    let mut code = String::new();
    let (mut strip, mut next) = (0, 0);
    for column in cells.chunk_by(|a, b| column_of(a) == column_of(b)) {
        let (own_strip, x) = column_of(&column[0]);
        while strip < own_strip {
            code.push('z');
            (strip, next) = (strip + 1, 0);
        }
        skip(&mut code, x - next);
        let digit = column.iter().map(|cell| 1 << (cell.x() % STRIP)).sum();
        code.extend(char::from_digit(digit, 32));
        next = x + 1;
    }
    code
}

/// Writes a gap of empty columns.
fn skip(code: &mut String, mut columns: i64) {
    while columns > 0 {
        let some = columns.min(39);
        match some {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(
                ['y']
                    .into_iter()
                    .chain(char::from_digit(some as u32 - 4, 36)),
            ),
        }
        columns -= some;
    }
}
