//! The window's icon: one of Trilife's cubes.

use anyhow::Error;
use embedded_graphics::prelude::*;
use pocketgrid_core::draw::{Ink, Picture, Style};
use pocketgrid_core::grid::{self, Grid};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;

use crate::editor::pixels::Pixels;

const SIDE: u32 = 128;

pub(super) fn draw() -> anyhow::Result<Surface<'static>> {
    let mut cube = Grid::new([0; grid::words(3, 2)], 3, 2)?;
    cube.set_run(0, 0..3, true);
    cube.set_run(1, 0..3, true);
    let picture = Picture::new(cube.view(), Style::Cubes, SIDE / 2);
    let corner = Point::zero() + (Size::new_equal(SIDE) - picture.size()) / 2;

    let mut pixels = Pixels::new(Size::new_equal(SIDE));
    let Ok(()) = pixels.clear(Ink::BACKGROUND.rgb());
    let Ok(()) = picture.draw(&mut pixels.translated(corner));
    pixels.make_clear(Ink::BACKGROUND.rgb());

    let mut icon = Surface::new(SIDE, SIDE, PixelFormatEnum::ARGB8888).map_err(Error::msg)?;
    if let Some((_, bytes)) = pixels.take_changes() {
        icon.with_lock_mut(|icon| icon.copy_from_slice(bytes));
    }
    Ok(icon)
}
