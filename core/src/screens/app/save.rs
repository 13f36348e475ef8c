//! The app as bytes, for flash or a file.
//!
//! | Version 1 | |
//! |---|---|
//! | One byte | The version |
//! | [`Saved`], in postcard's encoding | 2048, and the options of Life and Trilife |
//! | A [record](crate::sandbox::record) for each field that `Saved` says is kept | Life's first |

use embedded_graphics::prelude::*;
use serde::{Deserialize, Serialize};

use super::{App, Screen};
use crate::grid::{self, Word};
use crate::life::Lattice;
use crate::sandbox::record::{HEADER_BYTES, Record};
use crate::screens::damage::stir;
use crate::screens::layout::Layout;
use crate::screens::life::{Preferences, sizes};
use crate::screens::twenty48::Attempt;

const VERSION: u8 = 1;
/// The longest that the version and [`Saved`] can be, with two 6×6 games.
const FIXED_BYTES: usize = 320;

#[derive(Serialize, Deserialize)]
struct Saved {
    best: u64,
    now: Attempt,
    replaced: Option<Attempt>,
    preferences: [Preferences; 2],
    has_record: [bool; 2],
}

/// Why [`App::resume`] left the app as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The bytes are not a save, or not a whole one.
    #[error("the save is damaged")]
    Damaged,
    /// The save has a later version than this release knows.
    #[error("the save is from a newer release")]
    Newer,
}

/// The most bytes in the rows of a field that fits a game's storage.
pub(super) const fn field_bytes(layout: &Layout, lattice: Lattice) -> usize {
    let Size { width, height } = sizes::largest(layout, lattice);
    let cells = grid::words(width, height);
    // Where the storage has more than the cells' worth of room to work, another shape may use it.
    let most = sizes::words(layout, lattice) / 2;
    (if most > cells { most } else { cells }) * size_of::<Word>()
}

/// The most that [`App::save`] writes for a display of this size, unless a field was
/// [loaded](App::load) with storage of its own.
pub const fn save_bytes(display: Size) -> usize {
    let layout = Layout::new(display);
    FIXED_BYTES
        + 2 * HEADER_BYTES
        + field_bytes(&layout, Lattice::Square)
        + field_bytes(&layout, Lattice::Triangle)
}

impl App<'_> {
    /// Writes the game of 2048, the best score, the options and both fields, and gives the length;
    /// `None` if `into` is too short. The same state gives the same bytes on every target.
    ///
    /// The bytes start with a version, and have no checksum. They leave out a world on the heap.
    ///
    /// ```
    /// use embedded_graphics::prelude::*;
    /// use pocketgrid_core::screens::{self, App, Button, Screen};
    ///
    /// const SIZE: Size = Size::new(128, 64);
    /// let mut storage = [[0; screens::words(SIZE)]; 2];
    /// let [today, tomorrow] = &mut storage;
    /// let mut app = App::new(today, SIZE, 1)?;
    /// app.open(Screen::Twenty48);
    /// app.press(Button::Left, 0);
    ///
    /// let mut flash = [0; screens::save_bytes(SIZE)];
    /// let length = app.save(&mut flash).unwrap();
    ///
    /// let mut later = App::new(tomorrow, SIZE, 2)?;
    /// later.resume(&flash[..length])?;
    /// assert_eq!(later.game(), app.game());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, into: &mut [u8]) -> Option<usize> {
        let (solo, games) = (
            &self.screens.solo,
            [&self.screens.life, &self.screens.trilife],
        );
        let saved = Saved {
            best: solo.best,
            now: solo.now,
            replaced: solo.replaced,
            preferences: games.map(|game| game.preferences()),
            has_record: games.map(|game| game.sandbox.is_lent()),
        };
        let mut length = postcard::to_slice(&(VERSION, saved), into).ok()?.len();
        for game in games.iter().filter(|game| game.sandbox.is_lent()) {
            length += game.sandbox.write_record(into.get_mut(length..)?)?;
        }
        Some(length)
    }

    /// Puts back what [`save`](Self::save) wrote, with the fields paused. The save may be from
    /// another display; a field that is too large for this one's storage is left out.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole save of a version that this release knows.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), ResumeError> {
        let rest = match bytes {
            [VERSION, rest @ ..] => rest,
            // Blank flash reads as 255.
            [] | [0 | 255, ..] => return Err(ResumeError::Damaged),
            _ => return Err(ResumeError::Newer),
        };
        let (saved, mut rest) =
            postcard::take_from_bytes::<Saved>(rest).map_err(|_| ResumeError::Damaged)?;
        let mut records = [None, None];
        for (index, lattice) in [Lattice::Square, Lattice::Triangle].into_iter().enumerate() {
            if saved.has_record[index] {
                let record = Record::read(rest).filter(|(record, _)| record.lattice() == lattice);
                let (record, after) = record.ok_or(ResumeError::Damaged)?;
                (records[index], rest) = (Some(record), after);
            }
        }

        let screens = &mut self.screens;
        let solo = &mut screens.solo;
        (solo.best, solo.now, solo.replaced) = (saved.best, saved.now, saved.replaced);
        solo.jump();
        screens
            .life
            .resume(saved.preferences[0], records[0].as_ref());
        screens
            .trilife
            .resume(saved.preferences[1], records[1].as_ref());
        screens.options = None;
        Ok(())
    }

    /// A number that changes when there is something new to [`save`](Self::save). It stands still
    /// while a field runs, and changes when that pauses.
    pub fn revision(&self) -> u32 {
        let screens = &self.screens;
        let is_open = |screen| screens.open == screen;
        let life = screens.life.fingerprint(is_open(Screen::Life));
        let trilife = screens.trilife.fingerprint(is_open(Screen::Trilife));
        stir(stir(stir(0, life), trilife), screens.solo.revision as Word) as u32
    }
}
