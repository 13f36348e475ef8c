//! The server's end of a WebSocket, for socket.io and the link.
//!
//! tungstenite reads and writes the frames' headers. Its own socket is not used, because that
//! holds a message whole before anyone can refuse it, and never gives its buffers back. This one
//! reads into the shared [`Unread`] budget, and has no buffer while it is idle.

mod frames;
mod handshake;

use std::collections::VecDeque;
use std::future::poll_fn;
use std::io::{self, IoSlice};
use std::mem::MaybeUninit;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::timeout;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{CloseCode, Control, Data, OpCode};

use crate::server::limits::{MessageBuffer, Unread};
use crate::server::refusal::{Code, Refusal};
use crate::server::refusals;
use frames::{Decoder, Piece};
pub(crate) use handshake::Handshake;

/// The most that is read at a time.
const READ_BYTES: usize = 16 << 10;

/// The most pieces that are written in one call. A message is two.
const WRITE_SLICES: usize = 32;

/// How long a closing socket has to take what is still queued for it.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Why a WebSocket ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    /// Either side closed it, or the connection was lost.
    Closed,
    /// The client has stopped reading.
    Stalled,
    /// The client sent a message past the limit.
    TooLarge,
    /// The client broke the protocol.
    Malformed,
    /// The client sent text that is not UTF-8.
    NotUtf8,
}

impl From<io::Error> for End {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut => Self::Stalled,
            _ => Self::Closed,
        }
    }
}

/// A text or binary message.
pub(crate) struct Message {
    pub is_text: bool,
    pub content: MessageBuffer,
}

/// An open WebSocket. One task may receive and flush at once, and cancelling either loses nothing.
#[derive(Clone)]
pub(crate) struct WebSocket(Arc<Mutex<Inner>>);

struct Inner {
    stream: TokioIo<Upgraded>,
    input: BytesMut,
    decoder: Decoder,
    message: MessageBuffer,
    max_message_bytes: usize,
    unread: Unread,
    output: VecDeque<Bytes>,
    /// Whether reading waits for the output to be written.
    must_flush: bool,
    /// The code with which the client has closed its side.
    closed_with: Option<CloseCode>,
}

impl WebSocket {
    /// Waits for the handshake to end. `None` if the client has gone by then.
    pub(crate) async fn open(
        upgrade: OnUpgrade,
        max_message_bytes: usize,
        unread: &Unread,
    ) -> Option<Self> {
        Some(Self(Arc::new(Mutex::new(Inner {
            stream: TokioIo::new(upgrade.await.ok()?),
            input: BytesMut::new(),
            decoder: Decoder::default(),
            message: unread.buffer(),
            max_message_bytes,
            unread: unread.clone(),
            output: VecDeque::new(),
            must_flush: false,
            closed_with: None,
        }))))
    }

    /// The next message. Pings are answered on the way.
    pub(crate) async fn recv(&self) -> Result<Message, End> {
        poll_fn(|cx| self.0.lock().poll_recv(cx)).await
    }

    /// Queues one message, `prefix` and then `payload`, for the next [`flush`](Self::flush).
    pub(crate) fn queue(&self, is_text: bool, prefix: &[u8], payload: Bytes) {
        let kind = if is_text { Data::Text } else { Data::Binary };
        self.0.lock().queue(OpCode::Data(kind), prefix, payload);
    }

    /// Waits until the kernel has taken all that is queued.
    pub(crate) async fn flush(&self) -> Result<(), End> {
        poll_fn(|cx| self.0.lock().poll_flush(cx)).await
    }

    /// Writes what the kernel will take now, and says whether that was all. If it was not, the
    /// socket's own task must [`flush`](Self::flush), since nothing else will wake it.
    pub(crate) fn try_flush(&self) -> bool {
        let mut inner = self.0.lock();
        // A `recv` that waits to write must keep its waker.
        let cx = &mut Context::from_waker(Waker::noop());
        !inner.must_flush && inner.poll_flush(cx) == Poll::Ready(Ok(()))
    }

    /// Sends what is queued, says why the socket closes, and hangs up.
    pub(crate) async fn close(self, end: End) {
        let (code, reason) = match end {
            End::Closed => {
                let code = self.0.lock().closed_with;
                (code.unwrap_or(CloseCode::Normal), "".into())
            }
            End::Stalled => return,
            End::Malformed => (CloseCode::Protocol, "".into()),
            End::NotUtf8 => (CloseCode::Invalid, "".into()),
            End::TooLarge => {
                let limit = self.0.lock().max_message_bytes;
                let message = format!("a message may take {limit} bytes at most");
                let refusal = Refusal::new(Code::TooLarge, message);
                refusals::count(&refusal);
                (CloseCode::Size, refusal.message)
            }
        };
        let (code, reason) = (u16::from(code).to_be_bytes(), reason.into_owned().into());
        (self.0.lock()).queue(OpCode::Control(Control::Close), &code, reason);
        let _ = timeout(CLOSE_TIMEOUT, self.flush()).await;
    }
}

/// Reads the body of a close frame: nothing, or a code and a reason.
fn close_code(body: &[u8]) -> Result<CloseCode, End> {
    if body.is_empty() {
        return Ok(CloseCode::Normal);
    }
    let (code, reason) = body.split_first_chunk().ok_or(End::Malformed)?;
    str::from_utf8(reason).or(Err(End::NotUtf8))?;
    let code = CloseCode::from(u16::from_be_bytes(*code));
    code.is_allowed().then_some(code).ok_or(End::Malformed)
}

impl Inner {
    fn poll_recv(&mut self, cx: &mut Context<'_>) -> Poll<Result<Message, End>> {
        loop {
            if self.must_flush {
                ready!(self.poll_flush(cx))?;
            }
            if self.closed_with.is_some() {
                return Poll::Ready(Err(End::Closed));
            }
            match self.decoder.next(&mut self.input).or(Err(End::Malformed))? {
                None => ready!(self.poll_read(cx))?,
                Some(Piece::Control(Control::Close, bytes)) => {
                    (self.must_flush, self.closed_with) = (true, Some(close_code(&bytes)?));
                }
                // A client that reads no pongs is not read either, so they cannot pile up.
                Some(Piece::Control(Control::Ping, bytes)) => {
                    self.queue(OpCode::Control(Control::Pong), &[], bytes.freeze());
                    self.must_flush = true;
                }
                Some(Piece::Control(..)) => {}
                Some(Piece::Data {
                    bytes,
                    is_text,
                    to_come,
                    is_last,
                }) => {
                    self.message.extend(&bytes, to_come);
                    if is_last {
                        return Poll::Ready(self.take_message(is_text));
                    }
                }
            }
        }
    }

    /// Even a message that is too large is read to its end. Closing with bytes unread would reset
    /// the connection, and the client would not learn why.
    fn take_message(&mut self, is_text: bool) -> Result<Message, End> {
        let content = std::mem::replace(&mut self.message, self.unread.buffer());
        if content.size > self.max_message_bytes {
            return Err(End::TooLarge);
        }
        if is_text && content.is_whole() {
            str::from_utf8(&content.bytes).or(Err(End::NotUtf8))?;
        }
        Ok(Message { is_text, content })
    }

    fn poll_read(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), End>> {
        if self.input.is_empty() {
            self.input = BytesMut::new();
        }
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut buffer = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut self.stream).poll_read(cx, &mut buffer))?;
        if buffer.filled().is_empty() {
            return Poll::Ready(Err(End::Closed));
        }
        self.input.extend_from_slice(buffer.filled());
        Poll::Ready(Ok(()))
    }

    fn queue(&mut self, opcode: OpCode, prefix: &[u8], payload: Bytes) {
        let header = FrameHeader {
            opcode,
            ..FrameHeader::default()
        };
        let length = (prefix.len() + payload.len()) as u64;
        let mut head = Vec::with_capacity(header.len(length) + prefix.len());
        (header.format(length, &mut head)).expect("a vector takes any number of bytes");
        head.extend_from_slice(prefix);
        self.output.extend([head.into(), payload]);
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), End>> {
        while !self.output.is_empty() {
            let pieces = self.output.iter().take(WRITE_SLICES);
            let slices: Vec<_> = pieces.map(|piece| IoSlice::new(piece)).collect();
            let mut written = ready!(Pin::new(&mut self.stream).poll_write_vectored(cx, &slices))?;
            if written == 0 {
                return Poll::Ready(Err(End::Closed));
            }
            while let Some(piece) = self.output.pop_front_if(|piece| piece.len() <= written) {
                written -= piece.len();
            }
            if let Some(piece) = self.output.front_mut() {
                piece.advance(written);
            }
        }
        self.output.shrink_to(4);
        if std::mem::take(&mut self.must_flush) {
            // A `recv` may be waiting for this, and the socket will not wake it now.
            cx.waker().wake_by_ref();
        }
        Poll::Ready(Ok(()))
    }
}
