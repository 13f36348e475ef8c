use pocketgrid_core::life::{Edges, Lattice, Rule};
use pocketgrid_core::pattern::{Builtin, builtins, presets};

use crate::{Field, field, recurrence};

const LATTICES: [Lattice; 2] = [Lattice::Square, Lattice::Triangle];

fn placed(builtin: &Builtin, side: u32) -> Field {
    let mut field = field(side, side, builtin.rule(), Edges::Dead);
    field.edit(|grid| builtin.draw(grid, builtin.corner_in(side, side).unwrap()));
    field
}

#[test]
fn entries_are_as_described() {
    for lattice in LATTICES {
        for preset in presets(lattice) {
            assert!(preset.name().is_ascii() && preset.name().len() <= 12);
            assert_eq!(preset.rule().lattice(), lattice);
            if lattice == Lattice::Square {
                assert_eq!(preset.name().parse(), Ok(preset.rule()));
            }
        }
        for builtin in builtins(lattice) {
            assert!(builtin.name().is_ascii() && builtin.name().len() <= 16);
            assert!(
                presets(lattice)
                    .iter()
                    .any(|preset| preset.rule() == builtin.rule())
            );
            let live = placed(builtin, 50).grid().bounds().unwrap();
            assert_eq!(
                (live.width() as u32, live.height() as u32),
                (builtin.width(), builtin.height())
            );
        }
    }
    assert_eq!(
        LATTICES.map(|lattice| presets(lattice)[0].rule()),
        [Rule::LIFE, Rule::TRILIFE]
    );
}

enum Fame {
    Oscillator { period: u64 },
    Ship { period: u64 },
    Population { tick: u64, cells: u64 },
}

fn fame(name: &str) -> Fame {
    let population = |tick, cells| Fame::Population { tick, cells };
    match name {
        "Gosper gun" => population(300, 36 + 10 * 5),
        "R-pentomino" => population(1103, 116),
        "Acorn" => population(1000, 457),
        "Diehard" => population(129, 2),
        "Replicator" => population(12, 2 * 12),
        "Glider" | "Spaceship" => Fame::Ship { period: 4 },
        "Copperhead" => Fame::Ship { period: 10 },
        "Pulsar" => Fame::Oscillator { period: 3 },
        "Galaxy" => Fame::Oscillator { period: 8 },
        "Pentadecathlon" => Fame::Oscillator { period: 15 },
        "Queen bee" => Fame::Oscillator { period: 30 },
        // A triangular pattern's name ends in its period, unless it is still.
        _ => match name
            .rsplit_once(' ')
            .map(|(kind, period)| (kind, period.parse()))
        {
            Some(("Glider", Ok(period))) => Fame::Ship { period },
            Some((_, Ok(period))) => Fame::Oscillator { period },
            _ => Fame::Oscillator { period: 1 },
        },
    }
}

#[test]
fn each_pattern_does_what_it_is_known_for() {
    for builtin in LATTICES.into_iter().flat_map(builtins) {
        let name = builtin.name();
        let recurs = |side| recurrence(&mut placed(builtin, side));
        match fame(name) {
            Fame::Oscillator { period } => assert_eq!(recurs(64), Some((period, false)), "{name}"),
            Fame::Ship { period } => assert_eq!(recurs(65), Some((period, true)), "{name}"),
            Fame::Population { tick, cells } => {
                let mut field = placed(builtin, 64 + tick as u32 / 2);
                field.advance(tick);
                assert_eq!(field.grid().population(), cells, "{name}");
            }
        }
    }
}

#[test]
fn a_centred_trilife_pattern_sits_on_the_same_faces_in_any_field() {
    let spinner = &builtins(Lattice::Triangle)[0];
    for side in 20..32 {
        // Its first cell starts the right face of a cube.
        let (x, y) = crate::cells(&placed(spinner, side))[0];
        assert_eq!((x + 3 * y) % 6, 4, "{side}");
    }
}
