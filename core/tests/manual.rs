//! The manual's pictures and programs. The packaged crate has no manual, and so leaves this out.

#![cfg(all(feature = "screens", feature = "plane"))]

#[path = "../examples/pictures/panel.rs"]
mod panel;
#[path = "../examples/pictures/scenes.rs"]
mod scenes;
#[path = "../examples/pictures/session.rs"]
mod session;

use std::fs;
use std::io::Cursor;
use std::path::Path;

/// A PNG's pixels, since compressors differ, or any other file as it is.
fn contents(name: &str, file: Vec<u8>) -> Vec<u8> {
    if !name.ends_with(".png") {
        return file;
    }
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn the_manuals_pictures_are_what_the_code_draws() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    for (name, drawn) in scenes::all().unwrap() {
        let kept = fs::read(docs.join("images").join(name)).unwrap();
        assert!(
            contents(name, kept) == contents(name, drawn),
            "{name} is out of date: cargo run -p pocketgrid-core --features plane --example pictures -- docs/images"
        );
    }
}

#[test]
fn the_manuals_programs_are_the_examples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let page = fs::read_to_string(root.join("docs/widgets.md")).unwrap();
    for name in ["led_matrix", "e_paper", "corner"] {
        let example = fs::read_to_string(root.join(format!("sim/examples/{name}.rs"))).unwrap();
        let (_, program) = example.split_once("\n\n").unwrap();
        assert!(page.contains(&format!("```rust\n{program}```")), "{name}");
    }
}
