//! What each of the window's own keys does.

use anyhow::Context;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::pattern::RuleAndGrid;
use pocketgrid_core::sandbox::Sandbox;
use pocketgrid_core::sandbox::heap::{Clip, Heap};

use super::{Editor, clipboard};
use crate::editor::dialog::{self, Dialog, Prompt, Question};
use crate::editor::document;
use crate::editor::keys::{Command, FieldCommand};

pub(super) const NO_FIELD: &str = "that works in Life and Trilife; open one of them first";

/// What the rule's prompt shows.
pub(super) fn rule_and_grid(sandbox: &Sandbox<Heap>) -> RuleAndGrid {
    let (rule, grid) = (sandbox.rule(), sandbox.boundary());
    RuleAndGrid { rule, grid }
}

impl Editor {
    pub(super) fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        let app = &mut self.desk.app;
        match command {
            Command::Open => self.ask_for_file(Question::Open),
            Command::Save => {
                app.edit(|sandbox| sandbox.set_running(false))
                    .context(NO_FIELD)?;
                self.ask_for_file(Question::Save);
            }
            Command::Undo if !app.undo() => self.tell("There is nothing to undo".into()),
            Command::Redo if !app.redo() => self.tell("There is nothing to redo".into()),
            Command::Paste => {
                let text = clipboard::text(&self.clipboard).context("cannot paste")?;
                self.paste(&text)?;
            }
            Command::ListKeys => self.dialog = Some(Dialog::Keys),
            Command::Field(command) => {
                let lattice = app.lattice().context(NO_FIELD)?;
                self.obey_on_field(command, lattice)?;
            }
            Command::Undo | Command::Redo | Command::FullScreen | Command::Quit => {}
        }
        Ok(())
    }

    fn obey_on_field(&mut self, command: FieldCommand, lattice: Lattice) -> anyhow::Result<()> {
        let app = &mut self.desk.app;
        let mut ask = |question, offer: String| {
            self.dialog = Some(Dialog::Prompt(Prompt::text(question, &offer)));
        };
        let mut otherwise = None;
        match command {
            FieldCommand::Clear => drop(app.edit(Sandbox::<Heap>::clear)),
            FieldCommand::Step => drop(app.edit(Sandbox::step)),
            FieldCommand::Fit => app.fit(),
            FieldCommand::Identify => self.identify()?,
            FieldCommand::Zoom(steps) => app.zoom(steps),
            FieldCommand::SelectAll => app.select_all(),
            FieldCommand::GoTo => ask(Question::Tick, app.sandbox(lattice).tick().to_string()),
            FieldCommand::Rule => ask(
                Question::Rule,
                rule_and_grid(app.sandbox(lattice)).to_string(),
            ),
            FieldCommand::Reset if app.edit(Sandbox::reset) != Some(true) => {
                otherwise = Some("The field is at the start of its run");
            }
            FieldCommand::StepBack if app.edit(Sandbox::step_back) != Some(true) => {
                otherwise = Some("There is no earlier tick to step back to");
            }
            FieldCommand::Erase if !app.erase_selection() => {
                otherwise = Some("Nothing is selected. Drag with Shift held, or press Ctrl+A");
            }
            FieldCommand::Reset | FieldCommand::StepBack | FieldCommand::Erase => {}
            FieldCommand::Turn | FieldCommand::Flip => {
                let is_turn = command == FieldCommand::Turn;
                let change = if is_turn { Clip::turn } else { Clip::flip };
                if app.floating().map(change).transpose()?.is_none() {
                    otherwise = Some("Cut and paste the cells first, then turn or mirror them");
                }
            }
            FieldCommand::Copy | FieldCommand::Cut => {
                let (text, cells) = clipboard::copy(app, &self.clipboard).context("cannot copy")?;
                self.copied = text;
                let is_cut = command == FieldCommand::Cut && app.erase_selection();
                let verb = if is_cut { "Cut" } else { "Copied" };
                let noun = if cells == 1 { "cell" } else { "cells" };
                self.tell(format!("{verb} {cells} live {noun}, as RLE"));
            }
        }
        if let Some(text) = otherwise {
            self.tell(text.into());
        }
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> anyhow::Result<()> {
        let app = &mut self.desk.app;
        let opened = clipboard::read(text, app).context("cannot paste")?;
        let warnings = document::warnings(&opened);
        let done = clipboard::paste(app, opened, text == self.copied).context("cannot paste")?;
        // Escape is now for dropping the paste.
        self.identifying = None;
        self.tell_or_warn(done, &warnings);
        Ok(())
    }

    fn ask_for_file(&mut self, question: Question) {
        let (desk, lattice) = (&self.desk, self.desk.app.lattice());
        let last = lattice.and_then(|it| desk.documents.get(it));
        // A new field is offered the last file's folder, but not its name.
        let path = match (lattice.and_then(|it| desk.document(it)), last) {
            (Some(own), _) => own.path.clone(),
            (None, Some(last)) => last.path.with_file_name("pattern.rle"),
            (None, None) => dialog::resolve("pattern.rle"),
        };
        let name = match question {
            Question::Save => document::name(&path),
            _ => String::new(),
        };
        let prompt = Prompt::file(question, path.parent().unwrap_or(&path), &name);
        self.dialog = Some(Dialog::Prompt(prompt));
    }
}
