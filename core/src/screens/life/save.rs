//! What a save keeps of Life or Trilife, and opening cells that come from elsewhere.

use embedded_graphics::prelude::*;
use serde::{Deserialize, Serialize};

use super::{LifeScreen, sizes};
use crate::draw::Style;
use crate::grid::{View, Word};
use crate::life::{Edges, Lattice, Rule};
use crate::pattern::Boundary;
use crate::sandbox::record::Record;
use crate::sandbox::{Error, Speed};
use crate::screens::damage::stir;

/// A game's options, as version 1 of the save has them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::screens) struct Preferences {
    speed: u8,
    density: u8,
    refill: bool,
    edges: Edges,
    /// Steps from the scale that the display starts with, so that it suits another display too.
    scale: i8,
    flat: bool,
}

impl LifeScreen<'_> {
    pub(crate) fn preferences(&self) -> Preferences {
        let settings = self.sandbox.settings;
        let [_, first, _] = sizes::scales(&self.layout, self.sandbox.lattice());
        Preferences {
            speed: settings.speed.level(),
            density: settings.density,
            refill: settings.refill,
            edges: settings.edges,
            scale: (self.scale - first) as i8,
            flat: self.camera.style == Style::Triangles,
        }
    }

    pub(crate) fn resume(&mut self, preferences: Preferences, record: Option<&Record<'_>>) {
        let (lattice, settings) = (self.sandbox.lattice(), &mut self.sandbox.settings);
        settings.density = preferences.density.clamp(5, 100);
        (settings.refill, settings.edges) = (preferences.refill, preferences.edges);
        self.set_speed(Speed::new(preferences.speed));
        let [smallest, first, largest] = sizes::scales(&self.layout, lattice);
        self.scale = (first + i32::from(preferences.scale))
            .max(smallest)
            .min(largest);
        self.camera.style = match lattice {
            Lattice::Triangle if preferences.flat => Style::Triangles,
            _ => sizes::style(lattice),
        };
        if let Some(record) = record {
            self.sandbox.apply_record(record);
        }
        self.opened();
    }

    /// A hash of all that a save keeps. While `is_open` and running, that leaves out the ticks.
    pub(crate) fn fingerprint(&self, is_open: bool) -> Word {
        let Preferences {
            speed,
            density,
            refill,
            edges,
            scale,
            flat,
        } = self.preferences();
        let options = [
            speed,
            density,
            refill.into(),
            edges as u8,
            scale as u8,
            flat.into(),
            self.sandbox.is_soup().into(),
        ];
        let ticks = match is_open && self.is_ticking() {
            true => 0,
            false => self.sandbox.revision(),
        };
        let start = stir(stir(0, self.sandbox.edits() as Word), ticks as Word);
        options
            .iter()
            .fold(start, |hash, &option| stir(hash, option.into()))
    }

    /// Opens `cells` in the middle of the field that they ask for, or else of one with dead edges.
    pub(crate) fn open_cells(
        &mut self,
        rule: Rule,
        boundary: Option<Boundary>,
        cells: View<'_>,
    ) -> Result<(), Error> {
        let pattern = Size::new(cells.width(), cells.height());
        let roomy = Size::new(
            sizes::with_margin(pattern.width),
            sizes::with_margin(pattern.height),
        );
        let largest = sizes::largest(&self.layout, rule.lattice());
        let (edges, sizes) = match boundary {
            Some(Boundary {
                width,
                height,
                edges,
            }) => (edges, [Size::new(width, height); 3]),
            None => (
                Edges::Dead,
                [self.fitting_size().component_max(roomy), largest, pattern],
            ),
        };
        let mut outcome = Ok(());
        for Size { width, height } in sizes {
            let too_small = |Size { width, height }| Error::DoesNotFit { width, height };
            let Some((x, y)) = width
                .checked_sub(pattern.width)
                .zip(height.checked_sub(pattern.height))
            else {
                outcome = Err(too_small(Size::new(width, height)));
                continue;
            };
            // Moved by six columns and two rows, triangles point the same way and keep their faces.
            let corner = match rule.lattice() {
                Lattice::Square => (x as i32 / 2, y as i32 / 2),
                Lattice::Triangle => (x as i32 / 12 * 6, y as i32 / 4 * 2),
            };
            let boundary = Boundary {
                width,
                height,
                edges,
            };
            match self.sandbox.load_cells(rule, boundary, cells, corner) {
                Ok(()) => {
                    self.opened();
                    return Ok(());
                }
                Err(Error::Size(crate::grid::SizeError::Storage { .. })) => {
                    outcome = Err(too_small(largest))
                }
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }
}
