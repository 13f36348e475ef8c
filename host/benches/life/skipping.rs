//! What skipping gains where little moves, and what it costs where everything does.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use pocketgrid::parallel::Field;
use pocketgrid_core::life::Edges;
use pocketgrid_core::world::{Options, Space, World};

use crate::RUNS;
use crate::process::measure;

const ACORN: &str = "bo$3bo$2o2b3o";
const GLIDER: &str = "bo$2bo$3o";

/// A rule, the side of a torus, and the ticks. Only the last two soups settle in that time.
const SOUPS: [(&str, u32, u64); 7] = [
    ("B3/S23", 1024, 2000),
    ("B3/S23", 4096, 1000),
    ("B2/S", 256, 100_000),
    ("B2/S", 1024, 10_000),
    ("B13/S123L", 1024, 10_000),
    ("B3/S23", 1024, 100_000),
    ("B3/S23", 4096, 30_000),
];

pub(crate) fn measure_all(bgolly: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("pattern.rle");
    println!("\nSkipping, on a torus and on one thread");
    acorn(bgolly, &file)?;
    commands(&file)?;
    soups()
}

fn on_torus(cells: &str, side: u32) -> String {
    format!("x = 7, y = 3, rule = B3/S23:T{side},{side}\n{cells}!\n")
}

/// Neither time includes starting up or reading the file.
fn acorn(bgolly: &Path, file: &Path) -> Result<()> {
    const TICKS: u64 = 2000;
    let text = on_torus(ACORN, 16_384);
    fs::write(file, &text)?;
    let Space::Field(field) = World::open(text.as_bytes(), &Options::default())?
        .world
        .space
    else {
        bail!("the file names a grid");
    };
    let (ours, end) = seconds(&field, |field| skip(field, TICKS));

    let golly = |options: &str| {
        measure(
            Command::new(bgolly).args(options.split(' ')).arg(file),
            RUNS,
        )
    };
    let (loading, _) = golly("-m 0")?;
    let (total, text) = golly(&format!("-m {TICKS} -i {TICKS}"))?;
    let answer = format!(": {}", end.grid().population());
    ensure!(
        text.trim_end().ends_with(&answer),
        "Golly has another answer: {text}"
    );
    let theirs = total.seconds - loading.seconds;
    println!(
        "{:<52}{ours:.4} s, Golly QuickLife {theirs:.4} s: {:.1}×",
        "The acorn, 16384², 2,000 ticks",
        theirs / ours
    );
    Ok(())
}

fn commands(file: &Path) -> Result<()> {
    let evolve = |ticks| format!("evolve --format summary --threads 1 --ticks {ticks}");
    for (name, cells, side, arguments, answer) in [
        (
            "A glider, 64², 10^8 ticks",
            GLIDER,
            64,
            evolve("1e8"),
            r#""population":5"#,
        ),
        (
            "An empty grid, 64², 10^12 ticks",
            "",
            64,
            evolve("1e12"),
            r#""population":0"#,
        ),
        (
            "identify, a glider, 2000²",
            GLIDER,
            2000,
            "identify".into(),
            "period 8000",
        ),
    ] {
        fs::write(file, on_torus(cells, side))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_pocketgrid"));
        let (usage, text) = measure(command.args(arguments.split(' ')).arg(file), RUNS)?;
        ensure!(text.contains(answer), "{name}: {text}");
        println!(
            "{name:<52}{:.4} s of CPU, from start to exit",
            usage.seconds
        );
    }
    Ok(())
}

fn soups() -> Result<()> {
    for (rule, side, ticks) in SOUPS {
        let soup = crate::soup(side, rule.parse()?, Edges::Torus)?;
        let (plain, expected) = seconds(&soup, |field| field.advance(ticks));
        let (skipping, end) = seconds(&soup, |field| skip(field, ticks));
        ensure!(
            end.grid() == expected.grid(),
            "skipping differs under {rule}"
        );
        println!(
            "{:<52}{skipping:.4} s, every cell {plain:.4} s: {:.2}×",
            format!("A soup, {rule}, {side}², {ticks} ticks"),
            plain / skipping
        );
    }
    Ok(())
}

fn skip(field: &mut Field, mut ticks: u64) {
    while ticks > 0 {
        ticks -= field.advance_within(ticks, 100_000);
    }
}

/// The shortest time that `run` takes on a copy of `start`, and what it makes of it.
fn seconds(start: &Field, run: impl Fn(&mut Field)) -> (f64, Field) {
    let (mut least, mut field) = (f64::INFINITY, start.clone());
    for _ in 0..RUNS {
        field.clone_from(start);
        let began = Instant::now();
        run(&mut field);
        least = least.min(began.elapsed().as_secs_f64());
    }
    (least, field)
}
