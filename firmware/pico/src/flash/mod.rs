//! The part of the flash chip that holds the saves, written through the boot ROM's routines.
//!
//! The program runs from the same chip, which cannot be read during a write. So the ROM is called
//! from RAM, and so is the only interrupt that stays on.
//!
//! The order of the calls follows the Pico SDK and embassy-rp.

mod interrupts;

use core::{array, mem, ptr};

use cortex_m::asm::{dsb, isb};
use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};

use crate::chip::{self, FLASH_SET_UP, hal::rom_data};

/// Where the chip appears in memory.
const WINDOW: u32 = 0x1000_0000;
/// The saves fill the end of a Pico's 2 MiB, or of a partition that is shorter.
const END: u32 = 2048 * 1024;
const SIZE: usize = 256 * 1024;
/// The ROM erases whole sectors and writes whole pages.
const SECTOR: usize = 4096;
const PAGE: usize = 256;

unsafe extern "C" {
    /// The last thing that cortex-m-rt's linker script puts in the flash.
    static __veneer_limit: u8;
}

/// The saves' place. In a partition, the addresses that read it are not those that write it.
pub struct Flash {
    in_memory: u32,
    in_chip: u32,
}

impl Flash {
    /// `None` in a partition that has no room for the saves after the image.
    pub fn find() -> Option<Self> {
        let mapped = chip::mapped_flash();
        // A partition's last sector may be the flash's, which a Pico 2 erases for each UF2 file.
        let room = (mapped.end - mapped.start).saturating_sub(SECTOR as u32);
        let start = END.min(room).checked_sub(SIZE as u32)?;
        let image_end = (&raw const __veneer_limit).addr() as u32;
        (WINDOW + start >= image_end).then_some(Self {
            in_memory: WINDOW + start,
            in_chip: mapped.start + start,
        })
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        let from = (self.in_memory + offset) as *const u8;
        // SAFETY: the range is within the saves, which are readable except inside `change`.
        unsafe { ptr::copy_nonoverlapping(from, bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn capacity(&self) -> usize {
        SIZE
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        for sector in (from..to).step_by(SECTOR) {
            change(self.in_chip + sector, None);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        let mut skipped = offset as usize % PAGE;
        let (mut start, mut bytes) = (offset - skipped as u32, bytes.iter());
        while bytes.len() > 0 {
            // Writing ones changes nothing.
            let mut page = [0xFF; PAGE];
            let rest = page.iter_mut().skip(mem::take(&mut skipped));
            rest.zip(&mut bytes).for_each(|(to, from)| *to = *from);
            change(self.in_chip + start, Some(&page));
            start += PAGE as u32;
        }
        Ok(())
    }
}

/// The routines that a change takes, in order. Looking them up runs code in flash.
struct Routines {
    connect: unsafe extern "C" fn(),
    stop_reading: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    write: unsafe extern "C" fn(u32, *const u8, usize),
    flush_cache: unsafe extern "C" fn(),
    start_reading: unsafe extern "C" fn(),
}

/// Writes `page` at `address` in the chip or, without one, erases the sector there.
fn change(address: u32, page: Option<&[u8; PAGE]>) {
    // SAFETY: the code is there, and aligned. Boot RAM is a peripheral, hence the volatile read.
    let set_up: [u32; 64] = array::from_fn(|at| unsafe { FLASH_SET_UP.add(at).read_volatile() });
    let thumb_entry = set_up.as_ptr().wrapping_byte_add(1);
    let routines = Routines {
        connect: rom_data::connect_internal_flash::ptr(),
        stop_reading: rom_data::flash_exit_xip::ptr(),
        erase: rom_data::flash_range_erase::ptr(),
        write: rom_data::flash_range_program::ptr(),
        flush_cache: rom_data::flash_flush_cache::ptr(),
        // SAFETY: the copy is a function that runs at any address, and outlives this pointer.
        start_reading: unsafe { mem::transmute::<*const u32, unsafe extern "C" fn()>(thumb_entry) },
    };
    // The copy is about to be run as code.
    dsb();
    isb();
    // SAFETY: no interrupt runs from flash meanwhile, the second core never starts, and DMA reads
    // only RAM. The saves are outside the image.
    interrupts::without_flash(|| unsafe { change_from_ram(&routines, address, page) });
}

/// # Safety
///
/// Nothing else may read the flash until this returns. For the same reason, it must itself call
/// nothing but `routines`.
#[inline(never)]
#[unsafe(link_section = ".data.change_from_ram")]
unsafe fn change_from_ram(routines: &Routines, address: u32, page: Option<&[u8; PAGE]>) {
    /// A block size that never applies, so that the ROM uses the sector command.
    const NO_BLOCKS: u32 = 1 << 31;
    // SAFETY: this is the order that the ROM asks for, and the address is aligned as each needs.
    unsafe {
        (routines.connect)();
        (routines.stop_reading)();
        match page {
            Some(page) => (routines.write)(address, page as *const [u8; PAGE] as *const u8, PAGE),
            None => (routines.erase)(address, SECTOR, NO_BLOCKS, 0),
        }
        (routines.flush_cache)();
        (routines.start_reading)();
    }
}
