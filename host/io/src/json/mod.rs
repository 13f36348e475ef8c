//! A world in JSON: `{seed, width, height, rule, edges}`, parsed straight into bits, or a [`Listing`].

mod listed;
mod listing;
mod seed;
mod visitor;

use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::{AnyRule, Edges};
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess};

pub(crate) use listed::Listed;
pub use listing::Listing;
pub use seed::Seed;
pub use visitor::Found;
use visitor::{Any, Reader, scalar};

/// What is wrong with the JSON, or with one of its values.
#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    /// It is malformed.
    #[error("{0}")]
    Invalid(String),
    /// It is past a limit.
    #[error("{0}")]
    TooLarge(String),
}

pub(crate) fn invalid(cause: impl ToString) -> JsonError {
    JsonError::Invalid(cause.to_string())
}

/// A key's value, or its fault. It is `None` if the key is absent or null.
pub type Value<T> = Result<Option<T>, JsonError>;

/// Each key's value or fault, so that a caller is troubled only by the keys that it needs.
#[derive(Debug)]
pub struct Fields {
    /// The cells.
    pub seed: Value<Seed>,
    /// The grid's width.
    pub width: Value<u32>,
    /// The grid's height.
    pub height: Value<u32>,
    /// The rule.
    pub rule: Value<AnyRule>,
    /// The grid's edges.
    pub edges: Value<Edges>,
}

impl Fields {
    /// Reads an object whose grid has at most `max_side` cells each way. `other` is shown any of
    /// the caller's own `keys`, with its value. The rest are skipped, whatever they hold.
    pub fn parse(
        json: &str,
        max_side: u32,
        keys: &[&str],
        other: impl FnMut(&str, Found),
    ) -> Result<Self, JsonError> {
        let max_side = max_side.min(MAX_SIDE);
        let mut source = serde_json::Deserializer::from_str(json);
        let fields = Any(Object {
            max_side,
            keys,
            other,
        })
        .deserialize(&mut source);
        (fields.and_then(|fields| source.end().map(|()| fields)))
            .map_err(|error| invalid(format_args!("the request is not valid JSON: {error}")))?
    }
}

struct Object<'a, F> {
    max_side: u32,
    keys: &'a [&'a str],
    other: F,
}

impl<F: FnMut(&str, Found)> Reader for Object<'_, F> {
    type Value = Result<Fields, JsonError>;

    fn found(self, found: Found) -> Self::Value {
        Err(invalid(format_args!(
            "the request must be an object, not {found}"
        )))
    }

    fn object<'de, A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self::Value, A::Error> {
        let max_side = self.max_side;
        let mut fields = Fields {
            seed: Ok(None),
            width: Ok(None),
            height: Ok(None),
            rule: Ok(None),
            edges: Ok(None),
        };
        while let Some(key) = entries.next_key::<String>()? {
            let side = scalar(|found| side(&key, found, max_side));
            match key.as_str() {
                "seed" => fields.seed = entries.next_value_seed(Any(seed::Rows { max_side }))?,
                "width" => fields.width = entries.next_value_seed(side)?,
                "height" => fields.height = entries.next_value_seed(side)?,
                "rule" => fields.rule = entries.next_value_seed(scalar(rule))?,
                "edges" => fields.edges = entries.next_value_seed(scalar(edges))?,
                own if self.keys.contains(&own) => {
                    entries.next_value_seed(scalar(|found| (self.other)(own, found)))?
                }
                _ => _ = entries.next_value::<IgnoredAny>()?,
            }
        }
        Ok(Ok(fields))
    }
}

fn side(key: &str, found: Found, max_side: u32) -> Value<u32> {
    match found {
        Found::Null => Ok(None),
        Found::Number(cells) if cells > max_side.into() => Err(JsonError::TooLarge(format!(
            "{key} is too large: the limit is {max_side} cells"
        ))),
        Found::Number(cells) if cells >= 0.0 && cells.fract() == 0.0 => Ok(Some(cells as u32)),
        _ => Err(invalid(format_args!(
            "{key} must be a whole number of cells, not {found}"
        ))),
    }
}

fn rule(found: Found) -> Value<AnyRule> {
    match found {
        Found::Null => Ok(None),
        Found::Text(spelling) => spelling.parse().map(Some).map_err(invalid),
        _ => Err(invalid(format_args!(
            "rule must be text such as \"B3/S23\", not {found}"
        ))),
    }
}

fn edges(found: Found) -> Value<Edges> {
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
