//! Which store `--store` names, and opening it.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Context;
use url::{Position, Url};

use super::file::File;
use super::memory::Memory;
use super::redis::Redis;
use super::{Notices, Store};

const SCHEMES: [&str; 6] = [
    "redis",
    "rediss",
    "valkey",
    "valkeys",
    "redis+unix",
    "valkey+unix",
];

/// Where rooms are kept. Neither `Display` nor `Debug` shows a password.
#[derive(Clone)]
pub enum Location {
    /// In this process only.
    Memory,
    /// In a redb file, which one host uses at a time.
    File(PathBuf),
    /// On the Redis or Valkey server at this URL, which any number of hosts may share.
    Redis(String),
}

impl Location {
    /// Reads a store's name. A refusal does not quote it, since it may hold a password.
    pub fn named(name: &OsStr) -> Result<Self, String> {
        const EXPECTED: &str = "expected memory, a file, redis://HOST or rediss://HOST";
        let text = name.to_string_lossy();
        match text.split_once("://") {
            Some((scheme, _)) if SCHEMES.contains(&scheme) => Ok(Self::Redis(text.into())),
            Some((scheme, _)) if scheme.chars().all(|c| c.is_alphanumeric() || c == '+') => {
                Err(format!("{scheme}:// is not supported; {EXPECTED}"))
            }
            Some(_) => Err(EXPECTED.into()),
            None if text == "memory" => Ok(Self::Memory),
            None if text.is_empty() => Err(EXPECTED.into()),
            None if is_like_a_server(&text) => Err(
                "a server is written redis://HOST:PORT; for a file of that name, put ./ before it"
                    .into(),
            ),
            None => Ok(Self::File(name.into())),
        }
    }

    /// Opens the store, which sends word of other hosts' commits to `notices`.
    pub async fn open(&self, notices: Notices) -> anyhow::Result<Box<dyn Store>> {
        let opened = async {
            anyhow::Ok::<Box<dyn Store>>(match self {
                Self::Memory => Box::new(Memory::default()),
                Self::File(path) => Box::new(File::open(path.clone()).await?),
                Self::Redis(url) => Box::new(Redis::open(url, notices).await?),
            })
        };
        opened
            .await
            .with_context(|| format!("cannot open the store {self}"))
    }
}

/// Whether a name is a server's with its `redis://` mistyped or left out. Taken for a file's, it
/// would give each host rooms of its own without a word, and show its password in the log.
fn is_like_a_server(name: &str) -> bool {
    let is_rooted = Path::new(name).is_absolute() && !name.starts_with("//");
    if is_rooted || name.starts_with("./") {
        return false;
    }
    let has_scheme = |end| (name.split_once(end)).is_some_and(|(it, _)| SCHEMES.contains(&it));
    let (user, _) = name.rsplit_once('@').unwrap_or_default();
    let has_password = user.contains(':') || user.contains("//") || name.contains("pass=");
    let (_, port) = name.rsplit_once(':').unwrap_or_default();
    let has_port = !name.contains('/') && port.parse::<u16>().is_ok();
    has_scheme(":") || has_scheme("//") || has_password || has_port
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => f.write_str("memory"),
            Self::File(path) => path.display().fmt(f),
            // A password with punctuation that was not escaped may spill into any part of a URL.
            Self::Redis(text) => match Url::parse(text) {
                Ok(url) if !url[Position::BeforePath..].contains('@') => {
                    let place = &url[Position::BeforeHost..Position::AfterPath];
                    write!(f, "{}://{place}", url.scheme())
                }
                _ => write!(f, "{}://…", text.split(':').next().unwrap_or_default()),
            },
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_shown() {
        for (url, shown) in [
            ("redis://me:s3@cret@db:6379/2", "redis://db:6379/2"),
            ("rediss://me:secret@db", "rediss://db"),
            ("redis+unix:///run/r?pass=x", "redis+unix:///run/r"),
            ("redis+unix:///run/r?pass=s3@cret", "redis+unix://…"),
            ("redis://me:12/cret@db", "redis://…"),
            ("redis://:secret", "redis://…"),
            ("redis://me:secret", "redis://…"),
        ] {
            assert_eq!(Location::named(url.as_ref()).unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_server_is_not_taken_for_a_file() {
        let named = |name: &str| Location::named(name.as_ref());
        let refusal = named("postgres://db").unwrap_err();
        assert!(refusal.starts_with("postgres:// is not supported"));
        for name in [
            "redis:6379",
            "127.0.0.1:6379",
            "[::1]:6379",
            "redis:/db",
            "valkey:db",
            "rediss:db",
            "redis//db",
            "redis//:secret@db",
            "redis/:secret@db/0",
            "reids//secret@db",
            "//:secret@db",
            "me:secret@db/0",
            "redis+unix/run/r?pass=secret",
        ] {
            assert!(
                named(name).unwrap_err().contains("redis://HOST:PORT"),
                "{name}"
            );
        }
        assert!(!named("redis:secret@db://").unwrap_err().contains("secret"));
        for name in [
            "redis",
            "./redis:6379",
            r"C:\rooms.redb",
            "12:30.redb",
            "redis/me@home",
            "./a:b@c",
        ] {
            assert!(matches!(named(name), Ok(Location::File(_))), "{name}");
        }
    }
}
