//! Whether a server lets the store do its work, and is set up to keep what it confirms.

use std::collections::HashMap;

use redis::aio::MultiplexedConnection;
use redis::{InfoDict, RedisResult, Script};

use super::{CHANNEL, NODES, RECORDS};
use crate::server::store::Unavailable;

/// The rights that the store needs, as `ACL SETUSER` takes them.
const RIGHTS: &str = "~pocketgrid:* &pocketgrid:commits +evalsha +script|load +subscribe +publish \
    +scan +time +hget +hgetall +hset +hdel +del +zadd +zrange +zremrangebyscore +select";

/// Names every right that the user lacks. A script that met the lack halfway would not be undone.
pub(crate) async fn require_rights(
    connection: &mut MultiplexedConnection,
) -> Result<(), Unavailable> {
    let room = format!("{RECORDS}ID");
    let commands = [
        format!("SUBSCRIBE {CHANNEL}"),
        format!("PUBLISH {CHANNEL} notice"),
        "SCAN 0".into(),
        "TIME".into(),
        format!("HGET {room} part"),
        format!("HGETALL {room}"),
        format!("HSET {room} part bytes"),
        format!("HDEL {room} part"),
        format!("DEL {room}"),
        format!("ZADD {NODES} 0 node"),
        format!("ZRANGE {NODES} 0 0"),
        format!("ZREMRANGEBYSCORE {NODES} 0 0"),
    ];
    let script = Script::new(include_str!("rights.lua"));
    let refused: RedisResult<Vec<String>> =
        script.arg(&commands[..]).invoke_async(connection).await;
    let lack = match refused {
        Ok(refused) if refused.is_empty() => return Ok(()),
        Ok(refused) => {
            let name_and_key = |it: &String| Vec::from_iter(it.split(' ').take(2)).join(" ");
            let refused: Vec<_> = refused.iter().map(name_and_key).collect();
            format!("this user may not run {}", refused.join(", "))
        }
        Err(error) if error.code() == Some("NOPERM") => error.detail().unwrap_or("NOPERM").into(),
        Err(error) => return Err(Unavailable::new(error)),
    };
    Err(Unavailable::new(format!(
        "{lack}; the rights to grant are {RIGHTS}"
    )))
}

/// Warns of each setting under which the server may lose rooms.
pub(crate) async fn warn_of_settings(connection: &mut MultiplexedConnection) {
    // Managed servers often refuse CONFIG, so INFO is asked for all that it can tell.
    let info: InfoDict = match redis::cmd("INFO").query_async(connection).await {
        Ok(info) => info,
        Err(cause) => {
            return tracing::warn!(%cause, "cannot check that Redis is set up to keep rooms");
        }
    };
    let policy: String = info.get("maxmemory_policy").unwrap_or_default();
    // The `volatile` policies evict only keys that expire, and none of the store's do.
    if policy.starts_with("allkeys") {
        tracing::warn!(
            "Redis has maxmemory-policy {policy}, so it deletes rooms when it is short of memory; \
             set noeviction"
        );
    }
    if info.get("aof_enabled") == Some(0) {
        return tracing::warn!(
            "Redis has no append-only file, so its restart loses rooms or their latest moves; \
             set appendonly yes"
        );
    }
    for (name, safe) in [
        ("appendfsync", "always"),
        ("no-appendfsync-on-rewrite", "no"),
    ] {
        let answer: RedisResult<HashMap<String, String>> = (redis::cmd("CONFIG")
            .arg(("GET", name))
            .query_async(connection))
        .await;
        let value = answer.unwrap_or_default().remove(name);
        if let Some(value) = value.filter(|value| value != safe) {
            tracing::warn!(
                "Redis has {name} {value}, so a crash can lose acknowledged moves; set {safe}"
            );
        }
    }
}
