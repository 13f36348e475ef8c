//! A Life stream on a 128×64 OLED, in embedded-graphics-simulator's window. Up and Down set the pace.
//!
//! ```sh
//! cargo run -p pocketgrid-sim --example stream [HOST:PORT]
//! ```
//!
//! The server does all the Life. `draw` needs no allocator, and a board can use it as it is.

use std::io::ErrorKind;
use std::net::TcpStream;

use anyhow::{Context, Result, bail};
use base64::prelude::*;
use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::sdl2::Keycode;
use embedded_graphics_simulator::{
    BinaryColorTheme, OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};
use serde::Deserialize;
use serde_json::json;
use tungstenite::{Error, Message, WebSocket};

const SIZE: Size = Size::new(128, 64);

/// The acorn: seven cells that soon fill the display.
const SEED: &str = "bo$3bo$2o2b3o!";

#[derive(Deserialize)]
struct Tick<'a> {
    width: u32,
    bits: &'a str,
}

/// Draws `["evolve", {tick, width, height, bits}]`.
fn draw(event: &str, display: &mut impl DrawTarget<Color = BinaryColor>) -> Option<()> {
    let ((_name, tick), _): ((&str, Tick), _) = serde_json_core::from_str(event).ok()?;
    let mut bitmap = [0; (SIZE.width.div_ceil(8) * SIZE.height) as usize];
    BASE64_STANDARD.decode_slice(tick.bits, &mut bitmap).ok()?;
    let image = ImageRaw::<BinaryColor>::new(&bitmap, tick.width);
    Image::new(&image, Point::zero()).draw(display).ok()
}

fn request(socket: &mut WebSocket<TcpStream>, body: serde_json::Value) -> Result<()> {
    Ok(socket.send(format!(r#"42["seed",{body}]"#).into())?)
}

/// The next message, if one has come.
fn receive(socket: &mut WebSocket<TcpStream>) -> Result<Option<Message>> {
    match socket.read() {
        Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        message => message.map(Some).context("the server has gone"),
    }
}

fn main() -> Result<()> {
    let host = std::env::args().nth(1);
    let host = host.as_deref().unwrap_or("localhost:8000");
    let tcp = TcpStream::connect(host).with_context(|| format!("no server at {host}"))?;
    let address = format!("ws://{host}/socket.io/?EIO=4&transport=websocket");
    let (mut socket, _) = tungstenite::client(address, tcp)?;
    socket.get_ref().set_nonblocking(true)?;

    let mut display = SimulatorDisplay::new(SIZE);
    let look = OutputSettingsBuilder::new().theme(BinaryColorTheme::OledBlue);
    let mut window = Window::new("A stream from Pocketgrid", &look.build());
    let mut delay: u32 = 80;
    loop {
        window.update(&display);
        for event in window.events() {
            delay = match event {
                SimulatorEvent::Quit => return Ok(()),
                SimulatorEvent::KeyDown { keycode, .. } => match keycode {
                    Keycode::Up => (delay / 2).max(20),
                    Keycode::Down => (delay * 2).min(2560),
                    _ => continue,
                },
                _ => continue,
            };
            request(&mut socket, json!({ "delay": delay }))?;
        }

        // Ticks may come faster than the window is painted.
        while let Some(message) = receive(&mut socket)? {
            // All of socket.io that a stream needs: join when the session opens, and answer pings.
            match message.to_text()? {
                open if open.starts_with('0') => socket.send("40".into())?,
                "2" => socket.send("3".into())?,
                joined if joined.starts_with("40") => {
                    let Size { width, height } = SIZE;
                    let body = json!({
                        "seed": SEED, "width": width, "height": height, "delay": delay, "format": "bits",
                    });
                    request(&mut socket, body)?;
                }
                tick if tick.starts_with(r#"42["evolve""#) => {
                    draw(&tick[2..], &mut display).context("the tick does not fit the display")?;
                }
                refusal if refusal.starts_with(r#"42["rejected""#) => bail!("{refusal}"),
                _ => {}
            }
        }
    }
}
