//! The options of Life and Trilife.

use super::rules;
use super::{LifeScreen, Mode, camera, sizes};
use crate::draw::Style;
use crate::draw::label::Label;
use crate::life::{Edges, Lattice};
use crate::pattern::Builtin;
use crate::sandbox::{Sandbox, Speed, Store};
use crate::screens::input::cycle;
use crate::screens::platform::Hooks;
use crate::screens::setting::{Setting, on_off};

/// In order. A game skips those that it cannot have.
const EDGES: [(Option<Edges>, &str); 4] = [
    (Some(Edges::Torus), "Torus"),
    (Some(Edges::Dead), "Dead"),
    (Some(Edges::Hexagon), "Hexagon"),
    (None, "Plane"),
];

/// What the options remember, beyond the sandbox's own settings.
pub(super) struct Choices<R> {
    /// The built-in pattern and the scale that the options show, which wait for A.
    pattern: Option<u8>,
    scale: i32,
    /// The sandbox's count of edits when that pattern was placed.
    placed_at: Option<u32>,
    /// The latest rule that is not a preset.
    own_rule: Option<R>,
    /// The row that would replace a drawing for good, and waits for a second A.
    doubted: Option<Setting>,
}

impl<R> Default for Choices<R> {
    fn default() -> Self {
        Self {
            pattern: None,
            scale: 0,
            placed_at: None,
            own_rule: None,
            doubted: None,
        }
    }
}

pub(super) fn of<S: Hooks>(sandbox: &Sandbox<S>) -> &'static [Setting] {
    use Setting::*;
    let all: &[_] = if S::has_history(sandbox) {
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

fn edges_index(sandbox: &Sandbox<impl Store>) -> usize {
    let edges = sandbox.boundary().map(|boundary| boundary.edges);
    EDGES.iter().position(|entry| entry.0 == edges).unwrap_or(0)
}

impl<S: Hooks> LifeScreen<S> {
    /// Makes the rows that wait for A show what is so.
    pub(in crate::screens) fn reset_choices(&mut self) {
        (self.choices.scale, self.choices.doubted) = (self.scale, None);
        if self.choices.placed_at != Some(self.sandbox.edits()) {
            self.choices.pattern = None;
        }
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.sandbox.settings.speed = speed.min(S::FASTEST);
    }

    pub(super) fn write_setting(&self, setting: Setting, label: &mut Label) {
        let (sandbox, camera) = (&self.sandbox, &self.camera);
        let side = |zoom| camera::side(camera.style, zoom) as u32;
        match setting {
            _ if self.choices.doubted == Some(setting) => label.text("Sure?"),
            Setting::Fill => label.count(sandbox.settings.density.into()).text("%"),
            Setting::Pattern => {
                let pattern = self.chosen_pattern();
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
        self.choices.doubted = None;
        let (lattice, settings) = (self.sandbox.lattice(), &mut self.sandbox.settings);
        match setting {
            Setting::Fill => {
                settings.density = (i32::from(settings.density) + 5 * step).clamp(5, 100) as u8;
            }
            Setting::Pattern => {
                let count = S::patterns(lattice).count();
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
                S::frame(self, self.scale);
            }
            Setting::Rule => rules::step(&mut self.sandbox, &mut self.choices.own_rule, step),
            Setting::Edges => self.cycle_edges(step),
            Setting::Reseed => {
                let refill = !(settings.refill && self.sandbox.is_soup());
                self.sandbox.settings.refill = refill;
                if refill {
                    self.sandbox.count_as_soup();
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
            if S::set_edges(self, edges) {
                break;
            }
        }
    }

    /// Whether a row would replace a drawing that no history can bring back.
    fn loses_drawing(&self, setting: Setting) -> bool {
        let replaces = match setting {
            Setting::Fill | Setting::Clear | Setting::CellSize => true,
            Setting::Pattern => self.choices.pattern.is_some(),
            _ => false,
        };
        replaces && self.sandbox.is_work() && !S::has_history(&self.sandbox)
    }

    pub(super) fn choose_setting(&mut self, setting: Setting) -> bool {
        if self.loses_drawing(setting) && self.choices.doubted.replace(setting) != Some(setting) {
            return false;
        }
        match setting {
            Setting::Draw => self.start_drawing(),
            Setting::Move => self.mode = Mode::Move,
            Setting::Fill => self.fill(),
            Setting::Pattern => return self.place(),
            Setting::Clear => S::clear(&mut self.sandbox),
            Setting::Reset | Setting::Undo | Setting::Redo => self.travel(setting),
            Setting::CellSize => {
                self.scale = self.choices.scale;
                self.fill();
                S::frame(self, self.scale);
            }
            _ => {}
        }
        true
    }

    fn chosen_pattern(&self) -> Option<&'static Builtin> {
        S::patterns(self.sandbox.lattice()).nth(self.choices.pattern?.into())
    }

    /// Places the chosen pattern. With none chosen yet it offers the first, and gives `false`.
    fn place(&mut self) -> bool {
        let Some(pattern) = self.chosen_pattern() else {
            self.choices.pattern = Some(0);
            return false;
        };
        if S::place(self, pattern) {
            self.choices.placed_at = Some(self.sandbox.edits());
            self.opened();
        }
        true
    }

    /// Moves through the history.
    fn travel(&mut self, setting: Setting) {
        let (travel, otherwise): (fn(&mut Sandbox<S>) -> bool, _) = match setting {
            Setting::Reset => (Sandbox::reset, "No run to reset"),
            Setting::Redo => (Sandbox::redo, "Nothing to redo"),
            _ => (Sandbox::undo, "Nothing to undo"),
        };
        if !S::go(self, travel) {
            self.tell(otherwise);
        }
    }
}
