//! What every store must do, as one test.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use pocketgrid_core::Rng;

use super::*;

const A: Key = *b"aaaaaaaaaaaaaaaa";
const B: Key = *b"aaaaaaaaaaaaaaab";
const MINUTE: Duration = Duration::from_secs(60);

fn write(revision: Revision, parts: &[(Part, &[u8])]) -> Change {
    let bytes = |bytes: &[u8]| (!bytes.is_empty()).then(|| bytes.to_vec());
    let parts = parts.iter().map(|&(part, it)| (part, bytes(it))).collect();
    Change::Write { revision, parts }
}

impl dyn Store + '_ {
    fn put(&self, key: Key, base: Option<Revision>, change: Change) -> Answer<'_, Outcome> {
        self.commit(Commit {
            key,
            base,
            change,
            even_if_full: false,
        })
    }
}

async fn keeps_the_contract(store: &dyn Store) {
    commits_replace_only_their_parts(store).await;
    one_of_many_racing_commits_wins(store).await;
    random_commits_match_a_model(store).await;
    assert_eq!(store.keys().await.unwrap(), [[0; 16]; 0]);
    let beat = store.beat(u64::MAX, MINUTE).await.unwrap();
    assert_eq!((beat.living, beat.is_full), (vec![u64::MAX], false));
    store.close(u64::MAX).await.unwrap();
}

async fn commits_replace_only_their_parts(store: &dyn Store) {
    let first = write(u64::MAX, &[(0, b"head"), (1, b"\0\xFF"), (1 << 62, b"x")]);
    store.put(A, None, first).await.unwrap();
    let second = write(7, &[(0, b"next"), (1 << 62, b""), (9, b"")]);
    store.put(A, Some(u64::MAX), second).await.unwrap();
    let parts = BTreeMap::from([(0, b"next".to_vec()), (1, b"\0\xFF".to_vec())]);
    let expected = Record { revision: 7, parts };
    assert_eq!(store.load(A).await.unwrap(), Some(expected));
    assert_eq!(store.load(B).await.unwrap(), None);

    store.put(A, Some(7), Change::Remove).await.unwrap();
    let late = store.put(A, Some(7), write(8, &[(0, b"ghost")])).await;
    assert_eq!(late.unwrap(), Outcome::Conflict(None));
}

async fn one_of_many_racing_commits_wins(store: &dyn Store) {
    let racers = (0..20).map(|n| store.put(A, None, write(n, &[(n, b"mine")])));
    let outcomes: Vec<_> = join_all(racers).await.into_iter().flatten().collect();
    let record = store.load(A).await.unwrap().unwrap();
    assert_eq!(Vec::from_iter(record.parts.keys()), [&record.revision]);
    for (n, outcome) in (0..20).map(|n| (n, &outcomes[n as usize])) {
        match n == record.revision {
            true => assert_eq!(*outcome, Outcome::Committed),
            false => assert_eq!(*outcome, Outcome::Conflict(Some(record.clone()))),
        }
    }
    let base = Some(record.revision);
    store.put(A, base, Change::Remove).await.unwrap();
}

async fn random_commits_match_a_model(store: &dyn Store) {
    let mut rng = Rng::new(2048);
    let mut model = BTreeMap::<Key, Record>::new();
    for _ in 0..120 {
        let key = [A, B][rng.below(2) as usize];
        let current = model.get(&key).cloned();
        let revision = current.as_ref().map(|record| record.revision);
        let base = [None, Some(1), revision, revision, revision][rng.below(5) as usize];
        let bytes = vec![rng.below(256) as u8; rng.below(3) as usize * 3000];
        let change = match rng.below(8) {
            0 => Change::Remove,
            part => write(rng.next_u64(), &[(part.into(), &bytes)]),
        };
        let outcome = store.put(key, base, change.clone()).await.unwrap();
        if base == revision {
            assert_eq!(outcome, Outcome::Committed);
            let next = change.applied_to(model.remove(&key));
            model.extend(next.map(|record| (key, record)));
        } else {
            assert_eq!(outcome, Outcome::Conflict(current));
        }
        assert_eq!(store.load(key).await.unwrap().as_ref(), model.get(&key));
        let mut keys = store.keys().await.unwrap();
        keys.sort_unstable();
        assert!(keys.iter().eq(model.keys()));
    }
    for (key, Record { revision, .. }) in model {
        let removal = store.put(key, Some(revision), Change::Remove);
        removal.await.unwrap();
    }
}

async fn open(location: &Location) -> anyhow::Result<Box<dyn Store>> {
    location.open(mpsc::unbounded_channel().0).await
}

#[tokio::test]
async fn memory() {
    keeps_the_contract(&*open(&Location::Memory).await.unwrap()).await;
}

#[tokio::test]
async fn file() {
    let folder = tempfile::tempdir().unwrap();
    let location = Location::File(folder.path().join("rooms"));
    keeps_the_contract(&*open(&location).await.unwrap()).await;
}

struct RedisServer(Child);

impl Drop for RedisServer {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn redis() {
    let free = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = free.local_addr().unwrap().port().to_string();
    drop(free);
    let server = Command::new("redis-server")
        .args(["--bind", "127.0.0.1", "--port", &port, "--save", ""])
        .stdout(Stdio::null())
        .spawn();
    let _server = RedisServer(server.expect("redis-server must be installed"));
    let location = Location::Redis(format!("redis://127.0.0.1:{port}"));
    let deadline = Instant::now() + MINUTE;
    let store = loop {
        match open(&location).await {
            Ok(store) => break store,
            Err(error) => assert!(Instant::now() < deadline, "{error:#}"),
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    };
    keeps_the_contract(&*store).await;

    // A second host hears of the first one's commits but not of its own.
    let (notices, mut heard) = mpsc::unbounded_channel();
    let second = location.open(notices).await.unwrap();
    second.put(A, None, write(1, &[])).await.unwrap();
    store.put(B, None, write(1, &[])).await.unwrap();
    assert_eq!(heard.recv().await, Some(B));

    // It sees the first one live until its life runs out.
    store.beat(1, MINUTE).await.unwrap();
    assert_eq!(second.beat(2, 2 * MINUTE).await.unwrap().living, [1, 2]);
    store.beat(1, Duration::ZERO).await.unwrap();
    assert_eq!(second.beat(2, MINUTE).await.unwrap().living, [2]);
}
