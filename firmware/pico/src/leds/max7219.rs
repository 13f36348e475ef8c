//! Modules of 8×8 LEDs of one colour, each with a MAX7219, on any three GPIOs.
//!
//! The commands follow the max7219 crate, not the datasheet.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use embedded_hal::digital::{ErrorType, OutputPin};
use max7219::{Command, DataError, MAX7219, connectors::PinConnector};
use pocketgrid_core::widgets::Mono;
use pocketgrid_shell::Matrix;

use super::Driver;
use crate::pico::Pico;
use crate::wiring::{self, Checked, Output};

/// The driver's limit.
const MOST_MODULES: usize = 8;

/// A chain of up to eight MAX7219 modules.
pub struct Max7219 {
    /// Its size. A module's LEDs are counted from the highest bit of its first digit.
    pub matrix: Matrix,
    /// The light, from 0, which is a 32nd of the most, to 15.
    pub intensity: u8,
    /// CLK's GPIO.
    pub clock: u8,
    /// DIN's GPIO.
    pub data: u8,
    /// The GPIO of CS, or LOAD.
    pub select: u8,
    /// The GPIO of the button, which starts a new soup.
    pub button: Option<u8>,
}

impl Max7219 {
    /// Makes sure that the description can work.
    ///
    /// # Panics
    ///
    /// If it cannot, with the reason.
    pub const fn checked(self) -> Checked<Self> {
        super::check(&self.matrix, 1, self.button).and(&[self.clock, self.data, self.select]);
        let Size { width, height } = self.matrix.module;
        assert!(width == 8 && height == 8, "a module has 8×8 LEDs");
        assert!(
            self.matrix.module_count() as usize <= MOST_MODULES,
            "there are over eight modules"
        );
        assert!(self.intensity < 16, "the intensity is over 15");
        Checked(self)
    }
}

impl Checked<Max7219> {
    /// Starts the board, and runs until the power goes.
    pub fn run(self) -> ! {
        let Self(leds) = self;
        let (pico, _) = Pico::start();
        let count = leds.matrix.module_count() as usize;
        let [data, select, clock] =
            [leds.data, leds.select, leds.clock].map(|gpio| Slow(wiring::claim(gpio)));
        let Ok(driver) = MAX7219::from_pins(count, data, select, clock) else {
            panic!("a GPIO failed");
        };
        let chain = Chain {
            driver,
            digits: [[0; 8]; _],
            count,
            intensity: leds.intensity,
        };
        super::run(pico, chain, leds.matrix, &[Mono::BINARY], leds.button)
    }
}

struct Chain {
    driver: MAX7219<PinConnector<Slow, Slow, Slow>>,
    /// The driver counts the modules from the far end, and so does this.
    digits: [[u8; 8]; MOST_MODULES],
    count: usize,
    intensity: u8,
}

impl Chain {
    /// Sends the settings too, which a glitch or a dip in the supply is apt to spoil.
    fn send(&mut self) -> Result<(), DataError> {
        let settings = [
            (Command::DisplayTest, 0),
            (Command::DecodeMode, 0),
            (Command::ScanLimit, 7),
            (Command::Intensity, self.intensity),
            (Command::Power, 1),
        ];
        for (module, digits) in self.digits.into_iter().enumerate().take(self.count) {
            let settings = settings.map(|(command, value)| (command as u8, value));
            for (register, value) in (Command::Digit0 as u8..).zip(digits).chain(settings) {
                self.driver.write_raw_byte(module, register, value)?;
            }
        }
        Ok(())
    }
}

impl Driver for Chain {
    type Color = BinaryColor;

    fn set(&mut self, module: u32, led: u32, color: BinaryColor) {
        let digit = &mut self.digits[self.count - 1 - module as usize][led as usize / 8];
        let bit = 0x80 >> (led % 8);
        *digit = if color.is_on() {
            *digit | bit
        } else {
            *digit & !bit
        };
    }

    fn flush(&mut self) {
        // Only a GPIO could fail, and these cannot.
        self.send().ok();
    }
}

/// An output that holds each level for the 50 ns that the chip needs, and more for long wires.
struct Slow(Output);

const HOLD_CYCLES: u32 = 32;

impl ErrorType for Slow {
    type Error = Infallible;
}

impl OutputPin for Slow {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0
            .set_low()
            .inspect(|()| cortex_m::asm::delay(HOLD_CYCLES))
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0
            .set_high()
            .inspect(|()| cortex_m::asm::delay(HOLD_CYCLES))
    }
}
