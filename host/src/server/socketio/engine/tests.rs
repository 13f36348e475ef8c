//! The session under fake time, and the splitting of polling bodies.

use std::time::{Duration, Instant};

use engineioxide_core::ProtocolVersion::{self, V3, V4};
use engineioxide_core::{Packet, TransportType};

use super::payload::{Framing, MalformedPayload, Splitter};
use super::session::{Cause, Session};
use crate::server::limits::{MAX_BACKLOG, SEND_WINDOW, Settings};

/// A polling session past its handshake. It pings after 25 s, and gives up after 45.
struct Test {
    session: Session,
    now: Instant,
}

impl Test {
    fn new(version: ProtocolVersion) -> Self {
        let now = Instant::now();
        let session = Session::open(version, TransportType::Polling, &Settings::DEFAULT, now);
        let mut test = Self { session, now };
        test.send("early");
        assert!(matches!(&test.poll()[..], [open] if open.starts_with("0{")));
        assert_eq!(test.poll(), ["4early"]);
        test
    }

    /// Lets time pass, and runs the timers only when the session asks.
    fn wait(&mut self, millis: u64) {
        self.now += Duration::from_millis(millis);
        while self.session.closed().is_none() && self.session.deadline() <= self.now {
            self.session.advance(self.session.deadline());
        }
    }

    fn send(&mut self, text: &str) {
        (self.session).send(Packet::Message(text.to_owned().into()), self.now);
    }

    fn receive(&mut self, packet: Packet) {
        assert_eq!(self.session.receive(packet, self.now), None);
    }

    fn poll(&mut self) -> Vec<String> {
        assert!(self.session.begin_poll(self.now));
        self.answer()
    }

    /// The waiting poll's packets, written at once. With none, it goes on waiting.
    fn answer(&mut self) -> Vec<String> {
        let has_output = self.session.has_output();
        let batch = self.session.answer_poll(self.now);
        assert_eq!(has_output, batch.is_some(), "a poll would not be woken");
        batch.map_or(Vec::new(), |batch| {
            self.session.written(batch.bytes, self.now);
            batch.packets.into_iter().map(String::from).collect()
        })
    }

    fn probe(&mut self) {
        assert!(self.session.begin_upgrade());
        assert!(self.session.probe(&Packet::PingUpgrade, self.now));
    }

    fn assert_closes_in(&mut self, millis: u64, cause: Cause) {
        self.wait(millis - 1);
        assert_eq!(self.session.closed(), None);
        self.wait(1);
        assert_eq!(self.session.closed(), Some(cause));
    }
}

#[test]
fn protocol_4_is_pinged_an_interval_after_each_pong() {
    let mut test = Test::new(V4);
    for _ in 0..3 {
        test.wait(24_999);
        assert!(test.poll().is_empty());
        test.wait(1);
        assert_eq!(test.answer(), ["2"]);
        test.wait(19_999);
        test.receive(Packet::Pong);
    }
    test.assert_closes_in(45_000, Cause::Silent);
}

#[test]
fn only_the_first_message_after_a_ping_extends_the_wait_for_its_pong() {
    let mut test = Test::new(V4);
    for millis in [10_000, 30_000, 15_000] {
        test.wait(millis);
        let message = Packet::Message("busy".into());
        assert!(test.session.receive(message, test.now).is_some());
    }
    test.assert_closes_in(5_000, Cause::Silent);
}

#[test]
fn protocol_3_pings_and_is_answered_once() {
    let mut test = Test::new(V3);
    for _ in 0..3 {
        test.wait(44_999);
        test.receive(Packet::Ping);
        test.receive(Packet::Ping);
        assert_eq!(test.poll(), ["3"]);
    }
    test.assert_closes_in(45_000, Cause::Silent);
}

#[test]
fn a_poll_takes_sixteen_packets_and_a_ping_goes_first() {
    let mut test = Test::new(V4);
    (0..17).for_each(|n| test.send(&n.to_string()));
    test.wait(25_000);
    assert_eq!(test.poll()[..3], ["2", "40", "41"]);
    assert_eq!(test.poll(), ["415", "416"]);
}

#[test]
fn a_waiting_poll_is_told_how_the_session_ended() {
    let mut test = Test::new(V4);
    test.poll();
    test.receive(Packet::Close);
    assert_eq!(test.answer(), ["6"]);

    let mut test = Test::new(V4);
    test.poll();
    assert!(!test.session.begin_poll(test.now));
    assert_eq!(test.answer(), ["1"]);
}

#[test]
fn a_stopping_server_first_sends_what_is_queued() {
    let mut test = Test::new(V4);
    test.send("answer");
    test.session.send(Packet::Close, test.now);
    assert_eq!(test.poll(), ["4answer", "1"]);
    assert_eq!(test.session.closed(), Some(Cause::Server));
}

#[test]
fn an_upgrade_ends_the_polls_and_loses_nothing() {
    let mut test = Test::new(V4);
    test.poll();
    test.probe();
    assert!(!test.session.begin_upgrade());
    assert_eq!(test.answer(), ["6"]);
    test.poll();
    test.wait(99);
    assert!(test.answer().is_empty());
    test.wait(1);
    assert_eq!(test.answer(), ["6"]);

    test.poll();
    assert!(test.session.end_upgrade(Some(Packet::Upgrade)));
    test.send("kept");
    assert_eq!(test.answer(), ["6"]);
    assert!(!test.session.begin_poll(test.now) && !test.session.begin_upgrade());
    let batch = test.session.take(usize::MAX, test.now).unwrap();
    assert_eq!(batch.packets, [Packet::Message("kept".into())]);
}

#[test]
fn an_upgrade_that_fails_at_any_step_leaves_the_polls_as_they_were() {
    let mut test = Test::new(V4);
    for (is_probed, last) in [
        (false, None),
        (false, Some(Packet::Ping)),
        (true, None),
        (true, Some(Packet::Ping)),
    ] {
        match is_probed {
            true => test.probe(),
            false => assert!(test.session.begin_upgrade()),
        }
        test.send("during");
        assert_eq!(test.poll(), ["4during"]);
        assert!(!test.session.end_upgrade(last));
        test.poll();
        test.wait(1000);
        test.send("after");
        assert_eq!(test.answer(), ["4after"]);
    }
}

#[test]
fn a_client_is_behind_until_its_packets_are_written() {
    let Test { session, now } = &mut Test::new(V4);
    session.send(Packet::Message("x".repeat(SEND_WINDOW - 2).into()), *now);
    assert!(session.is_ready());
    session.send(Packet::Noop, *now);
    let batch = session.take(usize::MAX, *now).unwrap();
    assert!(!session.is_ready());
    session.written(batch.bytes, *now);
    assert!(session.is_ready());
}

#[test]
fn a_client_that_answers_pings_unread_is_dropped_for_one_cause() {
    let mut test = Test::new(V4);
    test.send("unread");
    test.wait(20_000);
    test.receive(Packet::Pong);
    test.assert_closes_in(25_000, Cause::Stalled);
    test.session.close(Cause::Transport);
    assert_eq!(test.session.closed(), Some(Cause::Stalled));
}

#[test]
fn a_client_that_reads_not_even_its_ping_has_stalled() {
    let mut test = Test::new(V4);
    test.wait(10_000);
    test.send("unread");
    test.session.take(usize::MAX, test.now);
    test.assert_closes_in(35_000, Cause::Stalled);
}

#[test]
fn a_sender_that_does_not_wait_loses_its_client() {
    let mut test = Test::new(V4);
    test.send(&"x".repeat(MAX_BACKLOG));
    assert_eq!(test.session.closed(), None);
    test.send("more");
    assert_eq!(test.session.closed(), Some(Cause::Behind));
}

fn split(framing: Framing, body: &[u8], step: usize) -> Result<Vec<Vec<u8>>, MalformedPayload> {
    let (mut splitter, mut packets) = (Splitter::new(framing), vec![Vec::new()]);
    for mut chunk in body.chunks(step) {
        while !chunk.is_empty() {
            let piece = splitter.next(&mut chunk)?;
            packets.last_mut().unwrap().extend(piece);
            packets.extend((!chunk.is_empty()).then(Vec::new));
        }
    }
    splitter.finish().map(|()| packets)
}

#[test]
fn a_body_splits_alike_however_it_arrives() {
    let packets = ["4é€🎲", "3", "412:456789"].map(|text| text.as_bytes().to_vec());
    let binary = [
        &[0, 1, 0, 255][..],
        &packets[0],
        &[0, 1, 255],
        b"3",
        &[1, 1, 0, 255],
        &packets[2],
    ];
    for (framing, body) in [
        (Framing::Separated, "4é€🎲\x1e3\x1e412:456789".into()),
        (Framing::Counted, "5:4é€🎲1:310:412:456789".into()),
        (Framing::Binary, binary.concat()),
    ] {
        for step in 1..=body.len() {
            assert_eq!(split(framing, &body, step).unwrap(), packets, "{framing:?}");
        }
    }
}

#[test]
fn a_body_that_breaks_its_framing_is_malformed() {
    for body in [
        "",
        "abc",
        "1",
        ":3",
        "9:short",
        "2:4🎲",
        "1:2x",
        "99999999999999999999999:4",
    ] {
        assert!(
            split(Framing::Counted, body.as_bytes(), 1).is_err(),
            "{body}"
        );
    }
    for body in [&[2, 1, 255, 51][..], &[0, 10, 255, 51], &[0, 2, 255, 51]] {
        assert!(split(Framing::Binary, body, 1).is_err(), "{body:?}");
    }
}
