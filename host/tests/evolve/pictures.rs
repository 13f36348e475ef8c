use std::collections::HashSet;
use std::io::Cursor;

use embedded_graphics::prelude::RgbColor;
use pocketgrid::parallel;
use pocketgrid_core::Rng;
use pocketgrid_core::draw::{Ink, Picture, Style};
use pocketgrid_core::life::{Edges, Rule};

use crate::{GLIDER, GOSPER_GUN, bytes};

/// The size and the palette indices.
fn png(options: &str, input: &str) -> ((u32, u32), Vec<u8>) {
    let file = bytes(&format!("{options} --format png"), input);
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut inks = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut inks).unwrap();
    ((frame.width, frame.height), inks)
}

/// Each frame as it is shown, over those before.
fn gif(options: &str, input: &str) -> Vec<Vec<u8>> {
    let file = bytes(&format!("{options} --format gif"), input);
    let decoder = gif::Decoder::new(&file[..]).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0xFF; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        for (row, y) in frame
            .buffer
            .chunks(frame.width.into())
            .zip(usize::from(frame.top)..)
        {
            screen[y * width + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
        }
        screen.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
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

#[test]
fn an_oscillator_moves_however_long_the_run() {
    const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    for (file, ticks, phases) in [("3o!", 2000, 2), ("3o!", 64_000, 2), (PULSAR, 3000, 3)] {
        let frames = gif(&format!("--ticks {ticks} --cell 1"), file);
        assert_eq!(frames[..6].iter().collect::<HashSet<_>>().len(), phases);
    }
}

#[test]
fn step_rate_and_background_can_be_chosen() {
    let file = bytes("--ticks 10 --step 4 --fps 25 --light --format gif", GLIDER);
    let decoder = gif::Decoder::new(&file[..]).unwrap();
    assert_eq!(decoder.global_palette().unwrap()[..3], [255; 3]);
    let delays = decoder.into_iter().map(|frame| frame.unwrap().delay);
    assert_eq!(delays.collect::<Vec<_>>(), [4; 4]);
}

#[test]
fn a_vast_pattern_is_scaled_to_fit_and_every_part_shows() {
    let far_apart = "2o$2o999999999$1999999999b2o$1999999999b2o!";
    for rule in ["B3/S23", "B3/S23L", "B3/S23L --flat", "B2/S34H"] {
        let ((width, height), inks) = png(&format!("--ticks 0 --rule {rule}"), far_apart);
        assert!((1024..=2048).contains(&width.max(height)), "{rule}");
        let is_lit = |&ink: &u8| Ink::from_index(ink).rgb().g() > 0x40;
        let (upper, lower) = inks.split_at(inks.len() / 2);
        assert!(upper.iter().any(is_lit) && lower.iter().any(is_lit));
    }
    let frames = gif("--ticks 1e9 --step 250,000,000", GOSPER_GUN);
    assert_eq!(frames.iter().collect::<HashSet<_>>().len(), 5);
    assert!(frames[0].len() <= 800 * 800);
}

#[test]
fn a_picture_is_at_most_2048_pixels_a_side_unless_cell_asks() {
    assert_eq!(png("--size 2048x9 --ticks 0", GLIDER).0, (2048, 9));
    assert_eq!(png("--size 2050x10 --ticks 0", GLIDER).0, (1025, 5));
    assert_eq!(png("--size 2050x10 --cell 1", GLIDER).0, (2050, 10));
    let ((width, height), _) = png("--ticks 100,000", GOSPER_GUN);
    assert!((1024..=2048).contains(&width.max(height)));
}

#[test]
fn a_crop_is_that_part_of_the_whole_picture() {
    let soup = "--soup 0.5 --size 40x30 --edges dead --cell 1";
    let (whole, part) = (
        png(soup, "").1,
        png(&format!("{soup} --crop 7x3@30,20"), ""),
    );
    let rows = whole
        .chunks(40)
        .skip(20)
        .take(3)
        .flat_map(|row| &row[30..37]);
    assert_eq!(part, ((7, 3), rows.copied().collect()));
    let gun = |ticks| {
        png(
            &format!("--ticks {ticks} --cell 2 --crop 36x12@0,0"),
            GOSPER_GUN,
        )
    };
    assert!(gun(3_000_000_000_u64) == gun(300) && gun(300).0 == (72, 24));
}
