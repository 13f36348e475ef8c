//! Carries the link's lines between a board and a room.

use std::convert::Infallible;
use std::io;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use pocketgrid_core::link::message::Reply;
use pocketgrid_core::link::upload::Answer;
use pocketgrid_io::link::{Address, Incoming, LinkConnection};

use super::port::Port;
use super::say;

/// A board speaks once a second, so one that is quiet for this long is not running.
const QUIET: Duration = Duration::from_secs(5);
/// The most lines that wait for the board. Further ones are dropped, and the link repeats them.
const MAX_WAITING: usize = 64;

/// Carries lines both ways until the device fails.
pub(crate) fn carry(mut port: Port, address: &Address) -> io::Result<Infallible> {
    let (to_board, waiting) = sync_channel(MAX_WAITING);
    let connection = LinkConnection::new(address.clone(), move |incoming| match incoming {
        Incoming::Line(line) => drop(to_board.try_send(line.to_vec())),
        Incoming::News(news) => say(news),
    })?;

    let mut was_quiet = false;
    loop {
        // A board that takes nothing must still be heard.
        for line in waiting.try_iter().take(MAX_WAITING) {
            if !port.write(&line) {
                break;
            }
        }
        for line in port.read_lines()? {
            // A port that echoes would have the host answer its own answers for ever.
            if Reply::parse(&line).is_none() && Answer::parse(&line).is_none() {
                connection.send(&line);
            }
        }
        let is_quiet = port.silence() >= QUIET;
        if is_quiet && !was_quiet {
            say(format_args!("{} is quiet; is the board on?", port.device));
        }
        was_quiet = is_quiet;
    }
}
