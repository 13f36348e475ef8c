use pocketgrid_core::life::{AnyRule, Lattice, LifeRule, Neighbourhood, Rule};
use pocketgrid_core::pattern::{presets, presets_for};

use crate::rule;

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_is_written_back_in_one_form() {
    let padded = format!("{LIFE_AS_MAP}==");
    let marked = format!("map{}History", &LIFE_AS_MAP[3..]);
    let rules: [(&str, &[&str]); 12] = [
        (
            "B3/S2-i34q",
            &[
                "b3s2-i34q",
                "2-i34q/3",
                "B3_S2-I34Q",
                "S4q32nkeca/B3",
                "T-Life",
            ],
        ),
        (
            "B2-a/S12",
            &[" B2 -a / S12 ", "B2c2e2ikn/S12Super", "Just Friends"],
        ),
        ("B3/S23", &["B3/S2aceikn3", "B3/S22a3", "B2-aceikn3/S23"]),
        ("B4aceijkn/S4-qrtwy", &["B4-qrtwyz/S4aceijknz"]),
        ("B1c/S2ace", &["B1-e/S2-ikn"]),
        (
            "B2/S34H",
            &["34/2h", "b2omps34h", "R1,C0,S3-4,B2,NH", "B2/S34HHistory"],
        ),
        ("B2o/S2m3-p4H", &["B2-mp/S2m3mo4H"]),
        ("B13/S012V", &["012/13v", "R1,C2,S0-2,B1,3,NN"]),
        (LIFE_AS_MAP, &[&padded, &marked]),
        ("MAPAsuperHistoryAAAAsupeg", &["MAPAsuperHistoryAAAAsuper"]),
        (
            "MAPAAAAAAAAAACAAAAAAAAAAA",
            &["MAPIAAAAAAAAAAAAAAAAAAAAASuper"],
        ),
        ("W110", &["w 110"]),
    ];
    for (canonical, spellings) in rules {
        assert_eq!(rule(canonical).to_string(), canonical);
        for spelling in spellings {
            assert_eq!(rule(spelling), rule(canonical), "{spelling}");
        }
    }
}

#[test]
fn a_misspelt_rule_is_refused_by_name_and_cause() {
    for (spelling, cause) in [
        ("B3/S2y3", "2y is not one"),
        ("B8a/S", "8a is not one"),
        ("B2o/S23", "2o is not one"),
        ("B2a/S34H", "2a is not one"),
        ("B2a/S1V", "2a is not one"),
        ("B2-4/S23", "a minus goes"),
        ("B2-a2-c/S", "a minus goes"),
        ("B2a-c/S", "a minus goes"),
        ("B7/S2H", "a hexagon 6"),
        ("B2/S5V", "4 with V"),
        ("R1,C0,S5,B1,NN", "4 with V"),
        ("B02-a/S12", "B0"),
        ("B0/S1H", "B0"),
        ("MAPgAAAAA", "B0"),
        ("W1", "B0"),
        ("W256", "0 to 254"),
        ("MAPAAAA", "6, 22 or 86"),
        ("MAPAAAAA*", "6, 22 or 86"),
        ("B2-a/S12/3", "more than two states"),
        ("B2/S34HT", "its neighbours are not"),
        ("R2,C0,S2,B3,NH", "its neighbours are not"),
        ("B3/S2é", "expected counts"),
    ] {
        let message = spelling.parse::<AnyRule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{spelling}\"")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn only_a_totalistic_rule_narrows() {
    assert_eq!(Rule::from_any(AnyRule::TRILIFE), Ok(Rule::TRILIFE));
    let message = Rule::from_any(rule("tlife")).unwrap_err().to_string();
    assert!(message.contains("\"B3/S2-i34q\""), "{message}");
}

#[test]
fn a_rule_knows_its_neighbours_and_its_symmetry() {
    for (spelling, neighbourhood, isotropic) in [
        ("B3/S23L", Neighbourhood::Triangular, true),
        ("B2-a/S12", Neighbourhood::Moore, true),
        (LIFE_AS_MAP, Neighbourhood::Moore, true),
        ("W22", Neighbourhood::Moore, false),
        ("MAPFgFoF2gXgH5oF4B+gH4A6A", Neighbourhood::Hexagonal, true),
        ("MAPRgFoF2gXgH5oF4B+gH4A6A", Neighbourhood::Hexagonal, false),
        ("MAPQAAAAA", Neighbourhood::VonNeumann, false),
    ] {
        let rule = rule(spelling);
        assert_eq!(
            (rule.neighbourhood(), rule.is_isotropic()),
            (neighbourhood, isotropic),
            "{rule}"
        );
    }
}

#[test]
fn a_rule_is_put_in_words() {
    for (spelling, words) in [
        (
            "B3678/S34678",
            "Of the 8 squares around a cell, 3 or 6 to 8 must be alive for it to be born, and 3, 4 or 6 to 8 for it to survive.",
        ),
        (
            "B2/S",
            "Of the 8 squares around a cell, 2 must be alive for it to be born. Every cell dies after one tick.",
        ),
        (
            "B1/S01234V",
            "Of the 4 squares beside a cell, 1 must be alive for it to be born. No cell dies.",
        ),
        (
            "B/SZL",
            "Of the 12 triangles around a cell, 12 must be alive for it to survive. No cell is born.",
        ),
        (
            "B2o/S2m34H",
            "Of the 6 hexagons around a cell, 2 must be alive for it to be born, and 2 to 4 for it to survive. It also matters where they are, for birth on 2 and survival on 2.",
        ),
        ("B/S", "Every cell dies."),
    ] {
        assert_eq!(rule(spelling).describe().to_string(), words);
    }
}

#[test]
fn the_wider_presets_follow_the_totalistic_ones() {
    for (lattice, more) in [(Lattice::Square, 7), (Lattice::Triangle, 0)] {
        assert!(presets_for::<Rule>(lattice).eq(presets(lattice).iter().copied()));
        let wider: Vec<_> = presets_for::<AnyRule>(lattice)
            .skip(presets(lattice).len())
            .collect();
        assert_eq!(wider.len(), more);
        for preset in wider {
            assert!(preset.name().is_ascii() && preset.name().len() <= 12);
            assert_eq!(rule(preset.name()), preset.rule());
        }
    }
}
