use std::collections::HashSet;
use std::io::Cursor;

use pocketgrid::parallel;
use pocketgrid_core::Rng;
use pocketgrid_core::draw::{Picture, Style};
use pocketgrid_core::life::{Edges, Rule};

use crate::{GLIDER, bytes};

/// The size and the palette indices.
fn png(options: &str, input: &str) -> ((u32, u32), Vec<u8>) {
    let file = bytes(&format!("{options} --format png"), input);
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut inks = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut inks).unwrap();
    ((frame.width, frame.height), inks)
}

fn gif(options: &str, input: &str) -> Vec<Vec<u8>> {
    let file = bytes(&format!("{options} --format gif"), input);
    let frames = gif::Decoder::new(&file[..]).unwrap().into_iter();
    frames.map(|frame| frame.unwrap().buffer.into()).collect()
}

#[test]
fn a_png_is_the_cores_own_picture() {
    for (rule, flag, style) in [
        (Rule::LIFE, "", Style::Squares),
        (Rule::TRILIFE, "", Style::Cubes),
        (Rule::TRILIFE, "--flat", Style::Triangles),
    ] {
        let mut field = parallel::field(24, 12, rule, Edges::Hexagon).unwrap();
        field.edit(|cells| cells.soup(&mut Rng::new(0), 0.25));
        field.step();
        let picture = Picture::new(field.grid(), style, 10).with_edges(Edges::Hexagon);
        let size = picture.size();
        let mut inks = vec![0; (size.width * size.height) as usize];
        picture.render(&mut inks);

        let options =
            format!("--soup 0.25 --size 24x12 --edges hexagon --rule {rule} --cell 10 {flag}");
        assert!(
            png(&options, "") == ((size.width, size.height), inks),
            "{options}"
        );
    }
}

#[test]
fn a_gif_has_a_frame_for_each_tick() {
    let frames = gif("--size 8x8 --ticks 3", GLIDER);
    let stills = [0, 1, 2, 3].map(|tick| png(&format!("--size 8x8 --ticks {tick}"), GLIDER).1);
    assert!(frames == stills);
}

#[test]
fn a_gif_of_the_plane_keeps_all_of_the_run_in_view() {
    let frames = gif("--ticks 40 --cell 1", GLIDER);
    assert_eq!(frames.iter().collect::<HashSet<_>>().len(), 41);
    for frame in frames {
        assert_eq!(frame.iter().filter(|&&ink| ink != frame[0]).count(), 5);
    }
}

#[test]
fn a_long_run_is_sampled_and_ends_on_its_last_tick() {
    let options = "--size 9x8 --cell 1 --ticks 2500";
    let frames = gif(options, GLIDER);
    assert_eq!(frames.len(), 1 + 2500_usize.div_ceil(3));
    assert_eq!(frames.last(), Some(&png(options, GLIDER).1));
}

#[test]
fn nothing_alive_is_still_a_picture() {
    assert_eq!(png("--cell 1", "o!").0, (5, 5));
}

#[test]
fn on_the_plane_cubes_line_up_with_the_pattern() {
    let inks = |file: &str| png("--rule B3/S23L --ticks 0", file).1;
    let background: HashSet<_> = inks("b!").into_iter().collect();
    // Each of these can be one whole face, all of one colour but for its smoothed edges.
    for face in ["2o!", "b2o!", "bo$bo!"] {
        let mut live = inks(face);
        live.retain(|ink| !background.contains(ink));
        live.sort_unstable();
        let commonest = live.chunk_by(u8::eq).map(<[u8]>::len).max().unwrap();
        assert!(commonest > live.len() * 3 / 4, "{face}");
    }
}
