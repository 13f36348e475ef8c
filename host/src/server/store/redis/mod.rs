//! The store that several hosts share: a hash for each record on a Redis or Valkey server.
//!
//! Commands and notices travel on one RESP3 connection, so notices cannot be lost without a command
//! failing. Any failure drops the connection, and the next heartbeat makes another.

mod checks;

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::Mutex;
use redis::aio::{MultiplexedConnection, SendError};
use redis::{
    AsyncConnectionConfig, Client, IntoConnectionInfo, ProtocolVersion, PushInfo, PushKind,
    RedisResult, Script, Value,
};

use super::{
    Answer, Beat, Change, Commit, Key, Node, Notices, Outcome, Record, Revision, Store, Unavailable,
};

const RECORDS: &str = "pocketgrid:room:";
const NODES: &str = "pocketgrid:nodes";
const CHANNEL: &str = "pocketgrid:commits";
const TIMEOUT: Option<Duration> = Some(Duration::from_secs(2));

/// A hash's fields and values, alternately.
type Fields = Vec<Vec<u8>>;

pub(crate) struct Redis {
    client: Client,
    notices: Notices,
    session: Mutex<Option<OpenConnection>>,
    commit: Script,
    beat: Script,
}

#[derive(Clone)]
struct OpenConnection {
    connection: MultiplexedConnection,
    /// Starts the notices of this session's commits, which it need not be told of.
    mark: [u8; 8],
}

impl Redis {
    pub(crate) async fn open(url: &str, notices: Notices) -> anyhow::Result<Self> {
        let info = url.into_connection_info().map_err(Unavailable::new)?;
        let settings = info.redis_settings().clone();
        let tcp = info.tcp_settings().clone();
        let info = info
            .set_redis_settings(settings.set_protocol(ProtocolVersion::RESP3))
            .set_tcp_settings(tcp.set_nodelay(true));
        let store = Self {
            client: Client::open(info)?,
            notices,
            session: Mutex::default(),
            commit: Script::new(include_str!("commit.lua")),
            beat: Script::new(include_str!("beat.lua")),
        };
        checks::warn_of_settings(&mut store.connect().await?).await;
        Ok(store)
    }

    async fn connect(&self) -> Result<MultiplexedConnection, Unavailable> {
        let mark = getrandom::u64().map_err(Unavailable::new)?.to_le_bytes();
        let notices = self.notices.clone();
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(TIMEOUT)
            .set_response_timeout(TIMEOUT)
            .set_push_sender(move |push| match changed_by_another(&push, mark) {
                Some(key) => notices.send(key).map_err(|_| SendError),
                None => Ok(()),
            });
        let mut connection = self
            .client
            .get_multiplexed_async_connection_with_config(&config)
            .await
            .map_err(Unavailable::new)?;
        checks::require_rights(&mut connection).await?;
        connection
            .subscribe(CHANNEL)
            .await
            .map_err(Unavailable::new)?;
        let open = OpenConnection { connection, mark };
        Ok(self.session.lock().get_or_insert(open).connection.clone())
    }

    /// Runs `commands` on the current session, and ends the session if they fail.
    async fn run<T, F>(&self, commands: impl FnOnce(OpenConnection) -> F) -> Result<T, Unavailable>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let session = self.session.lock().clone();
        let session = session.ok_or_else(|| Unavailable::new("not connected"))?;
        let mark = session.mark;
        commands(session).await.map_err(|error| {
            self.session.lock().take_if(|current| current.mark == mark);
            Unavailable::new(error)
        })
    }
}

fn changed_by_another(push: &PushInfo, own_mark: [u8; 8]) -> Option<Key> {
    let (PushKind::Message, [_, Value::BulkString(notice)]) = (&push.kind, &push.data[..]) else {
        return None;
    };
    let (mark, key) = notice.split_first_chunk()?;
    key.try_into().ok().filter(|_| *mark != own_mark)
}

fn name_of(key: Key) -> Vec<u8> {
    [RECORDS.as_bytes(), &key].concat()
}

/// Reads a number only as this store writes it, since the commit script compares revisions as text.
fn number(text: &[u8]) -> Option<u64> {
    let number: u64 = str::from_utf8(text).ok()?.parse().ok()?;
    (number.to_string().as_bytes() == text).then_some(number)
}

fn record_of(fields: impl IntoIterator<Item = (Vec<u8>, Vec<u8>)>) -> Option<Record> {
    let mut fields = fields.into_iter().peekable();
    fields.peek()?;
    let (mut revision, mut parts) = (None, BTreeMap::new());
    for (field, bytes) in fields {
        if field == b"revision" {
            revision = number(&bytes);
        } else if let Some(part) = number(&field) {
            parts.insert(part, bytes);
        }
    }
    Some(revision.map_or_else(Record::default, |revision| Record { revision, parts }))
}

fn pairs(fields: Fields) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    let mut fields = fields.into_iter();
    std::iter::from_fn(move || fields.next().zip(fields.next()))
}

impl Store for Redis {
    fn load(&self, key: Key) -> Answer<'_, Option<Record>> {
        Box::pin(self.run(move |mut session| async move {
            let fields: RedisResult<Vec<(Vec<u8>, Vec<u8>)>> = redis::cmd("HGETALL")
                .arg(name_of(key))
                .query_async(&mut session.connection)
                .await;
            match fields {
                Err(error) if error.code() == Some("WRONGTYPE") => Ok(Some(Record::default())),
                fields => fields.map(record_of),
            }
        }))
    }

    fn commit(&self, commit: Commit) -> Answer<'_, Outcome> {
        let Commit {
            key,
            base,
            change,
            even_if_full,
        } = commit;
        let text = |revision: Option<Revision>| revision.map_or(String::new(), |n| n.to_string());
        let (next, parts) = match change {
            Change::Write { revision, parts } => (Some(revision), parts),
            Change::Remove => (None, Vec::new()),
        };
        Box::pin(self.run(move |mut session| async move {
            let mut call = self.commit.key(name_of(key));
            call.arg(text(base)).arg(text(next));
            call.arg(CHANNEL).arg([&session.mark[..], &key].concat());
            call.arg(even_if_full);
            for (part, bytes) in parts {
                call.arg(part).arg(bytes.unwrap_or_default());
            }
            let conflict: Option<Fields> = call.invoke_async(&mut session.connection).await?;
            Ok(conflict.map_or(Outcome::Committed, |fields| {
                Outcome::Conflict(record_of(pairs(fields)))
            }))
        }))
    }

    fn keys(&self) -> Answer<'_, Vec<Key>> {
        Box::pin(self.run(|mut session| async move {
            let (mut keys, mut cursor) = (Vec::new(), 0);
            loop {
                let (next, names): (u64, Vec<Vec<u8>>) = redis::cmd("SCAN")
                    .arg(cursor)
                    .arg(("MATCH", format!("{RECORDS}*"), "COUNT", 1000))
                    .query_async(&mut session.connection)
                    .await?;
                let key_of = |name: &Vec<u8>| Key::try_from(name.get(RECORDS.len()..)?).ok();
                keys.extend(names.iter().filter_map(key_of));
                if next == 0 {
                    return Ok(keys);
                }
                cursor = next;
            }
        }))
    }

    fn beat(&self, node: Node, life: Duration) -> Answer<'_, Beat> {
        Box::pin(async move {
            if self.session.lock().is_none() {
                self.connect().await?;
            }
            self.run(|mut session| async move {
                let mut call = self.beat.key(NODES);
                call.arg(node).arg(life.as_millis() as u64);
                let (is_full, nodes): (bool, Fields) =
                    call.invoke_async(&mut session.connection).await?;
                let living = nodes.iter().filter_map(|node| number(node)).collect();
                Ok(Beat { living, is_full })
            })
            .await
        })
    }

    fn close(&self, node: Node) -> Answer<'_, ()> {
        Box::pin(async move { self.beat(node, Duration::ZERO).await.map(drop) })
    }
}
