//! Worlds to and from the bytes of files.

use pocketgrid_core::life::{AnyRule, Lattice};
use pocketgrid_core::sandbox::heap::Clip;
use pocketgrid_core::world::{Format, Options, Space, World};
use pocketgrid_io::files;

use super::MEMORY;
use super::request::OldField;
use crate::message::{Refusal, Reply};

pub(super) const NO_CELLS: &str = "it has no live cells";

/// Above this many cells RLE is seldom the shorter format, and may be vast.
const MOST_CELLS_AS_RLE: u128 = 100_000;

fn options(lattice: Lattice, default_rule: Option<AnyRule>) -> Options {
    let mut options = Options::default();
    options.memory = Some(MEMORY);
    options.default_rule = default_rule.or(Some(match lattice {
        Lattice::Square => AnyRule::LIFE,
        Lattice::Triangle => AnyRule::TRILIFE,
    }));
    options
}

/// A page keeps to its own shape of cells.
pub(super) fn admit(rule: AnyRule, lattice: Lattice) -> Result<(), Refusal> {
    let (cells, page) = match rule.lattice() {
        same if same == lattice => return Ok(()),
        Lattice::Square => ("squares", "Life"),
        Lattice::Triangle => ("triangles", "Trilife"),
    };
    Err(format!("{rule} is a rule for {cells}, which the {page} page runs").into())
}

/// A player's file, and its warnings. One with no live cells is refused: it is nearly always a
/// mistake, and would wipe the field.
pub(super) fn read(
    file: &[u8],
    lattice: Lattice,
    default_rule: Option<AnyRule>,
) -> Result<(World, Vec<String>), Refusal> {
    let opened = files::read_text(
        &String::from_utf8_lossy(file),
        &options(lattice, default_rule),
    )?;
    admit(opened.world.rule(), lattice)?;
    if opened.world.is_empty() {
        return Err(NO_CELLS.into());
    }
    let warnings = opened.warnings.iter().map(ToString::to_string).collect();
    Ok((opened.world, warnings))
}

/// A file that a page wrote for itself, which may have no live cells.
pub(super) fn read_own(file: &[u8], lattice: Lattice) -> Result<World, Refusal> {
    let world = World::open(file, &options(lattice, None))?.world;
    admit(world.rule(), lattice)?;
    Ok(world)
}

pub(super) fn read_old(old: &OldField, cells: &[u8], lattice: Lattice) -> Result<World, Refusal> {
    let rule = old.rule.parse()?;
    admit(rule, lattice)?;
    let stride = old.grid.width.div_ceil(8) as usize;
    if stride.checked_mul(old.grid.height as usize) != Some(cells.len()) {
        return Err("its cells do not match its size".into());
    }
    let mut world = World::empty(rule, Some(old.grid.into()))?;
    world.set_tick(old.tick);
    if let Space::Field(field) = &mut world.space {
        field.edit(|grid| {
            for (y, row) in (0..).zip(cells.chunks(stride)) {
                for x in 0..old.grid.width {
                    grid.set(x, y, row[x as usize / 8] >> (x % 8) & 1 == 1);
                }
            }
        });
    }
    Ok(world)
}

pub(super) fn write(world: &World, format: Format) -> Result<Reply, Refusal> {
    Ok(Reply::done().with(world.save(format)?.to_string().as_bytes()))
}

/// The reply's value is the tick that the file holds.
pub(super) fn write_compactly(world: &World) -> Result<Reply, Refusal> {
    let is_vast = world.boundary().is_none() && world.population() > MOST_CELLS_AS_RLE;
    let text = match (!is_vast).then(|| world.save(Format::Rle)) {
        Some(Ok(rle)) => rle.to_string(),
        _ => world.save(Format::Macrocell)?.to_string(),
    };
    Ok(Reply::value(world.tick().to_string()).with(text.as_bytes()))
}

/// With its position, by which triangles keep their faces.
pub(super) fn write_clip(clip: &Clip) -> Result<Reply, Refusal> {
    if clip.width() == 0 {
        return Err("there are no live cells to copy".into());
    }
    write_compactly(clip.world())
}
