//! The screen for Life and for Trilife: six buttons and a camera on a [`Sandbox`].

mod camera;
#[cfg(feature = "plane")]
mod editor;
mod pointer;
mod rules;
mod save;
mod settings;
mod show;
pub(super) mod sizes;

use embedded_graphics::prelude::*;

use super::canvas::Canvas;
use super::input::{ARROWS, Button, Hint, hint};
use super::label::Label;
use super::layout::Layout;
use super::play::Play;
use super::setting::Setting;
use crate::grid::{SizeError, Word};
use crate::life::{Edges, Lattice, Life, Rule};
use crate::sandbox::{Cell, Notice, Sandbox};
use camera::Camera;
pub(super) use save::Preferences;

/// How long a message stays while the world runs, in milliseconds. Otherwise it waits for a button.
const MESSAGE_TIME: u32 = 4000;

#[cfg(feature = "plane")]
type Text = alloc::borrow::Cow<'static, str>;
#[cfg(not(feature = "plane"))]
type Text = &'static str;

/// What the directions and A do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Watch,
    /// They move a cursor and flip the cell under it, or place a clip there. The world waits.
    Draw,
    /// They pan and zoom.
    Move,
}

pub(super) struct LifeScreen<'a> {
    layout: Layout,
    pub sandbox: Sandbox<'a>,
    camera: Camera,
    mode: Mode,
    cursor: Cell,
    brush: Option<pointer::Brush>,
    /// The step of zoom at which a new soup fills the view.
    scale: i32,
    choices: settings::Choices,
    /// What the player is being told, and for how many more milliseconds of a run.
    message: Option<(Text, u32)>,
    #[cfg(feature = "plane")]
    editor: editor::Editor,
}

impl<'a> LifeScreen<'a> {
    pub(super) fn new(
        storage: &'a mut [Word],
        layout: Layout,
        lattice: Lattice,
        seed: u64,
    ) -> Result<Self, SizeError> {
        let rule = match lattice {
            Lattice::Square => Rule::LIFE,
            Lattice::Triangle => Rule::TRILIFE,
        };
        let mut screen = Self {
            layout,
            sandbox: Sandbox::over(Life::new(storage, 2, 2, rule, Edges::Torus)?, seed),
            camera: Camera::new(layout, sizes::style(lattice)),
            mode: Mode::Watch,
            cursor: (0, 0),
            brush: None,
            scale: sizes::scales(&layout, lattice)[1],
            choices: settings::Choices::default(),
            message: None,
            #[cfg(feature = "plane")]
            editor: editor::Editor::default(),
        };
        // A hexagon would leave most of a wide strip of a display empty.
        if layout.is_tiny() {
            screen.sandbox.settings.edges = Edges::Torus;
        }
        screen.fill();
        screen.catch_up();
        Ok(screen)
    }

    pub(super) fn load(&mut self, life: Life<&'a mut [Word]>) {
        self.sandbox.load_field(life);
        self.sandbox.set_running(true);
        self.opened();
    }

    /// Shows the whole of a world that has just been opened.
    fn opened(&mut self) {
        (self.mode, self.brush, self.message) = (Mode::Watch, None, None);
        #[cfg(feature = "plane")]
        self.deselect();
        self.frame(self.scale);
    }

    /// Brings the whole world into view, no closer than `zoom`.
    fn frame(&mut self, zoom: i32) {
        #[cfg(feature = "plane")]
        self.match_style();
        self.camera.frame(&self.sandbox, zoom);
    }

    /// Follows what the sandbox has done: a new size, or something to tell.
    fn catch_up(&mut self) {
        if !self.camera.is_for(&self.sandbox) {
            self.frame(self.scale);
            self.cursor = self.camera.within(self.cursor);
        }
        #[cfg(feature = "plane")]
        self.match_style();
        match self.sandbox.take_notice() {
            Some(Notice::ReachedEdge) => self.tell("Cells reached the edge"),
            // The player can see that.
            Some(Notice::Refilled) | None => {}
            #[cfg(feature = "plane")]
            Some(notice) => self.report(notice),
            #[cfg(not(feature = "plane"))]
            Some(Notice::Trimmed) => {}
        }
    }

    fn tell(&mut self, text: impl Into<Text>) {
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
        #[cfg(feature = "plane")]
        if self.place_clip() {
            return;
        }
        self.sandbox
            .paint(self.cursor, !self.sandbox.get(self.cursor));
        self.sandbox.end_stroke();
    }
}

impl Play for LifeScreen<'_> {
    fn press(&mut self, button: Button) -> bool {
        (self.brush, self.message) = (None, None);
        self.sandbox.end_stroke();
        #[cfg(feature = "plane")]
        if button == Button::B && self.deselect() {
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
                self.frame(self.scale);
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
        match self.mode {
            Mode::Watch if self.sandbox.is_running() || self.is_ticking() => {
                const { &[hint("A", "Pause"), OPTIONS, SPEED, STEP, DRAW] }
            }
            Mode::Watch => const { &[hint("A", "Run"), OPTIONS, STEP, DRAW, SPEED] },
            #[cfg(feature = "plane")]
            Mode::Draw if self.editor.is_floating() => {
                const { &[hint("A", "Place"), hint("B", "Cancel"), MOVE] }
            }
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
