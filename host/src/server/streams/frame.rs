//! One tick as a client gets it, written straight from the grid's bits.

use std::io::Write;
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
        // One check of the whole text is much faster than a string's check of each piece.
        let json = std::mem::take(packet).into_bytes();
        let json = match self {
            Self::Json => add_booleans(json, grid, tick),
            Self::Bits => add_bitmap(json, grid, tick),
        };
        *packet = String::from_utf8(json).expect("a tick is ASCII");
    }
}

/// More than a tick's keys and numbers take, with the end of its packet.
const FRAME_BYTES: usize = 80;

const DEAD: &str = "false,";
const ALIVE: &str = "true,";

const OCTET_BYTES: usize = 8 * DEAD.len();

/// The text of eight cells, and its length, for each value of a byte. All are padded to one size,
/// so that copying one takes a few instructions and no call.
static OCTETS: LazyLock<[([u8; OCTET_BYTES], u8); 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let cell = |bit: u8| if byte >> bit & 1 == 1 { ALIVE } else { DEAD };
        let (text, mut padded) = ((0..8).map(cell).collect::<String>(), [0; OCTET_BYTES]);
        padded[..text.len()].copy_from_slice(text.as_bytes());
        (padded, text.len() as u8)
    })
});

/// Adds `{"grid": [[true, false, …], …], "tick": n}`, without the spaces.
fn add_booleans(mut json: Vec<u8>, grid: View<'_>, tick: u64) -> Vec<u8> {
    let (width, octets) = (grid.width() as usize, &*OCTETS);
    // Each row is written to the end of its last word, and those dead cells are then cut off.
    let surplus = (width.next_multiple_of(Word::BITS as usize) - width) * DEAD.len();
    let rows = grid.height() as usize * (width * DEAD.len() + "[]".len());
    json.reserve(rows + surplus + FRAME_BYTES);

    json.extend(br#"{"grid":["#);
    for y in 0..grid.height() {
        json.push(b'[');
        for word in grid.row(y) {
            let mut end = json.len();
            json.extend([0; size_of::<Word>() * OCTET_BYTES]);
            for byte in word.to_le_bytes() {
                let (text, length) = &octets[usize::from(byte)];
                json[end..][..OCTET_BYTES].copy_from_slice(text);
                end += usize::from(*length);
            }
            json.truncate(end);
        }
        json.truncate(json.len() - surplus - ",".len());
        json.extend(b"],");
    }
    json.pop();
    // Writing to a vector cannot fail.
    let _ = write!(json, r#"],"tick":{tick}}}"#);
    json
}

/// Adds `{"tick": n, "width": w, "height": h, "bits": "…"}`, without the spaces.
fn add_bitmap(mut json: Vec<u8>, grid: View<'_>, tick: u64) -> Vec<u8> {
    let (width, height) = (grid.width(), grid.height());
    let row_bytes = width.div_ceil(8) as usize;
    let mut bitmap = Vec::with_capacity(row_bytes * height as usize + size_of::<Word>());
    for y in 0..height {
        let end = bitmap.len() + row_bytes;
        for word in grid.row(y) {
            bitmap.extend(word.to_le_bytes());
        }
        bitmap.truncate(end);
    }
    // A grid has its leftmost cell in the lowest bit, and a bitmap in the highest.
    bitmap.iter_mut().for_each(|it| *it = it.reverse_bits());

    let text_bytes = bitmap.len().div_ceil(3) * 4;
    json.reserve(text_bytes + FRAME_BYTES);
    let _ = write!(
        json,
        r#"{{"tick":{tick},"width":{width},"height":{height},"bits":""#
    );
    let start = json.len();
    json.resize(start + text_bytes, 0);
    (BASE64.encode_slice(bitmap, &mut json[start..])).expect("there is room for the text");
    json.extend(br#""}"#);
    json
}

cfg_select! {
    any(target_arch = "x86_64", target_arch = "aarch64") => {
        use base64::engine::{Simd, general_purpose::PAD};
        static BASE64: LazyLock<Simd> = LazyLock::new(|| Simd::standard(PAD));
    }
    _ => {
        use base64::prelude::BASE64_STANDARD as BASE64;
    }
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
