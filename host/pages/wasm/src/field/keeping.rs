//! The world and its history, to and from the browser's storage.

use pocketgrid_core::sandbox::Sandbox;
use serde::Serialize;

use super::Field;
use crate::message::{Refusal, Reply};

const NO_MEMORY: &str = "this tab does not have the memory to save it";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Kept {
    parts: Vec<u64>,
    has_work: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shelved {
    name: String,
    population: String,
    is_slip: bool,
    /// The name and the length of its part.
    part: (u64, usize),
}

impl Field {
    pub(super) fn keep(&mut self) -> Reply {
        let save = self.sandbox.save();
        let kept = Kept {
            parts: save.parts.iter().map(|part| part.id()).collect(),
            has_work: self.sandbox.has_work(),
        };
        self.parts = save.parts;
        Reply::value(kept).with(&save.index)
    }

    pub(super) fn part(&self, id: u64) -> Result<Reply, Refusal> {
        let part = self.parts.iter().find(|part| part.id() == id);
        let bytes = part.and_then(|part| part.to_bytes());
        Ok(Reply::done().with(&bytes.ok_or(NO_MEMORY)?))
    }

    pub(super) fn shelve(&mut self) -> Result<Reply, Refusal> {
        self.drawings.extend(self.sandbox.take_drawings());
        let Some(drawing) = self.drawings.first() else {
            return Ok(Reply::done());
        };
        let save = Sandbox::with_world(drawing.world.clone(), 0).save();
        let part = save.parts[0].to_bytes().ok_or(NO_MEMORY)?;
        let reply = Reply::value(Shelved {
            name: drawing.world.about.name.clone(),
            population: drawing.world.population().to_string(),
            is_slip: drawing.is_slip,
            part: (save.parts[0].id(), part.len()),
        });
        self.drawings.remove(0);
        Ok(reply.with(&part).with(&save.index))
    }

    pub(super) fn restore(
        &mut self,
        lengths: &[(u64, usize)],
        mut bytes: &[u8],
    ) -> Result<(), Refusal> {
        let mut parts = Vec::new();
        for &(id, length) in lengths {
            parts.push((id, bytes.split_off(..length).ok_or("a part is cut short")?));
        }
        let part = |wanted| Some(parts.iter().find(|(id, _)| *id == wanted)?.1.to_vec());
        Ok(self.sandbox.restore(bytes, part)?)
    }
}
