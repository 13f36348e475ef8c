//! Any bytes are refused, or are a pattern that places, writes and reads back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pocketgrid_core::grid::Word;
use pocketgrid_core::life::{self, Edges, Life, Rule};
use pocketgrid_core::pattern::{Pattern, Plaintext, Position, Rle};
use pocketgrid_io::files;

const WIDTH: u32 = 70;
const HEIGHT: u32 = 24;

fn field(rule: Rule, edges: Edges) -> Life<[Word; life::words(WIDTH, HEIGHT)]> {
    Life::new([0; _], WIDTH, HEIGHT, rule, edges).unwrap()
}

fuzz_target!(|bytes: &[u8]| {
    let pattern = match files::read(bytes, 1 << 16) {
        Ok(pattern) => pattern,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let rule = pattern.rule().unwrap_or(Rule::TRILIFE);
    let edges = pattern.boundary().map_or(Edges::Dead, |grid| grid.edges);
    let mut placed = field(rule, edges);
    let _ = pattern.place(&mut placed, Position::Corner { x: 9, y: -1 });
    let _ = pattern.place(&mut placed, Position::Centre);

    let rle = Rle::new(placed.grid(), rule).bounded(edges).to_string();
    let plaintext = Plaintext::new(placed.grid(), rule)
        .bounded(edges)
        .to_string();
    for text in [rle, plaintext] {
        let mut again = field(rule, edges);
        let written = Pattern::parse(text).unwrap();
        written.place(&mut again, Position::Centre).unwrap();
        assert!(again.grid() == placed.grid() && written.rule() == Some(rule));
    }
});
