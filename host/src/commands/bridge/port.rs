//! A board's serial port, as lines.
//!
//! One thread reads and writes it in turn. On Windows a second handle would be no help: handles
//! share their timeouts, and a write waits for the read under way.

use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::anyhow;
use pocketgrid_core::link::Lines;
use serialport::{ClearBuffer, SerialPort};

use super::say;

const REOPEN_AFTER: Duration = Duration::from_millis(250);
/// The longest that a read keeps a line to the board waiting.
const READ_WITHIN: Duration = Duration::from_millis(10);
/// A line that the board does not take in this time is dropped; whoever sent it repeats it.
const WRITE_WITHIN: Duration = Duration::from_millis(100);

/// A port's name and speed.
pub(crate) struct Device {
    name: String,
    baud: u32,
}

impl Device {
    pub(crate) fn new(name: String, baud: u32) -> Self {
        Self { name, baud }
    }

    /// Opens the port, after waiting for it if it is not there.
    pub(crate) fn open(&self) -> anyhow::Result<Port<'_>> {
        let error = match self.try_open() {
            Ok(port) => return Ok(port),
            Err(error) => error,
        };
        let advice = match error.kind() {
            serialport::ErrorKind::Io(ErrorKind::NotFound) => return Ok(self.wait()),
            // Windows says the same of a port that is absent and of one that is in use.
            serialport::ErrorKind::NoDevice if cfg!(windows) => return Ok(self.wait()),
            serialport::ErrorKind::NoDevice => "is another program using it?",
            serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
                "join the group that owns it, often dialout"
            }
            _ => "is it a serial port?",
        };
        Err(anyhow!("cannot open {self}: {error}; {advice}"))
    }

    /// Opens a port again that has failed.
    pub(crate) fn reopen(&self) -> Port<'_> {
        thread::sleep(REOPEN_AFTER);
        self.wait()
    }

    /// Tries until the device opens. Any error may pass: a new device gets its permissions late.
    fn wait(&self) -> Port<'_> {
        let mut last = None;
        loop {
            match self.try_open() {
                Ok(port) => return port,
                Err(error) if last.replace(error.kind()) != Some(error.kind()) => {
                    say(format_args!("waiting for {self}: {error}"));
                }
                Err(_) => {}
            }
            thread::sleep(REOPEN_AFTER);
        }
    }

    fn try_open(&self) -> serialport::Result<Port<'_>> {
        let open = |baud| {
            serialport::new(&self.name, baud)
                .timeout(READ_WITHIN)
                // Pocketgrid's images ignore DTR, but many USB stacks send nothing without it.
                .dtr_on_open(true)
                .open()
        };
        let serial = match open(self.baud) {
            // A pseudo-terminal on macOS refuses every speed. There, 0 sets none.
            Err(error) if cfg!(target_os = "macos") => match error.kind() {
                serialport::ErrorKind::Unknown => open(0).map_err(|_| error)?,
                _ => return Err(error),
            },
            opened => opened?,
        };
        // What the board said while no one listened is out of date.
        serial.clear(ClearBuffer::Input)?;
        Ok(Port {
            device: self,
            serial,
            lines: Lines::new(),
            heard_at: Instant::now(),
        })
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// An open port.
pub(crate) struct Port<'a> {
    pub device: &'a Device,
    serial: Box<dyn SerialPort>,
    lines: Lines,
    heard_at: Instant,
}

impl Port<'_> {
    /// Waits a moment for bytes, and gives the lines that they complete.
    pub(crate) fn read_lines(&mut self) -> io::Result<Vec<Vec<u8>>> {
        let mut buffer = [0; 256];
        let length = match self.serial.read(&mut buffer) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(length) => length,
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::TimedOut) => {
                return Ok(Vec::new());
            }
            Err(error) => return Err(error),
        };
        self.heard_at = Instant::now();
        let bytes = buffer[..length].iter();
        let lines = bytes.filter_map(|&byte| self.lines.push(byte).map(<[u8]>::to_vec));
        Ok(lines.collect())
    }

    /// Tells whether the board took the line. A device that has gone fails the next read too.
    pub(crate) fn write(&mut self, line: &[u8]) -> bool {
        let serial = &mut self.serial;
        let taken = serial.set_timeout(WRITE_WITHIN).is_ok() && serial.write_all(line).is_ok();
        serial.set_timeout(READ_WITHIN).is_ok() && taken
    }

    /// The time since the last byte came.
    pub(crate) fn silence(&self) -> Duration {
        self.heard_at.elapsed()
    }
}
