//! The machine timer, as a tick every millisecond.

use pocketgrid_shell::Clock;
use riscv::register::{mie, mstatus};

use crate::register::Register;

const COUNTS_PER_MS: u64 = 10_000;
/// These have 64 bits, the low half first.
const TIME: usize = 0x0200_BFF8;
const ALARM: usize = 0x0200_4000;
/// The low half of the real-time clock.
const NANOSECONDS: Register<u32> = Register::at(0x0010_1000);

pub fn start() -> Clock {
    set_alarm(read(TIME) + COUNTS_PER_MS);
    // SAFETY: no critical section is under way.
    unsafe {
        mie::set_mtimer();
        mstatus::set_mie();
    }
    Clock::new(riscv::asm::wfi)
}

/// Ends this tick's interrupt.
pub fn schedule_next() {
    set_alarm(read(ALARM) + COUNTS_PER_MS);
}

/// The computer's time, which differs from one start to the next.
pub fn nanoseconds_of_the_day() -> u32 {
    NANOSECONDS.read()
}

fn read(address: usize) -> u64 {
    let [low, high] = [address, address + 4].map(|half| Register::<u32>::at(half).read());
    u64::from(high) << 32 | u64::from(low)
}

fn set_alarm(time: u64) {
    Register::at(ALARM + 4).write((time >> 32) as u32);
    Register::at(ALARM).write(time as u32);
}
