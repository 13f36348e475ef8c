//! The program that the others are measured against.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    pocketgrid_footprint::run(|_, _| {})
}
