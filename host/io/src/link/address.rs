//! From the link that players share to the WebSocket that a board needs.

use std::fmt;
use std::str::FromStr;

use url::{Position, Url};

/// Where a room's link is served.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(pub(super) Url);

/// Why some text does not name a room.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    /// It is no URL at all.
    #[error("not a URL: {0}")]
    Syntax(#[from] url::ParseError),
    /// It is not a web address.
    #[error("a room's link starts with http:// or https://, not {0}://")]
    Scheme(String),
    /// It names a host but no room.
    #[error("it names no room; open it in a browser, then copy the link that ends in ?game=ID")]
    NoRoom,
}

impl FromStr for Address {
    type Err = AddressError;

    /// Reads a page's URL, such as `https://example.org/games/?game=ID`, or the WebSocket's own.
    fn from_str(text: &str) -> Result<Self, AddressError> {
        let page = match text.trim() {
            text if text.contains("://") => Url::parse(text)?,
            text => Url::parse(&format!("http://{text}"))?,
        };
        let (scheme, folder) = match (page.scheme(), page.path().trim_end_matches('/')) {
            ("http", folder) => ("ws", folder),
            ("https", folder) => ("wss", folder),
            (scheme @ ("ws" | "wss"), path) => (scheme, path.trim_end_matches("/link")),
            (scheme, _) => return Err(AddressError::Scheme(scheme.to_owned())),
        };
        let room = page
            .query_pairs()
            .find(|(key, room)| key == "game" && !room.is_empty())
            .ok_or(AddressError::NoRoom)?;
        let link = format!("{scheme}://{}{folder}/link", host_of(&page));
        Ok(Self(Url::parse_with_params(&link, [room])?))
    }
}

/// Shows the host and port. The room's id is a secret, and stays out of messages.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(host_of(&self.0))
    }
}

fn host_of(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::AfterPort]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_names_its_link() {
        for (page, link) in [
            ("http://pi:8000/?game=X", "ws://pi:8000/link?game=X"),
            (" pi:8000?game=X\n", "ws://pi:8000/link?game=X"),
            ("http://[::1]:4000/?game=X", "ws://[::1]:4000/link?game=X"),
            ("HTTPS://a.org/b/c/?game=X", "wss://a.org/b/c/link?game=X"),
            ("https://a.org/b?x=1&game=X#y", "wss://a.org/b/link?game=X"),
            ("http://a.org/link/?game=X", "ws://a.org/link/link?game=X"),
            ("wss://a.org/b/link?game=X", "wss://a.org/b/link?game=X"),
        ] {
            assert_eq!(page.parse::<Address>().unwrap().0.as_str(), link);
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        for (text, error) in [
            ("http://pi:8000/", AddressError::NoRoom),
            ("http://pi:8000/?game=", AddressError::NoRoom),
            ("ftp://pi/?game=X", AddressError::Scheme("ftp".into())),
            ("", url::ParseError::EmptyHost.into()),
            ("pi:99999/?game=X", url::ParseError::InvalidPort.into()),
        ] {
            assert_eq!(text.parse::<Address>(), Err(error));
        }
    }
}
