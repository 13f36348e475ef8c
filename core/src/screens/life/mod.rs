//! The screen for Life and for Trilife: its controls.

mod camera;
mod field;
mod settings;
mod show;
mod stagnation;

use embedded_graphics::prelude::*;

use super::canvas::Canvas;
use super::input::{ARROWS, Button, Hint, Pointer, hint};
use super::label::Label;
use super::layout::Layout;
use super::play::Play;
use super::setting::Setting;
use crate::grid::{SizeError, Word};
use crate::life::{Lattice, Life};
pub(super) use field::Field;

/// Ticks a second.
const SPEEDS: [u8; 9] = [1, 2, 4, 8, 15, 30, 60, 120, 240];
const SECOND: u32 = 1000;

/// What the directions and A do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Watch,
    /// They move a cursor and flip the cell under it. The field waits.
    Draw,
    /// They pan and zoom.
    Move,
}

/// A drag of the pointer that is drawing or erasing. The field waits.
#[derive(Clone, Copy)]
struct Brush {
    at: Point,
    alive: bool,
}

pub(super) struct LifeScreen<'a> {
    layout: Layout,
    field: Field<'a>,
    mode: Mode,
    running: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Thousandths of a tick that are due.
    due: u32,
    cursor: Point,
    brush: Option<Brush>,
    /// The built-in pattern and the scale that the options show, which wait for A.
    pattern: usize,
    scale: i32,
}

impl<'a> LifeScreen<'a> {
    pub fn new(
        storage: &'a mut [Word],
        layout: Layout,
        lattice: Lattice,
        seed: u64,
    ) -> Result<Self, SizeError> {
        let field = Field::new(storage, &layout, lattice, seed)?;
        Ok(Self {
            layout,
            scale: field.scale,
            field,
            mode: Mode::Watch,
            running: false,
            speed: if lattice == Lattice::Square { 4 } else { 2 },
            due: 0,
            cursor: Point::zero(),
            brush: None,
            pattern: 0,
        })
    }

    pub fn load(&mut self, life: Life<&'a mut [Word]>) {
        self.field.load(life);
        (self.mode, self.running, self.brush) = (Mode::Watch, true, None);
    }

    fn rate(&self) -> u32 {
        SPEEDS.get(self.speed).map_or(1, |&rate| rate.into())
    }

    fn is_ticking(&self) -> bool {
        self.running && self.mode != Mode::Draw && self.brush.is_none()
    }

    fn start_drawing(&mut self) {
        let camera = &mut self.field.camera;
        // Close enough for the cursor to point at one cell.
        camera.zoom(camera.view.centre(), (3 - camera.zoom).max(0));
        self.cursor = camera.within(camera.cell_at(camera.view.centre()));
        self.mode = Mode::Draw;
    }

    /// Takes the pointer, and gives the button that its gesture stands for, if any.
    pub fn point(&mut self, pointer: Pointer) -> Option<Button> {
        let camera = &mut self.field.camera;
        match pointer {
            Pointer::Press(at) if camera.view.contains(at) => {
                let cell = camera.cell_at(at);
                self.brush = Some(Brush {
                    at,
                    alive: !self.field.get(cell),
                });
                self.sweep(at);
            }
            Pointer::Press(at) if at.y < camera.view.top => {
                self.mode = Mode::Watch;
                return Some(if at.x < self.layout.width >> 1 {
                    Button::A
                } else {
                    Button::B
                });
            }
            Pointer::Press(_) => {}
            Pointer::Drag(to) => self.sweep(to),
            Pointer::Release(_) => self.brush = None,
            Pointer::Pan(by) => camera.pan(by),
            Pointer::Zoom(at, steps) => camera.zoom(at, steps),
        }
        None
    }

    /// Paints every cell from where the brush is to `to`.
    fn sweep(&mut self, to: Point) {
        let Some(Brush { mut at, alive }) = self.brush else {
            return;
        };
        let (line, from) = (to - at, at);
        let steps = line.x.abs().max(line.y.abs()).max(1);
        for step in 1..steps + 1 {
            at = from + line * step / steps;
            if self.field.camera.view.contains(at) {
                self.field.set(self.field.camera.cell_at(at), alive);
            }
        }
        self.brush = Some(Brush { at, alive });
    }
}

impl Play for LifeScreen<'_> {
    fn press(&mut self, button: Button) -> bool {
        self.brush = None;
        let (camera, step) = (&mut self.field.camera, button.step());
        match (self.mode, button) {
            (Mode::Watch, Button::B) => {
                self.scale = self.field.scale;
                return false;
            }
            (Mode::Watch, Button::A) => (self.running, self.due) = (!self.running, 0),
            (Mode::Watch, Button::Left) => self.start_drawing(),
            (Mode::Watch, Button::Right) => {
                self.running = false;
                self.field.step();
            }
            (Mode::Watch, _) => self.adjust(Setting::Speed, -step.y),
            (_, Button::B) => self.mode = Mode::Watch,
            (Mode::Draw, Button::A) => self.field.set(self.cursor, !self.field.get(self.cursor)),
            (Mode::Draw, _) => {
                self.cursor = camera.within(self.cursor + camera.projection().turn(step));
                camera.follow(self.cursor);
            }
            (Mode::Move, Button::A) => {
                // In a step at a time, then all the way out.
                let closest = camera.zoom >= self.layout.pick([7, 8, 9, 11]);
                camera.zoom(camera.view.centre(), if closest { -32 } else { 1 });
            }
            (Mode::Move, _) => camera.pan(step * -(camera.view.height() >> 3)),
        }
        true
    }

    fn pass(&mut self, elapsed: u32) {
        if !self.is_ticking() {
            return;
        }
        // A display that cannot keep up slows the game; it does not skip ever more ticks.
        let most = (self.rate() >> 5) + 1;
        self.due = (self.due + elapsed * self.rate()).min(most * SECOND + SECOND / 2);
        while self.due >= SECOND {
            self.due -= SECOND;
            self.field.run();
        }
    }

    fn work(&mut self) -> Option<u32> {
        // Above 60 ticks a second, several go in each frame.
        let ticks = ((self.rate() + 16) >> 6).max(1);
        let wait = (ticks * SECOND)
            .saturating_sub(self.due)
            .div_ceil(self.rate().max(1));
        self.is_ticking().then_some(wait)
    }

    fn show(&self, canvas: &mut Canvas) {
        self.show_field(canvas);
        self.show_header(canvas);
    }

    fn hints(&self) -> &'static [Hint] {
        const OPTIONS: Hint = hint("B", "Options");
        const DONE: Hint = hint("B", "Done");
        const STEP: Hint = hint("→", "Step");
        const DRAW: Hint = hint("←", "Draw");
        const SPEED: Hint = hint("↑↓", "Speed");
        match self.mode {
            Mode::Watch if self.running => {
                const { &[hint("A", "Pause"), OPTIONS, SPEED, STEP, DRAW] }
            }
            Mode::Watch => const { &[hint("A", "Run"), OPTIONS, STEP, DRAW, SPEED] },
            Mode::Draw => const { &[hint("A", "Flip"), DONE, hint(ARROWS, "Move")] },
            Mode::Move => const { &[hint("A", "Zoom"), DONE, hint(ARROWS, "Pan")] },
        }
    }

    fn settings(&self) -> &'static [Setting] {
        settings::of(self.field.lattice())
    }

    fn value(&self, setting: Setting, label: &mut Label) {
        settings::value(self, setting, label);
    }

    fn adjust(&mut self, setting: Setting, step: i32) {
        settings::adjust(self, setting, step);
    }

    fn choose(&mut self, setting: Setting) {
        settings::choose(self, setting);
    }
}
