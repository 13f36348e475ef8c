//! When the app is saved. `store` has how.

use embedded_graphics::prelude::Size;
use embedded_storage::nor_flash::NorFlash;
use pocketgrid_core::screens::{self, App};

use crate::clock::NEVER;
use crate::store::{self, Store};

/// Play has paused once nothing has changed for this long.
const PAUSE_MS: u64 = 2000;
/// The longest that a change waits for a pause.
const LONGEST_WAIT_MS: u64 = 60_000;

/// The bytes of RAM that [`Saves`] needs, for displays of up to this size.
pub const fn save_buffer_bytes(display: Size) -> usize {
    2 * (screens::save_bytes(display) + store::OVERHEAD)
}

/// The app's saves, in a part of a flash chip.
pub struct Saves<'a, F> {
    store: Store<'a, F>,
    /// Where the app writes its save.
    bytes: &'a mut [u8],
    /// The app's revision when it was last looked at.
    revision: u32,
    /// The times of the first and the latest change that have not been saved.
    unsaved: Option<(u64, u64)>,
}

impl<'a, F: NorFlash> Saves<'a, F> {
    /// Takes over all of `flash`, which is cut into pages of 16 KiB, or of two sectors if that is
    /// more. It needs four pages, and each further one makes it last longer. `buffer` is
    /// [`save_buffer_bytes`] long.
    ///
    /// # Panics
    ///
    /// If the flash has fewer than four pages, or the longest save would not fit in one.
    pub fn new(flash: F, buffer: &'a mut [u8]) -> Self {
        let (bytes, scratch) = buffer.split_at_mut(buffer.len() / 2);
        Self {
            store: Store::new(flash, scratch),
            bytes,
            revision: 0,
            unsaved: None,
        }
    }
}

/// [`Saves`] on any flash.
pub(crate) trait AnySaves {
    /// Puts back what was saved, if anything can be.
    fn resume(&mut self, app: &mut App);

    /// Saves if it is time to. Returns when that will next be.
    fn update(&mut self, app: &App, now: u64) -> u64;

    /// Saves at once, if anything has changed.
    fn write(&mut self, app: &App);
}

impl<F: NorFlash> AnySaves for Saves<'_, F> {
    fn resume(&mut self, app: &mut App) {
        if let Some(save) = self.store.read() {
            // A save that is damaged, or from a later release, leaves the app as it is: fresh.
            app.resume(save).ok();
        }
        self.revision = app.revision();
    }

    fn update(&mut self, app: &App, now: u64) -> u64 {
        if self.revision != app.revision() {
            self.revision = app.revision();
            self.unsaved.get_or_insert((now, now)).1 = now;
        }
        let Some((first, latest)) = self.unsaved else {
            return NEVER;
        };
        // A write holds the screen up, which shows only while something moves.
        let pause = if app.is_busy() {
            NEVER
        } else {
            latest + PAUSE_MS
        };
        let due = pause.min(first + LONGEST_WAIT_MS);
        if now < due {
            return due;
        }
        self.write(app);
        NEVER
    }

    fn write(&mut self, app: &App) {
        if self.unsaved.take().is_some()
            && let Some(save) = app.save(self.bytes).and_then(|end| self.bytes.get(..end))
        {
            // If the flash has worn out, the game goes on without it.
            self.store.write(save);
        }
    }
}
