//! Where the rooms and the simulator's game are kept by default.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;

/// The path of a file in Pocketgrid's part of the user's data folder, which is made if need be.
pub fn in_data_folder(name: &str) -> anyhow::Result<PathBuf> {
    let data = dirs::data_dir().context("this user has no data folder")?;
    let folder = data.join("pocketgrid");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder.join(name))
}
