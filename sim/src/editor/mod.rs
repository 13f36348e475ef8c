//! The resizable editor, in an SDL window of its own.

mod actions;
mod bar;
mod desk;
mod dialog;
mod document;
mod frame;
mod icon;
mod input;
mod job;
mod keys;
mod panel;
mod pixels;
pub(crate) mod replaced;
mod report;
mod save;
mod stage;

use std::path::Path;
use std::time::Instant;

use anyhow::Error;
use embedded_graphics::geometry::{OriginDimensions, Size};
use pocketgrid_core::sandbox::heap::Findings;
use pocketgrid_io::files;
use sdl2::event::Event;
use sdl2::keyboard::TextInputUtil;

use crate::args::Args;
use crate::session::Session;
use crate::{say, screenshot};
use actions::Editor;
use desk::Desk;
use dialog::{Card, Dialog};
use document::LATTICES;
use frame::Frame;
use input::{Controls, Input};
use keys::{Command, DialogKey};
use pixels::Pixels;
use report::Sidebar;
use save::Saver;
use stage::Stage;

/// The least time from one frame to the next, on average.
const FRAME_MS: u64 = 16;
/// The least time between frames that is left for ticks, however long a frame takes to draw.
const WORK_MS: u64 = 4;
/// The longest sleep. SDL notices a signal only when it wakes.
const IDLE_MS: u64 = 250;

pub(crate) fn photograph(args: &Args, size: Size, path: &Path) -> anyhow::Result<()> {
    let mut desk = Desk::new(size, args.seed()?);
    desk.start(args)?.iter().for_each(say);
    if let Some(file) = args.file() {
        let opened = args.read_pattern(file)?;
        opened.warnings.iter().for_each(say);
        desk.open(opened.world, file);
    }
    let (mut session, mut pixels) = (Session::new(args)?, Pixels::new(size));
    session.play_out(&mut desk.app)?;
    let Ok(_) = desk.app.draw(&mut pixels);
    screenshot::write(path, size, &pixels.to_rgb())
}

pub(crate) fn run(args: &Args, size: Size) -> anyhow::Result<()> {
    let mut desk = Desk::new(size, args.seed()?);
    let (sdl, canvas) = frame::open(size)?;
    let (saver, mut problems) = Saver::resume(files::in_data_folder(""), &mut desk, size);
    let (video, textures) = (
        canvas.window().subsystem().clone(),
        canvas.texture_creator(),
    );
    let frame = Frame::new(canvas, &textures);
    let mut window = Window {
        stage: frame.stage(),
        frame,
        session: Session::new(args)?,
        pixels: Pixels::new(size),
        editor: Editor::new(desk, video.clipboard()),
        saver,
        controls: Controls::default(),
        typing: video.text_input(),
        start: Instant::now(),
        frame_at: 0,
        asked_at: 0,
        is_open: true,
    };
    window.fit_app();
    problems.extend(window.editor.desk.start(args)?);
    if let Some(path) = args.file() {
        window.editor.open(path.to_owned(), None);
    }
    if !problems.is_empty() {
        problems.iter().for_each(say);
        window.editor.complain(&problems.join("\n"));
    }

    let outcome = window.serve(&mut sdl.event_pump().map_err(Error::msg)?);
    window.editor.settle_transfer();
    if let Err(error) = window.saver.flush(&mut window.editor.desk) {
        say(format_args!("the last changes were not saved: {error:#}"));
    }
    // The window closes with the process. On X11, SDL may still have a wake-up on its way to it,
    // and if it is gone by then, Xlib prints an error and exits with status 1.
    std::mem::forget(window.frame);
    outcome
}

struct Window<'a> {
    frame: Frame<'a>,
    session: Session,
    stage: Stage,
    pixels: Pixels,
    editor: Editor,
    saver: Saver,
    controls: Controls,
    typing: TextInputUtil,
    start: Instant,
    /// When the next frame may be drawn.
    frame_at: u64,
    /// When the user was last asked whether to quit.
    asked_at: u64,
    is_open: bool,
}

impl Window<'_> {
    fn now(&self) -> u64 {
        self.start.elapsed().as_millis() as u64
    }

    /// Each turn takes all input, does one slice of the app's work, and draws if a frame is due.
    fn serve(&mut self, events: &mut sdl2::EventPump) -> anyhow::Result<()> {
        while self.is_open {
            let due = self.update();
            let wake = due.min(self.draw()?.unwrap_or(due));
            let first = events.wait_event_timeout(wake.saturating_sub(self.now()) as u32);
            for event in first.into_iter().chain(events.poll_iter()) {
                self.take(event);
            }
        }
        Ok(())
    }

    /// Says when more will be due.
    fn update(&mut self) -> u64 {
        let (now, editor) = (self.now(), &mut self.editor);
        let files = editor.update(now);
        let app = self.session.update(&mut editor.desk.app, now);
        let save = self
            .saver
            .keep(&mut editor.desk, now)
            .unwrap_or_else(|error| {
                let problem = format!("your work is not being saved: {error:#}");
                say(&problem);
                editor.complain(&problem);
                None
            });
        ([files, app, save].into_iter().flatten()).fold(now + IDLE_MS, u64::min)
    }

    /// Draws what has changed, or says when it may.
    fn draw(&mut self) -> anyhow::Result<Option<u64>> {
        if self.now() < self.frame_at {
            return Ok(Some(self.frame_at));
        }
        let (began, stage, editor) = (self.now(), &self.stage, &mut self.editor);
        let Ok(_) = editor.desk.app.draw(&mut self.pixels);
        self.frame.set_display(&mut self.pixels)?;
        let bar = match &editor.message {
            Some(message) => bar::message(stage, message),
            None if editor.is_searching() => bar::waiting(stage, &Findings::waiting().sentence),
            None => bar::hints(stage, &editor.hints()),
        };
        let sidebar = editor.report().map(|it| Sidebar::new(it, stage).panel);
        let card = (editor.dialog.as_ref()).map(|dialog| Card::new(dialog, stage).panel);
        (self.frame).set_panels([bar].into_iter().chain(sidebar).collect(), card)?;
        self.frame.set_title(&editor.title());
        if self.frame.show(stage)? {
            // A frame that came a little late does not put off the next.
            let next = (self.frame_at + FRAME_MS).max(began + FRAME_MS / 2);
            self.frame_at = next.max(self.now() + WORK_MS);
        }
        Ok(None)
    }

    fn take(&mut self, event: Event) {
        if event.is_window() || event.is_render() {
            self.frame.invalidate();
            let stage = self.frame.stage();
            if stage != std::mem::replace(&mut self.stage, stage) {
                self.fit_app();
            }
        }
        let (frame, stage) = (&self.frame, &self.stage);
        let card = (self.editor.dialog.as_ref()).map(|dialog| Card::new(dialog, stage));
        let sidebar = self.editor.report().map(|it| Sidebar::new(it, stage));
        let pixel_at = |x, y| frame.pixel_at(stage, x, y);
        let is_asked_to_quit = matches!(self.editor.dialog, Some(Dialog::Quit(_)));
        match self
            .controls
            .read(event, pixel_at, card.as_ref(), sidebar.as_ref())
        {
            // A Mac's Cmd+Q comes both as a key and as this, and must not answer its own question.
            Some(Input::Terminate) if is_asked_to_quit && self.now() > self.asked_at + 1000 => {
                self.is_open = false;
            }
            Some(Input::Key(DialogKey::Accept)) if is_asked_to_quit => self.is_open = false,
            Some(Input::Terminate | Input::Command(Command::Quit)) => self.quit(),
            Some(Input::Command(Command::FullScreen)) => {
                if let Err(cause) = self.frame.toggle_full_screen() {
                    (self.editor).complain(&format!("cannot fill the screen: {cause}"));
                }
            }
            Some(input) => self.editor.take(input, self.now()),
            None => {}
        }
        // Outside a prompt, an input method or a menu of accents would take the letters.
        match matches!(self.editor.dialog, Some(Dialog::Prompt(_))) {
            is_typing if is_typing == self.typing.is_active() => {}
            true => self.typing.start(),
            false => self.typing.stop(),
        }
    }

    /// Gives the app all of the window.
    fn fit_app(&mut self) {
        (self.editor.desk.app).resize(self.stage.display, self.stage.density);
        if self.pixels.size() != self.stage.display {
            self.pixels = Pixels::new(self.stage.display);
        }
        self.editor.desk.app.invalidate();
    }

    /// Quits, unless that would lose a field without the user's knowing.
    fn quit(&mut self) {
        if self.editor.settle_transfer() {
            return;
        }
        // A failure shows in `would_lose`, and in the last try as the window closes.
        let _ = self.saver.flush(&mut self.editor.desk);
        let is_lost = |&lattice: &_| self.saver.would_lose(&self.editor.desk, lattice);
        match LATTICES.into_iter().find(is_lost).map(document::game) {
            Some((screen, game)) => {
                self.editor.desk.app.open(screen);
                self.editor.dialog = Some(Dialog::Quit(game));
                self.asked_at = self.now();
            }
            None => self.is_open = false,
        }
    }
}
