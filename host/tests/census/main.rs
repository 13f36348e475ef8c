//! `pocketgrid census` as a user runs it.

mod counts;
mod files;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const POCKETGRID: &str = env!("CARGO_BIN_EXE_pocketgrid");

/// A folder to run commands in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// The command with `options`, split at spaces.
    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(POCKETGRID);
        command.arg("census").args(options.split_whitespace());
        command.current_dir(self.path());
        command
    }

    /// What it prints, when it succeeds.
    fn run(&self, options: &str) -> String {
        let output = self.command(options).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{options}: {errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Its status and its complaint, when it fails.
    fn refusal(&self, options: &str) -> (i32, String) {
        let output = self.command(options).output().unwrap();
        assert_eq!(output.stdout, b"", "{options}");
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_report_names_objects_and_the_soups_that_make_them() {
    let report = Folder::new().run("--soups 5000");
    let lines = report
        .lines()
        .map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let lines = Vec::from_iter(lines);
    assert_eq!(lines[0], "B3/S23, symmetry C1, root k_pocketgrid");
    for line in [
        "1 xp2_2a54 clock in soup 4075",
        "soup 4345 settles at tick 9,175, with 945 cells",
    ] {
        assert!(lines.iter().any(|it| it == line), "{report}");
    }
}

#[test]
fn a_sheet_has_a_card_for_each_object_on_every_lattice() {
    let folder = Folder::new();
    for rule in ["B3/S23", "B2/S34H", "B3/S23L"] {
        folder.run(&format!("--rule {rule} --soups 100 -o census.json"));
        folder.run("--merge census.json -o sheet.png");
        let kinds = json(&folder.read("census.json"))["objects"]
            .as_array()
            .unwrap()
            .len();
        let file = std::io::Cursor::new(fs::read(folder.path().join("sheet.png")).unwrap());
        let mut png = png::Decoder::new(file).read_info().unwrap();
        let mut inks = vec![0; png.output_buffer_size().unwrap()];
        let width = png.next_frame(&mut inks).unwrap().width as usize;
        // The middle of a card has an object's colours, which are not of the first ramp.
        let is_painted = |card: usize| {
            let (left, top) = (28 + card % 8 * 180, 100 + card / 8 * 216);
            (top..top + 136).any(|y| inks[y * width + left..][..136].iter().any(|&it| it > 15))
        };
        assert!(kinds > 2 && (0..kinds).all(is_painted), "{rule}");
        fs::remove_file(folder.path().join("census.json")).unwrap();
    }
}

#[test]
fn a_search_that_cannot_be_made_is_refused_with_the_cause() {
    for (options, status, cause) in [
        ("--rule B2/S", 1, "explosive"),
        ("--rule B34/S34L", 1, "explosive"),
        ("--rule B3/S23:T64,64", 2, "on the plane"),
        ("--rule B3/S23L --symmetry D8_1", 2, "use C1, C2, C3, C6"),
        ("--soups 0", 2, "at least 1"),
        ("--soups -5", 2, "whole number"),
        ("--from 2^53", 2, "2^53"),
        ("--threads 0", 2, "--threads"),
        ("-o census.gif", 2, "use .json"),
        ("-o missing/census.json", 1, "no such folder"),
        ("--merge a.json --rule B36/S23", 2, "cannot be used with"),
    ] {
        let (found, message) = Folder::new().refusal(options);
        assert!(
            found == status && message.contains(cause),
            "{options}: {found} {message}"
        );
    }
}
