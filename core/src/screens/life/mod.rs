//! The screen for Life and for Trilife: six buttons and a camera on a [`Sandbox`].

pub(super) mod camera;
mod lent;
mod pointer;
mod rules;
mod save;
mod settings;
mod show;
pub(super) mod sizes;

use embedded_graphics::prelude::*;

use super::canvas::Canvas;
use super::input::{ARROWS, Button, Hint, hint};
use super::layout::Layout;
use super::platform::Hooks;
use super::play::Play;
use super::setting::Setting;
use crate::draw::label::Label;
use crate::sandbox::{Cell, Notice, Sandbox};
use camera::Camera;
pub(super) use save::Preferences;

/// How long a message stays while the world runs, in milliseconds. Otherwise it waits for a button.
const MESSAGE_TIME: u32 = 4000;

/// What the directions and A do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Watch,
    /// They move a cursor and flip the cell under it, or place a clip there. The world waits.
    Draw,
    /// They pan and zoom.
    Move,
}

pub(crate) struct LifeScreen<S: Hooks> {
    pub(super) layout: Layout,
    pub(super) sandbox: Sandbox<S>,
    pub(super) camera: Camera<S::Lens>,
    pub(super) mode: Mode,
    pub(super) cursor: Cell,
    pub(super) brush: Option<pointer::Brush>,
    /// The step of zoom at which a new soup fills the view.
    pub(super) scale: i32,
    choices: settings::Choices<S::Rule>,
    /// What the player is being told, and for how many more milliseconds of a run.
    pub(super) message: Option<(S::Text, u32)>,
    #[allow(dead_code, reason = "a board has none")]
    pub(super) editor: S::Editor,
}

impl<S: Hooks> LifeScreen<S> {
    /// Shows a soup in `sandbox`.
    pub(super) fn new(sandbox: Sandbox<S>, layout: Layout) -> Self {
        let lattice = sandbox.lattice();
        let mut screen = Self {
            layout,
            sandbox,
            camera: Camera::new(layout, sizes::style(lattice)),
            mode: Mode::Watch,
            cursor: (0, 0),
            brush: None,
            scale: sizes::scales(&layout, lattice)[1],
            choices: settings::Choices::default(),
            message: None,
            editor: S::Editor::default(),
        };
        screen.fill();
        screen.catch_up();
        screen
    }

    /// Shows the whole of a world that has just been opened.
    pub(super) fn opened(&mut self) {
        (self.mode, self.brush, self.message) = (Mode::Watch, None, None);
        S::opened(self);
        S::frame(self, self.scale);
    }

    fn field_size(&self) -> Option<Size> {
        (self.sandbox.boundary()).map(|field| Size::new(field.width, field.height))
    }

    /// Brings the whole field into view, no closer than `zoom`.
    pub(super) fn frame_field(&mut self, zoom: i32) {
        if let Some(cells) = self.field_size() {
            self.camera.frame_field(cells, zoom);
        }
    }

    /// Follows what the sandbox has done: a new size, or something to tell.
    pub(super) fn catch_up(&mut self) {
        if !self.camera.is_for(self.field_size()) {
            S::frame(self, self.scale);
            self.cursor = self.camera.within(self.cursor);
        }
        let notice = self.sandbox.take_notice();
        if let Some(Notice::ReachedEdge) = notice {
            self.tell("Cells reached the edge");
        }
        // The player can see a refill.
        let is_new = |notice: &Notice| !matches!(notice, Notice::ReachedEdge | Notice::Refilled);
        S::catch_up(self, notice.filter(is_new));
    }

    pub(super) fn tell(&mut self, text: impl Into<S::Text>) {
        self.message = Some((text.into(), MESSAGE_TIME));
    }

    /// The field that fills the view at the chosen scale.
    fn fitting_size(&self) -> Size {
        sizes::fitting(&self.layout, self.camera.style, self.scale)
    }

    /// The size of the present field, for when its storage is too short for another.
    fn present_size(&self) -> Size {
        self.camera.cells
    }

    fn fill(&mut self) {
        for Size { width, height } in [self.fitting_size(), self.present_size()] {
            if self.sandbox.fill(width, height).is_ok() {
                break;
            }
        }
    }

    /// Whether time is passing for the world, if its screen is open.
    pub(super) fn is_ticking(&self) -> bool {
        let moving = self.sandbox.is_running() || self.sandbox.goal().is_some();
        moving && self.mode != Mode::Draw && self.brush.is_none()
    }

    fn start_drawing(&mut self) {
        let camera = &mut self.camera;
        // Close enough for the cursor to point at one cell.
        camera.zoom(camera.view.centre(), (3 - camera.zoom).max(0));
        self.cursor = camera.within(camera.cell_at(camera.view.centre()));
        self.mode = Mode::Draw;
    }

    fn flip(&mut self) {
        self.sandbox
            .paint(self.cursor, !self.sandbox.get(self.cursor));
        self.sandbox.end_stroke();
    }
}

impl<S: Hooks> Play for LifeScreen<S> {
    fn press(&mut self, button: Button) -> bool {
        (self.brush, self.message) = (None, None);
        self.sandbox.end_stroke();
        if S::press(self, button) {
            return true;
        }
        let (camera, step) = (&mut self.camera, button.step());
        match (self.mode, button) {
            (Mode::Watch, Button::B) => {
                self.reset_choices();
                return false;
            }
            (Mode::Watch, Button::A) => self.sandbox.set_running(!self.is_ticking()),
            (Mode::Watch, Button::Left) => self.start_drawing(),
            (Mode::Watch, Button::Right) => self.sandbox.step(),
            (Mode::Watch, _) => self.adjust(Setting::Speed, -step.y),
            (_, Button::B) => self.mode = Mode::Watch,
            (Mode::Draw, Button::A) => self.flip(),
            (Mode::Draw, _) => {
                self.cursor = camera.beside(self.cursor, step);
                camera.follow(self.cursor);
            }
            // In a step at a time, then all the way out.
            (Mode::Move, Button::A) if camera.zoom >= self.layout.choose([7, 8, 9, 11]) => {
                S::frame(self, self.scale);
            }
            (Mode::Move, Button::A) => camera.zoom(camera.view.centre(), 1),
            (Mode::Move, _) => camera.pan(step * -(camera.view.height() >> 3)),
        }
        self.catch_up();
        true
    }

    fn pass(&mut self, elapsed: u32) {
        if !self.is_ticking() {
            return;
        }
        self.sandbox.pass(elapsed);
        if let Some((_, left)) = &mut self.message {
            match left.checked_sub(elapsed) {
                Some(less) => *left = less,
                None => self.message = None,
            }
        }
    }

    fn work(&mut self) -> Option<u32> {
        if !self.is_ticking() {
            return None;
        }
        let wait = self.sandbox.work();
        self.catch_up();
        wait
    }

    fn show(&self, canvas: &mut Canvas) {
        self.show_world(canvas);
        self.show_header(canvas);
    }

    fn hints(&self) -> &'static [Hint] {
        const OPTIONS: Hint = hint("B", "Options");
        const DONE: Hint = hint("B", "Done");
        const STEP: Hint = hint("→", "Step");
        const DRAW: Hint = hint("←", "Draw");
        const SPEED: Hint = hint("↑↓", "Speed");
        const MOVE: Hint = hint(ARROWS, "Move");
        if let Some(hints) = S::hints(self) {
            return hints;
        }
        match self.mode {
            Mode::Watch if self.sandbox.is_running() || self.is_ticking() => {
                const { &[hint("A", "Pause"), OPTIONS, SPEED, STEP, DRAW] }
            }
            Mode::Watch => const { &[hint("A", "Run"), OPTIONS, STEP, DRAW, SPEED] },
            Mode::Draw => const { &[hint("A", "Flip"), DONE, MOVE] },
            Mode::Move => const { &[hint("A", "Zoom"), DONE, hint(ARROWS, "Pan")] },
        }
    }

    fn settings(&self) -> &'static [Setting] {
        settings::of(&self.sandbox)
    }

    fn value(&self, setting: Setting, label: &mut Label) {
        self.write_setting(setting, label);
    }

    fn adjust(&mut self, setting: Setting, step: i32) {
        self.adjust_setting(setting, step);
        self.catch_up();
    }

    fn choose(&mut self, setting: Setting) -> bool {
        let done = self.choose_setting(setting);
        self.catch_up();
        done
    }
}
