//! What a request's address says, read as Node's server reads it.

use std::borrow::Cow;

use axum::http::Uri;
use engineioxide_core::{ProtocolVersion, TransportType};
use url::form_urlencoded;

pub(super) struct Query<'a> {
    pub version: ProtocolVersion,
    /// `None` if it is missing or unknown.
    pub transport: Option<TransportType>,
    pub sid: Option<Cow<'a, str>>,
    /// Whether a poll's answer may be binary.
    pub takes_binary: bool,
    pub is_jsonp: bool,
}

impl<'a> Query<'a> {
    pub(super) fn of(uri: &'a Uri) -> Self {
        let pairs = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        // Some clients add their own keys to an address that has them already, so the last counts.
        let value = |name| {
            let last = pairs.filter(|(key, _)| key == name).last();
            last.map(|(_, value)| value).filter(|it| !it.is_empty())
        };
        Self {
            // Clients from before protocol 4 do not all say which they speak.
            version: match value("EIO").as_deref() {
                Some("4") => ProtocolVersion::V4,
                _ => ProtocolVersion::V3,
            },
            transport: value("transport").and_then(|name| name.parse().ok()),
            sid: value("sid"),
            takes_binary: value("b64").is_none(),
            is_jsonp: value("j").is_some(),
        }
    }
}
