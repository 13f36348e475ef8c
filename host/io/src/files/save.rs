//! Writing a file in the format that its name asks for.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use pocketgrid_core::life::AnyRule;
use pocketgrid_core::world::{Format, Options, World};

use super::load::{input_name, open_world};
use super::replace::{Target, replace, target};

/// Extensions that promise a format. Any other, such as `.txt`, may hold RLE.
const PROMISES: &str = "7z apng avif bmp bz2 csv gif heic htm html ico jpeg jpg json lif life \
                        mcl mov mp4 pbm pdf png ppm rar svg tar tgz tif tiff webm webp xz zip zst";

/// Saves a world as RLE, plaintext or macrocell, by its extension. A final `.gz` compresses it.
///
/// It does not replace a file that [holds more than a world does](check_nothing_lost).
pub fn save_world(path: &Path, world: &World) -> anyhow::Result<()> {
    let save = || {
        check_nothing_lost(path)?;
        let saved = world.save(pattern_format(path)?)?;
        anyhow::Ok(write(path, |out| write!(out, "{saved}"))?)
    };
    save().with_context(|| format!("cannot write {}", input_name(path)))
}

/// Fails if there is a pattern at `path` with something that opening and saving it would lose.
pub fn check_nothing_lost(path: &Path) -> anyhow::Result<()> {
    let Ok(Target::File(Some(_))) = target(path) else {
        return Ok(());
    };
    // Whatever its rule and its grid, it opens so.
    let mut options = Options::default();
    (options.rule, options.plane) = (Some(AnyRule::LIFE), true);
    match open_world(path, &options).ok().and_then(|old| old.omitted) {
        Some(what) => bail!("it holds {what}, which would be lost: save under another name"),
        None => Ok(()),
    }
}

/// A file's extension in lower case, or the one before a final `.gz`.
pub fn extension(path: &Path) -> Option<String> {
    let name = if is_gzip(path) {
        Path::new(path.file_stem()?)
    } else {
        path
    };
    Some(name.extension()?.to_str()?.to_ascii_lowercase())
}

/// The pattern format for a file of this name, unless the name promises another kind of file.
pub fn pattern_format(path: &Path) -> anyhow::Result<Format> {
    Ok(match extension(path).as_deref() {
        Some("cells") => Format::Plaintext,
        Some("mc") => Format::Macrocell,
        Some(other) if PROMISES.split(' ').any(|promise| promise == other) => {
            bail!("a pattern is not written as .{other}: use .rle, .cells or .mc")
        }
        _ => Format::Rle,
    })
}

/// As [`replace`], through gzip if the name ends in `.gz`.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if !is_gzip(path) {
        return replace(path, fill);
    }
    replace(path, |out| {
        // On text of so few letters, the usual level takes three times as long to save a twentieth.
        let mut packer = BufWriter::new(GzEncoder::new(out, Compression::new(4)));
        fill(&mut packer)?;
        packer.into_inner()?.finish().map(drop)
    })
}

fn is_gzip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("gz"))
}
