//! What the window asks or tells over the display. None of it knows of SDL or of the app.

mod card;
mod folder;
mod line;
mod prompt;

use std::path::PathBuf;

pub(super) use card::{Card, Target};
pub(super) use folder::resolve;
pub(super) use prompt::{Prompt, Question};

#[derive(Debug)]
pub(super) enum Dialog {
    Keys,
    Prompt(Prompt),
    /// Whether to save over this file. Declining goes back to the prompt.
    Replace(PathBuf, Prompt),
    /// Whether to quit although this game's field cannot be kept.
    Quit(&'static str),
}
