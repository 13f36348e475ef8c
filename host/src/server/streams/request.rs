//! What a client asks of its stream.

use std::time::Duration;

use pocketgrid_core::life::{AnyRule, Edges};
use pocketgrid_io::json::{Fields, Found, JsonError, Seed};

use crate::parallel::{self, Field};
use crate::server::refusal::{Code, Refusal};

/// The most rows in a field, and the most cells in a row.
const MAX_SIDE: u32 = 1024;

const MAX_DELAY_MS: f64 = i32::MAX as f64;

/// A request that can be run.
#[derive(Debug)]
pub(super) struct Request {
    /// The seed at tick 0, with its rule and edges.
    pub field: Field,
    /// The time between ticks: at least 1 ms.
    pub delay: Duration,
}

impl Request {
    pub(super) fn parse(json: &str) -> Result<Self, Refusal> {
        let mut delay = Err(Refusal::invalid(
            "delay is missing: it is the milliseconds between ticks",
        ));
        let fields = Fields::parse(json, MAX_SIDE, |key, found| {
            if key == "delay" {
                delay = read_delay(found);
            }
        })?;
        let Some(Seed::Rows(seed)) = fields.seed? else {
            return Err(Refusal::invalid(
                "seed is missing: it is an array of rows of true and false",
            ));
        };
        let delay = delay?;
        let rule = fields.rule?.unwrap_or(AnyRule::LIFE);
        let edges = fields.edges?.unwrap_or(Edges::Torus);
        let mut field = parallel::field(seed.width(), seed.height(), rule, edges)
            .map_err(|error| Refusal::invalid(error.to_string()))?;
        field.edit(|cells| cells.paste(seed.view(), 0, 0));
        Ok(Self { field, delay })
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

impl From<JsonError> for Refusal {
    fn from(error: JsonError) -> Self {
        match error {
            JsonError::Invalid(message) => Self::new(Code::Invalid, message),
            JsonError::TooLarge(message) => Self::new(Code::TooLarge, message),
        }
    }
}
