//! Prints the ticks a second of a 1024² soup on a torus, for `host/benches/pages.js` to compare with.

use std::error::Error;
use std::time::Instant;

use pocketgrid_core::Rng;
use pocketgrid_core::life::{self, Edges, Life, Rule};

const SIDE: u32 = 1024;
const TICKS: u64 = 20_000;
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    // WebAssembly has vectors of 128 bits, as the portable kernel does.
    life::limit_vector_bits(128);
    for rule in [Rule::LIFE, Rule::TRILIFE] {
        let storage = vec![0; life::words(SIDE, SIDE)];
        let mut field = Life::new(storage, SIDE, SIDE, rule, Edges::Torus)?;
        field.edit(|cells| cells.soup(&mut Rng::new(1), 0.5));
        let rates = (0..RUNS).map(|_| {
            let start = Instant::now();
            field.advance(TICKS);
            TICKS as f64 / start.elapsed().as_secs_f64()
        });
        println!("{:.0}", rates.fold(0.0, f64::max));
    }
    Ok(())
}
