//! HUB75 panels, which have no memory and light two rows at a time. PIO and DMA scan them without
//! the processor. The hub75-pio crate needs an older HAL.
//!
//! A colour has six bits, and each is lit twice as long as the one before. So a scan is six *lines*
//! for each pair of rows, and a line is these words, read from the right:
//!
//! ```text
//! cycles lit - 1 | columns - 1       a byte for each column       cycles dark | row << 6
//!                                    0 0 B2 G2 R2 B1 G1 R1
//! ```
//!
//! There is no standard: the timing follows common practice.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::asm::dsb;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use pocketgrid_core::widgets::Colors;
use pocketgrid_shell::Matrix;

use super::Driver;
use crate::chip::hal::gpio::FunctionPio0;
use crate::chip::hal::pac::DMA;
use crate::chip::hal::pio::{
    Buffers, PIO0SM0, PIOBuilder, PIOExt, PinDir, PinState, ShiftDirection, Tx,
};
use crate::pico::{Pico, restart};
use crate::wiring::{self, Checked};

const BITS: u32 = 6;
/// The processor's cycles to one of the PIO's, which makes that 64 ns. A column takes two.
const DIVISOR: u16 = 8;
/// The cycles of a scan that are light at the full brightness, near enough: 4.2 ms.
const LIGHT_CYCLES: u32 = 1 << 16;
/// Those of a panel of 64×64.
const MOST_WORDS: u32 = Scan {
    columns: 64,
    rows: 32,
}
.words();

static LINES: [AtomicU32; MOST_WORDS as usize] = [const { AtomicU32::new(0) }; _];
/// The address of `LINES`, where DMA can read it.
static FIRST_LINE: AtomicU32 = AtomicU32::new(0);

/// A chain of HUB75 panels of 16, 32 or 64 rows, with up to 4,096 LEDs in all.
pub struct Hub75 {
    /// Its size. A panel's LEDs are counted from the first that is shifted into its first row.
    pub matrix: Matrix,
    /// The light, in 255ths.
    pub brightness: u8,
    /// The colours, which the button goes through.
    pub palettes: &'static [Colors],
    /// R1's GPIO. The next are G1, B1, R2, G2, B2, A, B, C, and then D and E if the panel has them.
    pub data: u8,
    /// CLK's GPIO. The next are LAT and OE.
    pub clock: u8,
    /// The button's GPIO.
    pub button: Option<u8>,
}

impl Hub75 {
    /// Makes sure that the description can work.
    ///
    /// # Panics
    ///
    /// If it cannot, with the reason.
    pub const fn checked(self) -> Checked<Self> {
        let mut taken = super::check(&self.matrix, self.palettes.len(), self.button);
        let scan = self.scan();
        assert!(
            matches!(scan.rows, 8 | 16 | 32),
            "a panel has 16, 32 or 64 rows"
        );
        assert!(
            scan.columns.is_multiple_of(4),
            "the columns are not a multiple of 4"
        );
        assert!(scan.words() <= MOST_WORDS, "there are over 4,096 LEDs");
        let mut gpio = self.data;
        while gpio < self.data + scan.data_pins() {
            (taken, gpio) = (taken.and(&[gpio]), gpio + 1);
        }
        taken.and(&[self.clock, self.clock + 1, self.clock + 2]);
        Checked(self)
    }

    const fn scan(&self) -> Scan {
        let length = self.matrix.line_length();
        Scan {
            columns: length * self.matrix.module_count(),
            rows: self.matrix.module_leds() / length / 2,
        }
    }
}

impl Checked<Hub75> {
    /// Starts the board, and runs until the power goes.
    pub fn run(self) -> ! {
        let Self(leds) = self;
        let (pico, mut spare) = Pico::start();
        let scan = leds.scan();
        // The side-set is OE, which is low for light, then LAT and CLK.
        let program = pio::pio_asm!(
            ".side_set 3",
            "    out x, 16        side 0b100",
            "    out y, 16        side 0b100",
            "column:",
            "    out pins, 8      side 0b100",
            "    jmp x--, column  side 0b101",
            "    out pins, 16     side 0b100 [3]",
            "    out x, 16        side 0b110 [1]",
            // The row's driver takes a moment to switch, and would leave a ghost.
            "    nop              side 0b100 [3]",
            "lit:",
            "    jmp y--, lit     side 0b000",
            "dark:",
            "    jmp x--, dark    side 0b100",
        );
        restart!(spare.resets, dma);
        let (mut pio, machine, ..) = spare.pio.split(&mut spare.resets);
        let Ok(program) = pio.install(&program.program) else {
            panic!("the PIO has no room");
        };
        let (mut machine, _, queue) = PIOBuilder::from_installed_program(program)
            .out_pins(leds.data, scan.data_pins())
            .side_set_pin_base(leds.clock)
            .out_shift_direction(ShiftDirection::Right)
            .autopull(true)
            .buffers(Buffers::OnlyTx)
            .clock_divisor_fixed_point(DIVISOR, 0)
            .build(machine);
        let gpios = (leds.data..leds.data + scan.data_pins()).chain(leds.clock..leds.clock + 3);
        machine.set_pins([(leds.clock + 2, PinState::High)]);
        machine.set_pindirs(gpios.clone().map(|gpio| (gpio, PinDir::Output)));
        for gpio in gpios {
            wiring::claim::<FunctionPio0>(gpio);
        }
        machine.start();
        scan.write_timing(leds.brightness);
        scan.repeat(spare.dma, queue);

        let chain = Chain {
            scan,
            length: leds.matrix.line_length(),
        };
        super::run(pico, chain, leds.matrix, leds.palettes, leds.button)
    }
}

/// The shape of a scan.
#[derive(Clone, Copy)]
struct Scan {
    /// Of all the panels.
    columns: u32,
    /// Of half a panel.
    rows: u32,
}

impl Scan {
    const fn line_words(self) -> u32 {
        self.columns / 4 + 2
    }

    const fn words(self) -> u32 {
        self.rows * BITS * self.line_words()
    }

    /// Those of the colours, and those of the row's number.
    const fn data_pins(self) -> u8 {
        6 + self.rows.ilog2() as u8
    }

    fn word(self, row: u32, bit: u32, index: u32) -> &'static AtomicU32 {
        &LINES[((row * BITS + bit) * self.line_words() + index) as usize]
    }

    /// Writes each line's first and last word. A line lasts as long at any brightness.
    fn write_timing(self, brightness: u8) {
        let full = LIGHT_CYCLES / (self.rows << BITS);
        let lit = (full * u32::from(brightness) / 255).max(1);
        for row in 0..self.rows {
            for bit in 0..BITS {
                let first = ((lit << bit) - 1) << 16 | (self.columns - 1);
                let last = ((full - lit) << bit) << 16 | row << 6;
                self.word(row, bit, 0).store(first, Relaxed);
                self.word(row, bit, self.line_words() - 1)
                    .store(last, Relaxed);
            }
        }
    }

    /// Has one channel of DMA send the lines, and another start it again each time that it ends.
    fn repeat(self, dma: DMA, queue: Tx<PIO0SM0>) {
        let (send, rewind) = (dma.ch(0), dma.ch(1));
        FIRST_LINE.store(LINES.as_ptr() as u32, Relaxed);
        dsb();
        // SAFETY: the channels read only atomic statics, within their length, and write only to
        // registers that were given up for this.
        unsafe {
            send.ch_write_addr()
                .write(|w| w.bits(queue.fifo_address() as u32));
            send.ch_trans_count().write(|w| w.bits(self.words()));
            send.ch_al1_ctrl().write(|w| {
                w.treq_sel().pio0_tx0().data_size().size_word();
                w.incr_read().set_bit().chain_to().bits(1).en().set_bit()
            });
            let trigger = send.ch_al3_read_addr_trig().as_ptr();
            rewind
                .ch_read_addr()
                .write(|w| w.bits(FIRST_LINE.as_ptr() as u32));
            rewind.ch_write_addr().write(|w| w.bits(trigger as u32));
            rewind.ch_trans_count().write(|w| w.bits(1));
            // A channel that is chained to itself starts no other.
            rewind.ch_ctrl_trig().write(|w| {
                w.treq_sel().permanent().data_size().size_word();
                w.chain_to().bits(1).en().set_bit()
            });
        }
    }
}

struct Chain {
    scan: Scan,
    /// The columns of one panel.
    length: u32,
}

impl Driver for Chain {
    type Color = Rgb565;

    fn set(&mut self, module: u32, led: u32, color: Rgb565) {
        let Self { scan, length } = *self;
        // What is shifted in first ends up in the last panel.
        let column = scan.columns - (module + 1) * length + led % length;
        let (half, row) = (led / length / scan.rows, led / length % scan.rows);
        let shift = column % 4 * 8 + half * 3;
        let widen = |level: u8| level << 1 | level >> 4;
        let [red, green, blue] = [widen(color.r()), color.g(), widen(color.b())].map(u32::from);
        for bit in 0..BITS {
            let pins = (red >> bit & 1) | (green >> bit & 1) << 1 | (blue >> bit & 1) << 2;
            let word = scan.word(row, bit, 1 + column / 4);
            word.store(
                word.load(Relaxed) & !(0b111 << shift) | pins << shift,
                Relaxed,
            );
        }
    }

    /// The next scan shows it.
    fn flush(&mut self) {}
}
