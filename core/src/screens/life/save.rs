//! What a save keeps of Life or Trilife.

use serde::{Deserialize, Serialize};

use super::{LifeScreen, sizes};
use crate::draw::Style;
use crate::grid::Word;
use crate::hash::stir;
use crate::life::{Edges, Lattice};
use crate::sandbox::Speed;
use crate::sandbox::lent::save::Saved;
use crate::screens::platform::Hooks;

/// A game's options, as the save has them.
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

impl<S: Hooks> LifeScreen<S> {
    pub(in crate::screens) fn preferences(&self) -> Preferences {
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

    pub(in crate::screens) fn resume(
        &mut self,
        preferences: Preferences,
        saved: Option<Saved<'_>>,
    ) {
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
        if let Some(saved) = saved {
            S::resume(&mut self.sandbox, saved);
        }
        self.opened();
    }

    /// A hash of all that a save keeps. While `is_open` and running, that leaves out the ticks.
    pub(in crate::screens) fn fingerprint(&self, is_open: bool) -> Word {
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
}
