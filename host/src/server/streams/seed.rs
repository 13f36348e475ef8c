//! The field that a stream starts from: rows of cells, or the text of a pattern file.

use pocketgrid_core::life::{AnyRule, Edges};
use pocketgrid_core::world::{Options, Space, WorldError};
use pocketgrid_io::files::{LoadError, read_text};
use pocketgrid_io::json::{Fields, Seed};

use crate::parallel::{self, Field};
use crate::server::refusal::{Code, Refusal};

/// The most rows in a field, and the most cells in a row.
pub(super) const MAX_SIDE: u32 = 1024;

/// The memory for opening a file: more than the largest soup needs as macrocell.
const MAX_OPENING_BYTES: usize = 16 << 20;

/// A request's seed, with its size, rule and edges.
#[derive(Debug)]
pub(super) enum Source {
    Rows(Field),
    File(String, Options),
}

impl Source {
    /// `None` if the request says nothing of a field.
    pub(super) fn of(fields: Fields) -> Result<Option<Self>, Refusal> {
        let (seed, rule, edges) = (fields.seed?, fields.rule?, fields.edges?);
        // Beside rows, which have their own size, these two are like any other unknown key.
        let size = || Ok::<_, Refusal>((fields.width?, fields.height?));
        match seed {
            Some(Seed::Rows(rows)) => {
                let (rule, edges) = (rule.unwrap_or(AnyRule::LIFE), edges.unwrap_or(Edges::Torus));
                let mut field = parallel::field(rows.width(), rows.height(), rule, edges)
                    .map_err(WorldError::from)?;
                field.edit(|cells| cells.paste(rows.view(), 0, 0));
                Ok(Some(Self::Rows(field)))
            }
            Some(Seed::File(text)) => {
                let mut options = Options::default();
                (options.rule, options.edges) = (rule, edges);
                options.memory = Some(MAX_OPENING_BYTES);
                options.max_side = Some(MAX_SIDE);
                options.size = match size()? {
                    (Some(width), Some(height)) => Some((width, height)),
                    (None, None) => None,
                    _ => return Err(no_size()),
                };
                Ok(Some(Self::File(text, options)))
            }
            None if (rule, edges) == (None, None) && size()? == (None, None) => Ok(None),
            None => Err(Self::missing()),
        }
    }

    pub(super) fn missing() -> Refusal {
        Refusal::invalid(
            "seed is missing: it is an array of rows of true and false, or a pattern file's text",
        )
    }
}

/// A file's field at tick 0, and what was left out or guessed at.
pub(super) fn open(text: &str, options: &Options) -> Result<(Field, Vec<String>), Refusal> {
    let mut opened = read_text(text, options).map_err(|error| match error {
        LoadError::World(error) => Refusal::from(error),
        LoadError::Request(error) => Refusal::from(error),
        error => Refusal::invalid(error.to_string()),
    })?;
    opened.world.set_tick(0);
    let warnings = opened.warnings.iter().map(ToString::to_string).collect();
    match opened.world.space {
        // A full grid of triangles from Golly gains a column.
        Space::Field(field) if field.width() > MAX_SIDE => Err(too_large()),
        Space::Field(field) => Ok((field, warnings)),
        Space::Plane(_) => Err(no_size()),
    }
}

fn no_size() -> Refusal {
    Refusal::invalid("give both width and height: a pattern file needs a field to run on")
}

fn too_large() -> Refusal {
    let message = format!("seed is too large: the limit is {MAX_SIDE}x{MAX_SIDE} cells");
    Refusal::new(Code::TooLarge, message)
}

impl From<WorldError> for Refusal {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::NoGrid => no_size(),
            WorldError::Fit(_) => Self::new(Code::TooLarge, error.to_string()),
            // Its own message would name a file's limits, which are higher than a stream's.
            _ if error.is_too_large() => too_large(),
            _ => Self::invalid(error.to_string()),
        }
    }
}
