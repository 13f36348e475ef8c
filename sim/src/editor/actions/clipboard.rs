//! Patterns on the clipboard, as RLE.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Error, anyhow, bail, ensure};
use pocketgrid_core::sandbox::heap::Clip;
use pocketgrid_core::screens::desktop::Desktop;
use pocketgrid_core::world::{Format, Opened, Options};
use pocketgrid_io::files;
use sdl2::clipboard::ClipboardUtil;

use crate::editor::document;

/// The most cells that are copied. X11 hands the text over in one message of at most 16 MiB.
const MAX_CELLS: u128 = 2_000_000;
const MAX_BYTES: usize = 12 << 20;

pub(super) fn text(clipboard: &ClipboardUtil) -> anyhow::Result<String> {
    // The bindings panic on bytes that are not UTF-8, which any other program can put there.
    let text = panic::catch_unwind(AssertUnwindSafe(|| clipboard.clipboard_text()));
    let text = text.map_err(|_| anyhow!("the clipboard's text is not UTF-8"))?;
    let text = text.map_err(Error::msg)?;
    ensure!(!text.trim().is_empty(), "the clipboard holds no text");
    Ok(text)
}

/// Copies the selection, or else the whole field, and gives the text and its number of live cells.
pub(super) fn copy(app: &mut Desktop, clipboard: &ClipboardUtil) -> anyhow::Result<(String, u128)> {
    const TOO_LARGE: &str = "it is too large for the clipboard; Ctrl+S saves it as a file";
    let clip = app.copy().transpose()?;
    let Some(world) = clip.as_ref().map(Clip::world).filter(|it| !it.is_empty()) else {
        bail!("there are no live cells there");
    };
    let cells = world.population();
    ensure!(cells <= MAX_CELLS, TOO_LARGE);
    let text = world.export(Format::Rle)?.to_string();
    ensure!(text.len() <= MAX_BYTES, TOO_LARGE);
    clipboard.set_clipboard_text(&text).map_err(Error::msg)?;
    Ok((text, cells))
}

/// Reads pasted text. It fails unless that gives live cells, so that a stray paste clears nothing.
pub(super) fn read(text: &str, app: &Desktop) -> anyhow::Result<Opened> {
    let mut options = Options::default();
    options.default_rule = app.lattice().map(|open| app.sandbox(open).rule());
    let opened = files::read_world(text.as_bytes(), &options)?;
    match opened.warnings.first() {
        _ if !opened.world.is_empty() => Ok(opened),
        Some(warning) => bail!("{warning}"),
        None => bail!("the pattern has no live cells"),
    }
}

/// Lets the user place a pattern among the cells that are there, and says how. Where there is
/// nothing of the user's to add it to, it opens whole instead, with its own rule, unless it was
/// copied in this window.
pub(super) fn paste(app: &mut Desktop, opened: Opened, is_own: bool) -> anyhow::Result<String> {
    let Opened {
        world, names_rule, ..
    } = opened;
    let lattice = world.rule().lattice();
    let sandbox = app.sandbox(lattice);
    let (rule, own_rule) = (world.rule(), sandbox.rule());
    let is_blank = sandbox.boundary().is_none() && sandbox.population() == 0;
    let is_open = app.lattice() == Some(lattice);
    if !is_open || (is_blank || sandbox.is_soup()) && !is_own {
        app.replace(lattice, |sandbox| sandbox.paste_alone(world));
        app.open(document::game(lattice).0);
        return Ok("Pasted. Ctrl+Z brings back what was here".into());
    }
    app.float(Clip::from_world(world)?)?;
    let how = "Click or press Enter to place it. T turns it, M mirrors it and Esc drops it";
    Ok(if names_rule && rule != own_rule {
        format!("{how}. It was made for {rule}, and this field runs {own_rule}")
    } else {
        how.into()
    })
}
