//! AVX-512's eight lanes and three-input gates from plain words, so that any machine tests the
//! kernels as that processor runs them.

use core::array;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::lanes::{Job, Lane, Runner, Slot, Vector, operators};
use crate::life::count::Bits;

pub(crate) fn runner<J: Job>() -> Runner<J> {
    J::run::<Emulated, 8>
}

#[derive(Clone, Copy)]
struct Emulated([u64; 8]);

/// Out of line, to keep the tests quick to compile.
#[inline(never)]
fn lanes(lane: impl Fn(usize) -> u64) -> Emulated {
    Emulated(array::from_fn(lane))
}

#[inline(never)]
fn look_up(table: i32, inputs: [Emulated; 3]) -> Emulated {
    let rows = (0..8).filter(|row| table >> row & 1 == 1);
    rows.fold(Emulated::NONE, |sum, row| {
        let [a, b, c] = [0, 1, 2].map(|i| inputs[i] ^ Emulated::all(row & (4 >> i) == 0));
        sum | (a & b & c)
    })
}

impl Bits for Emulated {
    const NONE: Self = Self([0; 8]);

    fn gate<const TABLE: i32>(inputs: [Self; 3], _plain: Self) -> Self {
        look_up(TABLE, inputs)
    }
}

impl Vector<8> for Emulated {
    fn load(slot: &Slot<8>) -> Self {
        lanes(|i| slot[i].read())
    }

    #[inline(never)]
    fn store(self, slot: &Slot<8>) {
        (0..8).for_each(|i| slot[i].write(self.0[i]));
    }

    fn splat(lane: u64) -> Self {
        Self([lane; 8])
    }

    fn lanes_up(self, first: u64) -> Self {
        lanes(|i| if i == 0 { first } else { self.0[i - 1] })
    }

    fn lanes_down(self) -> Self {
        lanes(|i| self.0[(i + 1) % 8])
    }
}

operators! { Emulated: |a, b|
    BitAnd::bitand(Self) => lanes(|i| a.0[i] & b.0[i]),
    BitOr::bitor(Self) => lanes(|i| a.0[i] | b.0[i]),
    BitXor::bitxor(Self) => lanes(|i| a.0[i] ^ b.0[i]),
    Shl::shl(u32) => lanes(|i| a.0[i] << b),
    Shr::shr(u32) => lanes(|i| a.0[i] >> b),
}
