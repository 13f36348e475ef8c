//! `pocketgrid site`: the pages as files, for any static host.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pocketgrid_io::files;

use crate::web::{Edition, File};

/// Every page has this in its head, which tells an earlier export from someone's own page.
const GENERATOR: &str = r#"<meta name="generator" content="Pocketgrid" />"#;

/// Write the Life, Trilife and handheld pages as files for any static host
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  pocketgrid site public
  python3 -m http.server --bind 127.0.0.1 --directory public")]
pub(crate) struct Args {
    /// Where to write them. An earlier export there is replaced, and other files are left alone
    folder: PathBuf,
}

pub(crate) fn run(Args { folder }: Args) -> anyhow::Result<()> {
    let site = Edition::Site.files();
    if !holds_an_export(&folder)
        && let Some(file) = site.iter().find(|file| is_in_the_way(&folder, file))
    {
        let path = folder.join(&file.path);
        bail!(
            "{} would be replaced, and is not from an earlier export: choose another folder",
            path.display()
        );
    }
    // The service worker comes last, so that it never lists a file that is not there yet.
    for file in &site {
        let path = folder.join(&file.path);
        write(&path, &file.bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let (count, folder) = (site.len(), folder.display());
    Ok(writeln!(io::stdout(), "Wrote {count} files to {folder}")?)
}

/// Whether the folder has pages of ours, and nobody else's under their names.
fn holds_an_export(folder: &Path) -> bool {
    let pages = ["life.html", "trilife.html", "handheld.html", "index.html"];
    let mut found = (pages.iter())
        .filter_map(|page| fs::read(folder.join(page)).ok())
        .peekable();
    found.peek().is_some() && found.all(|html| String::from_utf8_lossy(&html).contains(GENERATOR))
}

fn is_in_the_way(folder: &Path, file: &File) -> bool {
    fs::read(folder.join(&file.path)).is_ok_and(|bytes| bytes != *file.bytes)
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    files::replace(path, |out| out.write_all(bytes))
}
