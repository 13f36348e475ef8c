//! The order in which a matrix's LEDs are wired.

use embedded_graphics::prelude::*;

/// A corner, as seen from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

/// A path that visits every place in a rectangle, a row or a column at a time.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    start: Corner,
    by_columns: bool,
    zigzags: bool,
}

impl Order {
    /// Along one row after another, each in the same direction.
    pub const fn rows_from(start: Corner) -> Self {
        Self {
            start,
            by_columns: false,
            zigzags: false,
        }
    }

    /// Along one column after another, each in the same direction.
    pub const fn columns_from(start: Corner) -> Self {
        Self {
            by_columns: true,
            ..Self::rows_from(start)
        }
    }

    /// The same, but every other row or column runs back.
    #[must_use]
    pub const fn zigzag(self) -> Self {
        Self {
            zigzags: true,
            ..self
        }
    }

    /// How many places come before this one, and whether its row or column runs back.
    fn count_to(self, [mut x, mut y]: [u32; 2], size: Size) -> (u32, bool) {
        if let Corner::TopRight | Corner::BottomRight = self.start {
            x = size.width - 1 - x;
        }
        if let Corner::BottomLeft | Corner::BottomRight = self.start {
            y = size.height - 1 - y;
        }
        let (line, along) = if self.by_columns { (x, y) } else { (y, x) };
        let (length, runs_back) = (self.line_length(size), self.zigzags && line % 2 == 1);
        let along = if runs_back { length - 1 - along } else { along };
        (line * length + along, runs_back)
    }

    const fn line_length(self, size: Size) -> u32 {
        if self.by_columns {
            size.height
        } else {
            size.width
        }
    }
}

/// A display of LEDs: one module, or several alike in a chain.
#[derive(Clone, Copy, Debug)]
pub struct Matrix {
    /// The LEDs across and down a module, as it is mounted.
    pub module: Size,
    /// Their order. A module that is turned starts at another corner.
    pub leds: Order,
    /// The modules across and down.
    pub modules: Size,
    /// Their order, from the one that the board is wired to. Where a zigzag runs back, the modules
    /// are upside down, so that each one's output is beside the next one's input.
    pub chain: Order,
}

impl Matrix {
    /// The LEDs across and down the whole display.
    pub const fn size(&self) -> Size {
        let Self {
            module, modules, ..
        } = self;
        Size::new(module.width * modules.width, module.height * modules.height)
    }

    /// The modules in the chain.
    pub const fn module_count(&self) -> u32 {
        self.modules.width * self.modules.height
    }

    /// The LEDs in a module.
    pub const fn module_leds(&self) -> u32 {
        self.module.width * self.module.height
    }

    /// The LEDs in one of a module's own rows, whichever way it is turned.
    pub const fn line_length(&self) -> u32 {
        self.leds.line_length(self.module)
    }

    /// A pixel's module and its LED there, both counted from 0. `None` outside the display.
    pub fn locate(&self, pixel: Point) -> Option<(u32, u32)> {
        let (Size { width, height }, all) = (self.module, self.size());
        let x = u32::try_from(pixel.x).ok().filter(|&x| x < all.width)?;
        let y = u32::try_from(pixel.y).ok().filter(|&y| y < all.height)?;
        let (module, upside_down) = self.chain.count_to([x / width, y / height], self.modules);
        let within = match (upside_down, x % width, y % height) {
            (true, x, y) => [width - 1 - x, height - 1 - y],
            (false, x, y) => [x, y],
        };
        Some((module, self.leds.count_to(within, self.module).0))
    }
}

#[cfg(test)]
mod tests {
    use super::Corner::{BottomLeft, BottomRight, TopLeft, TopRight};
    use super::*;

    /// Each LED's place in the whole chain, as a letter.
    fn lettered(leds: Order, modules: Size, chain: Order) -> String {
        let matrix = Matrix {
            module: Size::new(3, 2),
            leds,
            modules,
            chain,
        };
        let Size { width, height } = matrix.size();
        for (x, y) in [(-1, 0), (0, -1), (width as i32, 0), (0, height as i32)] {
            assert_eq!(matrix.locate(Point::new(x, y)), None);
        }
        let letter = |x, y| {
            let (module, led) = matrix.locate(Point::new(x as i32, y as i32)).unwrap();
            char::from(b'a' + (module * matrix.module_leds() + led) as u8)
        };
        let rows = (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect());
        rows.collect::<Vec<String>>().join(" ")
    }

    #[test]
    fn a_module_starts_at_any_corner_and_runs_either_way() {
        for (leds, expected) in [
            (Order::rows_from(TopLeft), "abc def"),
            (Order::rows_from(TopRight).zigzag(), "cba def"),
            (Order::rows_from(BottomRight), "fed cba"),
            (Order::columns_from(TopRight), "eca fdb"),
            (Order::columns_from(BottomLeft).zigzag(), "bcf ade"),
        ] {
            assert_eq!(lettered(leds, Size::new(1, 1), leds), expected);
        }
    }

    #[test]
    fn modules_are_upside_down_where_their_chain_runs_back() {
        let (leds, chain) = (Order::rows_from(TopLeft), Order::rows_from(TopRight));
        let square = |chain| lettered(leds, Size::new(2, 2), chain);
        assert_eq!(square(chain), "ghiabc jkldef stumno vwxpqr");
        assert_eq!(square(chain.zigzag()), "ghiabc jkldef rqpxwv onmuts");
    }
}
