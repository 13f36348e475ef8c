//! One value in flash, which outlasts a power cut at any moment.
//!
//! sequential-storage appends each value, with a checksum, to a ring of pages, and erases the
//! oldest page when it needs room. So the wear is even, and the value before stays whole until the
//! next one is.

mod pages;
#[cfg(test)]
mod tests;

use embassy_futures::block_on;
use embedded_storage::nor_flash::NorFlash;
use sequential_storage::cache::key_pointers::ArrayKeyPointers;
use sequential_storage::cache::{Cache, Uncached};
use sequential_storage::map::{MapConfig, MapStorage};

use pages::{Pages, SMALLEST_PAGE};

/// The value's key in the map. It stands for the version of this layout.
const KEY: u8 = 1;
/// What the scratch buffer needs beyond a value: the key, and padding to the longest flash word.
pub const OVERHEAD: usize = 1 + 32;
/// What a page spends on its two marks and a value's header, with the longest flash word.
const PAGE_OVERHEAD: usize = 3 * 32;
/// The longest value of which every page holds three.
#[cfg_attr(not(any(test, target_pointer_width = "32")), expect(dead_code))]
const THIRD_OF_A_PAGE: usize = SMALLEST_PAGE / 3 - PAGE_OVERHEAD - OVERHEAD;

// The flash's stated life rests on this. A 64-bit computer's fields, and so its saves, are larger.
#[cfg(target_pointer_width = "32")]
const _: () = {
    let display = embedded_graphics::prelude::Size::new(320, 240);
    assert!(pocketgrid_core::screens::save_bytes(display) <= THIRD_OF_A_PAGE);
};

/// Without a cache, erasing a page would search the flash once for each value in it.
type KeyCache = Cache<Uncached, Uncached, ArrayKeyPointers<u8, 1>, u8>;

pub struct Store<'a, F> {
    pages: Pages<F>,
    scratch: &'a mut [u8],
    /// Whether the flash was found to hold no value. It may then hold anything else.
    is_foreign: bool,
}

impl<'a, F: NorFlash> Store<'a, F> {
    pub fn new(flash: F, scratch: &'a mut [u8]) -> Self {
        // `write` would take a value that never fits for damage, and give up the one before.
        let fits = scratch.len() + PAGE_OVERHEAD <= Pages::<F>::SIZE;
        assert!(fits, "a save is longer than a page of the flash");
        Self {
            pages: Pages::new(flash),
            scratch,
            is_foreign: false,
        }
    }

    /// The latest value that is whole.
    pub fn read(&mut self) -> Option<&[u8]> {
        let value = block_on(map(&mut self.pages).fetch_item(self.scratch, &KEY));
        let value = value.ok().flatten();
        self.is_foreign = value.is_none();
        value
    }

    /// Replaces the value, and tells whether it reads back.
    pub fn write(&mut self, value: &[u8]) -> bool {
        // A second try lands beyond a damaged spot. Only then is the value before given up.
        (0..3).any(|attempt| {
            if self.is_foreign || attempt == 2 {
                block_on(map(&mut self.pages).erase_all()).ok();
            }
            block_on(map(&mut self.pages).store_item_generic(self.scratch, &KEY, &value)).ok();
            self.read() == Some(value)
        })
    }
}

/// The map as the next power-on will find it, with nothing cached.
fn map<F: NorFlash>(pages: &mut Pages<F>) -> MapStorage<u8, &mut Pages<F>, KeyCache> {
    let config = MapConfig::new(pages.range());
    let cache = Cache::new(Uncached, Uncached, ArrayKeyPointers::new());
    MapStorage::new(pages, config, cache)
}
