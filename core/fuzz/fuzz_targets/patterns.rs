//! Any bytes are refused, or are a world that saves and opens again the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pocketgrid_core::life::{self, Edges, Life, Rule};
use pocketgrid_core::pattern::{Pattern, Position};
use pocketgrid_core::world::{Format, Options, World};
use pocketgrid_io::files;

fuzz_target!(|bytes: &[u8]| {
    // The reader that needs no allocator.
    if let Ok(pattern) = Pattern::parse(bytes) {
        let rule = pattern.rule().unwrap_or(Rule::TRILIFE);
        let edges = pattern.boundary().map_or(Edges::Dead, |grid| grid.edges);
        let mut field = Life::new([0; life::words(70, 24)], 70, 24, rule, edges).unwrap();
        let _ = pattern.place(&mut field, Position::Corner { x: 9, y: -1 });
        let _ = pattern.place(&mut field, Position::Centre);
    }

    let mut options = Options::default();
    options.memory = Some(4 << 20);
    let world = match files::read_world(bytes, &options) {
        Ok(opened) => opened.world,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    if world.population() > 10_000 {
        return;
    }
    let cells = |world: &World| world.export(Format::Rle).unwrap().to_string();
    for format in [Format::Rle, Format::Macrocell] {
        // A triangle in the plane's first column has no coordinates in a macrocell file.
        let Ok(saved) = world.save(format) else {
            continue;
        };
        let again = World::open(saved.to_string().as_bytes(), &Options::default());
        let again = again.unwrap().world;
        assert_eq!(cells(&again), cells(&world));
        assert_eq!(
            (again.bounds(), again.tick()),
            (world.bounds(), world.tick())
        );
        assert_eq!(again.about.name, world.about.name);
    }
});
