//! A resistive touch screen's XPT2046, on any five GPIOs, read in SysTick's interrupt.
//!
//! The commands follow other drivers, not the datasheet.

use core::cell::RefCell;

use cortex_m::asm::delay;
use critical_section::Mutex;
use embedded_graphics::prelude::*;
use embedded_hal::digital::{InputPin, OutputPin};

use crate::buttons;
use crate::wiring::{self, Input, Output, Taken};

/// The commands that measure the two axes, and the voltage on each side of the touch.
const X: u8 = 0xD0;
const Y: u8 = 0x90;
const Z1: u8 = 0xB0;
const Z2: u8 = 0xC0;
/// A touch with more resistance than this many X plates is too light for its place to be trusted.
const LIGHTEST: u32 = 16;
/// With no touch, Z1 is zero but for this much noise.
const NOISE: u32 = 8;
/// The milliseconds between two readings, while the glass is touched.
const INTERVAL: u8 = 4;
/// The processor's cycles in the 200 ns that each half of the clock must last, and some more.
const HALF_CLOCK: u32 = 32;

static READER: Mutex<RefCell<Option<Reader>>> = Mutex::new(RefCell::new(None));

/// The touch controller of an LCD module.
pub struct Xpt2046 {
    /// `T_CLK`'s GPIO.
    pub clock: u8,
    /// `T_CS`'s GPIO.
    pub select: u8,
    /// `T_DIN`'s GPIO.
    pub commands: u8,
    /// `T_DO`'s GPIO.
    pub answers: u8,
    /// `T_IRQ`'s GPIO.
    pub pen: u8,
    /// What it reads at the picture's left edge, and at its right.
    pub across: Axis,
    /// What it reads at the picture's top edge, and at its bottom.
    pub down: Axis,
}

/// One of the controller's axes, and its readings at two opposite edges, from 0 to 4,095. If touches
/// come out mirrored, exchange the two.
#[derive(Clone, Copy)]
pub enum Axis {
    /// Along the short side, on most modules.
    X(u16, u16),
    /// Along the long side.
    Y(u16, u16),
}

impl Axis {
    /// The command that measures it, and the two readings.
    const fn parts(self) -> (u8, i32, i32) {
        match self {
            Self::X(first, last) => (X, first as i32, last as i32),
            Self::Y(first, last) => (Y, first as i32, last as i32),
        }
    }
}

impl Xpt2046 {
    pub(super) const fn check(&self, taken: Taken) {
        taken.and(&[
            self.clock,
            self.select,
            self.commands,
            self.answers,
            self.pen,
        ]);
        let (across, down) = (self.across.parts(), self.down.parts());
        assert!(across.0 != down.0, "`across` and `down` are the same axis");
        assert!(
            across.1 != across.2 && down.1 != down.2,
            "opposite edges have the same reading"
        );
    }

    /// Starts telling the shell of touches on a picture of this size.
    pub(super) fn start(self, size: Size) {
        let mut reader = Reader {
            clock: wiring::claim(self.clock),
            select: wiring::claim(self.select),
            commands: wiring::claim(self.commands),
            answers: wiring::input(self.answers),
            pen: wiring::input(self.pen),
            axes: [
                (self.across, size.width as i32),
                (self.down, size.height as i32),
            ],
            latest: None,
            wait: 0,
        };
        // Every command leaves the pen's signal on, whatever it was before.
        reader.measure(Z1);
        critical_section::with(|section| *READER.borrow_ref_mut(section) = Some(reader));
        buttons::also_sample(|| {
            let at =
                critical_section::with(|section| READER.borrow_ref_mut(section).as_mut()?.tick());
            pocketgrid_shell::touch(at);
        });
    }
}

struct Reader {
    clock: Output,
    select: Output,
    commands: Output,
    answers: Input,
    pen: Input,
    /// Across and down, each with its pixels.
    axes: [(Axis, i32); 2],
    latest: Option<Point>,
    /// The milliseconds until the next reading.
    wait: u8,
}

impl Reader {
    fn tick(&mut self) -> Option<Point> {
        if self.pen.is_high() == Ok(true) {
            (self.latest, self.wait) = (None, 0);
        } else if self.wait == 0 {
            let was_firm = self.is_firm();
            let at = Point::new(self.pixel(self.axes[0]), self.pixel(self.axes[1]));
            self.latest = (was_firm && self.is_firm()).then_some(at);
            self.wait = INTERVAL - 1;
        } else {
            self.wait -= 1;
        }
        self.latest
    }

    /// The touch's resistance is X / 4096 × (Z2 / Z1 − 1) times the X plate's. Z1 alone would not
    /// do, since it falls towards zero along one edge, however firm the touch.
    fn is_firm(&mut self) -> bool {
        let (x, z1, z2) = (
            self.median(X),
            self.measure(Z1).into(),
            self.measure(Z2).into(),
        );
        z1 > NOISE && x * u32::saturating_sub(z2, z1) < LIGHTEST * 4096 * z1
    }

    fn pixel(&mut self, (axis, pixels): (Axis, i32)) -> i32 {
        let (command, first, last) = axis.parts();
        ((self.median(command) as i32 - first) * pixels / (last - first))
            .max(0)
            .min(pixels - 1)
    }

    /// Of three readings, which drops a spike.
    fn median(&mut self, command: u8) -> u32 {
        let (a, b, c) = (
            self.measure(command),
            self.measure(command),
            self.measure(command),
        );
        a.min(b).max(a.max(b).min(c)).into()
    }

    /// The command's 8 bits go out; then come a pause, the answer's 12 bits and three zeros.
    fn measure(&mut self, command: u8) -> u16 {
        let mut answer = 0;
        let Ok(()) = self.select.set_low();
        for bit in (0..24).rev() {
            let level = (u32::from(command) << 16) >> bit & 1 == 1;
            let Ok(()) = self.commands.set_state(level.into());
            delay(HALF_CLOCK);
            let Ok(()) = self.clock.set_high();
            answer = answer << 1 | u16::from(self.answers.is_high() == Ok(true));
            delay(HALF_CLOCK);
            let Ok(()) = self.clock.set_low();
        }
        let Ok(()) = self.select.set_high();
        answer >> 3 & 0xFFF
    }
}
