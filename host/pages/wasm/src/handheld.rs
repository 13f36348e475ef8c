//! The module of the handheld page: the boards' [`App`], on a display made of canvas pixels.

use std::convert::Infallible;
use std::marker::PhantomData;

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Color;
use pocketgrid_core::screens::{self, App, Button, Pointer, Screen};
use serde::{Deserialize, Serialize};

use crate::message::{Refusal, Reply, Service};

const BUTTONS: [(&str, Button); 6] = [
    ("up", Button::Up),
    ("down", Button::Down),
    ("left", Button::Left),
    ("right", Button::Right),
    ("a", Button::A),
    ("b", Button::B),
];

/// These names are stored with a saved game.
const SCREENS: [(&str, Screen); 5] = [
    ("Menu", Screen::Menu),
    ("Life", Screen::Life),
    ("Trilife", Screen::Trilife),
    ("2048", Screen::Twenty48),
    ("Shared 2048", Screen::Room),
];

/// Times are in milliseconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    Start {
        width: u32,
        height: u32,
        colours: Colours,
        seed: u64,
    },
    /// The screen to open. The bytes are those of a `Save`.
    Resume(String),
    /// Takes only the games of 2048 from a `Save`.
    Resume2048,
    Press(String, u64),
    Point(Touch, u64),
    Update(u64),
    /// Gives the whole display as RGBA, or no bytes if it has not changed.
    Draw,
    Save,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Colours {
    Mono,
    Grey,
    Rgb565,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Touch {
    Press(i32, i32),
    Drag(i32, i32),
    Release(i32, i32),
}

#[derive(Serialize)]
struct State {
    wake: Option<u64>,
    revision: u32,
    screen: &'static str,
    hints: Vec<[&'static str; 2]>,
}

#[derive(Default)]
pub(crate) struct Handheld(Option<Board>);

struct Board {
    app: App<'static>,
    size: Size,
    colours: Colours,
    pixels: Vec<[u8; 4]>,
}

impl Service for Handheld {
    type Request = Request;

    fn serve(&mut self, request: Request, bytes: &[u8]) -> Result<Reply, Refusal> {
        match (request, &mut self.0) {
            (
                Request::Start {
                    width,
                    height,
                    colours,
                    seed,
                },
                board,
            ) => {
                *board = Some(Board::new(Size::new(width, height), colours, seed)?);
            }
            (_, None) => return Err("the app has not started".into()),
            (Request::Resume(screen), Some(board)) => board.resume(&screen, bytes)?,
            (Request::Resume2048, Some(board)) => board.app.resume_2048(bytes)?,
            (Request::Press(button, now), Some(Board { app, .. })) => {
                app.press(named(&BUTTONS, &button).ok_or("no such button")?, now);
            }
            (Request::Point(touch, now), Some(Board { app, .. })) => {
                let pointer = match touch {
                    Touch::Press(x, y) => Pointer::Press(Point::new(x, y)),
                    Touch::Drag(x, y) => Pointer::Drag(Point::new(x, y)),
                    Touch::Release(x, y) => Pointer::Release(Point::new(x, y)),
                };
                app.point(pointer, now);
            }
            (Request::Update(now), Some(board)) => return Ok(Reply::value(board.update(now))),
            (Request::Draw, Some(board)) => return Ok(Reply::done().with(board.draw())),
            (Request::Save, Some(board)) => return board.save(),
        }
        Ok(Reply::done())
    }
}

fn named<T: Copy>(table: &[(&str, T)], wanted: &str) -> Option<T> {
    let entry = table.iter().find(|(name, _)| *name == wanted);
    entry.map(|&(_, value)| value)
}

impl Board {
    /// Its storage is never freed: the page makes a new instance of the module for each display.
    fn new(size: Size, colours: Colours, seed: u64) -> Result<Self, Refusal> {
        let mut app = App::new(vec![0; screens::words(size)].leak(), size, seed)?;
        app.keep_undo(vec![0; screens::undo_bytes(size)].leak());
        let pixels = vec![[0, 0, 0, 255]; (size.width * size.height) as usize];
        Ok(Self {
            app,
            size,
            colours,
            pixels,
        })
    }

    fn resume(&mut self, screen: &str, save: &[u8]) -> Result<(), Refusal> {
        self.app.resume(save)?;
        self.app
            .open(named(&SCREENS, screen).unwrap_or(Screen::Menu));
        Ok(())
    }

    fn screen(&self) -> &'static str {
        let entry = SCREENS.iter().find(|(_, it)| *it == self.app.screen());
        entry.unwrap_or(&SCREENS[0]).0
    }

    fn update(&mut self, now: u64) -> State {
        let wake = self.app.update(now);
        let hints = self.app.hints().iter();
        State {
            wake,
            revision: self.app.revision(),
            screen: self.screen(),
            hints: hints.map(|hint| [hint.keys, hint.action]).collect(),
        }
    }

    fn save(&self) -> Result<Reply, Refusal> {
        let mut bytes = vec![0; screens::save_bytes(self.size) + screens::undo_bytes(self.size)];
        let length = self.app.save(&mut bytes).ok_or("the save is too long")?;
        Ok(Reply::value(self.screen()).with(&bytes[..length]))
    }

    fn draw(&mut self) -> &[u8] {
        let has_changed = match self.colours {
            Colours::Mono => self.draw_in::<BinaryColor>(),
            Colours::Grey => self.draw_in::<Gray4>(),
            Colours::Rgb565 => self.draw_in::<Rgb565>(),
        };
        if has_changed {
            self.pixels.as_flattened()
        } else {
            &[]
        }
    }

    fn draw_in<C: Color + Into<Rgb888>>(&mut self) -> bool {
        let Ok(has_changed) = self.app.draw(&mut Display::<C> {
            size: self.size,
            pixels: &mut self.pixels,
            colour: PhantomData,
        });
        has_changed
    }
}

struct Display<'a, C> {
    size: Size,
    pixels: &'a mut [[u8; 4]],
    colour: PhantomData<C>,
}

impl<C> OriginDimensions for Display<'_, C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Display<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            if self.bounding_box().contains(at) {
                let (index, colour) = (at.y * self.size.width as i32 + at.x, colour.into());
                self.pixels[index as usize] = [colour.r(), colour.g(), colour.b(), 255];
            }
        }
        Ok(())
    }
}
