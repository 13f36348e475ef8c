//! What plays an app besides the user: `--keys`, and the room of `--join`.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::bail;
use pocketgrid_core::link::Status;
use pocketgrid_core::screens::{App, Platform, Screen};

use crate::args::Args;
use crate::link::Link;
use crate::script::{Cue, Script};

/// How long a room may take to give a seat, or to answer a key.
const PATIENCE: Duration = Duration::from_secs(15);
/// The link cannot wake a window, so it is asked this often.
const LINK_POLL_MS: u64 = 16;

pub(crate) struct Session {
    link: Option<Link>,
    /// Until the keys have all been played, and their effects shown.
    script: Option<Script>,
}

impl Session {
    pub(crate) fn new(args: &Args) -> anyhow::Result<Self> {
        Ok(Self {
            link: args.join.clone().map(Link::new).transpose()?,
            script: Some(args.keys.clone().unwrap_or_default()),
        })
    }

    /// Does what is due, the app's own work included, and says when more will be.
    pub(crate) fn update(&mut self, app: &mut App<'_, impl Platform>, now: u64) -> Option<u64> {
        let poll = self.link.as_mut().map(|link| {
            link.receive(now);
            app.sync(&mut link.client, now);
            link.transmit(now);
            now + LINK_POLL_MS
        });
        let wakes = [poll, app.update(now), self.play_script(app, now)];
        wakes.into_iter().flatten().min()
    }

    /// Plays all the keys with no window, for a screenshot.
    pub(crate) fn play_out(&mut self, app: &mut App<'_, impl Platform>) -> anyhow::Result<()> {
        if self.link.is_some() {
            return self.play_out_in_room(app);
        }
        // The clock is virtual, and jumps to whatever is due next.
        let mut now = 0;
        while self.script.is_some() {
            // Work that is due at once takes a millisecond, or autoplay would stop the clock.
            now = self.update(app, now).unwrap_or(now).max(now + 1);
        }
        Ok(())
    }

    /// On the real clock, which is the room's.
    fn play_out_in_room(&mut self, app: &mut App<'_, impl Platform>) -> anyhow::Result<()> {
        let start = Instant::now();
        let mut answered_at = start;
        while self.script.is_some() {
            self.update(app, start.elapsed().as_millis() as u64);
            if let Some(Status::Ended | Status::Full | Status::Incompatible) =
                self.link.as_ref().map(|link| link.client.status())
            {
                bail!("no seat in the room");
            } else if !self.awaits_room(app) {
                answered_at = Instant::now();
            } else if answered_at.elapsed() > PATIENCE {
                bail!("the room has not answered for {PATIENCE:?}");
            }
            thread::sleep(Duration::from_millis(4));
        }
        Ok(())
    }

    /// Whether the room has yet to show itself, or to answer a key.
    fn awaits_room(&self, app: &App<'_, impl Platform>) -> bool {
        let link = self.link.as_ref().filter(|_| app.screen() == Screen::Room);
        link.is_some_and(|link| link.client.room().is_none() || link.client.unacknowledged() > 0)
    }

    fn play_script(&mut self, app: &mut App<'_, impl Platform>, now: u64) -> Option<u64> {
        if self.awaits_room(app) {
            return None;
        }
        match self.script.as_mut()?.cue(now, app.is_animating()) {
            Cue::Press(button) => app.press(button, now),
            Cue::Until(then) => return Some(then),
            Cue::Done => self.script = None,
        }
        Some(now)
    }
}
