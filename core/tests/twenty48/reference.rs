//! The rules on plain rows of tile values, and boards to try them on.

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Board, Merge, SlideTable};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(crate) type Rows = Vec<Vec<u32>>;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boards of every size whose tiles are alike enough to merge, from the smallest to the largest.
pub(crate) fn boards() -> impl Strategy<Value = Board> {
    let lowest = select(vec![1_u8, 1, 7, 11, 13, 14, 15, 28]);
    (select(vec![4, 4, 5, 6]), lowest, 0..3_u32).prop_flat_map(|(side, lowest, gaps)| {
        let cell = (0..4 + gaps).prop_map(move |n| if n < 4 { lowest + n as u8 } else { 0 });
        vec(vec(cell, side), side).prop_map(|rows| Board::from_exponents(&rows).unwrap())
    })
}

pub(crate) fn merges() -> impl Strategy<Value = Merge> {
    select(Merge::ALL.to_vec())
}

pub(crate) fn directions() -> impl Strategy<Value = Direction> {
    select(Direction::ALL.to_vec())
}

pub(crate) fn table(merge: Merge) -> SlideTable<'static> {
    static TABLES: std::sync::LazyLock<[SlideTable; 2]> = std::sync::LazyLock::new(|| {
        [Merge::Cascade, Merge::Classic].map(|merge| {
            SlideTable::new(vec![0; SlideTable::WORDS].leak().try_into().unwrap(), merge)
        })
    });
    TABLES[merge as usize]
}

pub(crate) fn rows(board: &Board) -> Rows {
    let side = board.size().side();
    let row = |y| (0..side).map(|x| board.tile(x, y)).collect();
    (0..side).map(row).collect()
}

pub(crate) fn slide(rows: &Rows, direction: Direction, merge: Merge) -> (Rows, u64) {
    let last = rows.len() - 1;
    let mut slid = vec![vec![0; rows.len()]; rows.len()];
    let mut points = 0;
    for line in 0..=last {
        let cell = |n| match direction {
            Direction::Up => (line, n),
            Direction::Down => (line, last - n),
            Direction::Left => (n, line),
            Direction::Right => (last - n, line),
        };
        let mut placed: Vec<(u32, bool)> = Vec::new();
        for tile in (0..=last).map(cell).map(|(x, y)| rows[y][x]) {
            match placed.last_mut() {
                _ if tile == 0 => {}
                Some((top, merged))
                    if *top == tile && tile < 1 << 31 && (merge == Merge::Cascade || !*merged) =>
                {
                    (*top, *merged) = (2 * tile, true);
                    points += u64::from(*top);
                }
                _ => placed.push((tile, false)),
            }
        }
        for (n, (tile, _)) in placed.into_iter().enumerate() {
            let (x, y) = cell(n);
            slid[y][x] = tile;
        }
    }
    (slid, points)
}
