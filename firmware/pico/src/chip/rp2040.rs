use core::ops::Range;

use cortex_m::asm::{dsb, isb};
use cortex_m::peripheral::MPU;
pub use rp2040_hal as hal;
use rp2040_hal::pac::{USBCTRL_DPRAM, USBCTRL_REGS};

/// The player's name in a shared room.
pub const NAME: &str = "Pico";

/// The 256 bytes of code that set the flash up for fast reading: the image's second-stage loader.
pub const FLASH_SET_UP: *const u32 = 0x1000_0000 as _;

#[unsafe(link_section = ".boot2")]
#[unsafe(no_mangle)]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// The part of the flash chip that appears in memory.
pub fn mapped_flash() -> Range<u32> {
    0..16 << 20
}

/// The USB controller's registers and memory.
///
/// # Safety
///
/// Nothing else may use them.
pub unsafe fn usb_controller() -> (USBCTRL_REGS, USBCTRL_DPRAM) {
    // SAFETY: the caller promises the same.
    unsafe { (USBCTRL_REGS::steal(), USBCTRL_DPRAM::steal()) }
}

/// Makes the addresses below `stack_end` fault.
///
/// They are not RAM, but they are within the flash controller's window, so the bus cannot be relied
/// on to refuse them.
pub fn guard_stack(mpu: MPU, stack_end: u32) {
    /// The guard has 2²⁰ bytes, so that no stack frame can reach across it.
    const SIZE_BITS: u32 = 20;
    const ENABLE: u32 = 1;
    const DEFAULT_MAP_ELSEWHERE: u32 = 1 << 2;
    // SAFETY: the region, whose permissions are left at none, holds nothing that the image uses.
    unsafe {
        mpu.rnr.write(0);
        mpu.rbar.write(stack_end - (1 << SIZE_BITS));
        mpu.rasr.write((SIZE_BITS - 1) << 1 | ENABLE);
        mpu.ctrl.write(DEFAULT_MAP_ELSEWHERE | ENABLE);
    }
    dsb();
    isb();
}

/// Restarts as a USB drive, as if BOOTSEL were held.
pub fn enter_boot_loader() -> ! {
    let (no_activity_led, every_interface) = (0, 0);
    hal::rom_data::reset_to_usb_boot(no_activity_led, every_interface)
}
