//! A 128×64 OLED module on I²C, and six buttons to ground.

mod bus;
mod screen;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{OutputPin, StatefulOutputPin};
use pocketgrid_shell::Button;

use crate::chip::hal::{I2C, fugit::HertzU32};
use crate::pico::Pico;
use crate::{buttons, clocks};
use bus::OledBus;
use screen::Screen;

/// The controllers' shortest clock cycle is 2.5 µs.
const I2C_RATE: HertzU32 = HertzU32::kHz(400);

/// What tells one OLED controller from another. They share most of their commands.
pub struct Oled {
    /// The commands that only this one needs, to power the glass and address it by pages.
    pub set_up: &'static [u8],
    /// The column of its memory that the glass starts at.
    pub first_column: u8,
}

impl Oled {
    /// Starts the board, and plays until the power goes.
    pub fn run(self) -> ! {
        let (mut pico, mut spare) = Pico::start();
        let pins = spare.pins;
        buttons::wire(Button::Up, pins.gpio10);
        buttons::wire(Button::Down, pins.gpio11);
        buttons::wire(Button::Left, pins.gpio12);
        buttons::wire(Button::Right, pins.gpio13);
        buttons::wire(Button::A, pins.gpio14);
        buttons::wire(Button::B, pins.gpio15);
        let mut led = pins.gpio25.into_push_pull_output();

        let bus = OledBus::new(I2C::i2c0(
            spare.i2c0,
            pins.gpio4.reconfigure(),
            pins.gpio5.reconfigure(),
            I2C_RATE,
            &mut spare.resets,
            clocks::FREQUENCY,
        ));
        // A module resets itself, more slowly than the Pico starts.
        pico.clock.delay_ms(100);

        pico.run(
            &mut Screen::new(bus, self.set_up, self.first_column),
            &mut |screen| {
                let shown = screen.flush();
                let Ok(()) = if shown.is_ok() {
                    led.set_low()
                } else {
                    led.toggle()
                };
                shown
            },
            &mut Screen::set_light,
        )
    }
}
