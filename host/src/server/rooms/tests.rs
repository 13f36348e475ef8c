//! Rooms on a running host, with what a socket cannot show: slow readers, crowds, and commits whose
//! answers are lost.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use pocketgrid_core::Direction;

use super::*;
use crate::server::refusal::Code;
use crate::server::store::{
    Answer, Beat, Commit, Key, Location, Node, Outcome, Record, Store, Unavailable,
};

thread_local! {
    /// A test's host runs on the test's own thread, so this sets no other's clock.
    pub(super) static CLOCK_SET_BACK: Cell<Duration> = Cell::default();
}

async fn rooms() -> Rooms {
    Rooms::open(Options::default()).await.unwrap()
}

async fn sit(rooms: &Rooms, room: RoomId) -> Connection {
    rooms.join(room, None, None).await.unwrap().0
}

async fn has_ended(rooms: &Rooms, room: RoomId) -> bool {
    rooms.ask(room, None, Message::Confirm).await == Err(refusals::ended())
}

async fn ask(seat: &Connection, command: Command, seq: Option<u64>) -> Result<(), Code> {
    seat.send(command, seq);
    loop {
        if let Update::Reply(reply) = seat.next().await {
            return reply.map(drop).map_err(|refusal| refusal.code);
        }
    }
}

fn unread(seat: &Connection) -> Vec<Update> {
    std::iter::from_fn(|| seat.next().now_or_never()).collect()
}

fn restart() -> Command {
    let (size, merge) = (None, None);
    Command::Restart { size, merge }
}

async fn until(mut is_so: impl AsyncFnMut() -> bool) {
    let waiting = async {
        while !is_so().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let deadline = Duration::from_secs(60);
    tokio::time::timeout(deadline, waiting).await.unwrap();
}

#[tokio::test]
async fn a_reader_that_falls_behind_is_kept_the_newest_state_and_bounded_chat() {
    let rooms = rooms().await;
    let room = rooms.create(Setup::default()).await.unwrap();
    let (busy, stalled) = (sit(&rooms, room).await, sit(&rooms, room).await);
    for n in 0..1500 {
        ask(&busy, Command::Chat(n.to_string()), None)
            .await
            .unwrap();
        ask(&busy, restart(), None).await.unwrap();
    }
    let waiting = unread(&stalled);
    let states = waiting.iter().filter(|it| matches!(it, Update::State(_)));
    assert_eq!((waiting.len(), states.count()), (1024, 1));
    assert!(matches!(
        &waiting[1022..],
        [Update::Chat(1499, line), Update::State(state)] if line.text == "1499" && state.version == 1502
    ));
}

#[tokio::test]
async fn a_crowd_s_votes_are_merged_but_the_last_count_gets_through() {
    let rooms = rooms().await;
    let setup = r#"{"mode": "democracy", "windowMs": 60000, "size": 6, "seed": 1}"#;
    let room = rooms.create(serde_json::from_str(setup).unwrap()).await;
    let crowd = join_all((0..500).map(|_| sit(&rooms, *room.as_ref().unwrap()))).await;
    let (watcher, started) = (&crowd[0], heartbeat::now());
    let mut told = Vec::new();
    for voter in &crowd[1..] {
        let vote = Command::Move(Direction::Down);
        ask(voter, vote, None).await.unwrap();
        told.extend(unread(watcher));
    }
    // The window's opening goes out at once, and then four states a second.
    assert!(told.len() as u64 <= 3 + (heartbeat::now() - started) / 250);
    let all = Some([0, 499, 0, 0]);
    let is_full_count = |it: &Update| matches!(it, Update::State(state) if state.votes == all);
    while !told.iter().any(is_full_count) {
        told.push(watcher.next().await);
    }
}

#[tokio::test]
async fn a_player_who_chats_and_leaves_at_once_gets_the_line() {
    let rooms = rooms().await;
    let room = rooms.create(Setup::default()).await.unwrap();
    // The second to leave also ends the room.
    for seat in [sit(&rooms, room).await, sit(&rooms, room).await] {
        unread(&seat);
        seat.send(Command::Chat("bye".into()), None);
        seat.send(Command::Leave, None);
        let (mut replies, mut lines) = (0, 0);
        while replies < 2 {
            match seat.next().await {
                Update::Reply(reply) => replies += reply.map(|_| 1).unwrap(),
                update => lines += usize::from(matches!(update, Update::Chat(..))),
            }
        }
        assert_eq!(lines, 1);
    }
    assert!(has_ended(&rooms, room).await);
}

#[tokio::test]
async fn unjoined_rooms_push_out_only_each_other() {
    let rooms = rooms().await;
    let create = async || rooms.create(Setup::default()).await.unwrap();
    let (real, oldest) = (create().await, create().await);
    let seat = sit(&rooms, real).await;
    let created = heartbeat::now();
    until(async || heartbeat::now() > created).await;
    for _ in 0..lobby::Lobby::LIMIT {
        create().await;
    }
    assert!(has_ended(&rooms, oldest).await);
    assert_eq!(ask(&seat, restart(), None).await, Ok(()));
    sit(&rooms, create().await).await;
}

#[tokio::test]
async fn a_join_that_is_given_up_leaves_no_player_behind() {
    let options = Options {
        grace: Duration::ZERO,
        ..Options::default()
    };
    let rooms = Rooms::open(options).await.unwrap();
    let room = rooms.create(Setup::default()).await.unwrap();
    assert!(rooms.join(room, None, None).now_or_never().is_none());
    until(async || has_ended(&rooms, room).await).await;
    assert_eq!(rooms.0.heartbeat.store.keys().await.unwrap().len(), 0);
}

#[tokio::test]
async fn when_the_clock_steps_back_votes_close_autoplay_moves_and_rooms_end() {
    let options = Options {
        grace: Duration::from_millis(200),
        ..Options::default()
    };
    fn step_back() {
        CLOCK_SET_BACK.set(CLOCK_SET_BACK.get() + Duration::from_secs(3600));
    }
    let meddle = || {
        step_back();
        Ok(())
    };
    let (rooms, steps_back_in_commit) = Meddling::rooms(options, meddle).await;
    let setup = r#"{"mode": "democracy", "windowMs": 200, "size": 6, "seed": 1}"#;
    let room = rooms.create(serde_json::from_str(setup).unwrap()).await;
    let room = room.unwrap();
    let (ann, bob) = (sit(&rooms, room).await, sit(&rooms, room).await);
    let sees = async |is_so: fn(&State) -> bool| {
        let is_news = |it: &Update| matches!(it, Update::State(state) if is_so(state));
        until(async || unread(&bob).iter().any(is_news)).await;
    };

    let vote = Command::Move(Direction::Down);
    steps_back_in_commit.store(true, Relaxed);
    ask(&ann, vote, None).await.unwrap();
    sees(|state| state.game.moves() == 1).await;

    step_back();
    let eve = sit(&rooms, room).await;
    sees(|state| state.players == 3).await;

    ask(&ann, Command::Autoplay(true), None).await.unwrap();
    step_back();
    sees(|state| state.game.moves() > 2).await;

    drop((ann, bob, eve));
    until(async || !rooms.0.abandoned.is_empty() || has_ended(&rooms, room).await).await;
    step_back();
    until(async || has_ended(&rooms, room).await).await;
}

/// A store that can be told to meddle with its next commit, once that is applied.
struct Meddling {
    store: Box<dyn Store>,
    is_told: Arc<AtomicBool>,
    meddle: fn() -> Result<(), Unavailable>,
}

impl Meddling {
    /// Rooms in such a store, and the flag that tells it to.
    async fn rooms(
        options: Options,
        meddle: fn() -> Result<(), Unavailable>,
    ) -> (Rooms, Arc<AtomicBool>) {
        let (notices, noticed) = mpsc::unbounded_channel();
        let is_told = Arc::<AtomicBool>::default();
        let store = Self {
            store: Location::Memory.open(notices).await.unwrap(),
            is_told: is_told.clone(),
            meddle,
        };
        let host = Host::new(options, Box::new(store)).await.unwrap();
        upkeep::start(host.clone(), noticed);
        (Rooms(host), is_told)
    }
}

impl Store for Meddling {
    fn commit(&self, commit: Commit) -> Answer<'_, Outcome> {
        let commit = self.store.commit(commit);
        Box::pin(
            commit.map(|outcome| match self.is_told.swap(false, Relaxed) {
                true => (self.meddle)().and(outcome),
                false => outcome,
            }),
        )
    }

    fn load(&self, key: Key) -> Answer<'_, Option<Record>> {
        self.store.load(key)
    }

    fn keys(&self) -> Answer<'_, Vec<Key>> {
        self.store.keys()
    }

    fn beat(&self, node: Node, life: Duration) -> Answer<'_, Beat> {
        self.store.beat(node, life)
    }

    fn close(&self, node: Node) -> Answer<'_, ()> {
        self.store.close(node)
    }
}

#[tokio::test]
async fn a_commit_that_lands_unanswered_is_neither_lost_nor_repeated() {
    let time_out = || Err(Unavailable::new("timed out"));
    let (rooms, forgets) = Meddling::rooms(Options::default(), time_out).await;
    let room = rooms.create(Setup::default()).await.unwrap();
    let (ann, bob) = (sit(&rooms, room).await, sit(&rooms, room).await);

    forgets.store(true, Relaxed);
    let say = async || ask(&ann, Command::Chat("once".into()), Some(1)).await;
    assert_eq!(say().await, Err(Code::Unavailable));
    until(async || say().await.is_ok()).await;
    let lines = unread(&bob).into_iter();
    assert_eq!(lines.filter(|it| matches!(it, Update::Chat(..))).count(), 1);

    // A seat taken by such a commit has nobody in it.
    forgets.store(true, Relaxed);
    assert!(rooms.join(room, None, None).await.is_err());
    until(async || rooms.health().is_ok()).await;
    let (_eve, joined) = rooms.join(room, None, None).await.unwrap();
    assert_eq!((joined.player, joined.state.players), (4, 3));
}

#[tokio::test]
async fn a_room_goes_on_after_a_panic() {
    let (rooms, panics) = Meddling::rooms(Options::default(), || panic!("a fault")).await;
    let room = rooms.create(Setup::default()).await.unwrap();
    let (ann, bob) = (sit(&rooms, room).await, sit(&rooms, room).await);

    panics.store(true, Relaxed);
    let say = async || ask(&ann, Command::Chat("once".into()), Some(1)).await;
    assert_eq!(say().await, Err(Code::Unavailable));
    // The line was stored, so it arrives with no more asking.
    while !matches!(bob.next().await, Update::Chat(..)) {}
    assert_eq!(say().await, Ok(()));
    assert!(!unread(&bob).iter().any(|it| matches!(it, Update::Chat(..))));

    panics.store(true, Relaxed);
    assert!(rooms.join(room, None, None).await.is_err());
    let (_eve, joined) = rooms.join(room, None, None).await.unwrap();
    assert_eq!(joined.state.players, 3);
}
