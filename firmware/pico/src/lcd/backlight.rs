use pocketgrid_shell::Light;

use crate::chip::hal::gpio::FunctionPwm;
use crate::chip::hal::pac::{PWM, RESETS};
use crate::pico::restart;
use crate::wiring;

/// The duty cycle, in 65,535ths.
const FULL: u16 = u16::MAX;
const DIM: u16 = FULL / 8;

/// A light on any GPIO, dimmed by PWM. The HAL's slices are chosen by type, not by number.
pub struct Backlight {
    pwm: PWM,
    slice: usize,
}

impl Backlight {
    /// It starts dark.
    pub fn new(pwm: PWM, resets: &mut RESETS, gpio: u8) -> Self {
        restart!(resets, pwm);
        let slice = usize::from(gpio / 2 % 8);
        // An output is high while the count is below its duty cycle, so `FULL` never blinks.
        // SAFETY: the counter may wrap at any value.
        (pwm.ch(slice).top()).write(|w| unsafe { w.top().bits(FULL - 1) });
        pwm.ch(slice).csr().write(|w| w.en().set_bit());
        wiring::claim::<FunctionPwm>(gpio);
        Self { pwm, slice }
    }

    pub fn set(&mut self, light: Light) {
        let duty = match light {
            Light::Full => FULL,
            Light::Dim => DIM,
            Light::Off => 0,
        };
        // SAFETY: every duty cycle is valid. Only one of the slice's two outputs has a pin.
        (self.pwm.ch(self.slice).cc()).write(|w| unsafe { w.a().bits(duty).b().bits(duty) });
    }
}
