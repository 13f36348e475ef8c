//! Reading a [`Listing`](super::Listing) again.

use pocketgrid_core::plane::{Builder, Plane};
use pocketgrid_core::world::About;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess};

use super::visitor::{Any, Found, Reader, scalar};
use super::{JsonError, invalid};

/// What a listing has besides the [`Fields`](super::Fields) that a request has too.
#[derive(Default)]
pub(crate) struct Listed {
    pub has_cells: bool,
    pub has_other_keys: bool,
    /// Where the cells count from, in a file's coordinates.
    pub x: Option<i64>,
    pub y: Option<i64>,
    pub generation: Option<u64>,
    pub about: About,
}

impl Listed {
    /// Reads an object, and adds its cells to `plane` as they are listed.
    pub(crate) fn parse(json: &str, plane: &mut Plane) -> Result<Self, JsonError> {
        let mut source = serde_json::Deserializer::from_str(json);
        Any(Object(plane)).deserialize(&mut source).map_err(invalid)
    }
}

struct Object<'a>(&'a mut Plane);

impl Reader for Object<'_> {
    type Value = Listed;

    fn found(self, _: Found) -> Listed {
        Listed::default()
    }

    fn object<'de, A: MapAccess<'de>>(self, mut entries: A) -> Result<Listed, A::Error> {
        let mut listed = Listed::default();
        while let Some(key) = entries.next_key::<String>()? {
            let must_be = |what| Error::custom(format_args!("{key} must be {what}"));
            match key.as_str() {
                "cells" => listed.has_cells = entries.next_value_seed(Any(Cells(self.0)))?,
                "x" | "y" | "generation" | "tick" => {
                    let number = entries.next_value_seed(Any(Whole))?;
                    let place = number.and_then(|it| it.try_into().ok());
                    let count = number.and_then(|it| it.try_into().ok());
                    match (key.as_str(), place, count) {
                        ("x", Some(x), _) => listed.x = Some(x),
                        ("y", Some(y), _) => listed.y = Some(y),
                        ("generation", _, Some(_)) => listed.generation = count,
                        ("tick", _, Some(_)) => listed.generation = listed.generation.or(count),
                        _ => return Err(must_be("a whole number")),
                    }
                }
                "name" | "author" => {
                    let about = &mut listed.about;
                    let place = if key == "name" {
                        &mut about.name
                    } else {
                        &mut about.author
                    };
                    *place = entries
                        .next_value_seed(scalar(text))?
                        .ok_or_else(|| must_be("text"))?;
                }
                "comments" => {
                    let lines = entries.next_value_seed(Any(Lines))?;
                    listed.about.comments = lines.ok_or_else(|| must_be("an array of texts"))?;
                }
                other => {
                    let known = ["width", "height", "rule", "edges", "population"];
                    listed.has_other_keys |= !known.contains(&other);
                    entries.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(listed)
    }
}

fn text(found: Found) -> Option<String> {
    match found {
        Found::Text(text) => Some(text.to_owned()),
        Found::Null => Some(String::new()),
        _ => None,
    }
}

struct Lines;

impl Reader for Lines {
    type Value = Option<Vec<String>>;

    fn found(self, found: Found) -> Self::Value {
        text(found).map(|text| text.lines().map(String::from).collect())
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut lines = Vec::new();
        while let Some(line) = items.next_element_seed(scalar(text))? {
            lines.push(line);
        }
        Ok(lines.into_iter().collect())
    }
}

/// A number such as `3` or `3.0`, exactly.
struct Whole;

impl Reader for Whole {
    type Value = Option<i128>;

    fn found(self, found: Found) -> Self::Value {
        match found {
            Found::Number(number) if f64::from(number as i32) == number => {
                Some((number as i32).into())
            }
            _ => None,
        }
    }

    fn integer(self, value: i128) -> Self::Value {
        Some(value)
    }
}

/// Gives whether it is an array.
struct Cells<'a>(&'a mut Plane);

impl Reader for Cells<'_> {
    type Value = bool;

    fn found(self, _: Found) -> bool {
        false
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut cells: A) -> Result<bool, A::Error> {
        let mut builder = Builder::new(self.0);
        while let Some(cell) = cells.next_element_seed(Any(Cell))? {
            let (x, y) =
                cell.ok_or_else(|| Error::custom("a cell must be [x, y], in whole numbers"))?;
            builder.add_run(x, y, 1).map_err(Error::custom)?;
        }
        builder.finish().map(|()| true).map_err(Error::custom)
    }
}

struct Cell;

impl Reader for Cell {
    type Value = Option<(i64, i64)>;

    fn found(self, _: Found) -> Self::Value {
        None
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let (mut numbers, mut count) = ([None; 2], 0);
        while let Some(number) = items.next_element_seed(Any(Whole))? {
            numbers[count % 2] = number.and_then(|it| it.try_into().ok());
            count += 1;
        }
        Ok(numbers[0].zip(numbers[1]).filter(|_| count == 2))
    }
}
