//! Golly's command line as the judge of what is written and of the answers.

use std::process::Command;
use std::{env, fs};

use crate::{GOSPER_GUN, R_PENTOMINO, text};

/// The program that `BGOLLY` names, or else the one on the path.
pub(crate) fn bgolly() -> String {
    env::var("BGOLLY").unwrap_or("bgolly".into())
}

/// The cells that Golly has after `ticks`, as its RLE without the header or line breaks.
fn golly(file: &str, ticks: u32) -> String {
    golly_by("QuickLife", file, ticks).expect("Golly refused the file")
}

pub(crate) fn golly_by(algorithm: &str, file: &str, ticks: u32) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), file).unwrap();
    let output = Command::new(bgolly())
        .args(["-a", algorithm])
        .args(["-q", "-q", "-m", &ticks.to_string(), "-o", "out.rle", "in"])
        .current_dir(&folder)
        .output()
        .expect("bgolly must be installed, or named by BGOLLY");
    let end = fs::read_to_string(folder.path().join("out.rle"));
    output.status.success().then(|| cells(&end.unwrap()))
}

fn cells(rle: &str) -> String {
    rle.lines()
        .filter(|line| !line.starts_with(['#', 'x']))
        .collect()
}

/// The cells of `file`, cropped as Golly crops them.
pub(crate) fn cropped(file: &str) -> String {
    cells(&text("--ticks 0", format!("x = 0, y = 0\n{}", cells(file))))
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn golly_reads_what_is_written_and_agrees_on_what_follows() {
    for (start, ticks) in [(R_PENTOMINO, 1500), (GOSPER_GUN, 2000)] {
        let end = text(&format!("--bare --ticks {ticks}"), start);
        assert_eq!(golly(&text("--ticks 0", start), ticks), cells(&end));
        assert_eq!(golly(&end, 0), cells(&end));
        assert_eq!(
            golly(&text("--ticks 0 --format cells", &end), 0),
            cells(&end)
        );
    }
    for comment in ["", "#CXRLE Pos=-4,-2\n", "#CXRLE Pos=1,-3 Gen=0\n"] {
        for size in ["10,10", "11,14", "14,11"] {
            let file = format!("{comment}x = 3, y = 3, rule = B3/S23:P{size}\n{R_PENTOMINO}\n");
            let end = text("--ticks 14", &file);
            assert_eq!(golly(&file, 14), cropped(&end), "{file}");
        }
    }
    for grid in [
        "--size 130x71",
        "--size 65x40 --edges dead",
        "--size 90x90 --rule Day&Night",
    ] {
        let soup = text(&format!("--soup 0.5 --ticks 0 {grid}"), "");
        assert_eq!(golly(&soup, 0), cropped(&soup), "{grid}");
        assert_eq!(
            golly(&text("--ticks 0 --format cells", &soup), 0),
            cropped(&soup)
        );
        assert_eq!(
            golly(&soup, 200),
            cropped(&text("--ticks 200", &soup)),
            "{grid}"
        );
    }
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn golly_reads_macrocell_and_extended_rle() {
    let start = format!("#CXRLE Pos=-7,9\n#N Name\n#O Author\n#C Words\n{R_PENTOMINO}");
    for grid in ["", "--size 41x30", "--size 30x41 --edges dead"] {
        for format in ["mc", "rle"] {
            let saved = text(&format!("--ticks 100 {grid} --format {format}"), &start);
            // Golly counts its ticks from the file's generation.
            let end = golly_by("HashLife", &saved, 300).unwrap();
            assert_eq!(
                end,
                cropped(&text("--ticks 200", &saved)),
                "{grid} {format}"
            );
        }
    }
}
