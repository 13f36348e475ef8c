//! The methuselahs, guns and puffers that come with Golly. Each lifespan and period here is the one
//! that the file's comments or its name give.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use serde_json::Value;

const FOLDER: &str = "/usr/share/golly/Patterns/Life";

/// The rest are unsettled. Some guns are oscillators, since their files eat what they emit.
const ANSWERS: [(&str, &str, u64); 23] = [
    ("acorn.lif", "settles", 5206),
    ("blom.rle", "settles", 23_314),
    ("iwona.rle", "settles", 28_786),
    ("justyna.rle", "settles", 26_458),
    ("lidka-predecessor.rle", "settles", 29_055),
    ("natural-LWSS.rle", "settles", 23_334),
    ("rabbits-relation-17423.rle", "settles", 17_423),
    ("rabbits-relation-17465.rle", "settles", 17_465),
    ("rabbits.lif", "settles", 17_331),
    ("temp-pulsars-big-s.rle", "settles", 21_035),
    ("2c5-spaceship-gun-p416.rle", "grows", 416),
    ("2c5-spaceship-gun-p690.rle", "oscillator", 690),
    ("7-in-a-row-Cordership-V-gun.rle", "oscillator", 726),
    ("golly-ticker.rle", "oscillator", 7544),
    ("gun-p165mwss.rle", "grows", 165),
    ("loafer-gun-p210.rle", "oscillator", 210),
    ("p59-gun-with-Snark-reflectors.rle", "grows", 59),
    ("p690-PT-Cordership-gun.rle", "oscillator", 690),
    ("period-52-glider-gun.rle", "grows", 52),
    ("pseudo-p34-gun.rle", "oscillator", 102),
    ("vacuum-cleaner.rle", "grows", 138),
    ("c4-diagonal-puffer.rle", "grows", 4284),
    ("puffer-train.rle", "grows", 140),
];

#[test]
#[ignore = "needs Golly's patterns"]
fn each_gets_its_right_answer_or_none() {
    let folders =
        ["Methuselahs", "Guns", "Puffers"].map(|it| fs::read_dir(format!("{FOLDER}/{it}")));
    let files = folders.into_iter().flat_map(Result::unwrap);
    let output = Command::new(env!("CARGO_BIN_EXE_pocketgrid"))
        .args(["identify", "--format", "json"])
        .args(files.map(|file| file.unwrap().path()))
        .output()
        .unwrap();
    assert!(output.status.success());

    let mut expected =
        HashMap::from(ANSWERS.map(|(file, kind, ticks)| (file, (kind, Some(ticks)))));
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let answer: Value = serde_json::from_str(line).unwrap();
        let file = answer["file"].as_str().unwrap().rsplit('/').next().unwrap();
        let kind = answer["kind"].as_str().unwrap();
        let ticks = answer[if kind == "settles" { "start" } else { "period" }].as_u64();
        assert_eq!(
            (kind, ticks),
            expected.remove(file).unwrap_or(("unsettled", None)),
            "{file}"
        );
    }
    assert_eq!(expected, HashMap::new());
}
