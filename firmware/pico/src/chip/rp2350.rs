use core::ops::Range;

use cortex_m::peripheral::MPU;
pub use rp235x_hal as hal;
use rp235x_hal::block::ImageDef;
use rp235x_hal::pac::{QMI, USB, USB_DPRAM};
use rp235x_hal::reboot::{RebootArch, RebootKind, reboot};

/// The player's name in a shared room.
pub const NAME: &str = "Pico 2";

/// The 256 bytes of code that set the flash up for fast reading, which the ROM leaves in boot RAM.
pub const FLASH_SET_UP: *const u32 = 0x400E_0000 as _;

#[unsafe(link_section = ".start_block")]
#[unsafe(no_mangle)]
static IMAGE_DEF: ImageDef = ImageDef::secure_exe();

/// The part of the flash chip that appears in memory, up to 4 MiB. If the image is in a partition,
/// the ROM has made it that partition.
pub fn mapped_flash() -> Range<u32> {
    const SECTOR: u32 = 4096;
    // SAFETY: reading this register changes nothing.
    let window = unsafe { QMI::steal() }.atrans0().read();
    let [start, length] = [window.base().bits(), window.size().bits()].map(u32::from);
    start * SECTOR..(start + length) * SECTOR
}

/// The USB controller's registers and memory.
///
/// # Safety
///
/// Nothing else may use them.
pub unsafe fn usb_controller() -> (USB, USB_DPRAM) {
    // SAFETY: the caller promises the same.
    unsafe { (USB::steal(), USB_DPRAM::steal()) }
}

/// Makes a stack pointer below `stack_end` fault.
pub fn guard_stack(_: MPU, stack_end: u32) {
    // SAFETY: the stack pointer is above the limit.
    unsafe { cortex_m::register::msplim::write(stack_end) };
}

/// Restarts as a USB drive, as if BOOTSEL were held.
pub fn enter_boot_loader() -> ! {
    let drive = RebootKind::BootSel {
        picoboot_disabled: false,
        msd_disabled: false,
    };
    reboot(drive, RebootArch::Normal)
}
