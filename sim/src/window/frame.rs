//! The window itself, as SDL has it: its size, its title and its pixels.

use std::env;

use anyhow::{Error, bail};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketgrid_core::draw::Ink;
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};
use sdl2::{Sdl, VideoSubsystem};

use super::icon;
use super::panel::Panel;
use super::stage::{SMALLEST, Stage};
use crate::display::Display;
use crate::pixels::Pixels;

const NO_DISPLAY: &str =
    "there is no display to open a window on; --screenshot FILE.png works without one";
/// How much of the display a dialog hides, of 255.
const SHADE: u8 = 170;
const MAX_DENSITY: u32 = 3;

/// Starts SDL and opens a window that suits `display`.
pub(super) fn open(display: Display) -> anyhow::Result<(Sdl, WindowCanvas)> {
    for (hint, value) in [
        ("SDL_VIDEO_ALLOW_SCREENSAVER", "1"),
        ("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"),
        ("SDL_WINDOWS_DPI_SCALING", "1"),
        ("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0"),
    ] {
        sdl2::hint::set(hint, value);
    }
    let sdl = sdl2::init().map_err(Error::msg)?;
    let video = match sdl.video() {
        Ok(video) => video,
        Err(cause) => bail!("{NO_DISPLAY} (SDL: {cause})"),
    };
    // With no display, SDL falls back on a driver that shows nothing.
    if matches!(
        video.current_video_driver(),
        "offscreen" | "dummy" | "evdev"
    ) && env::var_os("SDL_VIDEODRIVER").is_none_or(|driver| driver.is_empty())
    {
        bail!(NO_DISPLAY);
    }

    // The pixels are ready in memory, which X11 shares. Without a graphics card, the way through
    // OpenGL takes longer than drawing them did.
    if video.current_video_driver() == "x11" {
        sdl2::hint::set("SDL_RENDER_DRIVER", "software");
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }

    let scale = x11_scale(&video, 0);
    let screen = video.display_usable_bounds(0).map_err(Error::msg)?;
    let size = Stage::opening(display) * scale;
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
    Ok((sdl, canvas))
}

/// X11 counts a window in pixels however small they are, where other systems count in points. So
/// its density is the desktop's `GDK_SCALE`, or else follows from the size of the screen.
fn x11_scale(video: &VideoSubsystem, screen: i32) -> u32 {
    if video.current_video_driver() != "x11" {
        return 1;
    }
    let chosen = env::var("GDK_SCALE").ok().and_then(|it| it.parse().ok());
    let dots_per_inch = video.display_dpi(screen).map_or(0.0, |(_, dots, _)| dots);
    (chosen.unwrap_or((dots_per_inch / 96.0 + 0.25) as u32)).clamp(1, MAX_DENSITY)
}

pub(super) struct Frame<'a> {
    canvas: WindowCanvas,
    textures: &'a TextureCreator<WindowContext>,
    display: Option<Texture<'a>>,
    /// The bar, then any dialog.
    panels: Vec<(Panel, Texture<'a>)>,
    is_stale: bool,
}

impl<'a> Frame<'a> {
    pub(super) fn new(canvas: WindowCanvas, textures: &'a TextureCreator<WindowContext>) -> Self {
        Self {
            canvas,
            textures,
            display: None,
            panels: Vec::new(),
            is_stale: true,
        }
    }

    /// Where things go in the window as it is now.
    pub(super) fn stage(&self, display: Display) -> Stage {
        let window = self.canvas.window();
        let (width, height) = self.canvas.output_size().unwrap_or(window.size());
        let to_a_point = (width as f32 / window.size().0.max(1) as f32).round() as u32;
        let scale = x11_scale(window.subsystem(), window.display_index().unwrap_or(0));
        let size = Size::new(width, height).component_max(Size::new_equal(1));
        // What the system scales by a fraction may leave too few pixels for the rounded density.
        let most = size.component_div(SMALLEST);
        let most = most.width.min(most.height).clamp(1, MAX_DENSITY);
        Stage::new(display, size, (to_a_point * scale).clamp(1, most))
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

    pub(super) fn set_panels(&mut self, panels: Vec<Panel>) -> anyhow::Result<()> {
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
            (canvas.copy(display, None, rect(stage.shown))).map_err(Error::msg)?;
        }
        for (index, (panel, texture)) in self.panels.iter().enumerate() {
            if index > 0 {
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
