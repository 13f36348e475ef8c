//! Buttons between GPIOs and ground, sampled by SysTick.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m_rt::exception;
use pocketgrid_shell::{Button, Keys};

use crate::chip::hal::Sio;
use crate::chip::hal::gpio::{FunctionNull, FunctionSioInput, Pin, PullDown, ValidFunction};

/// For each button, a bit for each GPIO that it is on.
static GPIOS: [AtomicU32; 6] = [const { AtomicU32::new(0) }; 6];

/// Makes `pin` stand for `button`, as other pins may too.
pub fn wire<I: ValidFunction<FunctionSioInput>>(
    button: Button,
    pin: Pin<I, FunctionNull, PullDown>,
) {
    let (gpios, number) = (&GPIOS[button as usize], pin.into_pull_up_input().id().num);
    gpios.store(gpios.load(Relaxed) | 1 << number, Relaxed);
}

/// Counts a millisecond in which the GPIOs had these levels.
pub fn tick(levels: u32) {
    pocketgrid_shell::tick(Keys::Six, |button| {
        GPIOS[button as usize].load(Relaxed) & !levels != 0
    });
}

#[exception]
fn SysTick() {
    tick(Sio::read_bank0());
}
