//! The options of Life and Trilife.

use super::rules::{self, Rules};
use super::{LifeScreen, Mode, camera, sizes};
use crate::draw::Style;
use crate::life::{Edges, Lattice};
use crate::pattern::builtins;
use crate::sandbox::{Error, Sandbox, Speed};
use crate::screens::input::cycle;
use crate::screens::label::Label;
use crate::screens::setting::{Setting, on_off};

/// 240 ticks a second. In lent storage every tick is worked out, so no board is faster.
const FASTEST_LENT: Speed = Speed::new(8);

/// In order. A game skips those that it cannot have.
const EDGES: [(Option<Edges>, &str); 4] = [
    (Some(Edges::Torus), "Torus"),
    (Some(Edges::Dead), "Dead"),
    (Some(Edges::Hexagon), "Hexagon"),
    (None, "Plane"),
];

/// What the options remember, beyond the sandbox's own settings.
#[derive(Default)]
pub(super) struct Choices {
    /// The built-in pattern and the scale that the options show, which wait for A.
    pattern: Option<u8>,
    scale: i32,
    /// The sandbox's count of edits when that pattern was placed.
    placed_at: Option<u32>,
    rules: Rules,
}

pub(super) fn of(sandbox: &Sandbox<'_>) -> &'static [Setting] {
    use Setting::*;
    let all: &[_] = if sandbox.has_history() {
        &[
            Menu, Fill, Pattern, Draw, Move, Clear, Reset, Undo, Redo, Speed, Zoom, CellSize, Rule,
            Edges, Reseed, View,
        ]
    } else {
        &[
            Menu, Fill, Pattern, Draw, Move, Clear, Speed, Zoom, CellSize, Rule, Edges, Reseed,
            View,
        ]
    };
    match (sandbox.lattice(), all) {
        (Lattice::Square, [without_view @ .., _]) => without_view,
        _ => all,
    }
}

fn edges_index(sandbox: &Sandbox<'_>) -> usize {
    let edges = sandbox.boundary().map(|boundary| boundary.edges);
    EDGES.iter().position(|entry| entry.0 == edges).unwrap_or(0)
}

impl LifeScreen<'_> {
    /// Makes the rows that wait for A show what is so.
    pub(super) fn reset_choices(&mut self) {
        self.choices.scale = self.scale;
        if self.choices.placed_at != Some(self.sandbox.edits()) {
            self.choices.pattern = None;
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.sandbox.settings.speed = if self.sandbox.is_lent() {
            speed.min(FASTEST_LENT)
        } else {
            speed
        };
    }

    pub(super) fn write_setting(&self, setting: Setting, label: &mut Label) {
        let (sandbox, camera) = (&self.sandbox, &self.camera);
        let side = |zoom| camera::side(camera.style, zoom) as u32;
        match setting {
            Setting::Fill => label.count(sandbox.settings.density.into()).text("%"),
            Setting::Pattern => {
                let patterns = builtins(sandbox.lattice());
                let pattern = self
                    .choices
                    .pattern
                    .and_then(|index| patterns.get(usize::from(index)));
                label.text(pattern.map_or("Choose…", |pattern| pattern.name()))
            }
            Setting::Speed => label
                .number(sandbox.settings.speed.ticks_per_second(), 4)
                .text("/s"),
            Setting::Zoom if camera.zoom < 0 => {
                label.text("1/").number(1 << -camera.zoom, 5).text(" px")
            }
            Setting::Zoom => label.count(side(camera.zoom)).text(" px"),
            Setting::CellSize => label.count(side(self.choices.scale)).text(" px"),
            Setting::View if camera.style == Style::Cubes => label.text("Cubes"),
            Setting::View => label.text("Flat"),
            Setting::Rule => rules::write(sandbox, label),
            Setting::Edges => {
                label.text(EDGES.get(edges_index(sandbox)).map_or("", |entry| entry.1))
            }
            Setting::Reseed => label.text(on_off(sandbox.settings.refill && sandbox.is_soup())),
            _ => label,
        };
    }

    pub(super) fn adjust_setting(&mut self, setting: Setting, step: i32) {
        let (lattice, settings) = (self.sandbox.lattice(), &mut self.sandbox.settings);
        match setting {
            Setting::Fill => {
                settings.density = (i32::from(settings.density) + 5 * step).clamp(5, 100) as u8;
            }
            Setting::Pattern => {
                let count = builtins(lattice).len();
                let index = match self.choices.pattern {
                    Some(index) => cycle(index.into(), step, count),
                    None => cycle(0, step.min(0), count),
                };
                (self.choices.pattern, self.choices.placed_at) = (Some(index as u8), None);
            }
            Setting::Speed => {
                let level = settings.speed.level().saturating_add_signed(step as i8);
                self.set_speed(Speed::new(level));
            }
            Setting::Zoom => self.camera.zoom(self.camera.view.centre(), step),
            Setting::CellSize => {
                let [smallest, _, largest] = sizes::scales(&self.layout, lattice);
                self.choices.scale = (self.choices.scale + step).max(smallest).min(largest);
            }
            Setting::View => {
                self.camera.style = if self.camera.style == Style::Cubes {
                    Style::Triangles
                } else {
                    Style::Cubes
                };
                // The world turns with the view, and may no longer fit.
                self.frame(self.scale);
            }
            Setting::Rule => self.choices.rules.cycle(&mut self.sandbox, step),
            Setting::Edges => self.cycle_edges(step),
            Setting::Reseed => {
                let refill = !(settings.refill && self.sandbox.is_soup());
                self.sandbox.settings.refill = refill;
                if refill {
                    self.sandbox.set_soup(true);
                }
            }
            _ => {}
        }
    }

    fn cycle_edges(&mut self, step: i32) {
        let mut index = edges_index(&self.sandbox);
        for _ in 1..EDGES.len() {
            index = cycle(index, step, EDGES.len());
            let edges = EDGES.get(index).and_then(|entry| entry.0);
            if edges == Some(Edges::Hexagon) && self.sandbox.lattice() == Lattice::Square {
                continue;
            }
            match self.sandbox.set_edges(edges) {
                Ok(()) => break,
                Err(Error::Outside) => self.tell("Too wide for a hexagon"),
                #[cfg(feature = "plane")]
                Err(error @ Error::TooLarge { .. }) => self.report_error(error),
                Err(_) => {}
            }
        }
    }

    pub(super) fn choose_setting(&mut self, setting: Setting) -> bool {
        match setting {
            Setting::Draw => self.start_drawing(),
            Setting::Move => self.mode = Mode::Move,
            Setting::Fill => self.fill(),
            Setting::Pattern => return self.place(),
            Setting::Clear => self.sandbox.clear(),
            Setting::Reset | Setting::Undo | Setting::Redo => self.travel(setting),
            Setting::CellSize => {
                self.scale = self.choices.scale;
                self.fill();
                self.frame(self.scale);
            }
            _ => {}
        }
        true
    }

    /// Places the chosen pattern. With none chosen yet it offers the first, and gives `false`.
    fn place(&mut self) -> bool {
        let patterns = builtins(self.sandbox.lattice());
        let Some(pattern) = self
            .choices
            .pattern
            .and_then(|index| patterns.get(usize::from(index)))
        else {
            self.choices.pattern = Some(0);
            return false;
        };
        let roomy = self
            .fitting_size()
            .component_max(sizes::around(pattern.width(), pattern.height()));
        for size in [roomy, self.present_size()] {
            if self.sandbox.place(pattern, size.width, size.height).is_ok() {
                self.choices.placed_at = Some(self.sandbox.edits());
                self.opened();
                break;
            }
        }
        true
    }

    /// Moves through the history.
    fn travel(&mut self, setting: Setting) {
        let travel = |sandbox: &mut Sandbox<'_>| match setting {
            Setting::Reset => sandbox.reset(),
            Setting::Undo => sandbox.undo(),
            _ => sandbox.redo(),
        };
        #[cfg(feature = "plane")]
        let moved = self.edit(travel);
        #[cfg(not(feature = "plane"))]
        let moved = travel(&mut self.sandbox);
        if !moved {
            self.tell(match setting {
                Setting::Reset => "No run to reset",
                Setting::Redo => "Nothing to redo",
                _ => "Nothing to undo",
            });
        }
    }
}
