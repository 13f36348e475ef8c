//! Pocketgrid on QEMU's `lm3s6965evb`: a Cortex-M3 with a grey OLED, five keys and a UART.

#![no_std]
#![no_main]

use cortex_m::peripheral::{Peripherals, SYST};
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

#[exception]
fn SysTick() {
    pocketgrid_shell::tick(Keys::Five, keys::is_down);
}
