//! The cycle of a bounded field. Nothing can leave one, so a glider on a torus is an oscillator.

use pocketgrid_core::plane::identify::Identity;
use pocketgrid_core::world::Field;

/// The ticks that a search can cover in a few seconds.
pub(super) fn affordable(field: &Field) -> u64 {
    const UPDATES: u64 = 1 << 34;
    let cells = u64::from(field.width().max(64)) * u64::from(field.height());
    (UPDATES / cells).max(16)
}

/// Finds a cycle that starts within `max_ticks`, and is no longer than that.
///
/// This is Brent's method: the field is compared with a copy, which is renewed ever more rarely.
pub(super) fn identify(mut origin: Field, max_ticks: u64) -> Identity {
    origin.set_tick(0);
    let mut marked = origin.clone();
    loop {
        let mut field = marked.clone();
        let period = (1..=marked.tick().max(1)).find(|_| {
            field.step();
            field.grid() == marked.grid()
        });
        if let Some(period) = period {
            let first = first_to_repeat(origin, period);
            return Identity::in_place(first.tick(), period, first.grid().population().into());
        }
        if marked.tick() == max_ticks {
            return Identity::UNSETTLED;
        }
        if field.tick() <= max_ticks {
            marked = field;
        } else {
            marked.advance(max_ticks - marked.tick());
        }
    }
}

fn first_to_repeat(mut field: Field, period: u64) -> Field {
    let mut later = field.clone();
    later.advance(period);
    while field.grid() != later.grid() {
        field.step();
        later.step();
    }
    field
}
