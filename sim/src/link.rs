//! `--join`: the link's client, with a WebSocket where a board has its serial port.

use std::sync::mpsc::{self, Receiver};

use pocketgrid_core::link::Client;
use pocketgrid_io::link::{Address, Incoming, LinkConnection};

use crate::say;

/// Lines beyond these are dropped, as a full UART drops them; the link repeats what matters.
const MAX_UNREAD: usize = 64;

/// A client that is plugged into a host. Dropping it gives the seat up.
pub(crate) struct Link {
    pub client: Client,
    connection: LinkConnection,
    unread: Receiver<Vec<u8>>,
}

impl Link {
    pub(crate) fn new(address: Address) -> std::io::Result<Self> {
        let (sender, unread) = mpsc::sync_channel(MAX_UNREAD);
        let connection = LinkConnection::new(address, move |incoming| match incoming {
            Incoming::Line(line) => drop(sender.try_send(line.to_vec())),
            Incoming::News(news) => say(news),
        })?;
        Ok(Self {
            client: Client::new("Simulator"),
            connection,
            unread,
        })
    }

    /// Gives the client what has arrived.
    pub(crate) fn receive(&mut self, now: u64) {
        for line in self.unread.try_iter() {
            self.client.receive(now as u32, &line);
        }
    }

    /// Sends what the client has to say.
    pub(crate) fn transmit(&mut self, now: u64) {
        while let Some(line) = self.client.transmit(now as u32) {
            self.connection.send(&line);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.client.leave();
        self.transmit(0);
    }
}
