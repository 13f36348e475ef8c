//! What the user's commands and answers do to the app, and what the window says of that.

mod answers;
mod clipboard;
mod commands;
mod identify;
mod transfer;

use pocketgrid_core::screens::{Button, Pointer};
use sdl2::clipboard::ClipboardUtil;

use super::bar::Message;
use super::dialog::Dialog;
use super::input::Input;
use crate::editor::desk::Desk;
use crate::editor::document;
use identify::Identifying;
use transfer::Transfer;

/// How long a message stays that tells of no problem.
const MESSAGE_MS: u64 = 5000;

pub(super) struct Editor {
    pub desk: Desk,
    pub dialog: Option<Dialog>,
    pub message: Option<Message>,
    message_ends: u64,
    transfer: Option<Transfer>,
    identifying: Option<Identifying>,
    clipboard: ClipboardUtil,
    /// What this window last put on the clipboard.
    copied: String,
    now: u64,
}

impl Editor {
    pub(super) fn new(desk: Desk, clipboard: ClipboardUtil) -> Self {
        Self {
            desk,
            dialog: None,
            message: None,
            message_ends: 0,
            transfer: None,
            identifying: None,
            clipboard,
            copied: String::new(),
            now: 0,
        }
    }

    /// Takes any input but what is for the window itself: quitting, and the full screen.
    pub(super) fn take(&mut self, input: Input, now: u64) {
        self.now = now;
        if !matches!(input, Input::Point(Pointer::Hover(_) | Pointer::Release(_))) {
            self.message = None;
        }
        let mut outcome = Ok(());
        match input {
            Input::DropFile(path) => self.open(path, None),
            Input::Point(pointer) => self.desk.app.point(pointer, now),
            input if self.dialog.is_some() => outcome = self.answer(input),
            Input::DropText(text) => outcome = self.paste(&text),
            Input::Press(Button::B)
                if self.stop_opening() || self.dismiss_identity() || self.desk.app.deselect() => {}
            Input::Report(action) => outcome = self.act_on_report(action),
            Input::Press(button) => self.desk.app.press(button, now),
            Input::Command(command) => outcome = self.obey(command),
            Input::Key(_) | Input::Text(_) | Input::Row(_) | Input::Terminate => {}
        }
        if let Err(error) = outcome {
            self.complain(&format!("{error:#}"));
        }
    }

    /// Finishes a search or a transfer that is done and ends an old message. Says when to be called
    /// again.
    pub(super) fn update(&mut self, now: u64) -> Option<u64> {
        self.now = now;
        self.watch_identity();
        let is_busy = self.watch_transfer() || self.is_searching();
        let ends = self.message_ends;
        self.message.take_if(|it| !it.is_problem && now >= ends);
        if is_busy {
            return Some(now + transfer::POLL_MS);
        }
        (self.message.as_ref()).and_then(|it| (!it.is_problem).then_some(ends))
    }

    pub(super) fn title(&self) -> String {
        let app = &self.desk.app;
        let open = app
            .lattice()
            .and_then(|it| Some((it, self.desk.document(it)?)));
        open.map_or("Pocketgrid".into(), |(lattice, file)| {
            let is_edited = file.is_edited(app.sandbox(lattice));
            let mark = if is_edited { " (edited)" } else { "" };
            format!("{}{mark} - Pocketgrid", document::name(&file.path))
        })
    }

    /// Shows a problem where the user is looking: in the prompt, if one is open.
    pub(super) fn complain(&mut self, problem: &str) {
        let text = sentence(problem);
        if let Some(Dialog::Prompt(prompt)) = &mut self.dialog {
            (prompt.problem, self.message) = (Some(text), None);
        } else {
            let is_problem = true;
            self.message = Some(Message { text, is_problem });
        }
    }

    fn tell(&mut self, text: String) {
        let is_problem = false;
        self.message = Some(Message { text, is_problem });
        self.message_ends = self.now + MESSAGE_MS;
    }

    /// Tells of a success, which stays in sight if there is a warning with it.
    pub(super) fn tell_or_warn(&mut self, done: String, warnings: &[String]) {
        if warnings.is_empty() {
            self.tell(done);
        } else {
            let warnings: Vec<_> = warnings.iter().map(|it| sentence(it)).collect();
            self.complain(&format!("{done}. {}", warnings.join(". ")));
        }
    }
}

/// An error's text with a capital first, unless it starts with a file's name.
fn sentence(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or("");
    let mut text = text.to_owned();
    if first_word.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}
