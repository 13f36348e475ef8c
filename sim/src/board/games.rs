//! The core's app, with a board's memory.

use std::mem;

use anyhow::ensure;
use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565};
use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Color;
use pocketgrid_core::screens::{self, App, Button, Pointer, Screen, draw_message};

use super::saves::{Data, Saves};
use super::upload;
use super::{Glass, Program};
use crate::args::Args;
use crate::display::{Colors, Panel};
use crate::say;
use crate::session::Session;
use pocketgrid_io::link::Upload;

pub(super) struct Games {
    app: App<'static>,
    panel: Panel,
    session: Session,
    saves: Option<Saves>,
    /// Whether the screen is to say that the save failed.
    is_warning: bool,
    is_warning_drawn: bool,
}

/// The bytes set aside for something. Each Pico's firmware has enough for its largest display.
pub(super) fn memory(panel: Panel, bytes: fn(Size) -> usize) -> usize {
    bytes(panel.size).max(bytes(Size::new(320, 240)))
}

/// The app as the firmware sets it up for this panel.
pub(super) fn app(panel: Panel, seed: u64) -> anyhow::Result<App<'static>> {
    let size = panel.size;
    let mut app = App::new(vec![0; screens::words(size)].leak(), size, seed)?;
    // QEMU's board has no memory left for it.
    if panel != Panel::QEMU {
        app.keep_undo(vec![0; memory(panel, screens::undo_bytes)].leak());
    }
    Ok(app)
}

impl Games {
    pub(super) fn new(args: &Args, panel: Panel, seed: u64) -> anyhow::Result<Self> {
        Ok(Self {
            app: app(panel, seed)?,
            panel,
            session: Session::new(args)?,
            saves: None,
            is_warning: false,
            is_warning_drawn: false,
        })
    }

    pub(super) fn resume(&mut self, data: &Data, name: &str) {
        let (saves, news) = Saves::resume(data, name, &mut self.app, self.panel);
        news.iter().for_each(say);
        self.saves = Some(saves);
    }

    pub(super) fn receive(&mut self, upload: &Upload, is_to_run: bool) -> anyhow::Result<()> {
        // With no Undo, that would be the end of the drawing that is there.
        ensure!(self.panel != Panel::QEMU, "QEMU's board takes no patterns");
        upload::receive(upload, &mut self.app, self.panel.size)?;
        if is_to_run {
            self.app.press(Button::A, 0);
        }
        Ok(())
    }

    pub(super) fn open(&mut self, screen: Screen) {
        self.app.open(screen);
    }

    /// Takes the warning off the screen, and says whether it was there.
    fn dismiss(&mut self) -> bool {
        if mem::take(&mut self.is_warning_drawn) {
            self.app.invalidate();
        }
        mem::take(&mut self.is_warning)
    }

    fn draw_on(&mut self, target: &mut impl DrawTarget<Color: Color>) -> bool {
        if !self.is_warning {
            return self.app.draw(target).unwrap_or(false);
        }
        let text = "Close again to quit, or press a button.";
        !mem::replace(&mut self.is_warning_drawn, true)
            && draw_message(target, "Not saved", text).is_ok()
    }
}

impl Program for Games {
    fn press(&mut self, button: Button, now: u64) {
        if !self.dismiss() {
            self.app.press(button, now);
        }
    }

    fn point(&mut self, pointer: Pointer, now: u64) {
        if !self.dismiss() {
            self.app.point(pointer, now);
        }
    }

    fn update(&mut self, now: u64) -> Option<u64> {
        if let Some(saves) = &mut self.saves {
            saves.update(&self.app, now);
        }
        self.session.update(&mut self.app, now)
    }

    fn draw(&mut self, glass: &mut Glass) -> bool {
        match self.panel.colors {
            Colors::Mono => self.draw_on(&mut glass.color_converted::<BinaryColor>()),
            Colors::Grey => self.draw_on(&mut glass.color_converted::<Gray4>()),
            Colors::Rgb => self.draw_on(&mut glass.color_converted::<Rgb565>()),
        }
    }

    fn play_out(&mut self) -> anyhow::Result<()> {
        self.session.play_out(&mut self.app)
    }

    fn power_off(&mut self) -> bool {
        let is_saved = self
            .saves
            .as_mut()
            .is_none_or(|saves| saves.write(&self.app));
        is_saved || mem::replace(&mut self.is_warning, true)
    }
}
