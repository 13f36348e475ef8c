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
const LARGEST: Size = Size::new(320, 240);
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

/// A Pico with its clocks and its USB port up.
pub struct Pico {
    pub clock: Clock,
    port: UsbPort,
    oscillator: RingOscillator<Enabled>,
}

/// The peripherals that a panel may need, none of them set up yet.
pub struct Spare {
    pub pins: Pins,
    pub i2c0: pac::I2C0,
    pub spi1: pac::SPI1,
    pub dma: pac::DMA,
    pub pwm: pac::PWM,
    pub resets: pac::RESETS,
}

impl Pico {
    /// Guards the stack, and starts the clocks and USB.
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
        let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, &mut resets);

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
            port: UsbPort::open(bus),
            oscillator: RingOscillator::new(chip.ROSC).initialize(),
        };
        let spare = Spare {
            pins,
            i2c0: chip.I2C0,
            spi1: chip.SPI1,
            dma: chip.DMA,
            pwm: chip.PWM,
            resets,
        };
        (pico, spare)
    }

    /// Plays on `display` until the power goes.
    pub fn run<D: DrawTarget<Color: Color>>(
        self,
        display: &mut D,
        flush: &mut dyn FnMut(&mut D) -> Result<(), D::Error>,
        light: &mut dyn FnMut(&mut D, Light),
    ) -> ! {
        let memory = MEMORY.take();
        let (mut saves, mut patterns) = (
            Saves::new(Flash, &mut memory.saves),
            Patterns::new(&mut memory.pattern),
        );
        let extras = Extras::new()
            .light(light)
            .boot_loader(chip::enter_boot_loader)
            .undo(&mut memory.undo)
            .saves(&mut saves)
            .patterns(&mut patterns);
        Board {
            name: chip::NAME,
            clock: self.clock,
            display,
            flush,
            port: self.port,
            storage: &mut memory.app,
            // The ring oscillator drifts against the crystal. A millisecond lets that build up.
            noise: &mut |clock| {
                clock.sleep();
                self.oscillator.get_random_bit().into()
            },
        }
        .run_with(extras)
    }
}
