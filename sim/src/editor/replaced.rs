//! The shelf: drawings that have left the history, as pattern files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Context;
use pocketgrid_core::world::World;
use pocketgrid_io::files;

/// Writes `drawing` to the next of `1.mc`, `2.mc` and so on. Only the user deletes them.
pub(crate) fn keep(folder: &Path, drawing: &World) -> anyhow::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    // Or two windows could take the same number.
    let lock = File::create(folder.with_extension("lock"))?;
    lock.lock()?;
    let number = |name: &str| name.strip_suffix(".mc")?.parse::<u32>().ok();
    let last = (fs::read_dir(folder)?.flatten())
        .filter_map(|entry| number(entry.file_name().to_str()?))
        .max();
    let path = (last.map_or(1, u64::from)..u64::MAX)
        .map(|number| folder.join(format!("{number}.mc")))
        .find(|path| !path.exists())
        .context("every name is taken")?;
    files::save_world(&path, drawing)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use pocketgrid_core::world::Options;

    use super::*;

    #[test]
    fn no_drawing_is_deleted_or_written_over_to_keep_another() {
        let glider = World::open(b"x = 3, y = 3\nbo$2bo$3o!", &Options::default());
        let glider = glider.unwrap().world;
        let largest = u64::from(u32::MAX);
        for (numbers, next) in [
            ((1..=2500).collect(), 2501),
            (vec![2, 7], 8),
            (vec![u64::MAX], 1),
            (vec![largest, largest + 1], largest + 2),
        ] {
            let data = tempfile::tempdir().unwrap();
            let folder = data.path().join("replaced");
            let path = |number: u64| folder.join(format!("{number}.mc"));
            fs::create_dir(&folder).unwrap();
            for &number in &numbers {
                fs::write(path(number), "mine").unwrap();
            }
            assert_eq!(keep(&folder, &glider).unwrap(), path(next));
            for number in numbers {
                assert_eq!(fs::read(path(number)).unwrap(), b"mine");
            }
        }
    }
}
