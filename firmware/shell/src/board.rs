//! The main loop: buttons and serial bytes in, pixels and serial lines out, sleep in between.

use core::mem;

use embedded_graphics::prelude::{DrawTarget, Size};
use embedded_hal::delay::DelayNs;
use pocketgrid_core::draw::Color;
use pocketgrid_core::grid::Word;
use pocketgrid_core::link::Client;
use pocketgrid_core::screens::{App, Button, draw_message};

use crate::clock::{Clock, NEVER};
use crate::extras::{Extras, Touch};
use crate::{keypad, seed};

/// How long to wait before drawing again on a display that failed, as one on a loose wire may.
const RETRY_MS: u64 = 250;
/// The most bytes taken between two frames, so that a flood cannot lock the buttons out.
const MAX_HEARD: usize = 2048;

/// A serial port, for the link. Neither method waits for the other end.
pub trait Port {
    /// The next byte that has arrived.
    fn read(&mut self) -> Option<u8>;

    /// Sends `bytes`, or drops them if no one reads: the link resends what matters.
    fn write(&mut self, bytes: &[u8]);
}

/// All that Pocketgrid needs of a board.
pub struct Board<'a, D: DrawTarget, P> {
    /// The player's name in a shared room.
    pub name: &'static str,
    /// The running clock.
    pub clock: Clock,
    /// The screen.
    pub display: &'a mut D,
    /// Called after each frame, to show it if drawing alone does not. If it fails, the whole
    /// screen is drawn and flushed again, four times a second.
    pub flush: &'a mut dyn FnMut(&mut D) -> Result<(), D::Error>,
    /// The port that `pocketgrid bridge` opens.
    pub port: P,
    /// The app's memory: `pocketgrid_core::screens::words` of the display's size.
    pub storage: &'a mut [Word],
    /// A sample of something that differs from one power-on to the next. A biased bit will do.
    pub noise: &'a mut dyn FnMut(&Clock) -> u32,
}

impl<'a, D: DrawTarget<Color: Color>, P: Port> Board<'a, D, P> {
    /// Plays until the power goes.
    ///
    /// # Panics
    ///
    /// If the storage is too small for the display.
    pub fn run(self) -> ! {
        self.run_with(Extras::new())
    }

    /// As [`run`](Self::run), on a board that has more to offer.
    #[inline(always)] // So that the code for the extras that a board lacks is left out.
    pub fn run_with(mut self, extras: Extras<'a, D>) -> ! {
        let Extras {
            mut idle,
            boot_loader,
            undo,
            mut saves,
            mut patterns,
            touch,
        } = extras;
        // After a crash, B may be down because pressing it was the cause.
        if !self.show_crash(touch)
            && let Some(enter) = boot_loader
            && self.is_held(Button::B)
        {
            self.leave_for(enter);
        }

        let seed = seed::choose(|| (self.noise)(&self.clock));
        let size = self.display.bounding_box().size;
        let mut app = new_app(mem::take(&mut self.storage), size, seed);
        if boot_loader.is_some() {
            app.offer_boot_loader();
        }
        if let Some(storage) = undo {
            app.keep_undo(storage);
        }
        if let Some(saves) = &mut saves {
            saves.resume(&mut app);
        }
        let mut client = Client::new(self.name);

        let mut wake = 0;
        loop {
            let now = self.clock.now();
            let press = keypad::take_press();
            // The touch that wakes the screen does nothing else.
            let touched =
                touch.is_some_and(|play| play((!idle.is_asleep()).then_some(&mut app), now));
            let is_used = touched || press.is_some();
            let mut heard = 0;
            while heard < MAX_HEARD
                && let Some(byte) = self.port.read()
            {
                heard += 1;
                // The link's clock has 32 bits, and may wrap.
                client.receive(now as u32, &[byte]);
                if let Some(patterns) = &mut patterns
                    && let Some(answer) = patterns.receive(byte, &mut app, size)
                {
                    self.port.write(&answer);
                }
            }
            if now < wake && !is_used && heard == 0 {
                self.clock.sleep();
                continue;
            }

            match press {
                Some(_) if idle.is_asleep() => keypad::forget_hold(),
                Some(button) => app.press(button, now),
                None => {}
            }
            if let Some(enter) = boot_loader.filter(|_| app.wants_boot_loader()) {
                if let Some(saves) = &mut saves {
                    saves.write(&app);
                }
                self.leave_for(enter);
            }
            let link_wake = self.talk(&mut app, &mut client, now);
            let (app_wake, moved) = self.frame(&mut app, now);
            let idle_wake = idle.update(self.display, &mut app, moved || is_used, now);
            let save_wake = saves
                .as_mut()
                .map_or(NEVER, |saves| saves.update(&app, now));
            wake = link_wake.min(app_wake).min(idle_wake).min(save_wake);
        }
    }

    /// Lets the app and the link catch up with each other. Returns when to do so again.
    fn talk(&mut self, app: &mut App, client: &mut Client, now: u64) -> u64 {
        app.sync(client, now);
        while let Some(line) = client.transmit(now as u32) {
            self.port.write(&line);
        }
        // Transmitting runs the link's timeouts, which may have changed its status.
        app.sync(client, now);
        let wait = client.poll_in(now as u32);
        wait.map_or(NEVER, |wait| now + u64::from(wait))
    }

    /// Moves the app on and shows what changed. Returns when to do so again, and whether anything
    /// had changed.
    #[inline(never)] // The emulator times frames from this function's entry to its return.
    fn frame(&mut self, app: &mut App, now: u64) -> (u64, bool) {
        let wake = app.update(now).unwrap_or(NEVER);
        let shown = match app.draw(self.display) {
            Ok(false) => return (wake, false),
            Ok(true) => (self.flush)(self.display),
            Err(error) => Err(error),
        };
        if shown.is_ok() {
            return (wake, true);
        }
        app.invalidate();
        (wake.min(now + RETRY_MS), true)
    }

    fn show_message(&mut self, title: &str, text: &str) {
        draw_message(self.display, title, text)
            .and_then(|()| (self.flush)(self.display))
            .ok();
    }

    /// A board may get here before its first samples have been debounced.
    fn is_held(&mut self, button: Button) -> bool {
        self.clock.delay_ms(2 * u32::from(keypad::DEBOUNCE_MS));
        keypad::is_down(button)
    }

    fn leave_for(&mut self, boot_loader: fn() -> !) -> ! {
        self.show_message(
            "Boot loader",
            "Copy new firmware to the board, or restart it.",
        );
        boot_loader()
    }

    #[cfg(not(feature = "crash-notes"))]
    fn show_crash(&mut self, _: Touch) -> bool {
        false
    }

    /// If the last run crashed, says why on the screen and the port until a button is pressed
    /// or the screen is touched. Tells whether it had.
    #[cfg(feature = "crash-notes")]
    #[inline(never)] // Keeps the note out of the main loop's stack frame.
    fn show_crash(&mut self, touch: Touch) -> bool {
        let Some(note) = crate::crash::Note::take() else {
            return false;
        };
        self.show_message("Crashed", note.text());
        let mut next_line = 0;
        while keypad::take_press().is_none() && !touch.is_some_and(|play| play(None, 0)) {
            // Again and again, since a USB port is opened only after the reset.
            if self.clock.now() >= next_line {
                next_line += 2000;
                for part in ["Crashed: ", note.text(), "\r\n"] {
                    self.port.write(part.as_bytes());
                }
            }
            self.clock.sleep();
        }
        true
    }
}

#[inline(never)] // Keeps the app's parts out of the main loop's stack frame.
fn new_app(storage: &mut [Word], size: Size, seed: u64) -> App<'_> {
    let Ok(app) = App::new(storage, size, seed) else {
        panic!("the storage does not fit the display");
    };
    app
}
