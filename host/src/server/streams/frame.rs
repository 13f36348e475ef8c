//! One tick as JSON, written straight from the grid's bits.

use std::sync::LazyLock;

use pocketgrid_core::grid::View;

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
pub(super) fn write(json: &mut String, grid: View<'_>, tick: u64) {
    let (width, octets) = (grid.width() as usize, OCTETS.as_str());
    let (head, tail) = (r#"{"grid":["#, format!(r#"],"tick":{tick}}}"#));
    let rows = grid.height() as usize * (width * DEAD.len() + "[]".len());
    json.reserve(head.len() + rows + OCTET_BYTES + tail.len());

    json.push_str(head);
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
    json.push_str(&tail);
}

#[cfg(test)]
mod tests {
    use pocketgrid_core::Rng;
    use pocketgrid_core::grid::{Grid, words};

    use super::*;

    #[test]
    fn writes_what_serde_json_would() {
        let mut rng = Rng::new(1);
        for width in (1..=18).chain([31, 32, 33, 63, 64, 65, 127, 128, 129]) {
            for (height, percent) in [(1, 0), (2, 100), (5, 50)] {
                let mut grid = Grid::new(vec![0; words(width, height)], width, height).unwrap();
                grid.soup_percent(&mut rng, percent);
                let row = |y| (0..width).map(|x| grid.get(x, y)).collect::<Vec<_>>();
                let rows: Vec<_> = (0..height).map(row).collect();
                let plain = serde_json::json!({ "grid": rows, "tick": u64::MAX });
                let mut json = String::new();
                write(&mut json, grid.view(), u64::MAX);
                assert_eq!(json, plain.to_string());
            }
        }
    }
}
