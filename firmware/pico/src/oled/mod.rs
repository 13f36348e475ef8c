//! A 128×64 OLED module on I²C, and six buttons to ground.

mod bus;
mod screen;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{OutputPin, StatefulOutputPin};

use crate::buttons::{self, Buttons};
use crate::pico::Pico;
use crate::wiring::{self, Checked, Output};
use bus::OledBus;
use screen::Screen;

/// The GPIO of the Pico's own LED.
const LED: u8 = 25;

/// What tells one OLED controller from another. They share most of their commands.
pub struct Oled {
    /// The commands that only this one needs, to power the glass and address it by pages.
    pub set_up: &'static [u8],
    /// The column of its memory that the glass starts at.
    pub first_column: u8,
    /// SDA's GPIO: a multiple of 4 on I2C0, and 2 more on I2C1.
    pub data: u8,
    /// SCL's GPIO: 1 more than any that SDA could have on the same controller.
    pub clock: u8,
    /// Where the buttons are wired.
    pub buttons: Buttons,
}

impl Oled {
    /// Makes sure that the wiring can work.
    ///
    /// # Panics
    ///
    /// If it cannot, with the reason.
    pub const fn checked(self) -> Checked<Self> {
        assert!(
            self.data.is_multiple_of(2) && self.clock % 4 == self.data % 4 + 1,
            "the OLED's data and clock are not the SDA and SCL of one I²C controller"
        );
        buttons::gpios(self.buttons).and(&[self.data, self.clock, LED]);
        Checked(self)
    }
}

impl Checked<Oled> {
    /// Starts the board, and plays until the power goes.
    pub fn run(self) -> ! {
        let Self(oled) = self;
        let (mut pico, mut spare) = Pico::start();
        buttons::wire(oled.buttons);
        let mut led: Output = wiring::claim(LED);
        let bus = OledBus::new(spare.i2c, &mut spare.resets, oled.data, oled.clock);
        // A module resets itself, more slowly than the Pico starts.
        pico.clock.delay_ms(100);

        pico.run(
            &mut Screen::new(bus, oled.set_up, oled.first_column),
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
            |extras| extras,
        )
    }
}
