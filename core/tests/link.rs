//! The link's client, against a model of a host, under fake time.

use pocketgrid_core::link::message::{Chat, Fault, Reply, Request};
use pocketgrid_core::link::{Action, Client, Lines, MAX_LINE, Room, Status};
use pocketgrid_core::twenty48::{Board, Game, Merge, Mode, Size};
use pocketgrid_core::{Direction, Rng};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WELCOME: &str = r#"{"welcome":{"token":"k3y","seq":0}}"#;
const HELLO: &str = r#"{"hello":{"version":1,"name":"Pico"}}"#;
const HELLO_AGAIN: &str = r#"{"hello":{"version":1,"name":"Pico","token":"k3y"}}"#;
const PING: &str = r#"{"ping":{}}"#;
/// Version 1 as boards in the field read it.
const STATE: &str = concat!(
    r#"{"state":{"board":[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,2,11]],"merge":"classic","#,
    r#""mode":"democracy","score":20480,"moves":940,"won":true,"over":false,"autoplay":false,"#,
    r#""players":3,"owner":false,"last":"right","votes":[0,2,0,0],"closesInMs":1500}}"#
);

fn tell(client: &mut Client, now: u32, line: &str) {
    client.receive(now, line.as_bytes());
    client.receive(now, b"\n");
}

fn said(client: &mut Client, now: u32) -> Vec<String> {
    std::iter::from_fn(|| client.transmit(now))
        .map(|line| str::from_utf8(&line).unwrap().trim_end().to_owned())
        .collect()
}

fn play(seq: u32, action: &str) -> String {
    format!(r#"{{"play":{{"seq":{seq},"action":"{action}"}}}}"#)
}

fn seated() -> Client {
    let mut client = Client::new("Pico");
    client.join();
    assert_eq!(said(&mut client, 0), [HELLO]);
    tell(&mut client, 0, WELCOME);
    client
}

#[test]
fn an_idle_client_is_deaf_and_mute() {
    let mut client = Client::new("Pico");
    tell(&mut client, 0, WELCOME);
    assert_eq!(client.status(), Status::Idle);
    assert!(!client.play(Action::Up));
    assert_eq!((client.transmit(0), client.poll_in(0)), (None, None));
}

#[test]
fn a_state_reads_and_writes_as_version_1_has_it() {
    let mut client = seated();
    tell(&mut client, 100, STATE);
    let room = *client.room().unwrap();
    assert_eq!((room.board.tile(3, 3), room.score), (2048, 20480));
    assert_eq!((room.mode, room.players), (Mode::Democracy, 3));
    assert_eq!(room.votes, Some([0, 2, 0, 0]));
    assert_eq!(client.closes_in(600), Some(1000));
    assert_eq!(client.closes_in(5000), Some(0));
    let line = Reply::State(room).to_line().unwrap();
    assert_eq!(line.trim_ascii_end(), STATE.as_bytes());
}

#[test]
fn the_hello_of_a_later_version_is_read_far_enough_to_refuse_it() {
    let hello = br#"{"hello":{"version":2,"screen":{"size":[128,64]},"name":"Pico"}}"#;
    let request = Request::parse(hello);
    assert!(matches!(request, Some(Request::Hello { version: 2, .. })));
}

#[test]
fn chat_never_holds_a_control_character() {
    let mut client = seated();
    tell(
        &mut client,
        0,
        "{\"chat\":{\"name\":\"A\0\",\"text\":\"a\\nb\\u001bc\"}}",
    );
    let chat = client.chat().unwrap();
    assert_eq!((chat.name(), chat.text()), ("A ", "a b c"));
}

#[test]
fn a_pulled_cable_shows_and_the_seat_is_retaken() {
    let mut client = seated();
    tell(&mut client, 0, STATE);
    for now in [1000, 2000, 3000] {
        assert_eq!(said(&mut client, now), [PING]);
        assert_eq!(client.status(), Status::Seated);
    }
    assert!(client.play(Action::Up) && client.play(Action::Left));
    assert_eq!(said(&mut client, 4000), [HELLO_AGAIN]);
    assert_eq!(client.status(), Status::Silent);
    assert!(client.room().is_some());

    tell(&mut client, 4010, &WELCOME.replace(":0", ":1"));
    assert_eq!(client.status(), Status::Seated);
    assert_eq!(said(&mut client, 4010), [play(2, "left")]);
}

#[test]
fn an_undo_or_a_restart_is_not_played_after_a_break() {
    let mut client = seated();
    assert!(client.play(Action::Restart) && client.play(Action::Up) && client.play(Action::Undo));
    tell(&mut client, 0, r#"{"error":"unavailable"}"#);
    tell(&mut client, 10, WELCOME);
    assert_eq!(said(&mut client, 10), [play(1, "up")]);
}

#[test]
fn a_restarted_host_is_greeted_once_however_often_it_asks() {
    let mut client = seated();
    for expected in [&[HELLO_AGAIN][..], &[]] {
        tell(&mut client, 10, r#"{"error":"not_joined"}"#);
        assert_eq!(said(&mut client, 10), expected);
    }
}

#[test]
fn a_new_seat_does_not_inherit_the_actions_of_the_old() {
    let mut client = seated();
    tell(&mut client, 0, STATE);
    client.play(Action::Restart);
    tell(&mut client, 0, r#"{"welcome":{"token":"other","seq":0}}"#);
    assert_eq!((client.unacknowledged(), client.room()), (0, None));
}

#[test]
fn each_refusal_shows_and_is_retried() {
    for (code, status, hello) in [
        ("unavailable", Status::Unavailable, HELLO_AGAIN),
        ("ended", Status::Ended, HELLO),
        ("full", Status::Full, HELLO),
        ("incompatible", Status::Incompatible, HELLO),
        ("invalid", Status::Seated, PING),
        ("rate_limited", Status::Seated, PING),
    ] {
        let mut client = seated();
        tell(&mut client, 0, &format!(r#"{{"error":"{code}"}}"#));
        assert_eq!(client.status(), status);
        assert_eq!(said(&mut client, 1000), [hello]);
    }
}

#[test]
fn the_backlog_holds_eight_and_follows_the_count_of_the_host() {
    let mut client = seated();
    let taken = (0..20).filter(|_| client.play(Action::Left)).count();
    assert_eq!((taken, said(&mut client, 0).len()), (8, 8));
    tell(&mut client, 0, r#"{"ack":7}"#);
    tell(&mut client, 0, r#"{"ack":2}"#);
    assert_eq!(said(&mut client, 1000), [PING, &play(3, "left")]);
}

#[test]
fn leaving_is_said_once_and_before_the_next_hello() {
    let mut client = seated();
    client.leave();
    assert_eq!(client.poll_in(0), Some(0));
    client.join();
    assert_eq!(said(&mut client, 0), [r#"{"leave":{}}"#, HELLO]);
}

#[test]
fn the_clock_may_wrap() {
    let mut client = Client::new("Pico");
    client.join();
    assert_eq!(said(&mut client, u32::MAX - 99), [HELLO]);
    assert_eq!(client.poll_in(400), Some(500));
    assert_eq!(said(&mut client, 900), [HELLO]);
}

#[test]
fn what_is_not_a_message_is_skipped() {
    let overlong = format!("{{{}{WELCOME}", " ".repeat(MAX_LINE));
    for junk in [
        "",
        "\0",
        &STATE[..90],
        &overlong,
        &format!(r#"{{"chat":{{"x":{}"#, "[".repeat(400)),
        &r#"{"chat":"#.repeat(60),
        &STATE.replace("11]", "32]"),
        &STATE.replace("940", "4294967296"),
        &STATE.replace(r#""won":true,"#, ""),
        &STATE.replace(r#""won""#, r#""seq":1,"won""#),
        &format!("{STATE}}}"),
        r#"{"welcome":{"token":"\u0001","seq":0}}"#,
    ] {
        let mut client = seated();
        client.play(Action::Up);
        tell(&mut client, 0, junk);
        assert_eq!((client.room(), client.chat()), (None, None), "{junk}");
        assert_eq!(said(&mut client, 0), [play(1, "up")], "{junk}");
        client.receive(0, b"\xff\0");
        tell(&mut client, 0, &format!("{STATE}\r"));
        assert!(client.room().is_some(), "{junk}");
    }
}

#[test]
fn a_line_may_fill_the_limit_but_not_pass_it() {
    for (length, is_read) in [(MAX_LINE, true), (MAX_LINE + 1, false)] {
        let mut client = seated();
        tell(&mut client, 0, &format!("{STATE:length$}"));
        assert_eq!(client.room().is_some(), is_read);
    }
}

#[test]
fn the_largest_messages_fit() {
    let board = Board::from_exponents(&[[31; 6]; 6]).unwrap();
    let mut room = Room::from(&Game::from_board(board, Merge::Cascade, 0));
    (room.mode, room.last) = (Mode::RandomExtreme, Some(Direction::Right));
    (room.score, room.moves, room.players) = (u64::MAX, u32::MAX, u32::MAX);
    (room.votes, room.closes_in_ms) = (Some([u32::MAX; 4]), Some(u32::MAX));
    let quotes = "\"".repeat(500);
    for reply in [Reply::State(room), Reply::Chat(Chat::new(&quotes, &quotes))] {
        assert_eq!(Reply::parse(&reply.to_line().unwrap()), Some(reply));
    }

    let mut client = Client::new(quotes.leak());
    client.join();
    tell(&mut client, 0, &WELCOME.replace("k3y", &"k".repeat(32)));
    tell(&mut client, 0, r#"{"error":"not_joined"}"#);
    assert_eq!(said(&mut client, 0).len(), 1);
}

/// A host with one seat, which remembers what it played.
#[derive(Default)]
struct Host {
    lines: Lines,
    is_greeted: bool,
    played: Vec<Action>,
}

impl Host {
    fn answer(&mut self, request: Request) -> Reply {
        let seq = self.played.len() as u32;
        match request {
            Request::Hello { .. } => {
                self.is_greeted = true;
                let token = "k3y".try_into().unwrap();
                Reply::Welcome { token, seq }
            }
            _ if !self.is_greeted => Reply::Error(Fault::NotJoined),
            Request::Play { seq: next, action } if next == seq + 1 => {
                self.played.push(action);
                Reply::Ack(next)
            }
            Request::Play { .. } => Reply::Ack(seq),
            _ => Reply::State(Room::from(&Game::new(Size::Four, Merge::Cascade, 0))),
        }
    }
}

/// Loses, cuts short or dirties one line in `odds`.
fn garble(line: &[u8], rng: &mut Rng, odds: u32) -> Vec<u8> {
    let (head, tail) = line.split_at(rng.below(line.len() as u32) as usize);
    match rng.below(3 * odds) {
        0 => Vec::new(),
        1 => head.to_vec(),
        2 => [head, b"\xff{", tail].concat(),
        _ => line.to_vec(),
    }
}

fn cut(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(bytes - "…".len())])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_action_is_played_once_over_a_bad_wire(seed: u64, odds in 2..10u32) {
        let mut rng = Rng::new(seed);
        let (mut client, mut host) = (Client::new("Pico"), Host::default());
        let mut pressed = Vec::new();
        client.join();
        for now in (0..70_000).step_by(100) {
            let is_stormy = now < 60_000;
            let odds = if is_stormy { odds } else { u32::MAX / 3 };
            let action = Action::from(Direction::ALL[rng.below(4) as usize]);
            if is_stormy && client.play(action) {
                pressed.push(action);
            }
            if is_stormy && rng.below(50) == 0 {
                host.is_greeted = false;
            }
            while let Some(line) = client.transmit(now) {
                for byte in garble(&line, &mut rng, odds) {
                    if let Some(request) = host.lines.push(byte).and_then(Request::parse) {
                        let reply = host.answer(request).to_line().unwrap();
                        client.receive(now, &garble(&reply, &mut rng, odds));
                    }
                }
            }
        }
        prop_assert!(!pressed.is_empty());
        prop_assert_eq!(host.played, pressed);
        prop_assert_eq!((client.status(), client.unacknowledged()), (Status::Seated, 0));
    }

    #[test]
    fn chat_arrives_as_the_start_of_what_was_typed(name in "\\PC{0,40}", text in "(?s).{0,200}") {
        let mut client = seated();
        client.receive(0, &Reply::Chat(Chat::new(&name, &text)).to_line().unwrap());
        let chat = client.chat().unwrap();
        let (short_name, short_text) = (chat.name(), chat.text());
        let text = text.replace(char::is_control, " ");
        prop_assert_eq!(short_name, cut(&name, 32));
        prop_assert_eq!(short_text, cut(&text, 96));
    }
}
