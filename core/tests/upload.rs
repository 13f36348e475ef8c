//! Patterns from the computer, over a line that loses and repeats pieces.

use pocketgrid_core::Rng;
use pocketgrid_core::grid::{self, Grid};
use pocketgrid_core::life::{Edges, Lattice, Rule};
use pocketgrid_core::link::message::{Reply, Request};
use pocketgrid_core::link::upload::{Answer, Assembler, Piece, Progress};

fn glider() -> Piece {
    let rows = [".o.", "..o", "ooo"].map(str::as_bytes);
    Piece::new(Rule::LIFE, (3, 3), None, 0, |x, y| {
        rows[y as usize][x as usize] == b'o'
    })
}

#[test]
fn the_lines_are_as_documented_and_mean_nothing_to_the_link() {
    let piece = r#"{"pattern":{"triangles":false,"birth":8,"survival":12,"width":3,"height":3,"from":0,"bits":[482]}}"#;
    assert_eq!(glider().to_line().unwrap().trim_ascii(), piece.as_bytes());
    assert_eq!(Reply::parse(piece.as_bytes()), None);
    assert_eq!(Answer::parse(piece.as_bytes()), None);
    for (answer, line) in [
        (Answer::Next(1024), r#"{"pattern":{"next":1024}}"#),
        (Answer::Opened, r#"{"pattern":"opened"}"#),
        (
            Answer::TooLarge {
                width: 120,
                height: 99,
            },
            r#"{"pattern":{"too_large":{"width":120,"height":99}}}"#,
        ),
        (Answer::Refused, r#"{"pattern":"refused"}"#),
    ] {
        assert_eq!(answer.to_line().unwrap().trim_ascii(), line.as_bytes());
        assert_eq!(Answer::parse(line.as_bytes()), Some(answer));
        assert_eq!(Request::parse(line.as_bytes()), None);
    }
}

#[test]
fn the_longest_piece_fits_a_line() {
    let rule = Rule::new(Lattice::Triangle, 0x1FFE, 0x1FFF).unwrap();
    let (size, edges) = ((u32::MAX, u32::MAX), Some(Edges::Hexagon));
    let piece = Piece::new(rule, size, edges, 4_000_000_000, |_, _| true);
    assert_eq!(Piece::parse(&piece.to_line().unwrap()), Some(piece));
}

#[test]
fn cells_arrive_whole_whatever_is_lost_or_repeated() {
    let mut rng = Rng::new(1);
    let mut storage = [0; grid::words(130, 90)];
    let mut assembler = Assembler::new(&mut storage);
    for _ in 0..100 {
        let size @ (width, height) = (
            1 + rng.next_u64() as u32 % 130,
            1 + rng.next_u64() as u32 % 90,
        );
        let mut cells = Grid::new(vec![0; grid::words(width, height)], width, height).unwrap();
        cells.soup_percent(&mut rng, 50);
        // The pieces that the board has asked for. Now and then an old one is sent again.
        let mut asked = vec![0];
        loop {
            let newest = asked.len() - 1;
            let from = match rng.next_u64() % 8 {
                0 => asked[rng.next_u64() as usize % asked.len()],
                _ => asked[newest],
            };
            let piece = Piece::new(Rule::LIFE, size, None, from, |x, y| cells.get(x, y));
            match assembler.push(&Piece::parse(&piece.to_line().unwrap()).unwrap()) {
                Progress::Partial(next) => asked.push(next),
                Progress::Whole(view) => break assert!(view.cells().eq(cells.cells())),
                Progress::TooLarge => panic!("{width}x{height} fits"),
            }
        }
    }
}

#[test]
fn a_size_that_cannot_be_held_is_refused_at_once() {
    let mut storage = [0; grid::words(64, 64)];
    let mut assembler = Assembler::new(&mut storage);
    for size in [
        (65, 64),
        (0, 0),
        (0, 5),
        (1 << 20, 1 << 20),
        (u32::MAX, u32::MAX),
    ] {
        let piece = |from| Piece::new(Rule::LIFE, size, None, from, |_, _| true);
        assert!(matches!(assembler.push(&piece(0)), Progress::TooLarge));
        assert!(matches!(assembler.push(&piece(1024)), Progress::Partial(0)));
    }
    assert!(matches!(assembler.push(&glider()), Progress::Whole(_)));
}
