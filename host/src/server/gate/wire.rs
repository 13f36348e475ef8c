//! A TCP connection that counts what it writes, reads no faster than it should, and does not wait
//! for ever on a peer that has stopped reading.

use std::io::{self, IoSlice};
use std::net::Shutdown;
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use parking_lot::Mutex;
use pocketgrid_io::{Code, Refusal};
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Sleep, sleep};

use super::frames::{self, Frames, Length};
use super::session::{PAUSE, Session};
use crate::server::limits::Bucket;
use crate::server::refusals;

/// How much is read while a write is unfinished. The WebSocket library answers pings by itself,
/// outside any backlog, so this is what bounds the answers that wait for a peer that does not read.
const READ_AHEAD: usize = 1 << 20;

/// Says whose traffic a connection carries. Polling, and a proxy's pool, reuse a connection for one
/// session after another, so each request sets it anew.
#[derive(Clone, Default)]
pub struct Tap(Arc<Mutex<Traffic>>);

#[derive(Default)]
struct Traffic {
    session: Weak<Session>,
    carries: Carries,
    /// Once the connection is a WebSocket, the longest message that it may bring.
    max_message_bytes: Option<usize>,
}

/// Which of a session's traffic a connection carries.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Carries {
    /// What the server sends, in answer to a poll.
    #[default]
    Poll,
    /// Both directions, as a WebSocket.
    Both,
}

impl Tap {
    /// Notes that `request` is the connection's next. It is no session's until it names one.
    pub fn mark<B>(&self, request: &mut hyper::Request<B>) {
        *self.0.lock() = Default::default();
        request.extensions_mut().insert(self.clone());
    }

    /// Notes that the connection becomes a WebSocket, which a longer message than this closes.
    pub fn upgrade(&self, max_message_bytes: usize) {
        self.0.lock().max_message_bytes = Some(max_message_bytes);
    }

    pub(super) fn carry(&self, session: &Arc<Session>, carries: Carries) {
        let mut traffic = self.0.lock();
        (traffic.session, traffic.carries) = (Arc::downgrade(session), carries);
    }

    /// The session that what is read comes from.
    fn sender(&self) -> Option<Arc<Session>> {
        let traffic = self.0.lock();
        (traffic.session.upgrade()).filter(|_| traffic.carries == Carries::Both)
    }

    /// The session that what is written goes to.
    fn receiver(&self) -> Option<Arc<Session>> {
        self.0.lock().session.upgrade()
    }
}

/// A client's TCP connection, under the server's limits.
pub struct Wire {
    stream: TcpStream,
    tap: Tap,
    frames: Frames,
    /// The allowance for what is read outside a session: HTTP requests, and the link.
    bytes: Bucket,
    /// The bytes read since a write was left unfinished, if one was.
    read_ahead: Option<usize>,
    pause: Option<Pin<Box<Sleep>>>,
    stall: Option<Pin<Box<Sleep>>>,
    patience: Duration,
    _descriptor: OwnedSemaphorePermit,
}

impl Wire {
    pub(super) fn new(
        stream: TcpStream,
        descriptor: OwnedSemaphorePermit,
        patience: Duration,
    ) -> Self {
        // Both options are refinements: a connection that refuses them still works.
        let _ = stream.set_nodelay(true);
        // Without this, the kernel queues megabytes of stale frames for a slow reader.
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(&stream).set_tcp_notsent_lowat(2 * super::session::WINDOW as u32);
        Self {
            stream,
            tap: Tap::default(),
            frames: Frames::default(),
            bytes: Bucket::for_bytes(),
            read_ahead: None,
            pause: None,
            stall: None,
            patience,
            _descriptor: descriptor,
        }
    }

    /// The handle that must [mark](Tap::mark) each request on this connection.
    pub fn tap(&self) -> Tap {
        self.tap.clone()
    }

    /// Waits until the client may be heard again.
    fn poll_turn(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        loop {
            if let Some(pause) = &mut self.pause {
                ready!(pause.as_mut().poll(cx));
                self.pause = None;
            }
            let is_ahead = match self.tap.sender() {
                Some(session) if session.is_dropped() => {
                    return Poll::Ready(Err(io::ErrorKind::ConnectionAborted.into()));
                }
                Some(session) => session.is_ahead(),
                None => self.bytes.is_overdrawn(),
            };
            if !is_ahead && self.read_ahead.is_none_or(|bytes| bytes < READ_AHEAD) {
                return Poll::Ready(Ok(()));
            }
            self.pause = Some(Box::pin(sleep(PAUSE)));
        }
    }

    /// Reads once it is the client's turn, and charges it for the bytes.
    fn poll_charged(
        &mut self,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(self.poll_turn(cx))?;
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let read = buffer.filled().len() - before;
        self.read_ahead = self.read_ahead.map(|bytes| bytes + read);
        match self.tap.sender() {
            Some(session) => session.charge(read),
            None => self.bytes.charge(read),
        }
        Poll::Ready(Ok(()))
    }

    /// Tells the client that its message was too long, and lets nothing follow that.
    fn refuse_message(&self, limit: usize) -> io::Error {
        let message = format!("a message may take {limit} bytes at most");
        let refusal = Refusal::new(Code::TooLarge, message);
        refusals::count(&refusal);
        // A client that has not read all of the last frame, or is gone, goes without the reason.
        if self.read_ahead.is_none() {
            let _ = self.stream.try_write(&frames::too_big(&refusal.message));
        }
        let _ = SockRef::from(&self.stream).shutdown(Shutdown::Write);
        io::Error::other(refusal)
    }

    /// Accounts for the outcome of a write, and fails one that has been blocked for too long.
    fn account(
        &mut self,
        cx: &mut Context<'_>,
        offered: usize,
        written: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        self.read_ahead = match written {
            Poll::Ready(Ok(bytes)) if bytes < offered => self.read_ahead.or(Some(0)),
            Poll::Pending => self.read_ahead.or(Some(0)),
            Poll::Ready(_) => None,
        };
        let Poll::Ready(written) = written else {
            let stall = self
                .stall
                .get_or_insert_with(|| Box::pin(sleep(self.patience)));
            ready!(stall.as_mut().poll(cx));
            self.abort();
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        };
        self.stall = None;
        if let Some(session) = self.tap.receiver() {
            match written {
                Ok(bytes) => session.settle(bytes),
                Err(_) => session.end(),
            }
        }
        Poll::Ready(written)
    }

    /// Ends the connection for its reader too, since socketioxide ignores a failed write.
    fn abort(&self) {
        if let Some(session) = self.tap.receiver() {
            session.drop_client("stalled");
        }
        // Either call fails only if the connection is over already.
        let socket = SockRef::from(&self.stream);
        let _ = socket.set_linger(Some(Duration::ZERO));
        let _ = socket.shutdown(Shutdown::Both);
    }
}

impl AsyncRead for Wire {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Some(limit) = self.tap.0.lock().max_message_bytes else {
            return self.poll_charged(cx, buffer);
        };
        let before = buffer.filled().len();
        loop {
            ready!(self.poll_charged(cx, buffer))?;
            let read = &buffer.filled()[before..];
            let length = self.frames.follow(read, limit as u64);
            if read.is_empty() || length == Length::Within {
                return Poll::Ready(Ok(()));
            }
            // It is skipped to its end: closing with bytes unread would reset the connection, and
            // the reason would be lost.
            buffer.set_filled(before);
            if length == Length::Spent {
                return Poll::Ready(Err(self.refuse_message(limit)));
            }
        }
    }
}

impl AsyncWrite for Wire {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(cx, bytes);
        self.account(cx, bytes.len(), written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.account(cx, slices.iter().map(|slice| slice.len()).sum(), written)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpListener;
    use tokio::sync::Semaphore;
    use tokio::time::timeout;

    use super::*;

    #[tokio::test]
    async fn a_peer_that_does_not_read_is_not_heard_for_long() {
        let flood = vec![0; 16 * READ_AHEAD];
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let peer = TcpStream::connect(listener.local_addr().unwrap());
        let (mut peer_reads, mut peer_writes) = peer.await.unwrap().into_split();
        let permit = Arc::new(Semaphore::new(1)).try_acquire_owned().unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        let mut wire = Wire::new(stream, permit, Duration::from_secs(600));

        let written = wire.write(&flood).await.unwrap();
        assert!(written < flood.len());
        let sent = flood.clone();
        tokio::spawn(async move { peer_writes.write_all(&sent).await });
        let (mut heard, mut buffer) = (0, [0; 4096]);
        while let Ok(read) = timeout(100 * PAUSE, wire.read(&mut buffer)).await {
            heard += read.unwrap();
            assert!(heard <= READ_AHEAD + buffer.len());
        }

        tokio::spawn(async move { tokio::io::copy(&mut peer_reads, &mut tokio::io::sink()).await });
        wire.write_all(&flood[written..]).await.unwrap();
        heard += wire.read_to_end(&mut Vec::new()).await.unwrap();
        assert_eq!(heard, flood.len());
    }
}
