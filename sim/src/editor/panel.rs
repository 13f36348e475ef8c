//! A picture that the window lays over the display: the bar, a report or a dialog.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketgrid_core::draw::{Ink, Style};
use pocketgrid_core::screens::Hint;
use pocketgrid_core::screens::desktop::surface::{self, Face, LINE, SUBPIXELS, Shape};
use pocketgrid_core::world::Portrait;

use crate::editor::pixels::Pixels;

/// Left, top, width and height, in points.
pub(super) type Place = [i32; 4];

/// The height in points of a capital, and whether it is bold.
#[derive(Clone, Copy)]
pub(super) struct Type(pub i32, pub bool);

impl Type {
    pub(super) const TITLE: Self = Self(16, true);
    pub(super) const BODY: Self = Self(13, false);
    pub(super) const SMALL: Self = Self(12, false);
}

/// A list of shapes, which is drawn again only if it differs from the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Panel {
    /// Where it is in the window.
    pub area: Rectangle,
    density: i32,
    shapes: Vec<(Rectangle, Shape<String, Vec<Hint>>)>,
}

impl Panel {
    pub(super) fn new(density: u32) -> Self {
        Self {
            area: Rectangle::zero(),
            density: density as i32,
            shapes: Vec::new(),
        }
    }

    fn pixels_of(&self, [left, top, width, height]: Place) -> Rectangle {
        let size = Size::new(width.max(0) as u32, height.max(0) as u32);
        let corner = Point::new(left, top) * self.density;
        Rectangle::new(corner, size * self.density as u32)
    }

    fn face(&self, Type(height, is_bold): Type) -> Face {
        let face = if is_bold { Face::bold } else { Face::regular };
        face(height * self.density)
    }

    /// The width of `text` in points, rounded up.
    pub(super) fn width(&self, style: Type, text: &str) -> i32 {
        (self.face(style).width(text) + self.density - 1) / self.density
    }

    /// Breaks `text` into at most `most` lines. Too long a text loses its middle, since a message
    /// starts with what failed and ends with why.
    pub(super) fn wrap(&self, style: Type, text: &str, width: i32, most: usize) -> Vec<String> {
        let lines = self.face(style).lines(text, width * self.density);
        let mut lines: Vec<_> = lines.map(str::to_owned).collect();
        if lines.len() > most {
            lines.splice(1..=lines.len() - most + 1, ["…".to_owned()]);
        }
        lines
    }

    pub(super) fn round(&mut self, place: Place, radius: i32, ink: Ink) {
        self.add(place, Shape::Box(radius * self.density, ink));
    }

    pub(super) fn text(&mut self, place: Place, style: Type, ink: Ink, text: impl Into<String>) {
        self.add(place, Shape::Text(self.face(style), ink, text.into()));
    }

    pub(super) fn hints(&mut self, place: Place, hints: impl Into<Vec<Hint>>) {
        self.add(place, Shape::Hints(self.face(Type::SMALL), hints.into()));
    }

    pub(super) fn portrait(&mut self, place: Place, portrait: &Portrait) {
        let is_cubes = portrait.style() == Style::Cubes;
        let largest = if is_cubes { 20 } else { 12 } * self.density as u32;
        self.add(place, Shape::Portrait(largest, portrait.clone()));
    }

    /// A line through points that run from 0 to 1, rightwards and upwards.
    pub(super) fn curve(
        &mut self,
        place: Place,
        ink: Ink,
        points: impl Iterator<Item = (f32, f32)>,
    ) {
        let unit = self.density * SUBPIXELS;
        let along = |share: f32, length: i32| (share * (length * unit) as f32) as i32;
        let points = points.map(|(x, y)| Point::new(along(x, place[2]), along(1.0 - y, place[3])));
        self.add(place, Shape::Curve(unit * 3 / 4, ink, points.collect()));
    }

    /// Makes a card of all that is there so far, at this place in the window.
    pub(super) fn frame(&mut self, place @ [.., width, height]: Place) {
        self.back([1, 1, width - 2, height - 2], 11, Ink::PANEL);
        self.back([0, 0, width, height], 12, LINE);
        self.area = self.pixels_of(place);
    }

    /// Which of these is at a pixel of the window.
    pub(super) fn target<T: Copy>(&self, targets: &[(Place, T)], at: Point) -> Option<T> {
        let is_hit = |place| self.pixels_of(place).contains(at - self.area.top_left);
        (targets.iter()).find_map(|&(place, target)| is_hit(place).then_some(target))
    }

    /// Puts a box behind all that is there so far.
    pub(super) fn back(&mut self, place: Place, radius: i32, ink: Ink) {
        self.round(place, radius, ink);
        self.shapes.rotate_right(1);
    }

    fn add(&mut self, place: Place, shape: Shape<String, Vec<Hint>>) {
        self.shapes.push((self.pixels_of(place), shape));
    }

    /// The picture, clear around its shapes.
    pub(super) fn draw(&self) -> Pixels {
        let mut pixels = Pixels::new(self.area.size);
        let Ok(()) = surface::draw(&mut pixels, &self.shapes);
        pixels.make_clear(Ink::BACKGROUND.rgb());
        pixels
    }
}
