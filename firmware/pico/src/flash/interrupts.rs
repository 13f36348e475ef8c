//! Keeps the time and the buttons while the flash cannot be read.
//!
//! Erasing a sector takes about 45 ms, long enough to miss a whole press. Meanwhile a SysTick
//! handler in RAM logs the GPIOs' levels, which are played back afterwards. USB just waits: its
//! controller tells the computer to try again.

use core::arch::naked_asm;
use core::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use cortex_m::asm::{dsb, isb};
use cortex_m::peripheral::{NVIC, SCB};

use crate::buttons;
use crate::chip::hal::pac::Interrupt;

/// The longest that the Picos' flash chips may take to erase a sector, in milliseconds.
const CAPACITY: usize = 400;
/// The register with the GPIOs' levels, on both chips.
const GPIO_IN: u32 = 0xD000_0004;

#[repr(C)]
struct Log {
    length: AtomicUsize,
    levels: [AtomicU32; CAPACITY],
}

static LOG: Log = Log {
    length: AtomicUsize::new(0),
    levels: [const { AtomicU32::new(0) }; CAPACITY],
};

/// The processor's own exceptions, of which SysTick is the last.
#[repr(C, align(512))]
struct VectorTable([Option<extern "C" fn()>; 16]);

/// Runs `work` with no interrupt that would read the flash.
pub fn without_flash(work: impl FnOnce()) {
    let mut table = VectorTable([None; 16]);
    table.0[15] = Some(log_levels);

    NVIC::mask(Interrupt::USBCTRL_IRQ);
    // SAFETY: USB's is the only other interrupt in use, and the table is replaced before it goes.
    let usual = unsafe { swap_vector_table((&raw const table).expose_provenance() as u32) };
    work();
    critical_section::with(|_| {
        // SAFETY: this is the table that the program started with.
        unsafe { swap_vector_table(usual) };
        for levels in LOG.levels.iter().take(LOG.length.load(Relaxed)) {
            buttons::tick(levels.load(Relaxed));
        }
        LOG.length.store(0, Relaxed);
    });
    // SAFETY: no critical section here depends on this interrupt's mask.
    unsafe { NVIC::unmask(Interrupt::USBCTRL_IRQ) };
}

/// # Safety
///
/// Until the next swap, `address` must hold a handler for each interrupt that can come.
unsafe fn swap_vector_table(address: u32) -> u32 {
    // SAFETY: nothing else uses this register.
    let register = unsafe { &(*SCB::PTR).vtor };
    let before = register.read();
    dsb();
    // SAFETY: the caller vouches for the table.
    unsafe { register.write(address) };
    dsb();
    isb();
    before
}

/// Appends the GPIOs' levels to the log, unless it is full. Rust might call a helper in flash.
#[unsafe(naked)]
#[unsafe(link_section = ".data.log_levels")]
extern "C" fn log_levels() {
    naked_asm!(
        "ldr r0, ={log}",
        "ldr r1, [r0]",
        "ldr r2, ={capacity}",
        "cmp r1, r2",
        "bhs 2f",
        "adds r1, #1",
        "str r1, [r0]",
        // The length is word 0 of the log, so the new length is also the new entry's word.
        "lsls r1, r1, #2",
        "ldr r2, ={gpio_in}",
        "ldr r2, [r2]",
        "str r2, [r0, r1]",
        "2: bx lr",
        ".ltorg",
        log = sym LOG,
        capacity = const CAPACITY,
        gpio_in = const GPIO_IN,
    )
}
