use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use pocketgrid_core::Rng;

use super::{OVERHEAD, SMALLEST_PAGE, Store, THIRD_OF_A_PAGE};

const SECTOR: usize = 4096;
const LONGEST: usize = THIRD_OF_A_PAGE;

/// A NOR chip whose power fails in the middle of a write or an erase.
struct Chip {
    bytes: Vec<u8>,
    erases: Vec<u32>,
    rng: Rng,
    /// The power fails in the operation that takes this to 0.
    operations_left: u64,
    /// Whether only erases count as operations.
    cuts_an_erase: bool,
}

impl Chip {
    fn new(sectors: usize, seed: u64) -> Self {
        Self {
            bytes: vec![0xFF; sectors * SECTOR],
            erases: vec![0; sectors],
            rng: Rng::new(seed),
            operations_left: u64::MAX,
            cuts_an_erase: false,
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.rng.next_u64() % limit as u64) as usize
    }

    fn noise(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.rng.next_u64() as u8).collect()
    }

    fn value(&mut self) -> Vec<u8> {
        let length = 8 + self.below(LONGEST - 7);
        self.noise(length)
    }

    /// Switches the power on, reads the value, and writes `values` until one fails. Gives what it
    /// read and how many it wrote.
    fn session(&mut self, values: &[Vec<u8>]) -> (Option<Vec<u8>>, usize) {
        let mut scratch = [0; LONGEST + OVERHEAD];
        let mut store = Store::new(self, &mut scratch);
        let found = store.read().map(<[u8]>::to_vec);
        let written = values.iter().take_while(|value| store.write(value));
        (found, written.count())
    }

    /// Moves the bytes from `start` on to `goal`: all of them, or if the power fails, those at the
    /// front, those at the back, or some bits of each.
    fn change(&mut self, start: usize, goal: &[u8], counts: bool) -> Result<(), NorFlashErrorKind> {
        self.powered()?;
        self.operations_left -= u64::from(counts);
        let (way, point) = (self.below(3), self.below(goal.len() + 1));
        for (at, &goal_byte) in goal.iter().enumerate() {
            let done = match way {
                _ if self.operations_left > 0 => 0xFF,
                0 => 0xFF * u8::from(at < point),
                1 => 0xFF * u8::from(at >= point),
                _ => (0..8).fold(0, |bits, _| {
                    bits << 1 | u8::from(self.below(goal.len()) < point)
                }),
            };
            let byte = &mut self.bytes[start + at];
            *byte = *byte & !done | goal_byte & done;
        }
        self.powered()
    }

    fn powered(&self) -> Result<(), NorFlashErrorKind> {
        match self.operations_left {
            0 => Err(NorFlashErrorKind::Other),
            _ => Ok(()),
        }
    }
}

impl ErrorType for Chip {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Chip {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        self.powered()
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Chip {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        assert_eq!((from as usize % SECTOR, (to - from) as usize), (0, SECTOR));
        self.erases[from as usize / SECTOR] += 1;
        self.change(from as usize, &[0xFF; SECTOR], true)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        assert_eq!((offset % 4, bytes.len() % 4), (0, 0));
        // Writing can only clear bits.
        let old = &self.bytes[offset as usize..];
        let goal: Vec<_> = old.iter().zip(bytes).map(|(old, new)| old & new).collect();
        self.change(offset as usize, &goal, !self.cuts_an_erase)
    }
}

#[test]
fn a_power_cut_leaves_the_last_value_or_the_one_before() {
    for seed in 0..10 {
        let mut chip = Chip::new(16, seed);
        let mut last = None;
        // One chip takes a hundred cuts, so that some fall in the repair of the one before.
        for cut in 0..100 {
            chip.cuts_an_erase = chip.below(2) == 0;
            chip.operations_left = 1 + chip.below(if chip.cuts_an_erase { 4 } else { 12 }) as u64;
            let mut cut_short = None;
            while chip.operations_left > 0 {
                let value = chip.value();
                match chip.session(core::slice::from_ref(&value)) {
                    (_, 1) => last = Some(value),
                    _ => cut_short = Some(value),
                }
            }

            // Reading may repair the flash, so look at a copy and leave that to the next round.
            let mut copy = Chip::new(16, seed);
            copy.bytes.clone_from(&chip.bytes);
            let (found, _) = copy.session(&[]);
            assert!(cut_short.is_some());
            assert!(
                found == last || found == cut_short,
                "seed {seed}, cut {cut}"
            );
            last = found;
        }
    }
}

#[test]
fn foreign_flash_reads_as_nothing_and_is_taken_over() {
    for seed in 0..40 {
        let mut chip = Chip::new(16, seed);
        for _ in 0..seed {
            let start = chip.below(16) * SECTOR;
            let noise = chip.noise(SECTOR);
            chip.bytes[start..][..SECTOR].copy_from_slice(&noise);
        }
        let values = [chip.value(), chip.value()];
        assert_eq!(chip.session(&values), (None, 2), "seed {seed}");
        assert_eq!(chip.session(&[]).0.as_ref(), values.last(), "seed {seed}");
    }
}

#[test]
fn damage_never_gives_a_wrong_value_nor_stops_the_next_write() {
    for seed in 0..40 {
        let mut chip = Chip::new(16, seed);
        let values: Vec<_> = (0..=seed % 20).map(|_| chip.value()).collect();
        chip.session(&values);
        for _ in 0..=seed {
            // Every other time, one of the marks at the ends of a page.
            let places = [chip.below(16 * SECTOR), chip.below(4) * 4 * SECTOR];
            let at = (places[chip.below(2)] + 16 * SECTOR - chip.below(2)) % (16 * SECTOR);
            chip.bytes[at] = chip.noise(1)[0];
        }
        let next = [chip.value(), chip.value(), chip.value()];
        let (found, written) = chip.session(&next);
        assert!(
            found.is_none_or(|found| values.contains(&found)),
            "seed {seed}"
        );
        assert_eq!(written, 3, "seed {seed}");
        assert_eq!(chip.session(&[]).0.as_ref(), next.last(), "seed {seed}");
    }
}

#[test]
fn a_picos_sectors_are_each_erased_once_in_48_of_the_longest_saves() {
    let mut chip = Chip::new(64, 0);
    let values: Vec<_> = (0..4 * 48).map(|_| chip.noise(LONGEST)).collect();
    assert_eq!(chip.session(&values).1, values.len());
    assert!(chip.erases.iter().all(|count| (3..=4).contains(count)));
}

#[test]
#[should_panic = "a save is longer than a page"]
fn values_that_could_never_be_written_are_refused_at_the_start() {
    Store::new(&mut Chip::new(16, 0), &mut [0; SMALLEST_PAGE]);
}
