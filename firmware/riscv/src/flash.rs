//! The machine's second flash bank, which speaks Intel's command set.

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};

use crate::register::Register;

const START: usize = 0x2200_0000;
const SECTOR: usize = 256 * 1024;

/// The bank is two 16-bit chips side by side, so each command is given twice.
const ERASE: u32 = 0x0020_0020;
const CONFIRM: u32 = 0x00D0_00D0;
const WRITE: u32 = 0x0040_0040;
const READ: u32 = 0x00FF_00FF;

/// QEMU finishes every command at once, so nothing here waits.
pub struct Flash;

fn word(offset: u32) -> Register<u32> {
    Register::at(START + offset as usize)
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        for (byte, address) in bytes.iter_mut().zip(START + offset as usize..) {
            *byte = Register::at(address).read();
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        8 * SECTOR
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        for sector in (from..to).step_by(SECTOR).map(word) {
            sector.write(ERASE);
            sector.write(CONFIRM);
        }
        word(0).write(READ);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        for (&bytes, word) in (bytes.as_chunks().0.iter()).zip((offset..).step_by(4).map(word)) {
            word.write(WRITE);
            word.write(u32::from_le_bytes(bytes));
        }
        word(0).write(READ);
        Ok(())
    }
}
