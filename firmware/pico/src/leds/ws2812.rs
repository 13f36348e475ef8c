//! WS2812B LEDs, whose one wire is timed by PIO. The ws2812-pio crate needs an older HAL.
//!
//! The times of a bit, and their tolerance of 150 ns, are the datasheet's, quoted second-hand.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use pocketgrid_core::widgets::Colors;
use pocketgrid_shell::{Clock, Matrix};
use static_cell::ConstStaticCell;

use super::Driver;
use crate::chip::hal::gpio::FunctionPio0;
use crate::chip::hal::pio::{Buffers, PIO0SM0, PIOBuilder, PIOExt, PinDir, ShiftDirection, Tx};
use crate::pico::Pico;
use crate::wiring::{self, Checked};

const MOST_LEDS: usize = 1024;
/// What an LED takes while it is dark, and what each of its colours adds at the most, in mA.
const DARK: u32 = 1;
const COLOR: u32 = 20;
/// The processor's cycles to one of the PIO's, which makes that 80 ns.
const DIVISOR: u16 = 10;

static COLORS: ConstStaticCell<[Rgb565; MOST_LEDS]> = ConstStaticCell::new([Rgb565::BLACK; _]);

/// A matrix of up to 1,024 WS2812B LEDs, also sold as NeoPixels.
pub struct Ws2812 {
    /// Its size, and the order of its LEDs.
    pub matrix: Matrix,
    /// The light, in 255ths.
    pub brightness: u8,
    /// The most that the LEDs may take, of which each needs 1 mA even while it is dark. A frame
    /// that would take more is dimmed.
    pub milliamps: u16,
    /// The colours, which the button goes through.
    pub palettes: &'static [Colors],
    /// DIN's GPIO.
    pub data: u8,
    /// The button's GPIO.
    pub button: Option<u8>,
}

impl Ws2812 {
    /// Makes sure that the description can work.
    ///
    /// # Panics
    ///
    /// If it cannot, with the reason.
    pub const fn checked(self) -> Checked<Self> {
        super::check(&self.matrix, self.palettes.len(), self.button).and(&[self.data]);
        assert!(
            self.count() as usize <= MOST_LEDS,
            "there are over 1,024 LEDs"
        );
        assert!(
            self.milliamps as u32 > self.count() * DARK,
            "the LEDs take all of `milliamps` while they are dark"
        );
        Checked(self)
    }

    const fn count(&self) -> u32 {
        self.matrix.module_count() * self.matrix.module_leds()
    }
}

impl Checked<Ws2812> {
    /// Starts the board, and runs until the power goes.
    pub fn run(self) -> ! {
        let Self(leds) = self;
        let (pico, mut spare) = Pico::start();
        // A bit is high for 4 cycles, has its own level for 6, and is low for 6.
        let program = pio::pio_asm!(
            "out x, 1",
            "mov pins, !null [3]",
            "mov pins, x [5]",
            "mov pins, null [4]",
        );
        let (mut pio, machine, ..) = spare.pio.split(&mut spare.resets);
        let Ok(program) = pio.install(&program.program) else {
            panic!("the PIO has no room");
        };
        let (mut machine, _, queue) = PIOBuilder::from_installed_program(program)
            .out_pins(leds.data, 1)
            .out_shift_direction(ShiftDirection::Left)
            .autopull(true)
            .pull_threshold(24)
            .buffers(Buffers::OnlyTx)
            .clock_divisor_fixed_point(DIVISOR, 0)
            .build(machine);
        machine.set_pindirs([(leds.data, PinDir::Output)]);
        wiring::claim::<FunctionPio0>(leds.data);
        machine.start();

        let chain = Chain {
            queue,
            clock: pico.clock.clone(),
            colors: &mut COLORS.take()[..leds.count() as usize],
            module_leds: leds.matrix.module_leds(),
            brightness: leds.brightness,
            most_light: (u32::from(leds.milliamps) - leds.count() * DARK) * 255 / COLOR,
        };
        super::run(pico, chain, leds.matrix, leds.palettes, leds.button)
    }
}

struct Chain {
    queue: Tx<PIO0SM0>,
    clock: Clock,
    colors: &'static mut [Rgb565],
    module_leds: u32,
    brightness: u8,
    /// The most that all the levels in a frame may add up to.
    most_light: u32,
}

impl Driver for Chain {
    type Color = Rgb565;

    fn set(&mut self, module: u32, led: u32, color: Rgb565) {
        self.colors[(module * self.module_leds + led) as usize] = color;
    }

    fn flush(&mut self) {
        /// The levels are scaled in 4,096ths, and rounded down.
        const WHOLE: u32 = 1 << 12;
        let levels = self.colors.iter().map(|&color| {
            let color = Rgb888::from(color);
            [color.g(), color.r(), color.b()].map(u32::from)
        });
        let light: u32 = levels.clone().flatten().sum();
        let allowed = self.most_light.min(light) * WHOLE / light.max(1);
        let scale = allowed.min(u32::from(self.brightness) * WHOLE / 255);
        // The queue holds 240 µs of bits, which outlasts any interrupt.
        for levels in levels {
            let [green, red, blue] = levels.map(|level| level * scale / WHOLE);
            while !self.queue.write(green << 24 | red << 16 | blue << 8) {}
        }
        // The queue empties, and the LEDs show the frame after 280 µs of rest.
        self.clock.delay_ms(1);
    }
}
