use std::fs;
use std::io::Cursor;
use std::path::Path;

use crate::scenes;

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
    if !docs.exists() {
        return eprintln!("skipped: the published crate has no manual");
    }
    for (name, drawn) in scenes::all().unwrap() {
        let kept = fs::read(docs.join("images").join(name)).unwrap();
        assert!(
            contents(name, kept) == contents(name, drawn),
            "{name} is out of date: cargo run -p pocketgrid-core --features plane --example pictures -- docs/images"
        );
    }
}
