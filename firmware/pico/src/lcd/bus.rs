use core::convert::Infallible;
use core::{iter, mem};

use cortex_m::asm::dsb;
use embedded_hal::digital::{OutputPin, PinState};
use mipidsi::interface::{Interface, InterfaceKind};
use static_cell::ConstStaticCell;

use super::LcdPins;
use crate::chip::hal::gpio::FunctionSpi;
use crate::chip::hal::pac::{DMA, RESETS, SPI0, SPI1, spi0::RegisterBlock};
use crate::clocks;
use crate::pico::restart;
use crate::wiring::{self, Output};

/// One of the app's strips.
const PIXELS: usize = 2048;
/// Sending this many pixels takes about as long as preparing the rest of a strip.
const HEAD: usize = PIXELS / 4;

/// The SPI clock is this, divided by a number from 1 to 256.
pub const FASTEST: u32 = clocks::FREQUENCY.to_Hz() / 2;

static BUFFER: ConstStaticCell<[u16; PIXELS]> = ConstStaticCell::new([0; _]);

/// The SPI controller that a GPIO can serve. They take turns, eight GPIOs each.
pub const fn controller(gpio: u8) -> u8 {
    gpio / 8 % 2
}

/// A write-only SPI bus for mipidsi that keeps the wire busy.
///
/// Pixels go out by DMA, one in each 16-bit frame, and `send_pixels` returns before they have
/// left. So the app paints its next strip while the last is on the wire.
pub struct LcdBus {
    spi: &'static RegisterBlock,
    is_spi1: bool,
    dma: DMA,
    select: Output,
    data: Output,
    /// The two parts of the buffer: the one to fill next, and the one that DMA may be reading.
    free: &'static mut [u16],
    busy: &'static mut [u16],
}

impl LcdBus {
    /// Starts the controller that `pins` belong to, in mode 0, at no more than `hertz`. The HAL's
    /// is chosen by type, not by number.
    pub fn new(_: (SPI0, SPI1), dma: DMA, resets: &mut RESETS, pins: &LcdPins, hertz: u32) -> Self {
        restart!(resets, dma, spi0, spi1);
        let is_spi1 = controller(pins.clock) == 1;
        // SAFETY: the registers are always there, and both controllers were given up for this.
        let spi = unsafe { &*if is_spi1 { SPI1::ptr() } else { SPI0::ptr() } };
        let divisor = FASTEST.div_ceil(hertz);
        // SAFETY: 2 is the least prescaler, and any divisor is valid.
        unsafe {
            spi.sspcpsr().write(|w| w.cpsdvsr().bits(2));
            spi.sspcr0().write(|w| w.scr().bits((divisor - 1) as u8));
        }
        spi.sspdmacr().write(|w| w.txdmae().set_bit());
        for gpio in [pins.clock, pins.data] {
            wiring::claim::<FunctionSpi>(gpio);
        }
        let (free, busy) = BUFFER.take().split_at_mut(HEAD);
        Self {
            spi,
            is_spi1,
            dma,
            select: wiring::claim(pins.select),
            data: wiring::claim(pins.command),
            free,
            busy,
        }
    }

    /// Waits until the last bit has left.
    pub fn drain(&self) {
        self.wait_for_dma();
        while self.spi.sspsr().read().bsy().bit_is_set() {}
    }

    fn wait_for_dma(&self) {
        while self.dma.ch(0).ch_ctrl_trig().read().busy().bit_is_set() {}
    }

    /// Lets the last frame leave, then prepares for frames of `bits`.
    fn begin(&mut self, data: PinState, bits: u8) {
        self.drain();
        let Ok(()) = self.data.set_state(data);
        self.spi.sspcr1().modify(|_, w| w.sse().clear_bit());
        // SAFETY: the callers ask for 8 or 16 bits, and the controller allows 4 to 16.
        self.spi
            .sspcr0()
            .modify(|_, w| unsafe { w.dss().bits(bits - 1) });
        self.spi.sspcr1().modify(|_, w| w.sse().set_bit());
    }

    fn push(&self, byte: u8) {
        while self.spi.sspsr().read().tnf().bit_is_clear() {}
        // SAFETY: every value is valid data.
        self.spi.sspdr().write(|w| unsafe { w.bits(byte.into()) });
    }

    /// Starts sending the first `count` pixels of the free part, and frees the other.
    fn send_free(&mut self, count: usize) {
        self.wait_for_dma();
        mem::swap(&mut self.free, &mut self.busy);
        let (channel, to) = (self.dma.ch(0), self.spi.sspdr().as_ptr());
        // SAFETY: the pixels are static, and are not written again until the next transfer starts.
        unsafe {
            (channel.ch_read_addr()).write(|w| w.bits(self.busy.as_ptr() as u32));
            channel.ch_write_addr().write(|w| w.bits(to as u32));
            channel.ch_trans_count().write(|w| w.bits(count as u32));
        }
        dsb();
        channel.ch_ctrl_trig().write(|w| {
            match self.is_spi1 {
                true => w.treq_sel().spi1_tx(),
                false => w.treq_sel().spi0_tx(),
            };
            w.data_size().size_halfword();
            w.incr_read().set_bit().en().set_bit()
        });
    }
}

impl Interface for LcdBus {
    type Word = u16;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        // Deselecting the panel restarts its count of bits, so a glitch spoils one command only.
        self.drain();
        self.select.set_high()?;
        self.begin(PinState::Low, 8);
        self.select.set_low()?;
        self.push(command);
        self.drain();
        self.data.set_high()?;
        arguments.iter().for_each(|&byte| self.push(byte));
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u16; N]>,
    ) -> Result<(), Infallible> {
        self.begin(PinState::High, 16);
        // Both parts are free now. The wire starts sooner with the short one.
        if self.free.len() > HEAD {
            mem::swap(&mut self.free, &mut self.busy);
        }
        let mut pixels = pixels.into_iter();
        loop {
            let count;
            (count, pixels) = fill(self.free.as_chunks_mut().0, pixels);
            if count == 0 {
                return Ok(());
            }
            self.send_free(count * N);
        }
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u16; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels(iter::repeat_n(pixel, count as usize))
    }
}

/// Fills as many slots as it can. Gives their number, and the pixels that are left.
#[inline(never)] // Alone, and owning the iterator, this loop fits in a Cortex-M0's registers.
fn fill<T, I: Iterator<Item = T>>(slots: &mut [T], mut pixels: I) -> (usize, I) {
    let mut count = 0;
    while count < slots.len()
        && let Some(pixel) = pixels.next()
    {
        slots[count] = pixel;
        count += 1;
    }
    (count, pixels)
}
