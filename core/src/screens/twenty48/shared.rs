//! A seat in a shared room of 2048.

use super::arrangement::Arrangement;
use super::swipe::Swipe;
use crate::draw::font::Font;
use crate::draw::label::Label;
use crate::draw::{Ink, rect::Rect};
use crate::link::{Action, Client, Room, Status};
use crate::screens::canvas::{Align, Canvas, Type};
use crate::screens::chrome;
use crate::screens::input::{ARROWS, Button, Hint, Pointer, hint};
use crate::screens::layout::{GOLD, Layout, WARNING};
use crate::screens::play::Play;
use crate::screens::setting::{Setting, on_off};
use crate::twenty48::{Board, Size};
use crate::widgets::twenty48::Tiles;

/// A bar under the votes runs out over this many of their last milliseconds.
const COUNTDOWN: u32 = 3000;
/// The time between two lengths of that bar.
const COUNTDOWN_STEP: u32 = 50;

pub(in crate::screens) struct Shared {
    pub layout: Layout,
    pub tiles: Tiles,
    status: Status,
    room: Option<Room>,
    /// The milliseconds left in the open vote.
    closes_in: u32,
    /// The latest line of chat, and who said it.
    speaker: heapless::String<32, u8>,
    chat: heapless::String<96, u8>,
    /// Whether the whole of that line is up, over the board.
    reading: bool,
    /// Whether the notice of a win is up.
    celebrating: bool,
    /// What the player has done since the last sync.
    actions: heapless::Vec<Action, 8, u8>,
    swipe: Swipe,
}

impl Shared {
    pub(crate) fn new(layout: Layout) -> Self {
        Self {
            layout,
            tiles: Tiles::new(Board::empty(Size::Four)),
            status: Status::Idle,
            room: None,
            closes_in: 0,
            speaker: heapless::String::new(),
            chat: heapless::String::new(),
            reading: false,
            celebrating: false,
            actions: heapless::Vec::new(),
            swipe: Swipe::default(),
        }
    }

    pub(crate) fn sync(&mut self, client: &mut Client, open: bool, now: u32) {
        if open {
            client.join()
        } else {
            client.leave()
        }
        for &action in &self.actions {
            client.play(action);
        }
        self.actions.clear();
        self.status = client.status();
        self.closes_in = client.closes_in(now).unwrap_or(0);

        let (speaker, chat) = client.chat().map_or(("", ""), |it| (it.name(), it.text()));
        self.speaker = speaker.try_into().unwrap_or_default();
        self.chat = chat.try_into().unwrap_or_default();
        self.reading &= !self.chat.is_empty();

        let room = client.room();
        let board = room.map_or(Board::empty(Size::Four), |room| room.board);
        if board != *self.tiles.board() {
            self.celebrating = false;
            match (&self.room, room) {
                (
                    Some(old),
                    Some(
                        new @ Room {
                            last: Some(direction),
                            ..
                        },
                    ),
                ) if new.moves == old.moves.wrapping_add(1) && board.size() == old.board.size() => {
                    self.celebrating = new.won && !old.won;
                    self.tiles.slide(*direction, new.merge, board);
                }
                _ => self.tiles.jump(board),
            }
        }
        self.room = room.copied();
    }

    /// Takes the pointer, and gives the button that its gesture stands for, if any.
    pub(crate) fn point(&mut self, pointer: Pointer) -> Option<Button> {
        let arrangement = self.arrangement();
        self.swipe.point(pointer, &arrangement.slots.board)
    }

    /// Queues an action. Eight between two syncs is more than fingers can manage.
    fn act(&mut self, action: Action) {
        self.actions.push(action).ok();
    }

    fn chat_line(&self) -> Rect {
        let height = self.layout.pick([9, 13, 20, 40]);
        Rect::new(0, self.layout.height - height, self.layout.width, height)
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::new(&self.layout, self.tiles.board(), self.chat_line().top)
    }

    /// What keeps the player from the room, if anything.
    fn trouble(&self) -> Option<(Ink, [&'static str; 2])> {
        const WAITING: [&str; 2] = [
            "No link",
            "Start pocketgrid bridge, or run with --join URL.",
        ];
        Some(match (self.status, &self.room) {
            (Status::Seated, Some(_)) => return None,
            (Status::Seated | Status::Joining, _) => {
                (Ink::ACCENT, ["Joining…", "Looking for the room."])
            }
            (Status::Silent, Some(_)) => (WARNING, ["Link lost", "Check the cable. Trying again…"]),
            (Status::Unavailable, _) => {
                (WARNING, ["Host away", "It does not answer. Trying again…"])
            }
            (Status::Ended, _) => (WARNING, ["Game ended", "That room has closed."]),
            (Status::Full, _) => (WARNING, ["Room full", "Waiting for a seat…"]),
            (Status::Incompatible, _) => {
                (WARNING, ["Wrong version", "Update the board or the host."])
            }
            (Status::Idle | Status::Silent, _) => (GOLD, WAITING),
        })
    }

    fn notice(&self) -> Option<(Ink, [&str; 2])> {
        self.trouble().or(match &self.room {
            _ if self.reading => Some((Ink::ACCENT, [&self.speaker, &self.chat])),
            _ if self.tiles.is_moving() => None,
            Some(Room { over: true, .. }) => Some((WARNING, ["Game over", "No moves are left."])),
            _ if self.celebrating => Some((GOLD, ["You win!", "Play on for more."])),
            _ => None,
        })
    }

    fn show_cards(&self, canvas: &mut Canvas, arrangement: &Arrangement) {
        arrangement.show_title(canvas);
        let (score, players) = self
            .room
            .as_ref()
            .map_or((0, 0), |room| (room.score, room.players));
        arrangement.show_score(canvas, 0, "Score", score);
        arrangement.show_score(canvas, 1, "Players", players.into());
        match &self.room {
            Some(Room {
                votes: Some(votes), ..
            }) => {
                self.show_votes(canvas, arrangement, *votes);
                arrangement.show_gauge(canvas, 2, self.closes_in.min(COUNTDOWN), COUNTDOWN);
            }
            room => arrangement.show_card(canvas, 2, "Mode", Ink::TEXT, &|label| {
                label.text(match room {
                    None => "-",
                    Some(room) if room.autoplay => "Auto",
                    Some(room) if room.mode.is_voting() => "Vote",
                    Some(_) => "Free",
                });
            }),
        }
    }

    fn show_chat(&self, canvas: &mut Canvas, arrangement: &Arrangement) {
        let layout = &self.layout;
        let (mut line, font) = (self.chat_line().inset(layout.gap(), 0), layout.hint_font());
        if layout.footer().is_empty() && !layout.is_tiny() {
            line = Rect {
                left: arrangement.slots.board.left,
                top: line.top - layout.gap(),
                ..line
            };
        }
        if !self.chat.is_empty() {
            let name = Rect {
                right: line.centre().x,
                ..line
            };
            let style = Type(font, Ink::ACCENT, Align::Left);
            line.left += canvas.text(&name, style, &self.speaker) + font.spacing();
            line.left += canvas.text(&line, style, ":");
            line.left += font.height() >> 1;
            canvas.text(&line, Type(font, Ink::TEXT, Align::Left), &self.chat);
        } else if layout.is_tiny() {
            chrome::hint_bar(canvas, &line, font, self.hints());
        }
    }

    /// The open vote as two lines of two arrows, the leaders lit.
    fn show_votes(&self, canvas: &mut Canvas, arrangement: &Arrangement, votes: [u32; 4]) {
        let Some(whole) = arrangement.card(canvas, 2) else {
            return;
        };

        // On a tiny display the lines close up, to keep clear of the countdown.
        let height = (whole.height() - i32::from(self.layout.is_tiny())) >> 1;
        let width = whole.width() >> 1;
        let most = votes.iter().max();
        for ((index, arrow), count) in (0..).zip(["↑", "↓", "←", "→"]).zip(&votes) {
            let area = Rect::new(
                whole.left + (index & 1) * width,
                whole.top + (index >> 1) * height,
                width,
                height,
            );
            let ink = if Some(count) == most {
                Ink::ACCENT
            } else {
                Ink::MUTED
            };
            let mut label = Label::default();
            label.text(arrow).count(99.min(*count));
            canvas.text(
                &area,
                Type(
                    Font::bold((height >> 1).min(width >> 2)),
                    ink,
                    Align::Centre,
                ),
                &label,
            );
        }
    }
}

impl Play for Shared {
    fn press(&mut self, button: Button) -> bool {
        let covered = core::mem::take(&mut self.reading) | core::mem::take(&mut self.celebrating);
        match (button, button.direction()) {
            (_, Some(direction)) => self.act(direction.into()),
            (Button::A, _) => self.reading = !covered && !self.chat.is_empty(),
            _ => {
                self.tiles.settle();
                return false;
            }
        }
        true
    }

    fn pass(&mut self, elapsed: u32) {
        self.tiles.pass(elapsed);
        self.closes_in = self.closes_in.saturating_sub(elapsed);
    }

    fn work(&mut self) -> Option<u32> {
        let countdown = self.closes_in.saturating_sub(COUNTDOWN) + COUNTDOWN_STEP;
        self.tiles
            .wait()
            .or((self.closes_in > 0).then_some(countdown))
    }

    fn show(&self, canvas: &mut Canvas) {
        let (arrangement, layout) = (self.arrangement(), &self.layout);
        self.tiles.show(canvas, &arrangement.slots);
        self.show_chat(canvas, &arrangement);
        match self.notice() {
            None => self.show_cards(canvas, &arrangement),
            // The words need the whole width.
            Some((ink, words)) if layout.is_tiny() => {
                let area = Rect {
                    bottom: self.chat_line().top,
                    ..layout.screen()
                };
                chrome::notice(canvas, layout, &area, ink, words);
            }
            Some((ink, words)) => {
                self.show_cards(canvas, &arrangement);
                chrome::notice(canvas, layout, &arrangement.slots.board, ink, words);
            }
        }
    }

    fn hints(&self) -> &'static [Hint] {
        const OPTIONS: Hint = hint("B", "Options");
        const CHAT: Hint = hint("A", "Read chat");
        let voting = self.room.as_ref().is_some_and(|room| room.mode.is_voting());
        let hints: &[Hint] = match (self.trouble(), voting) {
            (Some(_), _) => return &[OPTIONS],
            (None, true) => const { &[CHAT, OPTIONS, hint(ARROWS, "Vote")] },
            (None, false) => const { &[CHAT, OPTIONS, hint(ARROWS, "Slide")] },
        };
        &hints[usize::from(self.chat.is_empty())..]
    }

    fn fills_footer(&self) -> bool {
        !self.chat.is_empty()
    }

    fn settings(&self) -> &'static [Setting] {
        use Setting::*;
        match &self.room {
            _ if self.trouble().is_some() => &[Menu],
            Some(Room { owner: true, .. }) => &[Menu, Autoplay, Restart, Undo],
            _ => &[Menu, Autoplay],
        }
    }

    fn value(&self, setting: Setting, label: &mut Label) {
        if let (Setting::Autoplay, Some(room)) = (setting, &self.room) {
            label.text(on_off(room.autoplay));
        }
    }

    fn adjust(&mut self, setting: Setting, _: i32) {
        if setting == Setting::Autoplay {
            self.choose(setting);
        }
    }

    fn choose(&mut self, setting: Setting) -> bool {
        self.act(match setting {
            Setting::Undo => Action::Undo,
            Setting::Restart => Action::Restart,
            _ if self.room.as_ref().is_some_and(|room| room.autoplay) => Action::AutoplayOff,
            _ => Action::AutoplayOn,
        });
        true
    }
}
