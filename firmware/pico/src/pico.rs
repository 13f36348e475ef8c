//! The board, whatever its panel.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Color;
use pocketgrid_core::grid::Word;
use pocketgrid_core::screens;
use pocketgrid_shell::{Board, Clock, Extras, Light, Patterns, Saves, save_buffer_bytes};
use static_cell::ConstStaticCell;

use crate::chip::hal::gpio::Pins;
use crate::chip::hal::rosc::{Enabled, RingOscillator};
use crate::chip::hal::usb::UsbBus;
use crate::chip::hal::{Sio, pac};
use crate::flash::Flash;
use crate::usb::UsbPort;
use crate::{chip, clocks};

/// Every image has the memory for the largest panel, so that each can read the others' saves.
pub const LARGEST: Size = Size::new(320, 240);
/// Where `memory.x` ends the stack.
const STACK_END: u32 = 0x2000_0000;

struct Memory {
    app: [Word; screens::words(LARGEST)],
    undo: [u8; screens::undo_bytes(LARGEST)],
    pattern: [Word; Patterns::words(LARGEST)],
    saves: [u8; save_buffer_bytes(LARGEST)],
}

static MEMORY: ConstStaticCell<Memory> = ConstStaticCell::new(Memory {
    app: [0; _],
    undo: [0; _],
    pattern: [0; _],
    saves: [0; _],
});

/// A Pico with its clocks up.
pub struct Pico {
    pub clock: Clock,
    pub noise: Noise,
    usb: UsbBus,
}

/// The ring oscillator, which drifts against the crystal.
pub struct Noise(RingOscillator<Enabled>);

impl Noise {
    /// Takes a millisecond, to let the drift build up.
    pub fn sample(&self, clock: &Clock) -> u32 {
        clock.sleep();
        self.0.get_random_bit().into()
    }
}

/// The peripherals that a panel may need, none of them set up yet.
pub struct Spare {
    pub i2c: (pac::I2C0, pac::I2C1),
    pub spi: (pac::SPI0, pac::SPI1),
    pub dma: pac::DMA,
    pub pio: pac::PIO0,
    pub pwm: pac::PWM,
    pub resets: pac::RESETS,
}

/// Resets peripherals, which a crash leaves running, and waits until they are ready.
macro_rules! restart {
    ($resets:expr, $($name:ident),+) => {
        $resets.reset().modify(|_, w| w$(.$name().set_bit())+);
        $resets.reset().modify(|_, w| w$(.$name().clear_bit())+);
        $(while $resets.reset_done().read().$name().bit_is_clear() {})+
    };
}
pub(crate) use restart;

impl Pico {
    /// Guards the stack, and starts the clocks.
    pub fn start() -> (Self, Spare) {
        let (Some(chip), Some(processor)) =
            (pac::Peripherals::take(), cortex_m::Peripherals::take())
        else {
            panic!("the Pico starts once");
        };
        chip::guard_stack(processor.MPU, STACK_END);
        let mut resets = chip.RESETS;
        let sources = (chip.XOSC, chip.CLOCKS, chip.PLL_SYS, chip.PLL_USB);
        let Some(clocks) = clocks::start(sources, &mut resets) else {
            panic!("the clocks did not start");
        };
        let bank = Sio::new(chip.SIO).gpio_bank0;
        // This resets the GPIOs, which `wiring` then takes by number.
        Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, &mut resets);

        // SAFETY: `chip` has them too, under names that differ by chip, but never hands them out.
        let (registers, memory) = unsafe { chip::usb_controller() };
        // The Pico does not wire VBUS to the controller, which must be told to assume it.
        let assume_vbus = true;
        let bus = UsbBus::new(
            registers,
            memory,
            clocks.usb_clock,
            assume_vbus,
            &mut resets,
        );

        let pico = Self {
            clock: Clock::start(processor.SYST, clocks::FREQUENCY.to_Hz()),
            noise: Noise(RingOscillator::new(chip.ROSC).initialize()),
            usb: bus,
        };
        let spare = Spare {
            i2c: (chip.I2C0, chip.I2C1),
            spi: (chip.SPI0, chip.SPI1),
            dma: chip.DMA,
            pio: chip.PIO0,
            pwm: chip.PWM,
            resets,
        };
        (pico, spare)
    }

    /// Plays on `display` until the power goes. `more` adds the extras that only some panels have.
    pub fn run<D: DrawTarget<Color: Color>>(
        self,
        display: &mut D,
        flush: &mut dyn FnMut(&mut D) -> Result<(), D::Error>,
        light: &mut dyn FnMut(&mut D, Light),
        more: impl for<'a> FnOnce(Extras<'a, D>) -> Extras<'a, D>,
    ) -> ! {
        let memory = MEMORY.take();
        let mut saves = Flash::find().map(|flash| Saves::new(flash, &mut memory.saves));
        let mut patterns = Patterns::new(&mut memory.pattern);
        let mut extras = more(Extras::new())
            .light(light)
            .boot_loader(chip::enter_boot_loader)
            .undo(&mut memory.undo)
            .patterns(&mut patterns);
        if let Some(saves) = &mut saves {
            extras = extras.saves(saves);
        }
        Board {
            name: chip::NAME,
            clock: self.clock,
            display,
            flush,
            port: UsbPort::open(self.usb),
            storage: &mut memory.app,
            noise: &mut |clock| self.noise.sample(clock),
        }
        .run_with(extras)
    }
}
