//! Simulated boards, in embedded-graphics-simulator's window.

mod ambient;
mod games;
mod layout;
mod leds;
mod migration;
mod saves;
#[cfg(test)]
mod tests;
mod upload;
mod window;

use std::path::Path;

use anyhow::anyhow;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use pocketgrid_core::screens::{Button, Pointer};
use pocketgrid_io::{files, link::Upload};

use crate::args::{Args, Start};
use crate::display::{Display, Panel};
use crate::{say, screenshot, sdl};
use games::Games;
use layout::Layout;

/// A panel's pixels. A program draws on them through the panel's own colour type.
type Glass = SimulatorDisplay<Rgb888>;

/// What a board runs. Times are milliseconds since the window opened.
trait Program {
    fn press(&mut self, button: Button, now: u64);
    fn point(&mut self, pointer: Pointer, now: u64);
    /// Does what is due, and says when more will be.
    fn update(&mut self, now: u64) -> Option<u64>;
    /// Draws what has changed, and says whether anything had.
    fn draw(&mut self, glass: &mut Glass) -> bool;
    /// Plays `--keys` to their end, with no window.
    fn play_out(&mut self) -> anyhow::Result<()>;
    /// Saves, and says whether the power may go. If not, it shows why and agrees the next time.
    fn power_off(&mut self) -> bool;
}

struct Board {
    glass: Glass,
    program: Box<dyn Program>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let video = sdl::start()?;
    let panels = panels(args.display);
    let scale = args
        .scale
        .map_or_else(|| layout::scale_for(&panels, &video), Ok)?;
    let layout = Layout::new(&panels, scale)?;
    let boards = power_on(args, &layout, Some(&files::in_data_folder("")))?;
    let mut name = match args.display {
        Display::Board(panel) => panel.name(),
        _ => "All displays".into(),
    };
    if args.start != Some(Start::Ambient) {
        name += " (arrows, A: Enter, B: Esc)";
    }
    window::serve(&video, &name, &layout, boards)
}

pub(crate) fn photograph(args: &Args, path: &Path) -> anyhow::Result<()> {
    let mut layout = Layout::new(&panels(args.display), args.scale.unwrap_or(1))?;
    if args.scale.is_none() {
        layout.remove_themes();
    }
    let backdrop = Glass::with_default_color(layout.size, layout::BEZEL);
    let mut image = backdrop.to_rgb_output_image(&Default::default());
    for (mut board, place) in power_on(args, &layout, None)?
        .into_iter()
        .zip(&layout.places)
    {
        board.program.play_out()?;
        board.program.draw(&mut board.glass);
        image.draw_display(&board.glass, place.corner, &place.look);
    }
    screenshot::write(path, image.size(), image.as_image_buffer().into_raw())
}

fn panels(display: Display) -> Vec<Panel> {
    match display {
        Display::Board(panel) => vec![panel],
        _ => Panel::BUILT_IN.map(|(panel, ..)| panel).into(),
    }
}

/// Starts a board for each panel, with its saves if `data` is to be used.
fn power_on(
    args: &Args,
    layout: &Layout,
    data: Option<&saves::Data>,
) -> anyhow::Result<Vec<Board>> {
    let (seed, is_all) = (args.seed()?, args.display == Display::All);
    let path = args.file().or(args.pattern.as_deref());
    let upload = path.map(|path| read(args, path)).transpose()?;
    let program = |panel: Panel| -> anyhow::Result<Box<dyn Program>> {
        if args.start == Some(Start::Ambient) {
            return ambient::start(panel, seed, args.keys.clone().unwrap_or_default());
        }
        let mut games = Games::new(args, panel, seed)?;
        if let Some(data) = data {
            // Keys that are meant for one of five boards must not clear another's usual field.
            games.resume(
                data,
                &format!("{}{}", if is_all { "all-" } else { "" }, panel.name()),
            );
        }
        match upload
            .as_ref()
            .map(|it| games.receive(it, args.file().is_none()))
        {
            Some(Err(error)) if is_all => say(format_args!("{}: {error}", panel.name())),
            Some(Err(error)) => return Err(suggest_editor(error)),
            Some(Ok(())) | None => {}
        }
        if let Some(screen) = args.screen() {
            games.open(screen);
        }
        Ok(Box::new(games))
    };
    let board = |(panel, place): (Panel, &layout::Place)| {
        Ok(Board {
            glass: Glass::new(place.pixels),
            program: program(panel)?,
        })
    };
    let panels = panels(args.display).into_iter();
    panels.zip(&layout.places).map(board).collect()
}

fn read(args: &Args, path: &Path) -> anyhow::Result<Upload> {
    let opened = args.read_pattern(path)?;
    opened.warnings.iter().for_each(say);
    Upload::new(files::input_name(path), opened.world).map_err(suggest_editor)
}

fn suggest_editor(refusal: anyhow::Error) -> anyhow::Error {
    anyhow!("{refusal}. --display desktop opens it")
}
