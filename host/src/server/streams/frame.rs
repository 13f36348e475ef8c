//! One tick as a client gets it, written straight from the grid's bits.

use std::fmt::Write;
use std::sync::LazyLock;

use base64::Engine;
use pocketgrid_core::grid::{View, Word};

/// How a tick's cells are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Json,
    Bits,
}

impl Format {
    /// Adds a tick's JSON to `packet`.
    pub(super) fn write(self, packet: &mut String, grid: View<'_>, tick: u64) {
        match self {
            Self::Json => write_booleans(packet, grid, tick),
            Self::Bits => write_bitmap(packet, grid, tick),
        }
    }
}

/// More than a tick's keys and numbers take, with the end of its packet.
const FRAME_BYTES: usize = 80;

const DEAD: &str = "false,";
/// One byte shorter than [`DEAD`], so the text of some cells is as long as that of dead ones, less
/// the number that are alive.
const ALIVE: &str = "true,";

const OCTET_BYTES: usize = 8 * DEAD.len();

/// The text of eight cells, for each value of a byte in turn. All are padded to one length, so that
/// copying one takes a few instructions and no call.
static OCTETS: LazyLock<String> = LazyLock::new(|| {
    let octet = |byte: u8| {
        let cell = |bit: u8| if byte >> bit & 1 == 1 { ALIVE } else { DEAD };
        format!("{:OCTET_BYTES$}", (0..8).map(cell).collect::<String>())
    };
    (0..=u8::MAX).map(octet).collect()
});

/// Adds `{"grid": [[true, false, …], …], "tick": n}` to `json`, without the spaces.
fn write_booleans(json: &mut String, grid: View<'_>, tick: u64) {
    let (width, octets) = (grid.width() as usize, OCTETS.as_str());
    let rows = grid.height() as usize * (width * DEAD.len() + "[]".len());
    json.reserve(rows + OCTET_BYTES + FRAME_BYTES);

    json.push_str(r#"{"grid":["#);
    for y in 0..grid.height() {
        json.push('[');
        let mut left = width;
        for word in grid.row(y) {
            for byte in word.to_le_bytes() {
                let cells = left.min(8);
                let end = json.len() + cells * DEAD.len() - byte.count_ones() as usize;
                let start = usize::from(byte) * OCTET_BYTES;
                json.push_str(&octets[start..start + OCTET_BYTES]);
                json.truncate(end);
                left -= cells;
            }
        }
        json.pop();
        json.push_str("],");
    }
    json.pop();
    // Writing to a string cannot fail.
    let _ = write!(json, r#"],"tick":{tick}}}"#);
}

/// Adds `{"tick": n, "width": w, "height": h, "bits": "…"}` to `json`, without the spaces.
fn write_bitmap(json: &mut String, grid: View<'_>, tick: u64) {
    let (width, height) = (grid.width(), grid.height());
    let row_bytes = width.div_ceil(8) as usize;
    let mut bitmap = Vec::with_capacity(row_bytes * height as usize + size_of::<Word>());
    for y in 0..height {
        let end = bitmap.len() + row_bytes;
        // A grid has its leftmost cell in the lowest bit, and a bitmap in the highest.
        bitmap.extend((grid.row(y).iter()).flat_map(|word| word.reverse_bits().to_be_bytes()));
        bitmap.truncate(end);
    }
    json.reserve(bitmap.len() / 3 * 4 + FRAME_BYTES);
    let _ = write!(
        json,
        r#"{{"tick":{tick},"width":{width},"height":{height},"bits":""#
    );
    base64::prelude::BASE64_STANDARD.encode_string(bitmap, json);
    json.push_str(r#""}"#);
}

#[cfg(test)]
mod tests {
    use embedded_graphics::image::{GetPixel, ImageRaw};
    use embedded_graphics::pixelcolor::BinaryColor;
    use embedded_graphics::prelude::*;
    use pocketgrid_core::Rng;
    use pocketgrid_core::grid::{Grid, words};
    use serde_json::{Value, json};

    use super::*;

    fn grids() -> impl Iterator<Item = Grid<Vec<Word>>> {
        let mut rng = Rng::new(1);
        let widths = (1..=18).chain([31, 32, 33, 63, 64, 65, 127, 128, 129]);
        let shapes = widths.flat_map(|width| [(width, 1, 0), (width, 2, 100), (width, 5, 50)]);
        shapes.map(move |(width, height, percent)| {
            let mut grid = Grid::new(vec![0; words(width, height)], width, height).unwrap();
            grid.soup_percent(&mut rng, percent);
            grid
        })
    }

    fn written(format: Format, grid: View) -> String {
        let mut json = String::new();
        format.write(&mut json, grid, u64::MAX);
        json
    }

    #[test]
    fn json_is_what_serde_json_would_write() {
        for grid in grids() {
            let row = |y| (0..grid.width()).map(|x| grid.get(x, y)).collect();
            let rows: Vec<Vec<_>> = (0..grid.height()).map(row).collect();
            let plain = json!({ "grid": rows, "tick": u64::MAX });
            assert_eq!(written(Format::Json, grid.view()), plain.to_string());
        }
    }

    #[test]
    fn bits_are_an_embedded_graphics_image() {
        for grid in grids() {
            let (width, height) = (grid.width(), grid.height());
            let tick: Value = serde_json::from_str(&written(Format::Bits, grid.view())).unwrap();
            let bits = tick["bits"].as_str().unwrap();
            let plain = json!({ "tick": u64::MAX, "width": width, "height": height, "bits": bits });
            assert_eq!(tick, plain);

            let bytes = base64::prelude::BASE64_STANDARD.decode(bits).unwrap();
            let image = ImageRaw::<BinaryColor>::new(&bytes, width);
            assert_eq!(image.size(), Size::new(width, height));
            let is_on = |(x, y)| image.pixel(Point::new(x as i32, y as i32)).unwrap().is_on();
            assert!(grid.cells().all(is_on));
            let ones = bytes.iter().map(|byte| u64::from(byte.count_ones()));
            assert_eq!(ones.sum::<u64>(), grid.population());
        }
    }
}
