//! The GPIOs that an image names by number, and the check that they can work.

use crate::chip::hal::gpio::{
    DynBankId, DynPinId, DynPullType, Function, FunctionSioInput, FunctionSioOutput, Pin, PullUp,
    new_pin,
};

pub type Output = Pin<DynPinId, FunctionSioOutput, DynPullType>;
pub type Input = Pin<DynPinId, FunctionSioInput, PullUp>;

/// A display whose wiring has been checked, and so can be run. Make it in a `const` block, and a
/// mistake stops the build.
pub struct Checked<T>(pub(crate) T);

/// The GPIOs that have a job so far.
#[derive(Clone, Copy)]
pub struct Taken(u32);

impl Taken {
    pub const NONE: Self = Self(0);

    pub const fn and(mut self, mut gpios: &[u8]) -> Self {
        while let [gpio, rest @ ..] = gpios {
            assert!(*gpio < 30, "the GPIOs are numbered from 0 to 29");
            assert!(self.0 >> *gpio & 1 == 0, "two wires share a GPIO");
            self.0 |= 1 << *gpio;
            gpios = rest;
        }
        self
    }
}

/// Gives a function to a GPIO of some [`Checked`] wiring, once.
pub fn claim<F: Function>(gpio: u8) -> Pin<DynPinId, F, DynPullType> {
    let (bank, num) = (DynBankId::Bank0, gpio);
    // SAFETY: the HAL's own pins are never handed out, and no two wires share a GPIO.
    let Ok(pin) = unsafe { new_pin(DynPinId { bank, num }) }.try_into_function() else {
        panic!("a GPIO lacks its function");
    };
    pin
}

pub fn input(gpio: u8) -> Input {
    claim(gpio).into_pull_type()
}
