use pocketgrid_core::Rng;
use pocketgrid_core::grid::{self, Grid};
use pocketgrid_core::life::{AnyRule, Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::world::{Format, Space, World};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{cells, open};

const RULES: [&str; 6] = [
    "B3/S23",
    "B3/S23L",
    "B4X/S9YZL",
    "B2n3/S23-q",
    "B2/S34H",
    "B13/S012V",
];

/// Words that look like a file's own lines.
const COMMENTS: [&str; 10] = [
    "",
    "  indented",
    "Voilà",
    "Rule: WireWorld",
    "x = 3, y = 3, rule = B2/S",
    "#CXRLE Pos=5,5",
    "Life 1.06",
    "###",
    "[code]o![/code]",
    "<b>bold</b>",
];

/// Any rule, grid and position, with a patch of soup somewhere in it.
fn any_world() -> impl Strategy<Value = World> {
    let edges = select(&[Edges::Torus, Edges::Dead, Edges::Hexagon][..]);
    let grid = option::weighted(0.7, (1..80_u32, 1..20_u32, edges));
    let corner = prop_oneof![-9..9_i64, -9..9_i64, -(1_i64 << 61)..1 << 61];
    let soup = (any::<u64>(), select(&[0, 1, 30, 100][..]));
    let about = (
        select(&["", "Name"][..]),
        vec(select(&COMMENTS[..]), 0..4),
        prop_oneof![Just(0), any::<u64>()],
    );
    (
        select(&RULES[..]),
        grid,
        (corner.clone(), corner),
        soup,
        about,
    )
        .prop_map(
            |(rule, grid, (x, y), (seed, percent), (name, comments, tick))| {
                let rule: AnyRule = rule.parse().unwrap();
                let grid = grid.map(|(width, height, edges)| {
                    let even = rule.lattice() == Lattice::Triangle && edges == Edges::Torus;
                    let side = |side: u32| side.next_multiple_of(1 + u32::from(even));
                    Boundary::new(side(width), side(height), edges)
                });
                let mut world = World::empty(rule, grid).unwrap();
                let mut patch = Grid::new([0; grid::words(70, 18)], 70, 18).unwrap();
                patch.soup_percent(&mut Rng::new(seed), percent);
                match &mut world.space {
                    Space::Plane(plane) => plane.paste(patch.view(), x, y).unwrap(),
                    Space::Field(field) => {
                        field.edit(|grid| grid.paste(patch.view(), x as i32 % 9, y as i32 % 9));
                    }
                }
                world.set_tick(tick);
                (world.about.name, world.about.author) = (name.into(), name.to_lowercase());
                world.about.comments = comments.into_iter().map(String::from).collect();
                world
            },
        )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), cases: 800, ..Default::default() })]

    #[test]
    fn saving_and_opening_gives_the_same_world(world in any_world(), for_golly: bool) {
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let saved = world.save(format).unwrap();
            let file = if for_golly { saved.for_golly() } else { saved }.to_string();
            let opened = open(&file);
            let again = opened.world;
            prop_assert!(opened.warnings.is_empty() || world.is_empty(), "{}", file);
            prop_assert_eq!((again.rule(), again.boundary()), (world.rule(), world.boundary()));
            prop_assert_eq!(&again.about, &world.about, "{}", file);
            if format != Format::Plaintext {
                prop_assert_eq!(again.tick(), world.tick());
            }
            if format != Format::Plaintext || world.boundary().is_some() {
                prop_assert_eq!(cells(&again), cells(&world), "{}", file);
            }
        }
    }

    #[test]
    fn an_export_keeps_the_shape_and_the_grid(world in any_world(), for_golly: bool) {
        let shape = |world: &World| world.export(Format::Rle).unwrap().to_string();
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let saved = world.export(format).unwrap();
            let file = if for_golly { saved.for_golly() } else { saved }.to_string();
            let opened = open(&file);
            prop_assert!(opened.warnings.is_empty() || world.is_empty(), "{}", file);
            prop_assert_eq!(shape(&opened.world), shape(&world), "{}", file);
        }
    }

    #[test]
    fn no_live_cell_is_written_past_the_grid_that_the_rule_names(world in any_world()) {
        let file = world.export(Format::Rle).unwrap().to_string();
        if let Some((before, after)) = file.split_once(":P") {
            let (size, rows) = after.split_once('\n').unwrap();
            let width: i64 = size.split(',').next().unwrap().parse().unwrap();
            let bare = open(format!("x = 0, y = 0\n{rows}")).world;
            prop_assert!(cells(&bare).iter().all(|&(x, _)| x < width), "{}", before);
        }
    }

    #[test]
    fn a_sample_shows_each_block_with_a_live_cell(world in any_world(), shrink in 0..7_u32, shift in -3..4_i64) {
        let live = world.bounds().map_or((0, 0), |live| (live.left, live.top));
        let (left, top) = ((live.0 >> shrink) + shift, (live.1 >> shrink) - shift);
        let mut sample = Grid::new([0; grid::words(9, 5)], 9, 5).unwrap();
        let mut expected = sample;
        sample.soup_percent(&mut Rng::new(0), 50);
        world.sample(left << shrink, top << shrink, shrink, &mut sample.view_mut());
        for (x, y) in cells(&world) {
            if let (Ok(x), Ok(y)) = (((x >> shrink) - left).try_into(), ((y >> shrink) - top).try_into()) {
                expected.set(x, y, true);
            }
        }
        prop_assert_eq!(sample, expected);
    }
}

#[test]
fn a_comment_cannot_change_the_world() {
    let mut world = open("x = 1, y = 1, rule = B3/S23:T8,8\no!").world;
    world.about.name = "Two\nlines".into();
    world.about.comments = vec!["Edges: hexagon".into(), "one\r\nx = 1, y = 1\n9o!".into()];
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let again = open(world.save(format).unwrap().to_string()).world;
        assert_eq!(
            (cells(&again), again.boundary()),
            (cells(&world), world.boundary())
        );
        assert_eq!(again.about.name, "Two lines");
    }
}
