//! Runs the board in a window, on the real clock.

mod bar;
mod dialog;
mod editor;
mod frame;
mod icon;
mod input;
mod keys;
mod panel;
mod stage;

use std::time::Instant;

use anyhow::Error;
use embedded_graphics::geometry::OriginDimensions;
use pocketgrid_io::files;
use sdl2::event::Event;
use sdl2::keyboard::TextInputUtil;

use crate::args::{Args, Start};
use crate::board::Board;
use crate::display::Display;
use crate::document::{self, LATTICES};
use crate::pixels::Pixels;
use crate::save::Saver;
use crate::say;
use dialog::{Card, Dialog};
use editor::Editor;
use frame::Frame;
use input::{Controls, Input};
use keys::{Command, DialogKey};
use stage::Stage;

/// The least time from one frame to the next, on average.
const FRAME_MS: u64 = 16;
/// The least time between frames that is left for ticks, however long a frame takes to draw.
const WORK_MS: u64 = 4;
/// The link cannot wake the window, so it is asked this often.
const LINK_POLL_MS: u64 = 16;
/// The longest sleep. SDL notices a signal only when it wakes.
const IDLE_MS: u64 = 250;

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let mut board = Board::new(args)?;
    board.replaced_folder = files::in_data_folder("replaced").ok();
    let (sdl, canvas) = frame::open(args.display)?;
    let (saver, mut problems) = Saver::resume(files::in_data_folder(""), &mut board, args.display);
    let (video, textures) = (
        canvas.window().subsystem().clone(),
        canvas.texture_creator(),
    );
    let frame = Frame::new(canvas, &textures);
    let mut window = Window {
        stage: frame.stage(args.display),
        frame,
        display: args.display,
        pixels: Pixels::new(args.display.size()),
        editor: Editor::new(board, video.clipboard()),
        saver,
        controls: Controls::default(),
        typing: video.text_input(),
        start: Instant::now(),
        frame_at: 0,
        is_open: true,
    };
    window.fit_app();
    problems.extend(window.editor.board.start(args)?);
    if let Some(Start::File(path)) = &args.start {
        window.editor.open(path.clone(), None);
    }
    if !problems.is_empty() {
        problems.iter().for_each(say);
        window.editor.complain(&problems.join("\n"));
    }

    let outcome = window.serve(&mut sdl.event_pump().map_err(Error::msg)?);
    window.editor.settle_transfer();
    if let Err(error) = window.saver.flush(&mut window.editor.board) {
        say(format_args!("the last changes were not saved: {error:#}"));
    }
    // The window closes with the process. On X11, SDL may still have a wake-up on its way to it,
    // and if it is gone by then, Xlib prints an error and exits with status 1.
    std::mem::forget(window.frame);
    outcome
}

struct Window<'a> {
    frame: Frame<'a>,
    display: Display,
    stage: Stage,
    pixels: Pixels,
    editor: Editor,
    saver: Saver,
    controls: Controls,
    typing: TextInputUtil,
    start: Instant,
    /// When the next frame may be drawn.
    frame_at: u64,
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
        let (files, app) = (editor.update(now), editor.board.update(now));
        let save = self
            .saver
            .keep(&mut editor.board, now)
            .unwrap_or_else(|error| {
                let problem = format!("your work is not being saved: {error:#}");
                say(&problem);
                editor.complain(&problem);
                None
            });
        let link = editor.board.client().map(|_| now + LINK_POLL_MS);
        ([files, app, save, link].into_iter().flatten()).fold(now + IDLE_MS, u64::min)
    }

    /// Draws what has changed, or says when it may.
    fn draw(&mut self) -> anyhow::Result<Option<u64>> {
        if self.now() < self.frame_at {
            return Ok(Some(self.frame_at));
        }
        let (began, stage, editor) = (self.now(), &self.stage, &mut self.editor);
        self.display.draw(&mut editor.board.app, &mut self.pixels);
        self.frame.set_display(&mut self.pixels)?;
        let bar = match &editor.message {
            Some(message) => bar::message(stage, message),
            None => bar::hints(stage, editor.board.app.hints()),
        };
        let card = (editor.dialog.iter()).map(|dialog| Card::new(dialog, stage).panel);
        self.frame
            .set_panels([bar].into_iter().chain(card).collect())?;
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
            let stage = self.frame.stage(self.display);
            if stage != std::mem::replace(&mut self.stage, stage) {
                self.fit_app();
            }
        }
        let (frame, stage) = (&self.frame, &self.stage);
        let card = (self.editor.dialog.as_ref()).map(|dialog| Card::new(dialog, stage));
        let pixel_at = |x, y| frame.pixel_at(stage, x, y);
        let is_asked_to_quit = matches!(self.editor.dialog, Some(Dialog::Quit(_)));
        match self.controls.read(event, stage, pixel_at, card.as_ref()) {
            Some(Input::Terminate) => self.is_open = false,
            Some(Input::Key(DialogKey::Accept)) if is_asked_to_quit => self.is_open = false,
            Some(Input::Command(Command::Quit)) => self.quit(),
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

    /// Gives the desktop's app all of the window.
    fn fit_app(&mut self) {
        if self.display == Display::Desktop {
            (self.editor.board.app).resize(self.stage.display, self.stage.density);
            if self.pixels.size() != self.stage.display {
                self.pixels = Pixels::new(self.stage.display);
            }
            self.editor.board.app.invalidate();
        }
    }

    /// Quits, unless that would lose a field without the user's knowing.
    fn quit(&mut self) {
        if self.editor.settle_transfer() {
            return;
        }
        // A failure shows in `would_lose`, and in the last try as the window closes.
        let _ = self.saver.flush(&mut self.editor.board);
        let is_lost = |&lattice: &_| self.saver.would_lose(&self.editor.board, lattice);
        match LATTICES.into_iter().find(is_lost).map(document::game) {
            Some((screen, game)) => {
                self.editor.board.app.open(screen);
                self.editor.dialog = Some(Dialog::Quit(game));
            }
            None => self.is_open = false,
        }
    }
}
