//! A flash chip as sequential-storage needs it, also after an erase that was cut short.
//!
//! The library tells a page's state by a mark in its first word and one in its last, and a cut
//! can leave any mix of a sector's bits erased. Two rules keep that from misleading it:
//!
//! - A page has at least two sectors, erased from the first. So its last mark never goes before
//!   its first, which would make the oldest page look like the one being filled.
//! - A page with neither mark may still not be blank, so it is checked before its first word is
//!   written.

use core::ops::Range;

use embedded_storage::nor_flash::{ErrorType, NorFlash};
use embedded_storage_async::nor_flash as nonblocking;

pub const SMALLEST_PAGE: usize = 16 * 1024;
/// One being filled, one erased, one being erased, and one that has the value meanwhile.
const FEWEST_PAGES: usize = 4;

pub struct Pages<F>(F);

impl<F: NorFlash> Pages<F> {
    pub const SIZE: usize = if 2 * F::ERASE_SIZE > SMALLEST_PAGE {
        2 * F::ERASE_SIZE
    } else {
        SMALLEST_PAGE
    };

    pub fn new(flash: F) -> Self {
        let is_enough = flash.capacity() >= FEWEST_PAGES * Self::SIZE;
        assert!(is_enough, "the flash is too small for saves");
        Self(flash)
    }

    pub fn range(&self) -> Range<u32> {
        0..(self.0.capacity() / Self::SIZE * Self::SIZE) as u32
    }

    /// Erases the sectors that are not blank, in order.
    fn clear(&mut self, range: Range<u32>) -> Result<(), F::Error> {
        for start in range.step_by(F::ERASE_SIZE) {
            let end = start + F::ERASE_SIZE as u32;
            if !self.is_blank(start..end)? {
                self.0.erase(start, end)?;
            }
        }
        Ok(())
    }

    fn is_blank(&mut self, range: Range<u32>) -> Result<bool, F::Error> {
        let mut bytes = [0; 64];
        for offset in range.step_by(bytes.len()) {
            self.0.read(offset, &mut bytes)?;
            if bytes.iter().any(|&byte| byte != 0xFF) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl<F: NorFlash> ErrorType for Pages<F> {
    type Error = F::Error;
}

impl<F: NorFlash> nonblocking::ReadNorFlash for Pages<F> {
    const READ_SIZE: usize = F::READ_SIZE;

    async fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), F::Error> {
        self.0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.range().len()
    }
}

impl<F: NorFlash> nonblocking::NorFlash for Pages<F> {
    const WRITE_SIZE: usize = F::WRITE_SIZE;
    const ERASE_SIZE: usize = Self::SIZE;

    async fn erase(&mut self, from: u32, to: u32) -> Result<(), F::Error> {
        self.clear(from..to)
    }

    async fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), F::Error> {
        if offset.is_multiple_of(Self::SIZE as u32) {
            self.clear(offset..offset + Self::SIZE as u32)?;
        }
        self.0.write(offset, bytes)
    }
}
