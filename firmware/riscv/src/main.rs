//! Pocketgrid on QEMU's 32-bit RISC-V `virt` machine: a 320×240 screen, a keyboard, a tablet, a UART
//! and flash.

#![no_std]
#![no_main]

mod flash;
mod input;
mod keyboard;
mod register;
mod screen;
mod tablet;
mod timer;
mod uart;

use core::fmt::Write;
use core::panic::PanicInfo;

use pocketgrid_core::{grid::Word, screens};
use pocketgrid_shell::{Board, Extras, Keys, Patterns, Saves, save_buffer_bytes};
use riscv::register::{mcause, mepc};

use flash::Flash;
use screen::{SIZE, Screen};
use uart::Uart;

struct Memory {
    app: [Word; screens::words(SIZE)],
    undo: [u8; screens::undo_bytes(SIZE)],
    pattern: [Word; Patterns::words(SIZE)],
    saves: [u8; save_buffer_bytes(SIZE)],
}

/// Sets the devices up, and plays.
#[riscv_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory {
        app: [0; _],
        undo: [0; _],
        pattern: [0; _],
        saves: [0; _],
    };
    // SAFETY: `main` runs once, and nothing else can name the static.
    let memory = unsafe { (&raw mut MEMORY).as_mut_unchecked() };

    keyboard::start();
    tablet::start();
    Board {
        name: "RISC-V",
        clock: timer::start(),
        display: &mut Screen::start(),
        flush: &mut |_| Ok(()),
        port: Uart::open(),
        storage: &mut memory.app,
        noise: &mut |_| timer::nanoseconds_of_the_day(),
    }
    .run_with(
        Extras::new()
            .light(&mut Screen::set_light)
            .touch()
            .undo(&mut memory.undo)
            .saves(&mut Saves::new(Flash, &mut memory.saves))
            .patterns(&mut Patterns::new(&mut memory.pattern)),
    )
}

#[unsafe(no_mangle)]
extern "C" fn MachineTimer() {
    timer::schedule_next();
    let down = keyboard::poll();
    pocketgrid_shell::tick(Keys::Six, |button| down.has(button));
    pocketgrid_shell::touch(tablet::poll());
}

#[unsafe(no_mangle)]
extern "C" fn ExceptionHandler() -> ! {
    panic!("exception {} at {:#x}", mcause::read().code(), mepc::read())
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    critical_section::with(|_| {
        write!(Uart, "Crashed: {info}\r\n").ok();
        loop {
            riscv::asm::wfi();
        }
    })
}
