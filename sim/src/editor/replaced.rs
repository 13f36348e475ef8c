//! The shelf: drawings that have left the history, as pattern files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use pocketgrid_core::world::World;
use pocketgrid_io::files;

const KEPT: usize = 1000;

/// Writes `drawing` to the next of `1.mc`, `2.mc` and so on, and deletes the oldest past the limit.
pub(crate) fn keep(folder: &Path, drawing: &World) -> anyhow::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    // Or two windows could take the same number.
    let lock = File::create(folder.with_extension("lock"))?;
    lock.lock()?;
    let number = |name: &str| name.strip_suffix(".mc")?.parse().ok();
    let mut numbers: Vec<u64> = (fs::read_dir(folder)?.flatten())
        .filter_map(|entry| number(entry.file_name().to_str()?))
        .collect();
    numbers.sort_unstable();
    let path = |number: u64| folder.join(format!("{number}.mc"));
    let newest = path(numbers.last().map_or(1, |last| last.saturating_add(1)));
    files::save_world(&newest, drawing)?;
    for &old in numbers.iter().rev().skip(KEPT - 1) {
        fs::remove_file(path(old))?;
    }
    Ok(newest)
}
