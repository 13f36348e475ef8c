//! Starting SDL, and the keys that are a board's buttons.

use std::env;

use anyhow::{Error, bail};
use pocketgrid_core::screens::Button;
use sdl2::VideoSubsystem;
use sdl2::keyboard::{Keycode, Mod, Scancode};

const NO_DISPLAY: &str =
    "there is no display to open a window on; --screenshot FILE.png works without one";
pub(crate) const MAX_DENSITY: u32 = 3;
/// Ctrl, and a Mac's Cmd.
pub(crate) const CONTROL: Mod =
    (Mod::LCTRLMOD.union(Mod::RCTRLMOD)).union(Mod::LGUIMOD.union(Mod::RGUIMOD));

/// After this, closing a window is an event of that window, and only the system sends `Quit`.
pub(crate) fn start() -> anyhow::Result<VideoSubsystem> {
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
    Ok(video)
}

/// X11 counts a window in pixels however small they are, where other systems count in points. So
/// its density is the desktop's `GDK_SCALE`, or else follows from the size of the screen.
pub(crate) fn x11_scale(video: &VideoSubsystem, screen: i32) -> u32 {
    if video.current_video_driver() != "x11" {
        return 1;
    }
    let chosen = env::var("GDK_SCALE").ok().and_then(|it| it.parse().ok());
    let dots_per_inch = video.display_dpi(screen).map_or(0.0, |(_, dots, _)| dots);
    (chosen.unwrap_or((dots_per_inch / 96.0 + 0.25) as u32)).clamp(1, MAX_DENSITY)
}

/// WASD go by where the keys are, so that they make a cross in every layout.
pub(crate) fn button(meaning: Keycode, place: Scancode, held: Mod) -> Option<Button> {
    if held.intersects(CONTROL | Mod::LALTMOD | Mod::RALTMOD) {
        return None;
    }
    Some(match (meaning, place) {
        (Keycode::UP, _) | (_, Scancode::W) => Button::Up,
        (Keycode::LEFT, _) | (_, Scancode::A) => Button::Left,
        (Keycode::DOWN, _) | (_, Scancode::S) => Button::Down,
        (Keycode::RIGHT, _) | (_, Scancode::D) => Button::Right,
        (Keycode::RETURN | Keycode::KP_ENTER | Keycode::SPACE, _) => Button::A,
        (Keycode::ESCAPE | Keycode::BACKSPACE, _) => Button::B,
        _ => return None,
    })
}
