//! `pocketgrid evolve` as a user runs it, and the file handling beneath it.

mod collection;
mod command;
mod extended;
mod fixtures;
mod golly;
mod limits;
mod pictures;
mod published;
mod reader;
mod replace;
mod round_trip;
mod triangles;

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const GOSPER_GUN: &str = "x = 36, y = 9, rule = B3/S23
24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Starts the command with `options`, split at spaces, and `input` on standard input.
fn spawn(options: &str, input: impl AsRef<[u8]>) -> Child {
    let mut child = Command::new(env!("CARGO_BIN_EXE_pocketgrid"))
        .arg("evolve")
        .args(options.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its options leaves without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child
}

fn run(options: &str, input: impl AsRef<[u8]>) -> Output {
    spawn(options, input).wait_with_output().unwrap()
}

fn bytes(options: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let output = run(options, input);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{options}");
    assert!(output.status.success());
    output.stdout
}

fn text(options: &str, input: impl AsRef<[u8]>) -> String {
    String::from_utf8(bytes(options, input)).unwrap()
}

fn json(options: &str, input: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(&bytes(&format!("{options} --format json"), input)).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `text` as other systems and editors save it.
fn resaved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let lf = text.replace("\r\n", "\n");
    let marked = format!("\u{FEFF}{text}");
    let little = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let big = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    vec![
        ("UTF-16LE", little(&marked)),
        ("UTF-16BE", big(&marked)),
        ("gzip", gzip(text.as_bytes())),
        ("gzipped UTF-16", gzip(&little(&marked))),
        ("BOM", marked.into()),
        ("CRLF", lf.replace('\n', "\r\n").into()),
        (
            "spaces",
            format!("\n  {} ", lf.replace('\n', " \t\n ")).into(),
        ),
        ("LF", lf.into()),
    ]
}
