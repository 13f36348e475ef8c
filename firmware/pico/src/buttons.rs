//! Buttons between GPIOs and ground, sampled by SysTick.

use core::cell::Cell;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m_rt::exception;
use critical_section::Mutex;
use pocketgrid_shell::{Button, Keys};

use crate::chip::hal::Sio;
use crate::wiring::{self, Taken};

/// Each button and its GPIO. A button may have several, or none.
pub type Buttons = &'static [(Button, u8)];

/// For each button, a bit for each GPIO that it is on.
static GPIOS: [AtomicU32; 6] = [const { AtomicU32::new(0) }; 6];
static ALSO_SAMPLE: Mutex<Cell<fn()>> = Mutex::new(Cell::new(|| {}));

pub const fn gpios(mut buttons: Buttons) -> Taken {
    let mut taken = Taken::NONE;
    while let [(_, gpio), rest @ ..] = buttons {
        (taken, buttons) = (taken.and(&[*gpio]), rest);
    }
    taken
}

pub fn wire(buttons: &[(Button, u8)]) {
    for &(button, gpio) in buttons {
        wiring::input(gpio);
        let gpios = &GPIOS[button as usize];
        gpios.store(gpios.load(Relaxed) | 1 << gpio, Relaxed);
    }
}

/// Has SysTick call `sample` too.
pub fn also_sample(sample: fn()) {
    critical_section::with(|section| ALSO_SAMPLE.borrow(section).set(sample));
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
    critical_section::with(|section| ALSO_SAMPLE.borrow(section).get())();
}
