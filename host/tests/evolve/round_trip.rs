//! Whatever is written can be read.

use std::fs;
use std::io::Write;

use pocketgrid_core::Rng;
use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::Edges;
use pocketgrid_core::pattern::MAX_CELLS;
use pocketgrid_core::world::{Format, Options, Space, World};
use pocketgrid_io::files::{self, MAX_BYTES};
use pocketgrid_io::json::Listing;

use crate::{json, run};

/// Any rule, grid, position and generation.
fn any_world(rng: &mut Rng) -> World {
    let mut options = Options::default();
    let mut pick = |count: usize| rng.next_u64() as usize % count;
    options.rule = ["B3/S23", "B4/S456L", "B2/S34H"][pick(3)].parse().ok();
    let edges = [
        Some(Edges::Torus),
        Some(Edges::Dead),
        Some(Edges::Hexagon),
        None,
    ][pick(4)];
    (options.edges, options.plane) = (edges, edges.is_none());
    let mut side =
        || (1 + pick(90) as u32).next_multiple_of(if edges == Some(Edges::Torus) { 2 } else { 1 });
    options.size = Some((side(), side()));
    let density = [0.0, 0.01, 0.4, 1.0][pick(4)];
    let mut world = World::soup(rng, density, &options).unwrap();
    if let Space::Plane(plane) = &mut world.space {
        let mut anywhere = || rng.next_u64().cast_signed() >> (2 + rng.next_u64() % 60);
        plane.translate(anywhere(), anywhere()).unwrap();
    }
    world.set_tick(rng.next_u64());
    world.about.name = "A \"name\" \\ é".into();
    world.about.comments = vec!["One".into(), String::new(), " two".into()];
    world
}

#[test]
fn any_world_comes_back_whole_from_every_format_that_can_hold_it() {
    let mut rng = Rng::new(25);
    for _ in 0..300 {
        let world = any_world(&mut rng);
        let saved = |world: &World, format| world.save(format).unwrap().to_string();
        let mut listed = Vec::new();
        Listing::new(&world)
            .unwrap()
            .write(&mut listed, 7, false)
            .unwrap();
        for file in [
            listed,
            saved(&world, Format::Rle).into(),
            saved(&world, Format::Macrocell).into(),
        ] {
            let again = files::read_world(&file[..], &Options::default()).unwrap();
            assert_eq!(saved(&again.world, Format::Rle), saved(&world, Format::Rle));
            assert_eq!(again.omitted, None);
        }
    }
}

#[test]
fn a_file_longer_than_any_other_text_may_be_is_read_back() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options, input) in [
        ("grid.cells.gz", "--size 12000x9000", "2o$2o!"),
        ("plane.cells", "", "2o$2o6143$16382b2o$16382b2o!"),
    ] {
        let path = folder.path().join(name).display().to_string();
        assert!(run(&format!("{options} -o {path}"), input).status.success());
        assert_eq!(json(&path, "")["cells"], json(options, input)["cells"]);
    }
}

#[test]
fn a_text_may_be_only_as_long_as_the_size_that_it_claims_allows() {
    let rest = "12b".repeat(30_000) + "!" + &" ".repeat(MAX_BYTES);
    let file = format!("x = 0, y = 0, rule = WireWorld:P1024,1024\n{rest}");
    assert_eq!(json("--rule life", file)["width"], 1024);
    let output = run("", format!("x = 0, y = 0, rule = B3/S23:T8,8\n{rest}"));
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("the limit is 96 MiB"), "{message}");
}

#[test]
#[ignore = "takes some minutes, and 3 GiB of memory and of disk"]
fn the_largest_files_are_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let summary = |options: &str| {
        let output = run(&format!("{options} --ticks 0 --format summary"), "");
        let end = serde_json::from_slice::<serde_json::Value>(&output.stdout);
        let end = end.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
        ["width", "height", "population"].map(|key| end[key].clone())
    };
    let (square, wide) = (
        "32768x32768",
        format!("{MAX_SIDE}x{}", MAX_CELLS / u64::from(MAX_SIDE)),
    );
    // A chequerboard is the longest RLE, and the most compressible.
    let chequers = folder.path().join("chequers");
    let mut file = fs::File::create(&chequers).unwrap();
    let rows = "O.".repeat(16384) + "\n" + &".O".repeat(16384) + "\n";
    (0..16384).for_each(|_| file.write_all(rows.as_bytes()).unwrap());
    for (start, name) in [
        (format!("--soup 0.7 --size {square}"), "a.mc"),
        (format!("--soup 0.7 --size {square} --edges plane"), "a.mc"),
        (format!("--soup 0.5 --size {square} --edges plane"), "a.rle"),
        (format!("--soup 0.093 --size {wide}"), "a.json"),
        (format!("--soup 0 --size {wide}"), "a.cells.gz"),
        (chequers.display().to_string(), "a.rle.gz"),
    ] {
        let path = folder.path().join(name);
        assert!(
            run(&format!("{start} --ticks 0 -o {}", path.display()), "")
                .status
                .success()
        );
        assert_eq!(
            summary(path.to_str().unwrap()),
            summary(&start),
            "{start} {name}"
        );
        fs::remove_file(path).unwrap();
    }
}
