//! Requests and replies. Each is a line of JSON, and then any bytes, such as a file or a picture.
//!
//! A reply's line is `{"Ok": value}` or `{"Err": message}`. `host/pages/web/core/module.js` is the other
//! end.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What a module does.
pub(crate) trait Service {
    type Request: DeserializeOwned;

    /// A request that is refused changes nothing.
    fn serve(&mut self, request: Self::Request, bytes: &[u8]) -> Result<Reply, Refusal>;
}

/// A whole reply, ready to be read.
pub(crate) struct Reply(Vec<u8>);

/// Why not, in words for the player.
pub(crate) struct Refusal(String);

impl<Cause: Display> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self(cause.to_string())
    }
}

impl Reply {
    pub(crate) fn done() -> Self {
        Self::value(())
    }

    pub(crate) fn value(value: impl Serialize) -> Self {
        Self::line(Ok(value))
    }

    fn line(outcome: Result<impl Serialize, &str>) -> Self {
        let mut line = serde_json::to_vec(&outcome).expect("replies have no maps");
        line.push(b'\n');
        Self(line)
    }

    /// Adds bytes after the line.
    pub(crate) fn with(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }
}

pub(crate) fn answer<S: Service>(service: &mut S, message: &[u8]) -> Vec<u8> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let [line, bytes] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let request = serde_json::from_str(&String::from_utf8_lossy(line)).map_err(Refusal::from);
    match request.and_then(|request| service.serve(request, bytes)) {
        Ok(reply) => reply.0,
        Err(Refusal(message)) => Reply::line(Err::<(), _>(&message)).0,
    }
}
