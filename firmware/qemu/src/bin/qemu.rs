//! Pocketgrid on QEMU's `lm3s6965evb`: a Cortex-M3 with a grey OLED, five keys and a UART.

#![no_std]
#![no_main]

use cortex_m::peripheral::{MPU, Peripherals, SYST};
use cortex_m_rt::{entry, exception};
use pocketgrid_core::{grid::Word, screens};
use pocketgrid_qemu::{HERTZ, Oled, Uart, keys};
use pocketgrid_shell::{Board, Clock, Extras, Keys};

const WORDS: usize = screens::words(Oled::SIZE);

#[entry]
fn main() -> ! {
    static mut STORAGE: [Word; WORDS] = [0; WORDS];
    static mut OLED: Oled = Oled::BLANK;

    let processor = Peripherals::take().expect("main runs once");
    guard_stack(processor.MPU);
    keys::enable();
    OLED.switch_on();

    Board {
        name: "QEMU",
        clock: Clock::start(processor.SYST, HERTZ),
        display: OLED,
        flush: &mut Oled::flush,
        port: Uart::open(),
        storage: STORAGE,
        // The chip has no source of noise, but QEMU never takes quite the same time to wake it.
        noise: &mut |clock| {
            clock.sleep();
            SYST::get_current()
        },
    }
    .run_with(Extras::new().light(&mut Oled::set_light))
}

/// QEMU ignores a write below RAM, so a stack that overflowed only a little would go unnoticed.
fn guard_stack(mpu: MPU) {
    /// The megabyte below RAM, as region 0, with no access.
    const BASE: u32 = 0x1FF0_0000;
    const ATTRIBUTES: u32 = 19 << 1 | 1;
    const ON_WITH_DEFAULT_MAP: u32 = 0b101;
    // SAFETY: the region holds nothing that the image uses.
    unsafe {
        mpu.rbar.write(BASE);
        mpu.rasr.write(ATTRIBUTES);
        mpu.ctrl.write(ON_WITH_DEFAULT_MAP);
    }
}

#[exception]
fn SysTick() {
    pocketgrid_shell::tick(Keys::Five, keys::is_down);
}
