//! Random rules of each family, on a torus and on the plane, judged by Golly's command line.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use pocketgrid_core::Rng;
use pocketgrid_core::grid::{self, Grid, View};
use pocketgrid_core::life::{self, AnyRule, Edges, Life};
use pocketgrid_core::plane::Plane;

use crate::rule;

/// For each family. The variable `RULES` asks for more.
const RULES: u64 = 4;
const TICKS: u32 = 13;
const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const MOORE: [&str; 9] = [
    "",
    "ce",
    "aceikn",
    "aceijknqry",
    "aceijknqrtwyz",
    "aceijknqry",
    "aceikn",
    "ce",
    "",
];

/// Live cells in reading order, from the corner of their box.
type Cells = Vec<(u32, u32)>;

fn cropped(cells: impl Iterator<Item = (u32, u32)>) -> Cells {
    let cells: Cells = cells.collect();
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    cells
        .iter()
        .map(|&(x, y)| (x - left, y - cells[0].1))
        .collect()
}

/// Golly's spelling of the rule, and its cells after [`TICKS`].
fn golly(start: View, rule: &str, name: &str) -> (String, Cells) {
    let mut file = format!(
        "x = {}, y = {}, rule = {rule}\n",
        start.width(),
        start.height()
    );
    for y in 0..start.height() {
        file.extend((0..start.width()).map(|x| if start.get(x, y) { 'o' } else { 'b' }));
        file += "$\n";
    }
    let [from, to] =
        ["from", "to"].map(|end| format!("{}/{name}-{end}.rle", env!("CARGO_TARGET_TMPDIR")));
    fs::write(&from, file + "!\n").unwrap();
    let output = Command::new("bgolly")
        .args(["-q", "-q", "-m", &TICKS.to_string(), "-o", &to, &from])
        .output()
        .expect("bgolly must be installed");
    assert!(output.status.success(), "{rule}: {output:?}");

    let file = fs::read_to_string(to).unwrap();
    let (spelling, body) = file
        .split_once("rule = ")
        .unwrap()
        .1
        .split_once('\n')
        .unwrap();
    let (mut cells, mut x, mut y, mut count) = (Vec::new(), 0, 0, 0);
    for letter in body.chars().filter(|&letter| letter != '\n') {
        if let Some(digit) = letter.to_digit(10) {
            count = 10 * count + digit;
            continue;
        }
        let run = std::mem::take(&mut count).max(1);
        if letter == 'o' {
            cells.extend((x..x + run).map(|x| (x, y)));
        }
        (x, y) = if letter == '$' {
            (0, y + run)
        } else {
            (x + run, y)
        };
    }
    (spelling.to_owned(), cropped(cells.into_iter()))
}

/// `spell` gives a rule's spelling for us, and its spelling for Golly.
fn agree(name: &str, spell: impl Fn(&mut Rng) -> [String; 2]) {
    for seed in 0..std::env::var("RULES").map_or(RULES, |rules| rules.parse().unwrap()) {
        let rng = &mut Rng::new(seed);
        let [ours, theirs] = spell(rng);
        let (rule, width, height) = (rule(&ours), 64 + rng.below(70), 32 + rng.below(110));
        assert_eq!(rule.to_string().parse(), Ok(rule));
        assert!(rule.to_string().len() <= AnyRule::MAX_SPELLING);
        let storage = vec![0; life::words(width, height)];
        let mut torus = Life::with_rule(storage, width, height, rule, Edges::Torus).unwrap();
        torus.edit(|grid| grid.soup_percent(rng, 40));

        let (spelling, expected) = golly(torus.grid(), &theirs, name);
        assert!(
            ours != theirs || rule.to_string() == spelling,
            "{rule} is {spelling}"
        );
        let mut plane = Plane::new(rule);
        plane
            .paste(torus.grid(), TICKS.into(), TICKS.into())
            .unwrap();
        plane.advance(TICKS.into()).unwrap();
        let mut cells = Grid::new([0; grid::words(170, 170)], 170, 170).unwrap();
        plane.draw(&mut cells.view_mut(), 0, 0, 0);
        assert!(cropped(cells.cells()) == expected, "{ours} on the plane");

        let (_, expected) = golly(torus.grid(), &format!("{theirs}:T{width},{height}"), name);
        let mut stepped = torus.clone();
        (0..TICKS).for_each(|_| stepped.step());
        torus.advance(TICKS.into());
        assert!(
            cropped(torus.grid().cells()) == expected,
            "{ours} on a torus"
        );
        assert!(stepped.grid() == torus.grid(), "{ours} a tick at a time");
    }
}

/// Births and survivals, each count with some of its `letters`.
fn lists(rng: &mut Rng, letters: &[&str], suffix: &str) -> [String; 2] {
    let mut text = String::new();
    for (label, least) in [("B", 1), ("/S", 0)] {
        text += label;
        for (count, letters) in letters.iter().enumerate().skip(least) {
            let some: String = letters.chars().filter(|_| rng.below(2) == 0).collect();
            match rng.below(5) {
                0 | 1 => {}
                2 if !some.is_empty() => write!(text, "{count}-{some}").unwrap(),
                _ => write!(text, "{count}{some}").unwrap(),
            }
        }
    }
    [text.clone() + suffix, text + suffix]
}

fn map(bits: &[bool]) -> String {
    let digit =
        |six: &[bool]| (0..6).fold(0, |sum, i| 2 * sum + usize::from(six.get(i) == Some(&true)));
    let digits = bits.chunks(6).map(|six| char::from(BASE64[digit(six)]));
    "MAP".chars().chain(digits).collect()
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn totalistic() {
    agree("totalistic", |rng| lists(rng, &[""; 9], ""));
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn isotropic() {
    agree("isotropic", |rng| lists(rng, &MOORE, ""));
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn hexagonal() {
    agree("hexagonal", |rng| lists(rng, &[""; 7], "H"));
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn von_neumann() {
    agree("von-neumann", |rng| lists(rng, &[""; 5], "V"));
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn maps() {
    for bits in [32, 128, 512] {
        agree("map", |rng| {
            let bits: Vec<_> = (0..bits).map(|bit| bit > 0 && rng.below(2) == 0).collect();
            [map(&bits), map(&bits)]
        });
    }
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn wolfram() {
    agree("wolfram", |rng| {
        let text = format!("W{}", 2 * rng.below(128));
        [text.clone(), text]
    });
}

/// Golly has no letters for hexagons, so it gets the map that their definitions give.
#[test]
#[ignore = "needs bgolly, from Golly"]
fn hexagonal_with_letters() {
    // A map's bits are for S, SE, W, the centre, E, NW and N, from the highest.
    let name = |block: usize| {
        let ring = [6, 5, 2, 0, 1, 4].map(|bit| block >> bit & 1 == 1);
        let count = ring.iter().filter(|&&alive| alive).count();
        let fewer = ring.map(|alive| alive == (count <= 3));
        let apart = |gap: usize| (0..6).filter(|&i| fewer[i] && fewer[(i + gap) % 6]).count();
        let letter = match (count, apart(1), apart(2)) {
            (2 | 4, 1, _) | (3, 2, _) => "o",
            (2 | 4, _, 1) | (3, 1, _) => "m",
            (2..=4, ..) => "p",
            _ => "",
        };
        (block >> 3 & 1, format!("{count}{letter}"))
    };
    agree("letters", |rng| {
        let mut names: Vec<_> = (1..128).map(name).collect();
        names.sort();
        names.dedup();
        names.retain(|_| rng.below(2) == 0);
        let list = |centre| -> String {
            let names = names.iter().filter(|name| name.0 == centre);
            names.map(|name| name.1.as_str()).collect()
        };
        let bits: Vec<_> = (0..128).map(|block| names.contains(&name(block))).collect();
        [format!("B{}/S{}H", list(0), list(1)), map(&bits)]
    });
}
