//! Which store `--store` names, and opening it.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use anyhow::Context;
use pocketgrid_io::files;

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
            Some((scheme, _)) => Err(format!("{scheme}:// is not supported; {EXPECTED}")),
            None if text == "memory" => Ok(Self::Memory),
            None if text.is_empty() => Err(EXPECTED.into()),
            None if is_like_a_server(&text) => Err(
                "a server is written redis://HOST:PORT; for a file of that name, put ./ before it"
                    .into(),
            ),
            None => Ok(Self::File(name.into())),
        }
    }

    /// The file in the user's data folder. Makes the folder if it is missing.
    pub fn default_file() -> anyhow::Result<Self> {
        files::in_data_folder("rooms.redb").map(Self::File)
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
/// would give each host rooms of its own without a word.
fn is_like_a_server(name: &str) -> bool {
    let (scheme, _) = name.split_once(':').unwrap_or_default();
    let (_, port) = name.rsplit_once(':').unwrap_or_default();
    SCHEMES.contains(&scheme) || (!name.contains('/') && port.parse::<u16>().is_ok())
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory => f.write_str("memory"),
            Self::File(path) => path.display().fmt(f),
            Self::Redis(url) => {
                // A password comes before an `@`, or in a Unix socket's query.
                let (scheme, rest) = url.split_once("://").unwrap_or_default();
                let place = rest.rsplit_once('@').map_or(rest, |(_, place)| place);
                let place = place.split_once('?').map_or(place, |(place, _)| place);
                write!(f, "{scheme}://{place}")
            }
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
        ] {
            assert!(
                named(name).unwrap_err().contains("redis://HOST:PORT"),
                "{name}"
            );
        }
        for name in ["redis", "./redis:6379", r"C:\rooms.redb", "12:30.redb"] {
            assert!(matches!(named(name), Ok(Location::File(_))), "{name}");
        }
    }
}
