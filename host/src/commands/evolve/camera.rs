//! What part of a world a picture shows, and at what scale.

use anyhow::{Result, bail};
use embedded_graphics::prelude::Size;
use pocketgrid_core::draw::{self, Ink, Picture, Style};
use pocketgrid_core::grid::{self, Grid, View, Word};
use pocketgrid_core::life::{Edges, Neighbourhood};
use pocketgrid_core::plane::Area;
use pocketgrid_core::world::{Space, World};

use super::options::Args;
use crate::commands::resources;

/// The longest side that a GIF can have.
const MAX_SIDE: u64 = u16::MAX as u64;
/// Without `--cell`, cells are as large as keeps the picture's sides within this.
const COMFORTABLE_SIDE: u32 = 800;
/// Without `--cell`, a picture with a longer side than this is scaled down.
pub(super) const USUAL_SIDE: u32 = 2048;
/// The blank rows above and below a pattern on the unbounded plane.
const MARGIN: i64 = 2;
/// A pixel that stands for many cells is shaded by up to 2^this samples each way.
const FINER: u32 = 2;

/// How large a picture may be.
pub(super) struct Limits {
    /// The most pixels at all.
    pub pixels: u64,
    /// The most pixels before the picture is scaled down, unless `--cell` is given.
    pub unscaled: u64,
    /// The longest side of a picture that is scaled down.
    pub scaled_side: u32,
}

/// One framing for every frame.
pub(super) struct Camera {
    /// The cells in view.
    area: Area,
    /// A cell of the picture stands for 2^shrink cells of the world each way.
    shrink: u32,
    style: Style,
    cell: u32,
    pub size: Size,
}

impl Camera {
    /// On the plane, `subject` is what must be in view.
    pub(crate) fn new(
        world: &World,
        subject: Option<Area>,
        args: &Args,
        limits: &Limits,
    ) -> Result<Self> {
        let look = &args.look;
        let (style, largest_cell) = match world.rule().neighbourhood() {
            Neighbourhood::Triangular if look.flat => (Style::Triangles, 32),
            Neighbourhood::Triangular => (Style::Cubes, 32),
            Neighbourhood::Hexagonal => (Style::Hexagons, 24),
            _ => (Style::Squares, 16),
        };
        let area = view(world, subject, style, args, limits)?;
        let framed = |shrink, cell| {
            let is_padded = shrink > 0 && world.boundary().is_none() && args.crop.is_none();
            let margin = if is_padded { (2 * MARGIN) << shrink } else { 0 };
            let mut camera = Self {
                area: grown(area, margin, margin),
                shrink,
                style,
                cell,
                size: Size::zero(),
            };
            let (width, height) = camera.pixels()?;
            camera.size = Size::new(width.try_into().ok()?, height.try_into().ok()?);
            (width.max(height) <= MAX_SIDE).then_some(camera)
        };
        let pixels = |camera: &Self| u64::from(camera.size.width) * u64::from(camera.size.height);
        let side = |camera: &Self| camera.size.width.max(camera.size.height);

        if let Some(cell) = look.cell {
            let Some(camera) = framed(0, cell).filter(|it| pixels(it) <= limits.pixels) else {
                bail!(
                    "at --cell {cell}, a picture of {}x{} cells is past the limit of {} pixels, \
                     and {MAX_SIDE} on a side: without --cell it is scaled to fit, and --crop \
                     picks a part",
                    area.width(),
                    area.height(),
                    limits.pixels
                );
            };
            if pixels(&camera) > u64::from(USUAL_SIDE).pow(2) {
                let bytes = resources::field_bytes(world) + pixels(&camera) as usize;
                resources::ensure_room(&format!("a picture at --cell {cell}"), bytes, args.memory)?;
            }
            return Ok(camera);
        }
        let mut enlarged = (1..=largest_cell).rev().filter_map(|cell| framed(0, cell));
        let mut reduced = (1..60).filter_map(|shrink| framed(shrink, 1));
        let camera = (enlarged.find(|it| side(it) <= COMFORTABLE_SIDE))
            .or_else(|| {
                framed(0, 1).filter(|it| side(it) <= USUAL_SIDE && pixels(it) <= limits.unscaled)
            })
            .or_else(|| reduced.find(|it| side(it) <= limits.scaled_side));
        Ok(camera.expect("the whole plane shrinks to a few pixels"))
    }

    /// The picture's palette indices, row by row.
    pub(crate) fn shoot(&self, world: &World) -> Result<Vec<u8>> {
        let mut inks = Vec::new();
        let length = self.size.width as usize * self.size.height as usize;
        if inks.try_reserve_exact(length).is_err() {
            bail!("out of memory: the picture needs {} MiB", length >> 20);
        }
        inks.resize(length, 0);
        let whole = world.boundary().filter(|grid| grid.area() == self.area);
        let edges = whole.map_or(Edges::Dead, |grid| grid.edges);
        let mut render = |cells: View| {
            let picture = Picture::new(cells, self.style, self.cell);
            picture.with_edges(edges).render(&mut inks);
        };
        match &world.space {
            Space::Field(field) if self.shrink == 0 && whole.is_some() => render(field.grid()),
            _ if self.shrink > 0 && self.style == Style::Squares => self.shade(world, &mut inks)?,
            _ => render(self.sample(world, 0)?.view()),
        }
        Ok(inks)
    }

    /// The picture's own cells across and down.
    fn cells(&self) -> (u64, u64) {
        let span = |start: i64, end: i64| ((end - 1) >> self.shrink).abs_diff(start >> self.shrink);
        let area = self.area;
        (
            span(area.left, area.right) + 1,
            span(area.top, area.bottom) + 1,
        )
    }

    /// The picture's width and height, found from small grids since it may be too large to hold.
    fn pixels(&self) -> Option<(u64, u64)> {
        let of = |width, height| {
            let grid = Grid::new([0; 3], width, height).ok()?;
            Some(Picture::new(grid.view(), self.style, self.cell).size())
        };
        let (least, wider, taller) = (of(1, 1)?, of(2, 1)?, of(1, 2)?);
        let (columns, rows) = self.cells();
        let side = |of: fn(Size) -> u32| {
            let across = (columns - 1).checked_mul((of(wider) - of(least)).into())?;
            let down = (rows - 1).checked_mul((of(taller) - of(least)).into())?;
            across.checked_add(down)?.checked_add(of(least).into())
        };
        side(|size| size.width).zip(side(|size| size.height))
    }

    /// The cells in view, with 2^`finer` samples each way for each of the picture's own.
    fn sample(&self, world: &World, finer: u32) -> Result<Grid<Vec<Word>>> {
        let (columns, rows) = self.cells();
        let mut cells = blank(columns << finer, rows << finer)?;
        let aligned = |at: i64| at >> self.shrink << self.shrink;
        let (left, top) = (aligned(self.area.left), aligned(self.area.top));
        world.sample(left, top, self.shrink - finer, &mut cells.view_mut());
        Ok(cells)
    }

    /// Makes each pixel brighter the more of it is alive, and never too faint to see.
    fn shade(&self, world: &World, inks: &mut [u8]) -> Result<()> {
        // The accent is the top of a ramp of inks that climbs from the background.
        const FAINTEST: u8 = 8;
        let finer = self.shrink.min(FINER);
        for (x, y) in self.sample(world, finer)?.cells() {
            inks[((y >> finer) * self.size.width + (x >> finer)) as usize] += 1;
        }
        let samples = 1 << (2 * finer);
        self.enlarge_specks(inks, samples);
        for ink in inks {
            *ink = match *ink {
                0 => Ink::BACKGROUND.index(),
                alive => Ink::ACCENT.index() - FAINTEST * (samples - alive) / samples,
            };
        }
        Ok(())
    }

    /// If only a few pixels count any live samples, makes each a dot with the `full` count.
    fn enlarge_specks(&self, counts: &mut [u8], full: u8) {
        const FEW: usize = 32;
        const RADIUS: usize = 2;
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let lit = (0..counts.len()).filter(|&at| counts[at] > 0);
        let specks: Vec<_> = lit.take(FEW + 1).collect();
        if specks.len() > FEW {
            return;
        }
        let around = |at: usize, side: usize| at.saturating_sub(RADIUS)..side.min(at + RADIUS + 1);
        for at in specks {
            for y in around(at / width, height) {
                counts[y * width..][around(at % width, width)].fill(full);
            }
        }
    }
}

/// What `--crop` picks, or else a whole field, or `subject` with a margin.
fn view(
    world: &World,
    subject: Option<Area>,
    style: Style,
    args: &Args,
    limits: &Limits,
) -> Result<Area> {
    let is_triangle = matches!(style, Style::Cubes | Style::Triangles);
    let area = match (args.crop, world.boundary()) {
        (Some(crop), None) => crop.area(world, subject)?,
        (Some(crop), Some(_)) => {
            // A part of a grid looks as it does in the whole.
            let area = crop.area(world, subject)?;
            let (columns, rows) = draw::period(world.rule().lattice());
            let left = area.left - area.left % i64::from(columns);
            let top = area.top - area.top % i64::from(rows);
            return Ok(Area { left, top, ..area });
        }
        (None, Some(grid)) => return Ok(grid.area()),
        (None, None) => {
            let subject = subject.unwrap_or(Area::new(0, 0, 1, 1));
            grown(
                subject,
                if is_triangle { 2 * MARGIN } else { MARGIN },
                MARGIN,
            )
        }
    };
    let (width, height) = (area.width(), area.height());
    let longest = args
        .look
        .cell
        .map_or(2 * u64::from(USUAL_SIDE), |_| MAX_SIDE);
    let is_vast = width.max(height) > longest || width * height > limits.pixels;
    Ok(match style {
        Style::Cubes if !is_vast => in_step_with_cubes(world, area.upright())?,
        _ if is_triangle => area.upright(),
        _ => area,
    })
}

/// `area`, widened so that its cells make the most faces of cubes.
fn in_step_with_cubes(world: &World, area: Area) -> Result<Area> {
    let mut grid = blank(area.width(), area.height())?;
    world.sample(area.left, area.top, 0, &mut grid.view_mut());
    Ok(grown(area, draw::cube_margin(grid.view()).into(), 0))
}

/// With more columns on both sides, and more rows above and below.
fn grown(area: Area, columns: i64, rows: i64) -> Area {
    Area {
        left: area.left - columns,
        top: area.top - rows,
        right: area.right + columns,
        bottom: area.bottom + rows,
    }
}

fn blank(width: u64, height: u64) -> Result<Grid<Vec<Word>>> {
    let (width, height) = (width.try_into()?, height.try_into()?);
    Ok(Grid::new(
        vec![0; grid::words(width, height)],
        width,
        height,
    )?)
}
