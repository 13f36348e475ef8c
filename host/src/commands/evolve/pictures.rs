//! A PNG of the last tick, and a GIF of the whole run.

use std::borrow::Cow;
use std::io::{BufWriter, Read, Seek, Write};

use anyhow::{Context, Result, ensure};
use pocketgrid_core::plane::Area;
use pocketgrid_core::world::{Space, World};
use tempfile::SpooledTempFile;

use super::camera::{Camera, Limits, USUAL_SIDE};
use super::options::Args;
use super::runner::Runner;
use crate::commands::palette::{palette, png_encoder};
use crate::commands::resources;

const MAX_PNG_PIXELS: u64 = 1 << 30;
const MAX_GIF_PIXELS: u64 = 1 << 24;
/// The pixels in all of a GIF's frames together, past which it is scaled down: a few seconds' work.
const GIF_BUDGET: u64 = 1 << 30;
/// Without `--step`, a longer run is shown every so many ticks.
const USUAL_FRAMES: u64 = 1000;
const MAX_FRAMES: u64 = 100_000;
const CANNOT_SPOOL: &str = "cannot keep the picture in the temporary folder";

/// Runs the world, and shows its last tick.
pub(super) fn png(mut world: World, args: &Args) -> Result<impl Read + use<>> {
    let limits = Limits {
        pixels: MAX_PNG_PIXELS,
        unscaled: MAX_PNG_PIXELS,
        scaled_side: USUAL_SIDE,
    };
    let frame = |world: &World| Camera::new(world, world.bounds(), args, &limits);
    // What is too large already is refused before the run.
    frame(&world)?;
    Runner::new(args.ticks, args.threads).advance(&mut world, args.ticks)?;
    let (camera, look) = (frame(&world)?, &args.look);
    let mut file = spool();
    let mut encoder = png_encoder(&mut file, camera.size, look.light);
    // A thorough search of a vast soup takes a minute, and saves little.
    let is_vast = camera.size.width * camera.size.height > 1 << 22;
    encoder.set_deflate_compression(png::DeflateCompression::Level(if is_vast { 1 } else { 6 }));
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 16)?;
    rows.write_all(&camera.shoot(&world)?)
        .context(CANNOT_SPOOL)?;
    rows.finish()?;
    writer.finish()?;
    rewound(file)
}

/// A large picture waits in a nameless file, of which an interrupted run leaves nothing.
fn spool() -> BufWriter<SpooledTempFile> {
    BufWriter::new(tempfile::spooled_tempfile(4 << 20))
}

fn rewound(spool: BufWriter<SpooledTempFile>) -> Result<SpooledTempFile> {
    let mut file = spool.into_inner().context(CANNOT_SPOOL)?;
    file.rewind()?;
    Ok(file)
}

/// Shows the first tick, the last, and every step between.
pub(super) fn gif(mut world: World, args: &Args) -> Result<impl Read + use<>> {
    let (ticks, look) = (args.ticks, &args.look);
    let limits = |frames: u64| Limits {
        pixels: MAX_GIF_PIXELS,
        unscaled: MAX_GIF_PIXELS.min(GIF_BUDGET / (frames + 1)),
        scaled_side: 800,
    };
    // What is too large already is refused before the run.
    Camera::new(&world, world.bounds(), args, &limits(0))?;
    let stride = look.step.map_or_else(|| choose_stride(&world, args), Ok)?;
    let frames = ticks.div_ceil(stride);
    ensure!(
        frames <= MAX_FRAMES,
        "the GIF would have {frames} frames, and the limit is {MAX_FRAMES}: give a larger --step"
    );
    let steps = || (0..frames).map(|frame| stride.min(ticks - frame * stride));

    // On the plane, a rehearsal finds all that the picture must cover.
    let mut seen = world.bounds();
    if let Space::Plane(_) = world.space {
        let (mut rehearsal, runner) = (world.clone(), Runner::new(ticks, args.threads));
        for step in steps() {
            runner.advance(&mut rehearsal, step)?;
            seen = seen
                .into_iter()
                .chain(rehearsal.bounds())
                .reduce(Area::union);
        }
    }
    let camera = Camera::new(&world, seen, args, &limits(frames))?;

    let (width, height) = (
        camera.size.width.try_into()?,
        camera.size.height.try_into()?,
    );
    // In hundredths of a second: a short run is shown slowly.
    let usual_delay = if frames <= 40 { 20 } else { 6 };
    let delay = (look.fps).map_or(usual_delay, |fps| (100.0 / fps).round() as u16);
    let mut encoder = gif::Encoder::new(spool(), width, height, &palette(look.light))?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let runner = Runner::new(ticks, args.threads);
    let mut shown = Vec::new();
    for step in [0].into_iter().chain(steps()) {
        runner.advance(&mut world, step)?;
        let inks = camera.shoot(&world)?;
        let frame = gif::Frame {
            delay,
            ..changes(&shown, &inks, width.into())
        };
        shown = inks;
        (encoder.write_frame(&frame)).context(CANNOT_SPOOL)?;
    }
    rewound(encoder.into_inner()?)
}

/// The part of a picture that differs from the one before, which stays on show. Compressing the rest
/// again would take most of the time.
fn changes(before: &[u8], after: &[u8], width: usize) -> gif::Frame<'static> {
    let mut changed = Area::default();
    for ((old, new), y) in before.chunks(width).zip(after.chunks(width)).zip(0..) {
        let differs = |&x: &usize| old[x] != new[x];
        if old != new
            && let (Some(first), Some(last)) = ((0..width).find(differs), (0..width).rfind(differs))
        {
            changed = changed.union(Area::new(first as i64, y, (last + 1 - first) as u64, 1));
        }
    }
    let area = match before {
        [] => Area::new(0, 0, width as u64, (after.len() / width) as u64),
        // A frame has at least one pixel.
        _ if changed.is_empty() => Area::new(0, 0, 1, 1),
        _ => changed,
    };
    let rows = (after.chunks(width).take(area.bottom as usize)).skip(area.top as usize);
    let rows: Vec<_> = rows
        .map(|row| &row[area.left as usize..area.right as usize])
        .collect();
    gif::Frame {
        left: area.left as u16,
        top: area.top as u16,
        width: area.width() as u16,
        height: area.height() as u16,
        dispose: gif::DisposalMethod::Keep,
        buffer: Cow::Owned(rows.concat()),
        ..gif::Frame::default()
    }
}

/// The ticks between frames. An oscillator would seem to stand still if its period divided them.
///
/// So they are odd, have no small factor, and are not the period of what the run ends as.
fn choose_stride(world: &World, args: &Args) -> Result<u64> {
    let least = args.ticks.div_ceil(USUAL_FRAMES);
    if least <= 1 {
        return Ok(1);
    }
    let bytes = 3 * resources::field_bytes(world);
    resources::ensure_room("a GIF with no --step", bytes, args.memory)?;
    let mut end = world.clone();
    Runner::new(args.ticks, args.threads).advance(&mut end, args.ticks)?;
    let has_no_small_factor =
        |&stride: &u64| (2..stride.min(1000)).all(|factor| stride % factor != 0);
    let mut strides = (least.max(3)..).filter(has_no_small_factor);
    let first = strides.next().unwrap_or(least);
    // Two such strides have no period in common, but a still life's.
    let is_frozen = repeats(&mut end, first) && !repeats(&mut end, 1);
    Ok(strides.next().filter(|_| is_frozen).unwrap_or(first))
}

/// Runs `ticks`, and tells whether the cells are then as they were.
fn repeats(world: &mut World, ticks: u64) -> bool {
    match &mut world.space {
        Space::Field(field) => {
            let before = field.clone();
            world.advance(ticks).is_ok()
                && matches!(&world.space, Space::Field(after) if after.grid() == before.grid())
        }
        Space::Plane(plane) => {
            let before = plane.snapshot();
            plane.advance(ticks).is_ok() && plane.matches(&before)
        }
    }
}
