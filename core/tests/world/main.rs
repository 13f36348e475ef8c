//! Worlds and their files, through the public interface.

mod opening;
mod saving;

use pocketgrid_core::world::{Opened, Options, Space, World};

fn open(file: impl AsRef<[u8]>) -> Opened {
    let opened = World::open(file.as_ref(), &Options::default());
    opened.unwrap_or_else(|error| panic!("{}: {error}", String::from_utf8_lossy(file.as_ref())))
}

fn cells(world: &World) -> Vec<(i64, i64)> {
    match &world.space {
        Space::Field(field) => (field.grid().cells())
            .map(|(x, y)| (x.into(), y.into()))
            .collect(),
        Space::Plane(plane) => (plane.runs())
            .flat_map(|run| (run.left..run.right).map(move |x| (x, run.top)))
            .collect(),
    }
}
