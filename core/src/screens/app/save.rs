//! The app as bytes, for flash or a file.
//!
//! | Version 2 | |
//! |---|---|
//! | One byte | The version |
//! | [`Saved`], in postcard's encoding | 2048, and the options of Life and Trilife |
//! | One more game of 2048 or none, likewise | Not in version 1 |
//! | [The history](crate::sandbox::lent::save) of each field that `Saved` says is kept | Life's first |

use embedded_graphics::prelude::*;
use serde::{Deserialize, Serialize};

use super::{App, Screen};
use crate::grid::{self, Word};
use crate::hash::stir;
use crate::life::Lattice;
use crate::sandbox::lent::save as history;
use crate::screens::layout::Layout;
use crate::screens::life::{Preferences, sizes};
use crate::screens::platform::Platform;
use crate::screens::twenty48::Attempt;

const VERSION: u8 = 2;
/// The longest that all before the fields can be, with three 6×6 games.
const FIXED_BYTES: usize = 460;

#[derive(Serialize, Deserialize)]
struct Saved {
    best: u64,
    now: Attempt,
    replaced: Option<Attempt>,
    preferences: [Preferences; 2],
    has_field: [bool; 2],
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

/// Life's share of so many bytes for the two games' fields.
pub(super) fn life_share(layout: &Layout, bytes: usize) -> usize {
    let needs = |lattice| history::save_bytes(field_bytes(layout, lattice)) as u64;
    let (life, trilife) = (needs(Lattice::Square), needs(Lattice::Triangle));
    (bytes as u64 * life / (life + trilife)) as usize
}

/// The room in which [`App::save`] always has the latest drawing of each game, for a display of
/// this size, unless a field was [loaded](App::load) with storage of its own. With
/// [`undo_bytes`](super::undo_bytes) more, it has their whole history.
pub const fn save_bytes(display: Size) -> usize {
    let layout = Layout::new(display);
    FIXED_BYTES
        + history::save_bytes(field_bytes(&layout, Lattice::Square))
        + history::save_bytes(field_bytes(&layout, Lattice::Triangle))
}

/// A save that has been read and found sound.
struct Contents<'a> {
    saved: Saved,
    older: Option<Attempt>,
    fields: [Option<history::Saved<'a>>; 2],
}

impl<'a> Contents<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, ResumeError> {
        match bytes {
            &[version @ 1..=VERSION, ref rest @ ..] => {
                Self::of_version(version, rest).ok_or(ResumeError::Damaged)
            }
            // Blank flash reads as 255.
            [] | [0 | 255, ..] => Err(ResumeError::Damaged),
            _ => Err(ResumeError::Newer),
        }
    }

    fn of_version(version: u8, bytes: &'a [u8]) -> Option<Self> {
        let (saved, mut bytes) = postcard::take_from_bytes::<Saved>(bytes).ok()?;
        let (mut older, mut fields) = (None, [None; 2]);
        if version > 1 {
            (older, bytes) = postcard::take_from_bytes(bytes).ok()?;
        }
        for (index, lattice) in [Lattice::Square, Lattice::Triangle].into_iter().enumerate() {
            if saved.has_field[index] {
                fields[index] = Some(history::Saved::take(&mut bytes, version, lattice)?);
            }
        }
        Some(Self {
            saved,
            older,
            fields,
        })
    }
}

impl<S: Platform> App<'_, S> {
    /// Writes the games of 2048, the best score, the options, and both fields with as much of their
    /// history as fits. Gives the length, or `None` if `into` is too short for the fields. The same
    /// state and room give the same bytes on every target.
    ///
    /// The bytes start with a version, and have no checksum. They leave out worlds on the heap.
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
            replaced: solo.earlier[0],
            preferences: games.map(|game| game.preferences()),
            has_field: [!S::HAS_PLANE; 2],
        };
        let start = postcard::to_slice(&(VERSION, saved, solo.earlier[1]), into)
            .ok()?
            .len();
        let room = into.get_mut(start..)?;
        let share = life_share(&self.screens.layout, room.len());
        let life = S::save(&games[0].sandbox, room.get_mut(..share)?)?;
        let trilife = S::save(&games[1].sandbox, room.get_mut(life..)?)?;
        Some(start + life + trilife)
    }

    /// Puts back what [`save`](Self::save) wrote, with the fields paused. The save may be from
    /// another display. A field that is too large for this one's storage stays in the history, if
    /// that has room for it, and Undo reaches it on a display that can show it.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole save of a version that this release knows.
    pub fn resume(&mut self, bytes: &[u8]) -> Result<(), ResumeError> {
        let contents = Contents::read(bytes)?;
        self.take_2048(&contents);
        let Contents { saved, fields, .. } = contents;
        self.screens.life.resume(saved.preferences[0], fields[0]);
        self.screens.trilife.resume(saved.preferences[1], fields[1]);
        self.screens.options = None;
        Ok(())
    }

    /// Puts back only the games of 2048 and the best score, so that they can follow a player from
    /// one display to another.
    ///
    /// # Errors
    ///
    /// As [`resume`](Self::resume).
    pub fn resume_2048(&mut self, bytes: &[u8]) -> Result<(), ResumeError> {
        Contents::read(bytes).map(|contents| self.take_2048(&contents))
    }

    fn take_2048(&mut self, Contents { saved, older, .. }: &Contents<'_>) {
        let solo = &mut self.screens.solo;
        (solo.best, solo.now, solo.earlier) = (saved.best, saved.now, [saved.replaced, *older]);
        solo.jump();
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
