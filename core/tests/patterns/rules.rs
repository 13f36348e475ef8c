use pocketgrid_core::life::{Edges, Lattice, Rule};
use pocketgrid_core::pattern::parse_any_rule;

#[test]
fn every_common_spelling_is_understood() {
    let rules: [(&str, &[&str]); 7] = [
        (
            "B3/S23",
            &[
                "b3/s23",
                " B3 / S23 ",
                "23/3",
                "S23/B3",
                "B3S23",
                "s23b3",
                "B3_S23",
                "B3/S32",
                "B3/23",
                "23/3/2",
                "B3/S23/C2",
                "Life",
                "LifeHistory",
                "LifeSuper",
                "B3/S23History",
                "Conway's Life",
                "R1,C0,M0,S2..3,B3..3,NM",
                "R1,C2,M1,S3..4,B3..3,NM",
                "R1,C2,S2-3,B3",
            ],
        ),
        (
            "B36/S23",
            &[
                "23/36",
                "s23/b36",
                "b36s23",
                "HighLife",
                "high life",
                "R1,C0,S2,3,B3,6",
            ],
        ),
        (
            "B2/S",
            &[
                "B2/S",
                "/2",
                "b2s",
                "B2",
                "B2/",
                "S/B2",
                "Seeds",
                "R1,C0,S,B2",
            ],
        ),
        ("B/S012", &["B/S012", "012/", "bs012"]),
        (
            "B3678/S34678",
            &["Day & Night", "DayAndNight", "34678/3678"],
        ),
        (
            "B3/S23L",
            &["b3/s23l", "23/3L", "b3s23l", "Trilife", "R1,C0,S2-3,B3,NL"],
        ),
        ("B4X/S9YZL", &["b4x/s9yzl", "R1,C0,S9,11-12,B4,10,NL"]),
    ];
    for (rule, spellings) in rules {
        for spelling in spellings {
            let read = spelling.parse::<Rule>().map(|rule| rule.to_string());
            assert_eq!(read.as_deref(), Ok(rule), "{spelling}");
        }
    }
}

#[test]
fn a_rule_reads_back_from_its_own_spelling() {
    for (lattice, sets) in [(Lattice::Square, 1 << 9), (Lattice::Triangle, 1 << 13)] {
        for counts in 0..sets {
            let rule = Rule::new(lattice, counts & !1, counts * 5 % sets).unwrap();
            assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
}

#[test]
fn an_unsupported_rule_is_refused_by_name_and_cause() {
    for (spelling, cause) in [
        ("WireWorld", "more than two states"),
        ("Brian's Brain", "more than two states"),
        ("Langtons-Loops", "more than two states"),
        ("JvN29", "more than two states"),
        ("Wire", "expected counts"),
        ("History", "expected counts"),
        ("23", "expected counts"),
        ("B3/B23", "expected counts"),
        ("", "expected counts"),
        ("B03/S23", "B0"),
        ("B39/S23", "8 neighbours"),
        ("R1,C0,S2-99,B3", "8 neighbours"),
        ("B2-a/S12", "where the neighbours are"),
        ("B3/S2y3", "where the neighbours are"),
        ("B2/S34H", "its neighbours are not"),
        ("B2/S013V", "its neighbours are not"),
        ("B3/S23LE", "its neighbours are not"),
        ("B3/S23LV", "its neighbours are not"),
        ("R5,C0,M1,S34..58,B34..45,NM", "its neighbours are not"),
        ("R1,C0,S2,B1,NN", "its neighbours are not"),
        ("345/2/4", "more than two states"),
        ("R1,C3,S2-3,B3", "more than two states"),
        ("B3/S23:K30*,20", "plain torus"),
        ("B3/S23:T30+7,20", "plain torus"),
        ("B3/S23:T0,68", "plain torus"),
    ] {
        let refusal = parse_any_rule(spelling)
            .err()
            .or(spelling.parse::<Rule>().err());
        let message = refusal.unwrap().to_string();
        assert!(message.contains(&format!("\"{spelling}\"")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_long_or_unprintable_name_is_tamed() {
    let message = format!("\x1b{}", "é".repeat(99))
        .parse::<Rule>()
        .unwrap_err()
        .to_string();
    assert!(
        message.starts_with(&format!("the rule \"?{}…\"", "é".repeat(22))),
        "{message}"
    );
}

#[test]
fn a_suffix_bounds_the_grid() {
    for (spelling, expected) in [
        ("B3/S23:T30,20", (30, 20, Edges::Torus)),
        ("lifehistory : t 30", (30, 30, Edges::Torus)),
        ("23/3:P8, 9", (8, 9, Edges::Dead)),
    ] {
        let (rule, grid) = parse_any_rule(spelling).unwrap();
        let grid = grid.map(|grid| (grid.width, grid.height, grid.edges));
        assert_eq!((rule, grid), (Rule::LIFE.into(), Some(expected)));
    }
    for plane in ["Life:T0,0", "Life:P0", "Life:"] {
        assert_eq!(parse_any_rule(plane), Ok((Rule::LIFE.into(), None)));
    }
    assert!("B3/S23:T30,20".parse::<Rule>().is_err());
}
