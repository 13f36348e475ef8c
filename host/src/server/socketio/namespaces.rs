//! The namespaces that a server has.

use futures_util::future::BoxFuture;

use super::socket::{Events, Peer};

type Handler = dyn Fn(Peer, Events, &str) -> BoxFuture<'static, ()> + Send + Sync;

pub(super) struct Namespace {
    pub(super) path: &'static str,
    pub(super) max_event_bytes: usize,
    pub(super) handler: Box<Handler>,
}

#[derive(Default)]
pub struct Namespaces(pub(super) Vec<Namespace>);

impl Namespaces {
    /// Runs `handler`, as a task of its own, for each socket that connects to `path`. Its third
    /// argument is the client's `auth` object, unchecked. Events past `max_event_bytes` are refused.
    pub fn add<H, F>(&mut self, path: &'static str, max_event_bytes: usize, handler: H)
    where
        H: Fn(Peer, Events, &str) -> F + Send + Sync + 'static,
        F: Future<Output = ()> + Send + 'static,
    {
        self.0.push(Namespace {
            path,
            max_event_bytes,
            handler: Box::new(move |peer, events, auth| Box::pin(handler(peer, events, auth))),
        });
    }
}
