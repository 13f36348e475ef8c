//! What a client asks of its stream.

use std::time::Duration;

use pocketgrid_io::json::{Fields, Found, JsonError};

use super::frame::Format;
use super::seed::{MAX_SIDE, Source};
use crate::server::refusal::{Code, Refusal};

const MAX_DELAY_MS: f64 = i32::MAX as f64;

#[derive(Debug)]
pub(super) struct Request {
    /// The time between ticks: at least 1 ms.
    pub delay: Duration,
    /// The stream to start. With none, the one that is running changes its pace.
    pub start: Option<(Source, Format)>,
}

impl Request {
    pub(super) fn parse(json: &str) -> Result<Self, Refusal> {
        let (mut delay, mut format) = (None, Ok(None));
        let fields = Fields::parse(
            json,
            MAX_SIDE,
            &["delay", "format"],
            |key, found| match key {
                "delay" => delay = Some(read_delay(found)),
                "format" => format = read_format(found),
                _ => {}
            },
        )?;
        let start = match (Source::of(fields)?, format?) {
            (Some(source), format) => Some((source, format.unwrap_or(Format::Json))),
            (None, None) if delay.is_some() => None,
            (None, _) => return Err(Source::missing()),
        };
        let missing = "delay is missing: it is the milliseconds between ticks";
        let delay = delay.unwrap_or(Err(Refusal::invalid(missing)))?;
        Ok(Self { delay, start })
    }
}

fn read_delay(found: Found) -> Result<Duration, Refusal> {
    let ms = match found {
        Found::Number(ms) => Some(ms),
        Found::Text(ms) => ms.trim().parse().ok(),
        _ => None,
    };
    match ms.filter(|ms| (0.0..=MAX_DELAY_MS).contains(ms)) {
        Some(ms) => Ok(Duration::from_nanos((ms.max(1.0) * 1e6).round() as u64)),
        None => Err(Refusal::invalid(format!(
            "delay must be from 0 to {MAX_DELAY_MS} milliseconds, not {found}"
        ))),
    }
}

fn read_format(found: Found) -> Result<Option<Format>, Refusal> {
    match found {
        Found::Null => Ok(None),
        Found::Text("json") => Ok(Some(Format::Json)),
        Found::Text("bits") => Ok(Some(Format::Bits)),
        _ => Err(Refusal::invalid(format!(
            "format must be json or bits, not {found}"
        ))),
    }
}

impl From<JsonError> for Refusal {
    fn from(error: JsonError) -> Self {
        match error {
            JsonError::Invalid(message) => Self::new(Code::Invalid, message),
            JsonError::TooLarge(message) => Self::new(Code::TooLarge, message),
        }
    }
}
