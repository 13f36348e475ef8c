//! The list that B opens on the main menu of a board that has a boot loader.

use super::canvas::Canvas;
use super::input::{Button, Hint};
use super::play::Play;
use super::setting::Setting;
use crate::draw::label::Label;

/// Options with no game under them.
#[derive(Default)]
pub(super) struct System {
    pub has_boot_loader: bool,
    pub wants_boot_loader: bool,
}

impl Play for System {
    fn press(&mut self, _: Button) -> bool {
        false
    }

    fn pass(&mut self, _: u32) {}

    fn work(&mut self) -> Option<u32> {
        None
    }

    fn show(&self, _: &mut Canvas) {}

    fn hints(&self) -> &'static [Hint] {
        &[]
    }

    fn settings(&self) -> &'static [Setting] {
        &[Setting::Menu, Setting::BootLoader]
    }

    fn value(&self, _: Setting, _: &mut Label) {}

    fn adjust(&mut self, _: Setting, _: i32) {}

    fn choose(&mut self, _: Setting) -> bool {
        self.wants_boot_loader = true;
        true
    }
}
