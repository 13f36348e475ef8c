//! Version 0.1.1 kept a board's fields in files of their own once a pattern had been opened, with
//! no limit on their size or rule.

use std::fs;
use std::path::Path;

use anyhow::Context;
use pocketgrid_core::screens::{App, Screen};
use pocketgrid_core::world::{Options, World};
use serde::Deserialize;

use super::saves::flash;
use super::upload;
use crate::display::Panel;
use crate::editor::replaced;
use crate::save::{Found, file, take_up};
use pocketgrid_io::link::Upload;

/// Each world is the text of a pattern file.
#[derive(Deserialize)]
struct Field {
    world: String,
    /// Where Reset went.
    start: Option<String>,
    is_soup: bool,
}

/// Moves each such file that lies beside `flash_path` to the editor's shelf, which keeps its tick,
/// name and start too. The board gets the cells if it can hold them.
pub(super) fn run(
    data: &Path,
    flash_path: &Path,
    app: &mut App<'_>,
    panel: Panel,
    news: &mut Vec<String>,
) -> anyhow::Result<()> {
    for (name, game) in [("life.json", "Life"), ("trilife.json", "Trilife")] {
        let (path, mut found) = (flash_path.with_file_name(name), None);
        let what = format!("{game}'s earlier field");
        take_up(path.clone(), &what, news, |field: Field| {
            let open = |text: &String| World::open(text.as_bytes(), &Options::default());
            Ok(
                match (
                    open(&field.world),
                    field.start.as_ref().map(open).transpose(),
                ) {
                    (Err(error), _) | (_, Err(error)) => Found::Damaged(error.to_string()),
                    (Ok(world), Ok(start)) => {
                        found = Some((world.world, start.map(|it| it.world), field.is_soup));
                        Found::Content(())
                    }
                },
            )
        });
        let Some((world, start, is_soup)) = found else {
            continue;
        };

        let upload = Upload::new(game.into(), world.clone());
        let is_held = upload
            .and_then(|it| upload::receive(&it, app, panel.size))
            .is_ok();
        app.open(Screen::Menu);
        for (world, part) in [
            (start, "the start of its run"),
            (Some(world), "as you left it"),
        ] {
            if let Some(world) = world.filter(|it| !(it.is_empty() || is_held && is_soup)) {
                let copy = replaced::keep(&data.join("replaced"), &world)?;
                news.push(format!("{what}, {part}, is now in {}", copy.display()));
            }
        }
        file::write(flash_path, flash(app, panel))?;
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}
