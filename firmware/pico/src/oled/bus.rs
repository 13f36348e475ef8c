use core::iter;

use crate::chip::hal::gpio::{FunctionI2c, PullUp};
use crate::chip::hal::i2c::{I2cDevice, ValidatedPinScl, ValidatedPinSda};
use crate::chip::hal::pac::{I2C0, I2C1, RESETS, i2c0::RegisterBlock};
use crate::chip::hal::{I2C, fugit::HertzU32};
use crate::{clocks, wiring};

/// The controllers' shortest clock cycle is 2.5 µs.
const RATE: HertzU32 = HertzU32::kHz(400);
/// The first byte of a transfer says what the rest is.
const COMMANDS: u8 = 0x00;
const PIXELS: u8 = 0x40;
/// A module answers here or at the next address, by a jumper on its back.
const ADDRESS: u16 = 0x3C;
/// Several times as many polls as a full FIFO takes to leave.
const PATIENCE: u32 = 50_000;

/// No module took what was sent.
pub struct NoAnswer;

/// A write-only I²C bus that finds a module at either address, and notices when none answers.
///
/// The HAL's own `write` reports success when no one acknowledged, and waits for ever on a line
/// that is held low. Either is what a loose wire does.
pub struct OledBus {
    i2c: &'static RegisterBlock,
    address: u16,
}

impl OledBus {
    /// Starts the controller that the GPIOs belong to.
    pub fn new((i2c0, i2c1): (I2C0, I2C1), resets: &mut RESETS, data: u8, clock: u8) -> Self {
        let registers = match data % 4 {
            0 => start(i2c0, resets, data, clock),
            _ => start(i2c1, resets, data, clock),
        };
        // SAFETY: the registers are always there, and their only owner was given up for this.
        let i2c = unsafe { &*registers };
        Self {
            i2c,
            address: ADDRESS,
        }
    }

    pub fn send_commands(&mut self, commands: &[u8]) -> Result<(), NoAnswer> {
        self.send(COMMANDS, commands)
    }

    pub fn send_pixels(&mut self, columns: &[u8]) -> Result<(), NoAnswer> {
        self.send(PIXELS, columns)
    }

    fn send(&mut self, control: u8, bytes: &[u8]) -> Result<(), NoAnswer> {
        self.attempt(control, bytes).or_else(|_| {
            self.address ^= 1;
            self.attempt(control, bytes)
        })
    }

    fn attempt(&self, control: u8, bytes: &[u8]) -> Result<(), NoAnswer> {
        // The address can be set only while the controller is off.
        self.i2c.ic_enable().write(|w| w.enable().disabled());
        // SAFETY: the field has room for ten bits.
        self.i2c
            .ic_tar()
            .write(|w| unsafe { w.ic_tar().bits(self.address) });
        self.i2c.ic_enable().write(|w| w.enable().enabled());
        self.i2c.ic_clr_intr().read();
        let sent = self.transfer(control, bytes);
        if sent.is_err() {
            // Lets the controller finish its stop, then empties its FIFO.
            (0..PATIENCE).find(|_| self.has_stopped());
            self.i2c.ic_enable().write(|w| w.enable().disabled());
        }
        sent
    }

    fn transfer(&self, control: u8, bytes: &[u8]) -> Result<(), NoAnswer> {
        for (sent, &byte) in iter::once(&control).chain(bytes).enumerate() {
            self.wait(|| self.i2c.ic_status().read().tfnf().bit_is_set())?;
            self.i2c.ic_data_cmd().write(|w| {
                // SAFETY: every value is valid data.
                unsafe { w.dat().bits(byte) }
                    .stop()
                    .bit(sent == bytes.len())
            });
        }
        self.wait(|| self.has_stopped())
    }

    fn has_stopped(&self) -> bool {
        self.i2c.ic_raw_intr_stat().read().stop_det().bit_is_set()
    }

    /// Waits until `ready`, and fails if the transfer has been given up or is stuck.
    fn wait(&self, ready: impl Fn() -> bool) -> Result<(), NoAnswer> {
        let in_time = (0..PATIENCE).any(|_| ready());
        let given_up = self.i2c.ic_raw_intr_stat().read().tx_abrt().bit_is_set();
        if in_time && !given_up {
            Ok(())
        } else {
            Err(NoAnswer)
        }
    }
}

/// Has the HAL set a controller up. Its `free` would reset it again.
fn start(i2c: impl I2cDevice, resets: &mut RESETS, data: u8, clock: u8) -> *const RegisterBlock {
    let pin = |gpio| wiring::claim::<FunctionI2c>(gpio).into_pull_type::<PullUp>();
    let (Ok(data), Ok(clock)) = (
        ValidatedPinSda::validate(pin(data), &i2c),
        ValidatedPinScl::validate(pin(clock), &i2c),
    ) else {
        panic!("a GPIO lacks its function");
    };
    let registers = &raw const *i2c;
    I2C::new_controller(i2c, data, clock, RATE, resets, clocks::FREQUENCY);
    registers
}
