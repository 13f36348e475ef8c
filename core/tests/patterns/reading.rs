use pocketgrid_core::pattern::Pattern;

use crate::read;

const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const GLIDERS: [&str; 14] = [
    "#N Glider\n#C A comment! 3o$\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "x=3,y=3\nbob$2b\no$3o",
    "#CXRLE Pos=-1,-1\nx = 2, y = 2\nbo$2bo$3o! and then: prose.\n3o!",
    "#R -1 -1\nx = 3 y = 3\nbx$\n#C in the middle\n2by$3z!",
    "x = 3, y = 3, rule = LifeHistory\nBA$.DC$EAC2B$3F!",
    "bo$2bo$3o!",
    "!Name: Glider\n!\n.O\n..O\nOOO\n",
    ".*.\n..*\n***\n\n\n",
    "#Life 1.05\n#D Two blocks\n#N\n#P -1 1\n***\n#P 0 -1\n*\n.*\n",
    "#Life 1.05\n#P\n.*\n..*\n***",
    "#Life 1.06\n1 1\n0 -1\n1 0\n-1 1\n0 1\n0 1\n",
    "1001 0\n1002\t1\n\n1000 2\n1001  2\n+1002 2",
    "xq4_456\n",
    "#C From a census\nxq4_456/b3s23",
];

fn refusal(text: impl AsRef<[u8]>) -> String {
    Pattern::parse(text.as_ref()).unwrap_err().to_string()
}

#[test]
fn every_format_reads_however_it_was_saved() {
    for clean in GLIDERS {
        for text in [
            clean.to_owned(),
            format!("\u{FEFF}{clean}"),
            format!("{clean}\n\x1A"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\r\r\n"),
            format!("  {}", clean.replace('\n', " \t\n ")),
            clean.replace(' ', "\u{A0}"),
            clean.to_uppercase(),
            clean.to_lowercase(),
        ] {
            assert!(
                Pattern::parse(&text).is_ok(),
                "{text:?}: {}",
                refusal(&text)
            );
            assert_eq!(read(&text), GLIDER, "{text:?}");
        }
    }
}

#[test]
fn rle_counts() {
    let row = |length| (0..length).map(|x| (x, 0)).collect::<Vec<_>>();
    assert_eq!(read("o3$o!"), [(0, 0), (0, 3)]);
    assert_eq!(read("5o!"), row(5));
    assert_eq!(read("x=2,y=1\n2o"), row(2));
    assert_eq!(read("\n\n  x = 12, y = 1\n1\n2o!"), row(12));
    assert_eq!(read("1\n2o!"), row(12));
    assert_eq!(read("x = 0, y = 0\n!"), []);
    assert_eq!(read(".A$2.D$E!"), [(1, 0), (0, 2)]);
    assert_eq!(
        read("x = 3, y = 1, rule = LifeSuper\nX2pA!"),
        [(1, 0), (2, 0)]
    );
}

#[test]
fn blank_rows_and_columns_count() {
    assert_eq!(read("x = 9, y = 9\n2$3bo!"), [(3, 2)]);
    assert_eq!(read("\n!Name\n\n!More\n\n..O\n\nO"), [(2, 1), (0, 3)]);
    assert_eq!(read(b"!Caf\xE9\r!Two\r\nO.O"), [(0, 0), (2, 0)]);
}

#[test]
fn apgcodes_skip_blanks_and_start_strips() {
    let cells = [(0, 0), (3, 0), (7, 0), (12, 0), (52, 0), (0, 9), (1, 15)];
    assert_eq!(read("xp2_1w1x1y01yz1zgzz01"), cells);
}

#[test]
fn each_format_can_name_its_rule() {
    for text in [
        "x = 1, y = 1, rule = 23/36\no!",
        "x=1,y=1,RULE=R1,C0,S2-3,B3,6\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "#r 23/3\nx = 1, y = 1, rule = HighLife\no!",
        "#Life 1.05\n#R 23/36\n#P 0 0\n*",
        "#Life 1.06\n#R 23/36\n0 0",
        "!Rule: B36/S23\nO",
        "xs4_33/b36s23",
    ] {
        assert_eq!(
            Pattern::parse(text).unwrap().rule(),
            "B36/S23".parse().ok(),
            "{text}"
        );
    }
    assert_eq!(Pattern::parse("#Rotated\n#Pulsar\nO").unwrap().rule(), None);
}

#[test]
fn an_error_gives_the_line_and_the_cause() {
    for (text, start) in [
        ("", "line 1: not a pattern"),
        ("#C Only a remark\n", "line 1: not a pattern"),
        ("\nHello world!\n", "line 2: not a pattern"),
        ("A bad dab, 2 of them", "line 1: not a pattern"),
        ("<!doctype html>", "line 1: not a pattern"),
        (
            "[M2] (golly 3.3)\n#R B3/S23",
            "line 1: the macrocell format",
        ),
        ("#MCell 4.20\n#L 3A", "line 1: the MCell format"),
        (
            "#C\r\nx = 1, y = 1, rule = WireWorld\r\no!",
            "line 2: the rule \"WireWorld\"",
        ),
        ("#Life 1.05\n#R 23/03\n*", "line 2: the rule \"23/03\""),
        ("x = three, y = 3\no!", "line 1: expected a header"),
        ("x = 3, y = 3\r\nbo$\r\n2b?o!", "line 3: unexpected '?'"),
        (
            "x = 3, y = 3\nbo$\n12\n",
            "line 3: expected b, o or $ after the last count",
        ),
        ("!Name\n.O\nO+O", "line 3: unexpected '+'"),
        ("!Name\n-O-", "line 2: unexpected '-'"),
        (" O\n  O\nOOO", "line 2: expected a . for each dead cell"),
        ("#Life 1.05\n#P 1\n*", "line 2: expected a block's corner"),
        (
            "#Life 1.06\n0 0\n1 2 3",
            "line 3: expected a cell's two coordinates",
        ),
        ("xs4_3?3", "line 1: unexpected '?'"),
        ("xs4_3y", "line 1: expected a digit after"),
        ("xs4_33\nxs4_33", "line 2: expected nothing after"),
    ] {
        assert!(
            refusal(text).starts_with(start),
            "{text:?}: {}",
            refusal(text)
        );
    }
    assert!(refusal(b"\x89PNG\r\n\x1A\n\0\0").contains("not a pattern"));
}

#[test]
fn the_limit_is_on_the_box_around_the_live_cells() {
    for (text, size) in [
        ("o32767$32767bo!", (32768, 32768)),
        ("1048576o!", (1 << 20, 1)),
        ("x = 99999999999, y = 99999999999\n999999999b3o!", (3, 1)),
        ("#Life 1.06\n-2000000000 2000000000", (1, 1)),
    ] {
        let pattern = Pattern::parse(text).unwrap();
        assert_eq!((pattern.width(), pattern.height()), size);
    }
    for text in [
        "o32768$32767bo!",
        "1048577o!",
        "99999999999o!",
        "2000000000b2000000000bo!",
        "2000000000$2000000000$o!",
        "#Life 1.06\n0 0\n1000000000 0",
        "#Life 1.06\n-99999999999 0\n-99999999998 0",
        "#Life 1.05\n#P 2147483646 0\n***",
    ] {
        assert!(Pattern::parse(text).unwrap_err().is_too_large(), "{text}");
        assert!(refusal(text).contains("the limit is 1073741824 cells"));
    }
}
