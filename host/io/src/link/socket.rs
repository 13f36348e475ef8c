//! One WebSocket to a host.

use std::time::Duration;

use anyhow::{Context, anyhow};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::address::Address;

const CONNECT_WITHIN: Duration = Duration::from_secs(5);
const SEND_WITHIN: Duration = Duration::from_millis(2500);
const MAX_MESSAGE: usize = 64 * 1024;

pub(super) const NO_ANSWER: &str = "it does not answer";

pub(super) struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub(super) async fn open(address: &Address) -> anyhow::Result<Self> {
        let config = WebSocketConfig::default()
            .read_buffer_size(4096)
            .max_frame_size(Some(MAX_MESSAGE))
            .max_message_size(Some(MAX_MESSAGE));
        let no_delay = true;
        let connecting = connect_async_with_config(address.0.as_str(), Some(config), no_delay);
        match timeout(CONNECT_WITHIN, connecting)
            .await
            .context(NO_ANSWER)?
        {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(Error::Io(error)) => Err(error.into()),
            Err(Error::Http(answer)) => {
                Err(anyhow!("{} answers {}", address.0.path(), answer.status()))
            }
            Err(error) => Err(error.into()),
        }
    }

    pub(super) async fn send(&mut self, line: String) -> anyhow::Result<()> {
        let sending = self.0.send(Message::text(line));
        Ok(timeout(SEND_WITHIN, sending).await.context(NO_ANSWER)??)
    }

    /// The next line, or `None` once the host has closed the connection in good order. Cancel-safe.
    pub(super) async fn receive(&mut self) -> anyhow::Result<Option<Bytes>> {
        loop {
            match self.0.next().await.and_then(Result::ok) {
                Some(Message::Text(text)) => return Ok(Some(text.into())),
                Some(Message::Close(_)) => return Ok(None),
                Some(_) => {}
                None => return Err(anyhow!("the connection broke")),
            }
        }
    }

    /// Waits for the host to close its end too, since a reset could overtake the last lines.
    pub(super) async fn close(mut self) {
        if self.0.close(None).await.is_ok() {
            while let Ok(Some(_)) = self.receive().await {}
        }
    }
}
