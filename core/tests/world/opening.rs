use pocketgrid_core::grid::{self, Grid};
use pocketgrid_core::life::{AnyRule, Edges, points_up};
use pocketgrid_core::pattern::{Boundary, Position};
use pocketgrid_core::world::{Format, Options, Warning, World};

use crate::{cells, open};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn refusal(file: &str) -> String {
    let opened = World::open(file.as_bytes(), &Options::default());
    opened.expect_err(file).to_string()
}

#[test]
fn a_paste_opens_with_its_rule() {
    for paste in [
        "[code]x = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code]",
        "Look:\n[CODE]\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o\n[/CODE]\nNice!",
        "```cells\n!Rule: B36/S23\n.O.\n..O\nOOO\n```",
        "Try `x = 3, y = 3, rule = B36/S23 bo$2bo$3o!` today",
        "Code: Select all\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\nThanks",
        "> x = 3, y = 3, rule = B36/S23\n> bo$2bo$\n> 3o!",
        "x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B36/S23bo$2bo$3o!",
        "x = 3, y = 3, rule = HighLifebo$2bo$3o!",
        "#N Glider #C Small x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "#N Glider x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "#r 23/36\nx = 3, y = 3 bo$2bo$3o!",
        "#r 23/36\n#C It has x = 3, y = 3 as its size\nbo$2bo$3o!",
        "#N Glider #r 23/36 x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3\n#r 23/36\nbo$2bo$3o!",
        "!Rule: B36/S23\n.O.\n    ..O\n    OOO",
        "#r 23/36\n.#.\n..#\n###",
    ] {
        let opened = open(paste);
        assert_eq!(cells(&opened.world), GLIDER, "{paste}");
        assert_eq!(opened.world.rule().to_string(), "B36/S23", "{paste}");
        assert!(opened.names_rule && opened.warnings.is_empty(), "{paste}");
    }
    assert_eq!(
        open("x = 2, y = 2, rule = B3/S232o$2o!").world.population(),
        4
    );
    assert_eq!(open("##.\n##.\n...").world.population(), 4);
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    for (file, cause) in [
        ("xoxo", "line 1: expected a . for each dead cell"),
        (".O. ..O OOO", "line 1: expected each row on its own line"),
        ("OO\n#.", "line 2: expected O for every live cell"),
        (" #\n  #\n###", "line 2: expected a . for each dead cell"),
        ("x = 2, y = 22o$2o!", "line 1: expected a line break"),
        (
            "x = 9, y = 9, rule = B3/S232o$2o!",
            "line 1: expected a line break",
        ),
        (
            "Hi\n[code]x = 1, y = 1, rule = WireWorld o![/code]",
            "line 2: the rule \"WireWorld\"",
        ),
        (
            "Hi\n[code]\nx = 1, y = 1\no?![/code]",
            "line 4: unexpected '?'",
        ),
        ("[M2]\n#R B3/S23\n*$\n4 0 0 0 2\n", "line 4: "),
        ("99999999999999999999o!", "line 1: the pattern is too large"),
    ] {
        assert!(refusal(file).starts_with(cause), "{}", refusal(file));
    }
    assert!(refusal("#CXRLE Pos=9000000000000000000,0\no!").contains("edge of the plane"));
}

#[test]
fn nothing_is_left_out_without_a_warning() {
    let many_comments = "#C Words\n".repeat(20_001) + "o!";
    for (file, warning) in [
        ("x = 1, y = 9\no$o$o$o$o$o", Warning::CutShort),
        ("x = 1, y = 3\no$o$", Warning::CutShort),
        ("x = 3, y = 3, rule = B3/S23", Warning::CutShort),
        ("x = 0, y = 0", Warning::CutShort),
        ("x = 3, y = 3\nbo$2bo$2o", Warning::NoEnd),
        ("x = 3, y = 3\nbo$2bo$3o\nSee you", Warning::NoEnd),
        ("bo$2bo$3o\nSee you", Warning::NoEnd),
        (" O.\n  O\nOOO", Warning::SpacesSkipped),
        ("!Glider\n O\n  O\nOOO", Warning::SpacesSkipped),
        ("#CXRLE Pos=5;5\no!", Warning::PositionIgnored),
        ("#CXRLE Gen=1e9\no!", Warning::GenerationIgnored),
        ("...", Warning::NoCells),
        ("#Life 1.06", Warning::NoCells),
        ("[M2]\n#R B3/S23\n", Warning::NoCells),
        (
            "x = 1, y = 1\no!\nx = 2, y = 1\n2o!",
            Warning::SecondPattern,
        ),
        (
            "[code]o![/code] [code]x = 2, y = 1\n2o![/code]",
            Warning::SecondPattern,
        ),
        ("x = 9, y = 2, rule = B3/S23bo$9o!", Warning::GuessedRule),
        (
            "x = 3, y = 3, rule = LifeHistory\n2A$2A$2.F!",
            Warning::BoundaryCells,
        ),
        (
            "[M2]\n#R LifeHistory\n1 1 6 0 0\n2 1 0 0 0\n",
            Warning::BoundaryCells,
        ),
        ("x = 3, y = 1, rule = B3/S23\nABC!", Warning::ManyStates),
        (
            "x = 1, y = 1, rule = R1,C0,S2-3,B3,NL:P8,8\no!",
            Warning::EdgesShifted,
        ),
        (
            "#CXRLE Pos=40,0\nx = 1, y = 1, rule = B3/S23:P8,8\no!",
            Warning::Moved,
        ),
        (
            "#CXRLE Gen=99999999999999999999\no!",
            Warning::GenerationIgnored,
        ),
        (&many_comments, Warning::CommentsCut),
    ] {
        assert_eq!(open(file).warnings, [warning], "{file:.80}");
    }
    let mut options = Options::default();
    options.rule = Some(AnyRule::LIFE);
    let twisted = World::open(b"x = 1, y = 1, rule = B3/S23:K8*,8\no!", &options).unwrap();
    assert_eq!(twisted.warnings, [Warning::GridIgnored]);
    for complete in ["x = 1, y = 2\no$o", "x = 0, y = 0\n!", "x = 9, y = 9\no!"] {
        assert_eq!(open(complete).warnings, [], "{complete}");
    }
}

/// Each answer is Golly 5.1's.
#[test]
fn triangles_point_as_they_do_in_golly() {
    for (position, grid, corner_points_up) in [
        ("", "", false),
        ("Pos=0,0", "", false),
        ("Pos=1,0", "", true),
        ("", ":T48,24", true),
        ("", ":T50,24", false),
        ("", ":T48,26", false),
        ("Pos=0,0", ":T48,24", false),
        ("Pos=0,0", ":T50,24", true),
        ("Pos=1,0", ":T50,24", false),
        ("", ":P48,24", true),
        ("Pos=0,0", ":P48,24", false),
        ("Pos=0,0", ":P50,24", true),
    ] {
        let file = format!("#CXRLE {position}\nx = 4, y = 3, rule = R1,C0,S4-6,B4,NL{grid}\no!");
        let (x, y) = cells(&open(&file).world)[0];
        assert_eq!(points_up(x as i32, y as i32), corner_points_up, "{file}");
    }
    let mut ship = open("#CXRLE Pos=1,0\nx = 5, y = 4, rule = B45/S23L\n2b3o$o3bo$o3bo$2bo!").world;
    ship.advance(30).unwrap();
    assert_eq!(ship.population(), 8);
}

#[test]
fn gollys_full_grid_of_triangles_gets_a_column_more() {
    let opened = open("x = 4, y = 2, rule = R1,C0,S2-3,B3,NL:P4,2\no2bo$bo!");
    assert_eq!(cells(&opened.world), [(1, 0), (4, 0), (2, 1)]);
    assert_eq!(opened.warnings, [Warning::EdgesShifted]);
}

#[test]
fn each_format_gives_its_name_author_and_comments() {
    for file in [
        "#N Voilà\n#O © Me\n#C One\nx = 1, y = 2\no$\n#C  two\no!\nThree",
        "!Name: Voilà\n!Author: © Me\n!One\n!Rule: B3/S23\n!  two\nO\n!Three\nO",
        "#Life 1.05\n#N Voilà\n#O © Me\n#D One\n#D  two\n#P 0 0\n*\n#D Three\n*",
        "[M2] (golly 3.3)\n#R B3/S23\n#G 5\n#N Voilà\n#O © Me\n#C One\n#C  two\n#C Three\n*$\n",
    ] {
        let about = open(file).world.about;
        assert_eq!((&*about.name, &*about.author), ("Voilà", "© Me"), "{file}");
        assert_eq!(about.comments, ["One", " two", "Three"], "{file}");
    }
    let about = open("#N Glider #O Me #C Small x = 1, y = 1 o!").world.about;
    assert_eq!(
        [about.name, about.author, about.comments.concat()],
        ["Glider", "Me", "Small"]
    );
}

#[test]
fn sparse_rle_of_any_extent_goes_to_the_plane() {
    let file = "x = 9223372036854775806, y = 1000000000001, rule = B3/S23\n\
                o1000000000000$9223372036854775805bo!\n";
    let world = open(format!("#CXRLE Pos=-4611686018427387904,0\n{file}")).world;
    assert_eq!(
        cells(&world),
        [(-1 << 62, 0), ((1 << 62) - 3, 1_000_000_000_000)]
    );
    assert_eq!(world.export(Format::Rle).unwrap().to_string(), file);
}

#[test]
fn a_file_with_no_rule_takes_the_default() {
    let mut options = Options::default();
    options.default_rule = Some(AnyRule::TRILIFE);
    for (file, rule, names_rule) in [
        ("o!", AnyRule::TRILIFE, false),
        ("x = 1, y = 1, rule = Life\no!", AnyRule::LIFE, true),
    ] {
        let opened = World::open(file.as_bytes(), &options).unwrap();
        assert_eq!((opened.world.rule(), opened.names_rule), (rule, names_rule));
    }
}

#[test]
fn a_comment_counts_whole_or_not_at_all() {
    let joined = open("#N Dot #CXRLE Pos=5,6 Gen=7 x = 1, y = 1 o!").world;
    assert_eq!((cells(&joined), joined.tick()), (vec![(5, 6)], 7));
    let words = open("#C Edges: hexagons are nice\nx = 1, y = 1, rule = B3/S23L:P8,8\no!").world;
    assert_eq!(words.boundary().unwrap().edges, Edges::Dead);
    assert_eq!(words.about.comments, ["Edges: hexagons are nice"]);
}

#[test]
fn a_chosen_rule_replaces_any_but_keeps_the_grid() {
    let mut options = Options::default();
    options.rule = Some(AnyRule::TRILIFE);
    let file = b"x = 1, y = 1, rule = WireWorld:T30,20\no!";
    let world = World::open(file, &options).unwrap().world;
    let grid = Some(Boundary::new(30, 20, Edges::Torus));
    assert_eq!((world.rule(), world.boundary()), (AnyRule::TRILIFE, grid));
}

#[test]
fn a_grids_triangles_are_never_moved_from_the_corner_that_is_asked_for() {
    let mut grid = Grid::new([0; grid::words(1, 1)], 1, 1).unwrap();
    grid.set(0, 0, true);
    let mut options = Options::default();
    (options.rule, options.size) = (Some(AnyRule::TRILIFE), Some((8, 6)));
    for (position, cell) in [
        (Position::Corner { x: 0, y: 0 }, (0, 0)),
        (Position::Corner { x: 1, y: 0 }, (1, 0)),
        (Position::Centre, (4, 2)),
    ] {
        options.at = Some(position);
        let world = World::from_grid(grid.view(), Edges::Torus, &options).unwrap();
        assert_eq!(cells(&world), [cell]);
    }
}

#[test]
fn a_drawing_of_a_grid_that_is_cut_anywhere_says_so_and_stays_in_place() {
    let head = "!Rule: B3/S23:P4,3\n";
    let whole = format!("{head}O...\n.O..\n...O");
    assert_eq!(open(&whole).warnings, []);
    for end in head.len() + 4..whole.len() {
        let opened = open(&whole[..end]);
        assert_eq!(opened.warnings, [Warning::CutShort], "{end}");
        assert_eq!(cells(&opened.world)[0], (0, 0));
    }
    for by_hand in [".O\n..O\nOOO", "OOOO\nO\nO"] {
        assert_eq!(open(format!("{head}{by_hand}")).warnings, [], "{by_hand}");
    }
}

#[test]
fn what_a_world_does_not_keep_is_named() {
    for (file, omitted) in [
        (
            "x = 2, y = 1, rule = LifeHistory\nAB!",
            Some("LifeHistory's marks"),
        ),
        (
            "x = 2, y = 1, rule = LifeSuper\npA!",
            Some("LifeHistory's marks"),
        ),
        (
            "[M2]\n#R LifeHistory\n1 1 3 0 0\n2 1 0 0 0\n",
            Some("LifeHistory's marks"),
        ),
        (
            "x = 1, y = 1\no!\nx = 2, y = 1\n2o!",
            Some("a second pattern"),
        ),
        (
            "Look: [code]3o![/code]",
            Some("other text around the pattern"),
        ),
        ("x = 3, y = 1, rule = LifeHistory\nA.A!", None),
        ("x = 3, y = 1, rule = LifeHistory\nobo!", None),
        ("#N Name\n3o!\nWords", None),
    ] {
        assert_eq!(open(file).omitted, omitted, "{file}");
    }
}

#[test]
fn a_caller_can_lower_the_limit_on_a_side() {
    let mut options = Options::default();
    options.max_side = Some(9);
    let open = |grid| {
        World::open(
            format!("x = 1, y = 1, rule = Life:{grid}\no!").as_bytes(),
            &options,
        )
    };
    assert!(open("T9,9").is_ok());
    assert!(
        open("T9,10")
            .unwrap_err()
            .to_string()
            .ends_with("9 on a side")
    );
}
