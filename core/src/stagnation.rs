//! Noticing that a soup has nothing more to show, in constant memory.

use crate::grid::{View, Word};
use crate::hash::stir;
use crate::life::Lattice;

/// The looks in a round. The periods of blinkers, pulsars and the common ships all divide it.
const ROUND: u8 = 12;

/// Judges a soup by looking at it after each tick, or each slice of ticks. It has settled when:
///
/// - **It is empty.**
/// - **Its cells repeat.** They are compared with those at the start of the round, which finds a
///   short cycle quickly, and with those at the last look whose number was a power of two, which
///   finds any cycle at all (Brent's method).
/// - **Its population keeps a rhythm.** Ships on a torus can take thousands of ticks to come home,
///   but a round's populations are those of a recent round. The ships get a lap in which to hit
///   something.
/// - **It is of triangles, and has thinned out.** Those dwindle to a few specks long before they
///   repeat. It is thin with under a dozen cells, or under both a sixteenth of the field and half
///   of what it had after the first round.
#[derive(Clone, Default)]
pub(crate) struct Stagnation {
    looks: u32,
    /// Hashes of the cells at the start of the round, and at the last power of two.
    recent: Word,
    distant: Word,
    /// The population at the end of the first round.
    vigour: u32,
    /// A hash of this round's populations so far, and those of the latest rounds.
    rhythm: u16,
    rhythms: [u16; 6],
    /// The looks so far in this round.
    beat: u8,
    /// How many rounds in a row have had the rhythm of an earlier one.
    echoes: u8,
}

impl Stagnation {
    /// Looks at `cells`, of which `population` are alive, and says whether they have settled.
    pub(crate) fn look(&mut self, cells: View<'_>, population: u32, lattice: Lattice) -> bool {
        let (width, height) = (cells.width(), cells.height());
        let hash = cells.words().iter().fold(1, |hash, &word| stir(hash, word));
        let repeats = hash == self.recent || hash == self.distant;

        self.looks = self.looks.wrapping_add(1);
        if self.looks & self.looks.wrapping_sub(1) == 0 {
            self.distant = hash;
        }
        self.rhythm = (self.rhythm.rotate_left(7) ^ population as u16).wrapping_mul(0x9E37);
        self.beat += 1;
        if self.beat == ROUND {
            self.end_round();
            self.recent = hash;
            if self.vigour == 0 {
                self.vigour = population;
            }
        }

        // A glider moves three cells in a round, so this is most of a lap of all but large fields.
        let lap = (width.max(height) >> 2).clamp(3, 20);
        let sparse = (self.vigour >> 1).min(width.saturating_mul(height) >> 4);
        let thin = lattice == Lattice::Triangle && self.vigour > 0 && population < sparse.max(12);
        population == 0 || repeats || u32::from(self.echoes) >= lap || thin
    }

    fn end_round(&mut self) {
        let (rhythm, mut echoes) = (self.rhythm, 0);
        let mut newer = rhythm;
        for earlier in &mut self.rhythms {
            if *earlier == rhythm {
                echoes = self.echoes.saturating_add(1);
            }
            core::mem::swap(earlier, &mut newer);
        }
        (self.echoes, self.rhythm, self.beat) = (echoes, 0, 0);
    }
}
