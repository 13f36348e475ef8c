//! What happens at each step: a soup runs, lingers, fades, and gives way to the next.

use embedded_graphics::prelude::*;

use super::{Ambient, stage};
use crate::grid::{self, Grid, ViewMut, Word};
use crate::life::{Lattice, Rule, torus};
use crate::pattern::builtins;
use crate::stagnation::Stagnation;
use crate::widgets::palette::Palette;

/// The last steps of a soup, counting down. Trails die away in the dark; before that the cells go
/// out at random; and before that a settled soup, or for longer a pattern, runs on.
const DARK: u8 = 4;
const FADING: u8 = DARK + 8;
const LINGERING: u8 = FADING + 8;
const ADMIRING: u8 = FADING + 60;
/// A pattern that settles with fewer cells than this has left only a little ash.
const ADMIRABLE: u32 = 12;

/// Chances, in 65,536ths: an eighth, and that of each cell in a soup being alive.
const EIGHTH: u32 = 1 << 13;
pub(super) const DENSITY: u32 = 5 * EIGHTH / 2;
/// The cells that a pattern needs free, across and down.
const MARGIN: u32 = 4;

/// Lays `storage` out for a field in which every cell is long dead.
pub(super) fn clear(storage: &mut [Word], width: u32, height: u32) {
    let ages = stage::PLANES * grid::words(width, height);
    for (index, word) in storage.iter_mut().enumerate() {
        *word = if index < ages { 0 } else { Word::MAX };
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Ambient<S, P, C> {
    /// Moves on one frame, whatever the time: a tick, or a stage of a fade.
    pub fn step(&mut self) {
        self.remaining = self.remaining.map(|steps| steps.saturating_sub(1));
        match self.remaining {
            Some(0) => self.begin_another(),
            Some(steps @ ..FADING) if self.animated => self.fade(steps.saturating_sub(DARK)),
            _ => self.tick(),
        }
        self.take_next();
        self.judge();
    }

    /// The planes of the cells and of the next tick's.
    #[inline(always)]
    fn now_and_next(&mut self) -> (&[Word], &mut [Word]) {
        let words = grid::words(self.width.into(), self.height.into());
        let (now, rest) = self.storage.as_mut().split_at_mut(words);
        (now, &mut rest[..words])
    }

    #[inline(never)]
    fn tick(&mut self) {
        let (width, height, lattice) = (self.width.into(), self.height.into(), self.lattice());
        let (now, next) = self.now_and_next();
        torus::tick(now, next, width, height, lattice);
    }

    /// Keeps so many eighths of the live cells.
    #[inline(never)]
    fn fade(&mut self, eighths: u8) {
        self.scatter(u32::from(eighths) * EIGHTH);
        let (now, next) = self.now_and_next();
        next.iter_mut()
            .zip(now)
            .for_each(|(next, now)| *next &= now);
    }

    /// Makes the next tick a soup.
    fn scatter(&mut self, chance: u32) -> ViewMut<'_> {
        let (width, height) = (self.width.into(), self.height.into());
        let mut next = Grid::over(
            &mut self.storage.as_mut()[grid::words(width, height)..],
            width,
            height,
        );
        next.scatter(&mut self.rng, chance);
        next
    }

    #[inline(always)]
    pub(super) fn lattice(&self) -> Lattice {
        if P::MONO {
            Lattice::Square
        } else {
            self.lattice
        }
    }

    #[inline(never)]
    fn judge(&mut self) {
        let cells = Grid::over(self.storage.as_ref(), self.width.into(), self.height.into());
        let population = cells.population() as u32;
        if population == 0 {
            let dark = if self.animated { DARK } else { 1 };
            self.remaining = Some(self.remaining.map_or(dark, |steps| steps.min(dark)));
        } else if self.remaining.is_none() && self.judge.look(cells, population, self.lattice()) {
            self.remaining = Some(match self.animated {
                _ if self.is_pattern && population >= ADMIRABLE => ADMIRING,
                true => LINGERING,
                false => 1,
            });
        }
    }

    fn begin_another(&mut self) {
        let dice = self.rng.next_u64() as u32;
        // Cubes thin out soon, so they get half of the turns. A quarter try a pattern.
        let cubes = dice & 1 == 0;
        let lattice = if cubes {
            Lattice::Triangle
        } else {
            Lattice::Square
        };
        self.begin(lattice, dice & 12 == 0 && !self.is_pattern);
    }

    /// Starts a soup, on squares if triangles have no room, or else a pattern if it fits.
    #[inline(never)]
    fn begin(&mut self, lattice: Lattice, pattern: bool) {
        let cubes = match lattice {
            Lattice::Triangle if !P::MONO => stage::cubes(self.size(), self.cell.into()),
            _ => None,
        };
        let Size { width, height } =
            cubes.unwrap_or(Size::new(self.squares[0].into(), self.squares[1].into()));
        let lattice = cubes.map_or(Lattice::Square, |_| lattice);
        if lattice != self.lattice() {
            clear(self.storage.as_mut(), width, height);
            (self.width, self.height) = (width as u16, height as u16);
            (self.lattice, self.stale) = (lattice, true);
        }
        (self.judge, self.remaining) = (Stagnation::default(), None);

        let rule = if self.shows_cubes() {
            Rule::TRILIFE
        } else {
            Rule::LIFE
        };
        let patterns = builtins(rule.lattice());
        let choice = self.rng.below(patterns.len() as u32);
        let pattern = patterns.get(choice as usize).filter(|it| {
            pattern
                && it.rule() == rule
                && it.width() + MARGIN <= width
                && it.height() + MARGIN <= height
        });
        let placed = pattern.and_then(|it| match self.lattice() {
            Lattice::Square => Some((it, ((width - it.width()) / 2, (height - it.height()) / 2))),
            Lattice::Triangle => Some((it, it.corner_in(width, height)?)),
        });
        self.is_pattern = placed.is_some();

        let mut next = self.scatter(if self.is_pattern { 0 } else { DENSITY });
        if let Some((pattern, corner)) = placed {
            pattern.draw(&mut next, corner);
        } else {
            next.set(0, 0, true); // On a few pixels, a soup could well be empty.
        }
    }

    /// Makes the next tick's cells the present ones, and notes those that now look different.
    #[inline(never)]
    fn take_next(&mut self) {
        let words = grid::words(self.width.into(), self.height.into());
        let ages = !P::MONO && !self.shows_cubes();
        let storage = self.storage.as_mut();
        for index in 0..words {
            let at = |plane: usize| plane * words + index;
            let changed = storage[at(0)] ^ storage[at(1)];
            storage[at(0)] ^= changed;
            storage[at(2)] |= changed;
            if ages {
                // Each cell's ticks since it changed count up, a bit in each plane, until all are 1.
                let bits = (stage::PLANES..stage::PLANES + stage::AGE_BITS).map(at);
                let mut carry = !bits.clone().fold(Word::MAX, |all, at| all & storage[at]);
                storage[at(2)] |= carry;
                for at in bits {
                    (storage[at], carry) = ((storage[at] ^ carry) & !changed, storage[at] & carry);
                }
            }
        }
    }
}
