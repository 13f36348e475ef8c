//! The core's app, with a board's memory.

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565};
use embedded_graphics::prelude::*;
use pocketgrid_core::screens::{self, App, Button, Pointer, draw_message};

use super::saves::{Data, Saves};
use super::upload::Upload;
use super::{Glass, Program};
use crate::args::Args;
use crate::display::{Colors, Panel};
use crate::session::Session;

pub(super) struct Games {
    app: App<'static>,
    panel: Panel,
    session: Session,
    saves: Option<Saves>,
    /// Whether the screen says that the save failed, and whether that has been drawn yet.
    warning: Option<bool>,
}

/// The app as the firmware sets it up for this panel.
pub(super) fn app(panel: Panel, seed: u64) -> anyhow::Result<App<'static>> {
    let size = panel.size;
    let mut app = App::new(vec![0; screens::words(size)].leak(), size, seed)?;
    // QEMU's board has no memory left for it.
    if panel != Panel::QEMU {
        app.keep_undo(vec![0; screens::undo_bytes(size)].leak());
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
            warning: None,
        })
    }

    pub(super) fn resume(&mut self, data: &Data, is_one_of_all: bool) {
        let (saves, problems) = Saves::resume(data, &mut self.app, self.panel, is_one_of_all);
        problems.iter().for_each(crate::say);
        self.saves = Some(saves);
    }

    /// Opens what the command line names.
    pub(super) fn start(&mut self, args: &Args, upload: Option<&Upload>) -> anyhow::Result<()> {
        if let Some(upload) = upload {
            upload.send(&mut self.app, self.panel)?;
            if args.file().is_none() {
                self.app.press(Button::A, 0);
            }
        }
        if let Some(screen) = args.screen() {
            self.app.open(screen);
        }
        Ok(())
    }

    /// Takes the warning off the screen, and says whether it was there.
    fn dismiss(&mut self) -> bool {
        let was_shown = self.warning.take().is_some();
        if was_shown {
            self.app.invalidate();
        }
        was_shown
    }

    fn draw_on(
        &mut self,
        target: &mut impl DrawTarget<Color: pocketgrid_core::draw::Color>,
    ) -> bool {
        match &mut self.warning {
            None => self.app.draw(target).unwrap_or(false),
            Some(true) => false,
            Some(is_drawn) => {
                *is_drawn = true;
                draw_message(
                    target,
                    "Not saved",
                    "Close again to quit, or press a button.",
                )
                .is_ok()
            }
        }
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
        is_saved || self.warning.replace(false).is_some()
    }
}
