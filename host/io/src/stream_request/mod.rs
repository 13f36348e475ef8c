//! A Life stream's request, `{seed, delay, rule, edges}`, parsed straight into bits.

mod json;

use std::time::Duration;

use pocketgrid_core::grid::{self, Grid, SizeError, Word};
use pocketgrid_core::life::{self, AnyRule, Edges, Life};
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use json::{Any, Found, Reader, scalar};

/// The most rows in a seed, and the most cells in a row.
const MAX_SIDE: u32 = 1024;

const MAX_DELAY_MS: f64 = i32::MAX as f64;

type Seed = Grid<Box<[Word]>>;

/// Why a request cannot be run.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    /// It is malformed.
    #[error("{0}")]
    Invalid(String),
    /// Its seed is past the limit.
    #[error("{0}")]
    TooLarge(String),
}

/// A request that can be run.
#[derive(Debug)]
pub struct StreamRequest {
    /// The seed at tick 0, with its rule and edges.
    pub field: Life<Box<[Word]>, AnyRule>,
    /// The time between ticks: at least 1 ms.
    pub delay: Duration,
}

impl StreamRequest {
    /// Reads a request's JSON.
    pub fn parse(json: &str) -> Result<Self, RequestError> {
        Fields::parse(json)?.into_request()
    }
}

fn invalid(cause: impl ToString) -> RequestError {
    RequestError::Invalid(cause.to_string())
}

fn too_large(direction: &str) -> RequestError {
    let message = format!("seed is too {direction}: the limit is {MAX_SIDE}x{MAX_SIDE} cells");
    RequestError::TooLarge(message)
}

/// Each key's value or fault, since a request in a file needs fewer of them than a stream does.
pub(super) struct Fields {
    pub seed: Result<Seed, RequestError>,
    delay: Result<Duration, RequestError>,
    pub rule: Result<Option<AnyRule>, RequestError>,
    pub edges: Result<Option<Edges>, RequestError>,
}

impl Fields {
    pub(crate) fn parse(json: &str) -> Result<Self, RequestError> {
        let mut source = serde_json::Deserializer::from_str(json);
        let fields = Any(Body).deserialize(&mut source);
        (fields.and_then(|fields| source.end().map(|()| fields)))
            .map_err(|error| invalid(format_args!("the request is not valid JSON: {error}")))?
    }

    fn into_request(self) -> Result<StreamRequest, RequestError> {
        let (seed, delay) = (self.seed?, self.delay?);
        let rule = self.rule?.unwrap_or(AnyRule::LIFE);
        let edges = self.edges?.unwrap_or(Edges::Torus);
        let (width, height) = (seed.width(), seed.height());
        let storage = vec![0; life::words(width, height)].into_boxed_slice();
        let mut field = Life::with_rule(storage, width, height, rule, edges).map_err(invalid)?;
        field.edit(|cells| cells.paste(seed.view(), 0, 0));
        Ok(StreamRequest { field, delay })
    }
}

struct Body;

impl Reader for Body {
    type Value = Result<Fields, RequestError>;

    fn found(self, found: Found) -> Self::Value {
        Err(invalid(format_args!(
            "the request must be an object with seed and delay, not {found}"
        )))
    }

    fn object<'de, A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut fields = Fields {
            seed: Err(invalid(
                "seed is missing: it is an array of rows of true and false",
            )),
            delay: Err(invalid(
                "delay is missing: it is the milliseconds between ticks",
            )),
            rule: Ok(None),
            edges: Ok(None),
        };
        while let Some(key) = entries.next_key::<String>()? {
            match key.as_str() {
                "seed" => fields.seed = entries.next_value_seed(Any(Rows))?,
                "delay" => fields.delay = entries.next_value_seed(scalar(delay))?,
                "rule" => fields.rule = entries.next_value_seed(scalar(rule))?,
                "edges" => fields.edges = entries.next_value_seed(scalar(edges))?,
                _ => entries.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        Ok(Ok(fields))
    }
}

fn delay(found: Found) -> Result<Duration, RequestError> {
    let ms = match found {
        Found::Number(ms) => Some(ms),
        Found::Text(ms) => ms.trim().parse().ok(),
        _ => None,
    };
    match ms.filter(|ms| (0.0..=MAX_DELAY_MS).contains(ms)) {
        Some(ms) => Ok(Duration::from_nanos((ms.max(1.0) * 1e6).round() as u64)),
        None => Err(invalid(format_args!(
            "delay must be from 0 to {MAX_DELAY_MS} milliseconds, not {found}"
        ))),
    }
}

fn rule(found: Found) -> Result<Option<AnyRule>, RequestError> {
    match found {
        Found::Null => Ok(None),
        Found::Text(spelling) => spelling.parse().map(Some).map_err(invalid),
        _ => Err(invalid(format_args!(
            "rule must be text such as \"B3/S23\", not {found}"
        ))),
    }
}

fn edges(found: Found) -> Result<Option<Edges>, RequestError> {
    let edges = match found {
        Found::Null => return Ok(None),
        Found::Text(name) => name.parse().ok(),
        _ => None,
    };
    let unknown = || {
        invalid(format_args!(
            "edges must be torus, dead or hexagon, not {found}"
        ))
    };
    edges.map(Some).ok_or_else(unknown)
}

fn blank(width: u32, height: u32) -> Result<Seed, SizeError> {
    Grid::new(vec![0; grid::words(width, height)].into(), width, height)
}

struct Rows;

impl Reader for Rows {
    type Value = Result<Seed, RequestError>;

    fn found(self, found: Found) -> Self::Value {
        Err(invalid(format_args!(
            "seed must be an array of rows, not {found}"
        )))
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
        // The size is known only at the end, so the cells go to the largest grid first.
        let mut sheet = blank(MAX_SIDE, MAX_SIDE).expect("the limit is a valid size");
        let (mut width, mut y) = (0, 0);
        while let Some(row) = rows.next_element_seed(Any(Row {
            sheet: &mut sheet,
            y,
        }))? {
            let fault = match row {
                _ if y == MAX_SIDE => too_large("tall"),
                Err(fault) => fault,
                Ok(length) if y > 0 && length != width => invalid(format_args!(
                    "seed is ragged: row {y} has length {length}, but row 0 has length {width}"
                )),
                Ok(length) => {
                    (width, y) = (length, y + 1);
                    continue;
                }
            };
            IgnoredAny.visit_seq(rows)?;
            return Ok(Err(fault));
        }
        let Ok(mut seed) = blank(width, y) else {
            return Ok(Err(invalid(
                "seed is empty: it needs at least one row of one cell",
            )));
        };
        seed.paste(sheet.view(), 0, 0);
        Ok(Ok(seed))
    }
}

/// Fills in row `y`, and gives its length.
struct Row<'a> {
    sheet: &'a mut Seed,
    y: u32,
}

impl Reader for Row<'_> {
    type Value = Result<u32, RequestError>;

    fn found(self, found: Found) -> Self::Value {
        Err(invalid(format_args!(
            "seed[{}] must be an array of cells, not {found}",
            self.y
        )))
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut cells: A) -> Result<Self::Value, A::Error> {
        let (mut x, y) = (0, self.y);
        while let Some(cell) = cells.next_element_seed(scalar(|found| cell(found, x, y)))? {
            match cell {
                Ok(alive) => self.sheet.set(x, y, alive),
                Err(fault) => {
                    IgnoredAny.visit_seq(cells)?;
                    return Ok(Err(fault));
                }
            }
            x += 1;
        }
        Ok(Ok(x))
    }
}

fn cell(found: Found, x: u32, y: u32) -> Result<bool, RequestError> {
    match found {
        _ if x == MAX_SIDE => Err(too_large("wide")),
        Found::Bool(alive) => Ok(alive),
        Found::Number(0.0) => Ok(false),
        Found::Number(1.0) => Ok(true),
        _ => Err(invalid(format_args!(
            "the cell seed[{y}][{x}] must be true, false, 0 or 1, not {found}"
        ))),
    }
}
