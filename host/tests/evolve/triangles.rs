//! Triangles beside Golly 5. Debian's Golly has none, so the answers are kept as vectors.

use std::fs;

use serde::{Deserialize, Serialize};

use crate::golly::{cropped, golly_by};
use crate::{run, text};

const VECTORS: &str = include_str!("vectors/golly-triangles.jsonl");
/// It lives on under [`RULE`], whichever way its first triangle points.
const PATCH: &str = "b6o$2o2b2obo$3o2b3o$obo2b2o!";
const RULE: &str = "R1,C0,S4-6,B4,NL";
/// Trilife's own rule first. Between them they use each count of neighbours but a birth from none.
const OTHER_RULES: [&str; 3] = [
    "R1,C0,S2-3,B3,NL",
    "R1,C0,S0-1,7-9,B1-2,10-12,NL",
    "R1,C0,S10-12,B5-9,NL",
];

/// The cells that Golly has, `ticks` from the start of `file`.
#[derive(Serialize, Deserialize)]
struct Vector {
    file: String,
    ticks: u32,
    cells: String,
}

/// Compares Pocketgrid with `golly`, which gives the cells for a file and a tick.
fn agree(mut golly: impl FnMut(&str, u32) -> String) {
    let ours = |file: &str, ticks: u32| {
        let output = run(&format!("--ticks {ticks}"), file);
        assert!(output.status.success(), "{file}");
        cropped(&String::from_utf8(output.stdout).unwrap())
    };
    // Golly's files, short of any dead edge.
    for grid in [
        "", ":T48,40", ":T50,40", ":T50,42", ":P48,40", ":P51,40", ":P50,41",
    ] {
        for position in [
            "",
            "#CXRLE Pos=0,0\n",
            "#CXRLE Pos=1,0\n",
            "#CXRLE Pos=-4,-3\n",
        ] {
            let file = format!("{position}x = 8, y = 4, rule = {RULE}{grid}\n{PATCH}\n");
            assert_eq!(golly(&file, 7), ours(&file, 7), "{file}");
        }
    }
    // Ours. Golly has every cell, and except for dead edges the same future.
    let mut soup = |options: &str, ticks| {
        let start = text(&format!("{options} --ticks 0 --golly"), "");
        let end = text(&format!("{options} --ticks {ticks}"), "");
        assert_eq!(golly(&start, ticks), cropped(&end), "{options}");
    };
    for (grid, ticks) in [
        ("48x24", 40),
        ("50x24", 40),
        ("48x24 --edges dead", 0),
        ("49x25 --edges dead", 0),
        ("48x24 --edges hexagon", 0),
    ] {
        for keep in ["--bare", ""] {
            soup(
                &format!("--soup 0.4 --size {grid} --rule {RULE} {keep}"),
                ticks,
            );
        }
    }
    for rule in OTHER_RULES {
        for density in [0.35, 0.55] {
            soup(&format!("--soup {density} --size 32x16 --rule {rule}"), 3);
        }
    }
    for ticks in 0..6 {
        let saved = text(&format!("--rule {RULE} --ticks {ticks} --golly"), PATCH);
        assert_eq!(golly(&saved, ticks + 9), ours(&saved, 9), "{saved}");
    }
}

#[test]
fn golly_agrees_in_both_directions() {
    let lines = VECTORS.lines().skip(1);
    let mut vectors = lines.map(|line| serde_json::from_str::<Vector>(line).unwrap());
    agree(|file, ticks| {
        let vector = vectors.next().expect("an answer for each file");
        assert_eq!(
            (&*vector.file, vector.ticks),
            (file, ticks),
            "Golly answered for another file: see the test that asks it again"
        );
        assert!(vector.cells.contains('o'), "nothing is left of {file}");
        vector.cells
    });
    assert!(vectors.next().is_none());
}

/// After a change to the cases, or to how files are written, this leaves the new vectors' lines.
#[test]
#[ignore = "needs Golly 5's bgolly, named by BGOLLY"]
fn golly_5_gives_the_vectors_again() {
    let mut lines = String::new();
    agree(|file, ticks| {
        let cells = golly_by("Larger than Life", file, ticks).expect("Golly refused the file");
        let file = file.to_owned();
        let vector = Vector { file, ticks, cells };
        lines += &(serde_json::to_string(&vector).unwrap() + "\n");
        vector.cells
    });
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/golly-triangles.jsonl");
    fs::write(path, &lines).unwrap();
    assert!(VECTORS.lines().skip(1).eq(lines.lines()), "see {path}");
}
