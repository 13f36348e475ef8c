//! The shared room, through a real link client.

use pocketgrid_core::draw::{Color, Ink};
use pocketgrid_core::link::Client;
use pocketgrid_core::screens::Screen;
use pocketgrid_core::twenty48::{Game, Merge, Size};
use pocketgrid_core::{Direction, Rng};
use serde_json::{Value, json};

use crate::{Session, action, lcd, oled};

/// The far end of a link.
pub(crate) struct Host {
    client: Client,
    game: Game,
    state: Value,
    chat: Option<String>,
    plugged_in: bool,
    /// The lines that the board has sent.
    heard: Vec<Value>,
}

impl Host {
    pub(crate) fn new() -> Self {
        Self {
            client: Client::new("Board"),
            game: Game::new(Size::Four, Merge::Cascade, 9),
            state: json!({
                "merge": "cascade", "mode": "first-come", "autoplay": false, "players": 2,
                "owner": true,
            }),
            chat: None,
            plugged_in: true,
            heard: Vec::new(),
        }
    }

    fn slide(&mut self, direction: Direction) {
        self.game.play(direction);
        self.state["last"] = json!(direction);
    }

    /// Something that other players or the cable might do.
    pub(crate) fn act(&mut self, rng: &mut Rng) {
        match rng.below(10) {
            0 => self.plugged_in = rng.below(3) > 0,
            1 => self.chat = Some("Wé go ← 日 ".repeat(rng.below(6) as usize + 1)),
            2 => {
                self.state["votes"] = json!([0, rng.below(3), rng.below(2000), 1]);
                self.state["closesInMs"] = json!(rng.below(4000));
            }
            3 => self.state["owner"] = json!(rng.below(2) == 0),
            4 => self.game = Game::new(Size::ALL[rng.below(3) as usize], Merge::Cascade, 1),
            _ => self.slide(Direction::ALL[rng.below(4) as usize]),
        }
    }

    /// Lets the two ends say what they have to.
    pub(crate) fn sync<C: Color>(
        &mut self,
        session: &mut Session<C, impl pocketgrid_core::screens::Platform>,
    ) {
        let now = session.now as u32;
        session.app.sync(&mut self.client, session.now);
        let mut replies = Vec::new();
        while let Some(line) = self.client.transmit(now) {
            let line: Value = serde_json::from_slice(&line).unwrap();
            if line.get("hello").is_some() {
                replies.push(json!({ "welcome": { "token": "k3y", "seq": 0 } }));
            } else if let Some(play) = line.get("play") {
                replies.push(json!({ "ack": play["seq"] }));
            }
            self.heard.push(line);
        }
        let (state, game) = (&mut self.state, &self.game);
        (state["board"], state["score"]) = (json!(game.board()), json!(game.score()));
        (state["moves"], state["won"], state["over"]) =
            (json!(game.moves()), json!(game.won()), json!(game.over()));
        replies.push(json!({ "state": state }));
        replies.extend(
            self.chat
                .iter()
                .map(|text| json!({ "chat": { "name": "Ada", "text": text } })),
        );
        for reply in replies.iter().filter(|_| self.plugged_in) {
            self.client.receive(now, format!("{reply}\n").as_bytes());
        }
        session.app.sync(&mut self.client, session.now);
    }

    fn screen<C: Color>(&mut self, session: &mut Session<C>) -> Vec<C> {
        self.sync(session);
        session.draw().pixels.clone()
    }

    fn actions(&self) -> Vec<&str> {
        self.heard
            .iter()
            .filter_map(|line| line["play"]["action"].as_str())
            .collect()
    }
}

#[test]
fn the_shared_board_looks_as_it_would_alone_and_slides() {
    let (mut session, mut host) = (lcd(Screen::Room), Host::new());
    host.sync(&mut session);
    host.slide(Direction::Down);
    host.sync(&mut session);
    assert!(session.app.is_animating());

    let mut alone = lcd(Screen::Twenty48);
    alone.app.restore(host.game, 0);
    let board = |pixels: &[Ink]| pixels[34 * 240..218 * 240].to_vec();
    assert!(board(&session.wait(500).draw().pixels) == board(&alone.draw().pixels));
}

#[test]
fn players_votes_and_chat_show_on_the_smallest_display() {
    let (mut session, mut host) = (oled(Screen::Room), Host::new());
    let changes: [fn(&mut Host); 5] = [
        |host| host.state["players"] = json!(3),
        |host| host.state["votes"] = json!([1, 0, 0, 0]),
        |host| host.state["votes"] = json!([1, 0, 0, 1]),
        |host| host.chat = Some("Left!".into()),
        |host| host.chat = Some("No, right!".into()),
    ];
    for (index, change) in changes.iter().enumerate() {
        let before = host.screen(&mut session);
        change(&mut host);
        assert!(host.screen(&mut session) != before, "change {index}");
    }
    let before = host.screen(&mut session);
    assert_eq!(action(&session), "Read chat");
    assert!(host.screen(session.keys("A")) != before);
    assert!(host.screen(session.keys("A")) == before);
}

#[test]
fn buttons_go_to_the_room_and_leaving_gives_up_the_seat() {
    let (mut session, mut host) = (lcd(Screen::Menu), Host::new());
    host.sync(&mut session);
    assert!(host.heard.is_empty());
    for keys in ["↑A", "←", "↓", "B↓A", "B↓↓A", "B↑A", "BA"] {
        host.sync(session.keys(keys).wait(300));
    }
    assert_eq!(
        host.actions(),
        ["left", "down", "autoplay-on", "restart", "undo"]
    );
    assert!(host.heard.last().unwrap().get("leave").is_some());
}

#[test]
fn a_pulled_cable_shows_and_mends_and_leaves_local_play_alone() {
    let (mut session, mut host) = (lcd(Screen::Twenty48), Host::new());
    let local = *session.keys("←↓ BA ↓A").app.game();
    let seated = host.screen(&mut session);
    for plugged_in in [false, true] {
        host.plugged_in = plugged_in;
        for _ in 0..20 {
            host.sync(session.wait(500));
        }
        assert_eq!(host.screen(&mut session) == seated, plugged_in);
    }
    host.sync(session.keys("→↑"));
    assert_eq!(*session.keys("BA ↑A").app.game(), local);
}

#[test]
fn the_last_seconds_of_a_vote_run_out_and_then_the_screen_rests() {
    fn check<C: Color>(mut session: Session<C>) {
        let mut host = Host::new();
        (host.state["votes"], host.state["closesInMs"]) = (json!([1, 0, 0, 0]), json!(10_000));
        let mut before = host.screen(&mut session);
        assert!(session.app.update(0) > Some(7000));
        assert!(session.wait(7000).draw().pixels == before);
        for _ in 0..3 {
            let after = session.wait(1000).draw().pixels.clone();
            assert!(after != before);
            before = after;
        }
        assert_eq!(session.app.update(session.now), None);
    }
    check(oled(Screen::Room));
    check(lcd(Screen::Room));
}

#[test]
fn when_the_selected_option_goes_the_one_that_a_would_choose_is_lit() {
    let (mut session, mut host) = (lcd(Screen::Room), Host::new());
    host.sync(&mut session);
    session.keys("B↑");
    host.state["owner"] = json!(false);
    let stranded = host.screen(&mut session);
    assert!(host.screen(session.keys("BB")) == stranded);
}
