//! A TCP connection that is read at a bounded rate, and gives up on a peer that has stopped reading.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Sleep, sleep, sleep_until};

use super::Bucket;

/// A client's TCP connection. A write that stays blocked fails with [`io::ErrorKind::TimedOut`].
pub struct LimitedStream {
    stream: TcpStream,
    bytes: Bucket,
    read_pause: Option<Pin<Box<Sleep>>>,
    write_deadline: Option<Pin<Box<Sleep>>>,
    write_timeout: Duration,
    _descriptor: OwnedSemaphorePermit,
}

impl LimitedStream {
    pub fn new(
        stream: TcpStream,
        descriptor: OwnedSemaphorePermit,
        write_timeout: Duration,
    ) -> Self {
        // Both options are refinements: a connection that refuses them still works.
        let _ = stream.set_nodelay(true);
        // Without this, the kernel queues megabytes of stale frames for a slow reader.
        #[cfg(target_os = "linux")]
        let _ = SockRef::from(&stream).set_tcp_notsent_lowat(2 * super::SEND_WINDOW as u32);
        Self {
            stream,
            bytes: Bucket::for_bytes(),
            read_pause: None,
            write_deadline: None,
            write_timeout,
            _descriptor: descriptor,
        }
    }

    /// Passes on the outcome of a write, and fails one that has been blocked for too long.
    fn time_write(
        &mut self,
        cx: &mut Context<'_>,
        written: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.write_deadline = None;
            return written;
        }
        let start = || Box::pin(sleep(self.write_timeout));
        let deadline = self.write_deadline.get_or_insert_with(start);
        ready!(deadline.as_mut().poll(cx));
        // Closing then resets the connection, and frees what the kernel holds for it.
        let _ = SockRef::from(&self.stream).set_linger(Some(Duration::ZERO));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for LimitedStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.read_pause {
            ready!(pause.as_mut().poll(cx));
            self.read_pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(cx, buffer))?;
        let paid_at = self.bytes.charge(buffer.filled().len() - before);
        self.read_pause = paid_at.map(|at| Box::pin(sleep_until(at)));
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for LimitedStream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(cx, bytes);
        self.time_write(cx, written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, slices);
        self.time_write(cx, written)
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
