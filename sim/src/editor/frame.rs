//! The window itself, as SDL has it: its size, its title and its pixels.

use anyhow::Error;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketgrid_core::draw::Ink;
use sdl2::Sdl;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};

use super::icon;
use super::panel::Panel;
use super::stage::{BAR_HEIGHT, SMALLEST, Stage};
use crate::editor::pixels::Pixels;
use crate::sdl::{self, MAX_DENSITY, x11_scale};

/// How much of the display a dialog hides, of 255.
const SHADE: u8 = 170;

/// Starts SDL and opens a window with `size` points for the app.
pub(super) fn open(size: Size) -> anyhow::Result<(Sdl, WindowCanvas)> {
    let video = sdl::start()?;
    let scale = x11_scale(&video, 0);
    let screen = video.display_usable_bounds(0).map_err(Error::msg)?;
    let size = (size + Size::new(0, BAR_HEIGHT)).component_max(SMALLEST) * scale;
    let (width, height) = (
        size.width.min(screen.width()),
        size.height.min(screen.height()),
    );
    // Hidden at first, since SDL may replace the window while it looks for a renderer.
    let mut builder = video.window("Pocketgrid", width, height);
    builder
        .position_centered()
        .resizable()
        .allow_highdpi()
        .hidden();
    let mut canvas = builder.build()?.into_canvas().build()?;
    let window = canvas.window_mut();
    window.set_minimum_size(SMALLEST.width * scale, SMALLEST.height * scale)?;
    window.set_icon(icon::draw()?);
    window.show();
    Ok((video.sdl(), canvas))
}

pub(super) struct Frame<'a> {
    canvas: WindowCanvas,
    textures: &'a TextureCreator<WindowContext>,
    display: Option<Texture<'a>>,
    /// The bar, then any report, then any dialog.
    panels: Vec<(Panel, Texture<'a>)>,
    has_dialog: bool,
    is_stale: bool,
}

impl<'a> Frame<'a> {
    pub(super) fn new(canvas: WindowCanvas, textures: &'a TextureCreator<WindowContext>) -> Self {
        Self {
            canvas,
            textures,
            display: None,
            panels: Vec::new(),
            has_dialog: false,
            is_stale: true,
        }
    }

    /// Where things go in the window as it is now.
    pub(super) fn stage(&self) -> Stage {
        let window = self.canvas.window();
        let (width, height) = self.canvas.output_size().unwrap_or(window.size());
        let to_a_point = (width as f32 / window.size().0.max(1) as f32).round() as u32;
        let scale = x11_scale(window.subsystem(), window.display_index().unwrap_or(0));
        let size = Size::new(width, height).component_max(Size::new_equal(1));
        // What the system scales by a fraction may leave too few pixels for the rounded density.
        let most = size.component_div(SMALLEST);
        let most = most.width.min(most.height).clamp(1, MAX_DENSITY);
        Stage::new(size, (to_a_point * scale).clamp(1, most))
    }

    /// The pixel at the mouse's coordinates.
    pub(super) fn pixel_at(&self, stage: &Stage, x: i32, y: i32) -> Point {
        let (width, height) = self.canvas.window().size();
        Point::new(
            x * stage.window.width as i32 / width.max(1) as i32,
            y * stage.window.height as i32 / height.max(1) as i32,
        )
    }

    pub(super) fn toggle_full_screen(&mut self) -> Result<(), String> {
        let window = self.canvas.window_mut();
        window.set_fullscreen(match window.fullscreen_state() {
            FullscreenType::Off => FullscreenType::Desktop,
            _ => FullscreenType::Off,
        })
    }

    pub(super) fn set_title(&mut self, title: &str) {
        if self.canvas.window().title() != title {
            // A title with a NUL in it is refused, and the old one stays.
            let _ = self.canvas.window_mut().set_title(title);
        }
    }

    /// Has the next [`show`](Self::show) draw, for a window that has lost its picture.
    pub(super) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn set_display(&mut self, pixels: &mut Pixels) -> anyhow::Result<()> {
        let size = pixels.size();
        let fits = |texture: &Texture| (texture.query().width, texture.query().height);
        let texture = match self.display.take() {
            Some(texture) if fits(&texture) == (size.width, size.height) => texture,
            _ => self.texture(size, PixelFormatEnum::RGB888)?,
        };
        self.is_stale |= upload(pixels, self.display.insert(texture))?;
        Ok(())
    }

    pub(super) fn set_panels(
        &mut self,
        mut panels: Vec<Panel>,
        dialog: Option<Panel>,
    ) -> anyhow::Result<()> {
        self.has_dialog = dialog.is_some();
        panels.extend(dialog);
        self.is_stale |= panels.len() != self.panels.len();
        let mut old = std::mem::take(&mut self.panels).into_iter();
        for panel in panels {
            let texture = match old.next() {
                Some((same, texture)) if same == panel => texture,
                _ => {
                    let mut texture = self.texture(panel.area.size, PixelFormatEnum::ARGB8888)?;
                    texture.set_blend_mode(BlendMode::Blend);
                    self.is_stale |= upload(&mut panel.draw(), &mut texture)?;
                    texture
                }
            };
            self.panels.push((panel, texture));
        }
        Ok(())
    }

    fn texture(&self, size: Size, format: PixelFormatEnum) -> anyhow::Result<Texture<'a>> {
        let Size { width, height } = size;
        Ok(self
            .textures
            .create_texture_streaming(format, width, height)?)
    }

    /// Puts any changes on the screen, and says whether there were any.
    pub(super) fn show(&mut self, stage: &Stage) -> anyhow::Result<bool> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(false);
        }
        let canvas = &mut self.canvas;
        canvas.set_draw_color(color(Ink::PANEL, u8::MAX));
        canvas.clear();
        if let Some(display) = &self.display {
            (canvas.copy(
                display,
                None,
                rect(Rectangle::new(Point::zero(), stage.display)),
            ))
            .map_err(Error::msg)?;
        }
        for (index, (panel, texture)) in self.panels.iter().enumerate() {
            if self.has_dialog && index + 1 == self.panels.len() {
                canvas.set_blend_mode(BlendMode::Blend);
                canvas.set_draw_color(color(Ink::BACKGROUND, SHADE));
                canvas.fill_rect(None).map_err(Error::msg)?;
            }
            (canvas.copy(texture, None, rect(panel.area))).map_err(Error::msg)?;
        }
        canvas.present();
        Ok(true)
    }
}

/// Copies the rows that changed, and says whether any had.
fn upload(pixels: &mut Pixels, texture: &mut Texture<'_>) -> anyhow::Result<bool> {
    let width = pixels.size().width;
    let Some((rows, bytes)) = pixels.take_changes() else {
        return Ok(false);
    };
    let band = Rect::new(0, rows.start as i32, width, rows.end - rows.start);
    texture.update(band, bytes, 4 * width as usize)?;
    Ok(true)
}

fn rect(Rectangle { top_left, size }: Rectangle) -> Rect {
    Rect::new(top_left.x, top_left.y, size.width, size.height)
}

fn color(ink: Ink, opacity: u8) -> Color {
    let rgb = ink.rgb();
    Color::RGBA(rgb.r(), rgb.g(), rgb.b(), opacity)
}
