//! A PNG of the last tick, and a GIF of the whole run.

use std::borrow::Cow;
use std::io::{BufWriter, Read, Seek};

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::{RgbColor, Size};
use pocketgrid_core::draw::{Ink, Picture, Style};
use pocketgrid_core::grid::View;
use pocketgrid_core::life::{Lattice, points_up};

use super::area::Area;
use super::options::Look;
use super::progress::Progress;
use super::world::{Space, World};

/// The longest side that a GIF can have.
const MAX_SIDE: u32 = u16::MAX as u32;
const MAX_PNG_PIXELS: u64 = 1 << 30;
const MAX_GIF_PIXELS: u64 = 1 << 24;
/// A longer GIF waits in a nameless file, of which an interrupted run leaves nothing.
const MAX_GIF_MEMORY: usize = 16 << 20;
/// A longer run is shown every so many ticks.
const MAX_FRAMES: u64 = 1000;
/// Without `--cell`, cells are as large as keeps the picture's sides within this.
const COMFORTABLE_SIDE: u32 = 800;
/// The blank rows above and below a pattern on the unbounded plane.
const MARGIN: i64 = 2;

pub(super) fn png(world: &World, look: &Look) -> Result<Vec<u8>> {
    let camera = Camera::new(world, live(world), look, MAX_PNG_PIXELS)?;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, camera.size.width, camera.size.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(png::Filter::NoFilter);
    // A thorough search of a vast soup takes a minute, and saves little.
    let is_vast = camera.size.width * camera.size.height > 1 << 22;
    encoder.set_deflate_compression(png::DeflateCompression::Level(if is_vast { 1 } else { 6 }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&camera.shoot(world)?)?;
    writer.finish()?;
    Ok(file)
}

/// Shows ticks 0 to `ticks`.
pub(super) fn gif(mut world: World, ticks: u64, look: &Look) -> Result<impl Read + use<>> {
    let stride = ticks.div_ceil(MAX_FRAMES).max(1);
    let frames = ticks.div_ceil(stride);
    let steps = || (0..frames).map(|frame| stride.min(ticks - frame * stride));

    // On the plane, a rehearsal finds all that the picture must cover.
    let mut seen = live(&world);
    if let Space::Unbounded(_) = world.space {
        let (mut rehearsal, progress) = (world.clone(), Progress::new(ticks));
        for step in steps() {
            rehearsal.advance(step, &progress)?;
            seen = seen.into_iter().chain(live(&rehearsal)).reduce(Area::union);
        }
    }
    let camera = Camera::new(&world, seen, look, MAX_GIF_PIXELS)?;

    let (width, height) = (
        camera.size.width.try_into()?,
        camera.size.height.try_into()?,
    );
    let spool = BufWriter::new(tempfile::spooled_tempfile(MAX_GIF_MEMORY));
    let mut encoder = gif::Encoder::new(spool, width, height, &palette())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let progress = Progress::new(ticks);
    for step in [0].into_iter().chain(steps()) {
        world.advance(step, &progress)?;
        let frame = gif::Frame {
            width,
            height,
            // In hundredths of a second: a short run is shown slowly.
            delay: if frames <= 40 { 20 } else { 6 },
            buffer: Cow::Owned(camera.shoot(&world)?),
            ..gif::Frame::default()
        };
        (encoder.write_frame(&frame)).context("cannot keep the GIF in the temporary folder")?;
    }
    let mut file = encoder.into_inner()?.into_inner()?;
    file.rewind()?;
    Ok(file)
}

fn palette() -> Vec<u8> {
    let colours = (0..=u8::MAX).map(|index| Ink::from_index(index).rgb());
    colours
        .flat_map(|rgb| [rgb.r(), rgb.g(), rgb.b()])
        .collect()
}

fn live(world: &World) -> Option<Area> {
    match &world.space {
        Space::Bounded(_) => None,
        Space::Unbounded(plane) => plane.live(),
    }
}

/// One framing for every frame.
struct Camera {
    /// The part of the plane in view. A bounded field is shown whole.
    area: Area,
    style: Style,
    cell: u32,
    size: Size,
}

impl Camera {
    fn new(world: &World, subject: Option<Area>, look: &Look, max_pixels: u64) -> Result<Self> {
        let subject = subject.unwrap_or(Area::new(0, 0, 1, 1));
        let triangles = subject.grown((2 * MARGIN, MARGIN)).upright();
        let (area, style, largest_cell) = match world.rule().lattice() {
            Lattice::Square => (subject.grown((MARGIN, MARGIN)), Style::Squares, 16),
            Lattice::Triangle if look.flat => (triangles, Style::Triangles, 32),
            Lattice::Triangle => (in_step_with_cubes(world, triangles)?, Style::Cubes, 32),
        };
        let (cell, size) = with_cells(world, area, |cells| {
            let size = |cell| Picture::new(cells, style, cell).size();
            let suits = |&cell: &u32| size(cell).width.max(size(cell).height) <= COMFORTABLE_SIDE;
            let cell = (look.cell.or_else(|| (1..=largest_cell).rfind(suits))).unwrap_or(1);
            (cell, size(cell))
        })?;
        let Size { width, height } = size;
        ensure!(
            width.max(height) <= MAX_SIDE && u64::from(width) * u64::from(height) <= max_pixels,
            "the picture would be {width}x{height} pixels: \
             the limit is {max_pixels} pixels, and {MAX_SIDE} on a side"
        );
        Ok(Self {
            area,
            style,
            cell,
            size,
        })
    }

    /// The picture's palette indices, row by row.
    fn shoot(&self, world: &World) -> Result<Vec<u8>> {
        let mut inks = vec![0; self.size.width as usize * self.size.height as usize];
        with_cells(world, self.area, |cells| {
            let picture = Picture::new(cells, self.style, self.cell);
            match &world.space {
                Space::Bounded(field) => picture.with_edges(field.edges()).render(&mut inks),
                Space::Unbounded(_) => picture.render(&mut inks),
            }
        })?;
        Ok(inks)
    }
}

/// The plane has no origin, and cubes repeat every six columns. So of the three ways to lay them
/// over `area`, this takes the one in which the most faces have both their triangles alive.
fn in_step_with_cubes(world: &World, area: Area) -> Result<Area> {
    // By the column, modulo 3, that the top faces would be in.
    let mut faces = [0_u64; 3];
    with_cells(world, area, |grid| {
        for (x, y) in grid.cells() {
            let has_base = points_up(x.cast_signed(), y.cast_signed()) && grid.get(x, y + 1);
            faces[x as usize % 3] += u64::from(has_base);
            faces[(x as usize + 2) % 3] += u64::from(grid.get(x + 1, y));
        }
    })?;
    // Two more columns on the left take column 1 to 3, and four take column 2 to 6.
    let column = (0..3).max_by_key(|&column| faces[column as usize]);
    Ok(area.grown((2 * column.unwrap_or(0), 0)))
}

fn with_cells<T>(world: &World, area: Area, look: impl FnOnce(View) -> T) -> Result<T> {
    Ok(match &world.space {
        Space::Bounded(field) => look(field.grid()),
        Space::Unbounded(plane) => look(plane.cells(area)?.view()),
    })
}
