//! What the answer to each dialog does.

use anyhow::Context;
use pocketgrid_core::pattern::RuleAndGrid;

use super::commands::{NO_FIELD, rule_and_grid};
use super::{Editor, clipboard};
use crate::editor::dialog::{self, Dialog, Prompt, Question};
use crate::editor::input::Input;
use crate::editor::keys::{Command, DialogKey};

impl Editor {
    /// Takes input while a dialog is open. On an error the dialog stays.
    pub(super) fn answer(&mut self, input: Input) -> anyhow::Result<()> {
        use DialogKey::{Accept, Cancel};
        match (self.dialog.take(), input) {
            (Some(Dialog::Replace(path, prompt)), Input::Key(Accept)) => self.save(path, prompt),
            (Some(Dialog::Replace(_, prompt)), Input::Key(Cancel)) => {
                self.dialog = Some(Dialog::Prompt(prompt));
            }
            (_, Input::Key(Cancel))
            | (Some(Dialog::Keys), Input::Key(Accept) | Input::Command(Command::ListKeys)) => {}
            // The list of keys invites trying one.
            (Some(Dialog::Keys), Input::Command(command)) => self.obey(command)?,
            (Some(Dialog::Prompt(prompt)), input) => self.type_in(prompt, input)?,
            (dialog, _) => self.dialog = dialog,
        }
        Ok(())
    }

    fn type_in(&mut self, mut prompt: Prompt, input: Input) -> anyhow::Result<()> {
        let (mut answer, mut outcome) = (None, Ok(()));
        match input {
            Input::Key(key) => answer = prompt.press(key),
            Input::Row(row) => answer = prompt.click(row),
            Input::Text(text) | Input::DropText(text) => prompt.insert(&text),
            Input::Command(Command::Paste) => {
                outcome = clipboard::text(&self.clipboard).map(|text| prompt.insert(&text));
            }
            _ => {}
        }
        let Some(answer) = answer else {
            self.dialog = Some(Dialog::Prompt(prompt));
            return outcome;
        };
        match prompt.question {
            Question::Open => self.open(dialog::resolve(&answer), Some(prompt)),
            Question::Save => self.save_or_ask(&answer, prompt),
            Question::Tick | Question::Rule => {
                outcome = match prompt.question {
                    Question::Tick => self.go_to(&answer),
                    _ => self.set_rule(&answer),
                };
                self.dialog = outcome.is_err().then_some(Dialog::Prompt(prompt));
            }
        }
        outcome
    }

    fn save_or_ask(&mut self, typed: &str, prompt: Prompt) {
        let mut path = dialog::resolve(typed);
        if path.extension().is_none() {
            path.set_extension("rle");
        }
        if path.symlink_metadata().is_ok() {
            self.dialog = Some(Dialog::Replace(path, prompt));
        } else {
            self.save(path, prompt);
        }
    }

    fn go_to(&mut self, typed: &str) -> anyhow::Result<()> {
        let tick = pocketgrid_io::parse_ticks(typed).map_err(anyhow::Error::msg)?;
        let outcome = self.desk.app.edit(|sandbox| sandbox.go_to(tick));
        Ok(outcome.context(NO_FIELD)??)
    }

    fn set_rule(&mut self, typed: &str) -> anyhow::Result<()> {
        let outcome = self.desk.app.edit(|sandbox| {
            let RuleAndGrid { rule, grid } = rule_and_grid(sandbox).retyped(typed)?;
            Ok(sandbox.set_rule_and_grid(rule, grid)?)
        });
        outcome.context(NO_FIELD)?
    }
}
