//! Census files: however soups are shared out, stopped, gone on with and joined, none is lost or
//! counted twice.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use pocketgrid_core::Rng;

use crate::{Folder, POCKETGRID, json};

const VERSION_1: &str = include_str!("fixtures/version-1.json");

#[test]
fn the_same_soups_give_the_same_bytes_by_any_route() {
    const SOUPS: u32 = 400;
    let searches = [
        "--symmetry C2_4",
        "--rule B3/S23L --symmetry C6",
        "--rule B2/S34H",
    ];
    for (seed, search) in (0..).zip(searches) {
        let (folder, mut rng) = (Folder::new(), Rng::new(seed));
        let whole = folder.run(&format!(
            "{search} --soups {SOUPS} --threads 1 --format json"
        ));
        // Each file has a quarter, and is given random parts of it before it is given all.
        for turn in 0..12 {
            let (quarter, size) = (turn % 4, SOUPS / 4);
            let skipped = if turn < 8 { rng.below(size) } else { 0 };
            let soups = if turn < 8 {
                1 + rng.below(size - skipped)
            } else {
                size
            };
            let (from, threads) = (quarter * size + skipped, 1 + rng.below(5));
            let file = ["a.json", "b.json.gz", "c.json", "d.json"][quarter as usize];
            folder.run(&format!(
                "{search} --from {from} --soups {soups} --threads {threads} -o {file}"
            ));
        }
        folder.run("--merge d.json a.json -o a.json");
        assert_eq!(
            folder.run("--merge c.json a.json b.json.gz --format json"),
            whole
        );
    }
}

/// A search that would take years, once it has saved for the first time.
fn saved_search(folder: &Folder) -> Child {
    let mut search = folder.command("--rule B2/S34H --soups 1e15 --threads 2 -o long.json");
    let mut search = search.stderr(Stdio::piped()).spawn().unwrap();
    while !folder.path().join("long.json").exists() {
        assert_eq!(search.try_wait().unwrap(), None);
        sleep(Duration::from_millis(50));
    }
    search
}

fn soups(folder: &Folder) -> u64 {
    json(&folder.read("long.json"))["soups"].as_u64().unwrap()
}

#[test]
fn a_killed_search_leaves_a_census_to_go_on_from() {
    let folder = Folder::new();
    let mut search = saved_search(&folder);
    let (_, message) = folder.refusal("--rule B2/S34H --soups 1 -o long.json");
    assert!(message.contains("another census is writing"), "{message}");
    search.kill().unwrap();
    search.wait().unwrap();
    let more = soups(&folder) + 10;
    folder.run(&format!("--rule B2/S34H --soups {more} -o long.json"));
    let ranges = &json(&folder.read("long.json"))["ranges"];
    assert_eq!(
        *ranges,
        json(&format!(r#"[{{"first":0,"last":{}}}]"#, more - 1))
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_what_has_been_counted() {
    let folder = Folder::new();
    let search = saved_search(&folder);
    let saved = soups(&folder);
    // A second signal loses nothing. The search is not yet waited for, so its id is still its own.
    let script = format!("kill -INT {0} && kill -TERM {0}", search.id());
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
    let output = search.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    let last = format!("(0 to {})", soups(&folder) - 1);
    assert!(
        message.contains("interrupted") && message.contains(&last),
        "{message}"
    );
    assert!(output.status.code() == Some(1) && soups(&folder) >= saved);
}

#[test]
fn no_census_is_written_over_or_joined_with_another_kind() {
    let folder = Folder::new();
    for options in [
        "--soups 20 -o a.json",
        "--from 19 --soups 5 -o overlaps.json",
        "--from 20 --soups 5 -o next.json",
        "--from 20 --soups 5 --rule B38/S23 -o rule.json",
        "--from 20 --soups 5 --symmetry d8_1 -o symmetry.json",
        "--from 20 --soups 5 --root other -o root.json",
    ] {
        folder.run(options);
    }
    let kept = folder.read("a.json");
    folder.write("later.json", kept.replace("\"version\":1", "\"version\":2"));
    folder.write("cut.json", &kept[..kept.len() / 2]);
    folder.write("pattern.txt", "b2o$2o$bo!");
    folder.write("notes.json", "[1, 2]");
    for (options, cause) in [
        (
            "--merge a.json overlaps.json",
            "overlaps the files before it, in 1 soup (19 to 19)",
        ),
        ("--merge a.json a.json", "overlaps"),
        (
            "--merge a.json rule.json",
            "its rule is B38/S23, not B3/S23",
        ),
        (
            "--merge a.json symmetry.json",
            "its symmetry is D8_1, not C1",
        ),
        ("--merge a.json root.json", "its root is \"other\""),
        ("--merge later.json", "version 2"),
        ("--merge cut.json", "cut.json: not a census file"),
        ("--merge missing.json", "missing.json"),
        ("--merge next.json -o a.json", "would be lost"),
        ("--merge a.json --format png -o a.json", "would be lost"),
        ("--soups 5 --root other -o a.json", "would be lost"),
        ("--soups 5 --format text -o a.json", "would be lost"),
        ("--soups 5 -o later.json", "would be lost"),
        ("--soups 5 -o cut.json", "would be lost"),
        ("--soups 5 -o pattern.txt", "would be lost"),
        ("--soups 5 -o notes.json", "would be lost"),
    ] {
        let (status, message) = folder.refusal(options);
        assert!(
            status == 1 && message.contains(cause),
            "{options}: {message}"
        );
    }
    for again in [
        "a.json",
        "report.txt",
        "report.txt",
        "sheet.png",
        "sheet.png",
    ] {
        folder.run(&format!("--soups 5 -o {again}"));
    }
    assert!(!folder.path().join("a.json.lock").exists());
    assert_eq!(folder.read("a.json"), kept);
}

#[test]
fn version_1_opens_whole_also_as_editors_save_it() {
    let folder = Folder::new();
    let indented = serde_json::to_string_pretty(&json(VERSION_1)).unwrap();
    let utf16 = format!("\u{FEFF}{indented}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        VERSION_1.into(),
        indented.replace('\n', "\r\n").into_bytes(),
        utf16,
    ] {
        folder.write("old.json", bytes);
        assert_eq!(
            json(&folder.run("--merge old.json --format json")),
            json(VERSION_1)
        );
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_commands_share_a_search_out_with_gnu_parallel() {
    let folder = Folder::new();
    let script =
        "parallel pocketgrid census --from {}e3 --soups 1e3 --threads 1 -o part-{}.json ::: 0 1 2 3
        pocketgrid census --merge part-*.json -o all.json";
    let programs = std::path::Path::new(POCKETGRID).parent().unwrap().display();
    let status = Command::new("sh")
        .args(["-ec", script])
        .env(
            "PATH",
            format!("{programs}:{}", std::env::var("PATH").unwrap()),
        )
        .env("PARALLEL_HOME", folder.path())
        .current_dir(folder.path())
        .status();
    assert!(status.unwrap().success());
    assert_eq!(
        folder.read("all.json"),
        folder.run("--soups 4000 --format json")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_under_nohup_still_ignores_a_hangup() {
    const SIGHUP: u64 = 1 << 0;
    const SIGTERM: u64 = 1 << 14;
    let mut search = Command::new("nohup");
    search.args([POCKETGRID, "census", "--soups", "1e15", "--threads", "1"]);
    let mut search = search.stdout(Stdio::null()).spawn().unwrap();
    let status = format!("/proc/{}/status", search.id());
    let signals = |kind: &str| {
        let status = std::fs::read_to_string(&status).unwrap();
        let mask = status.lines().find_map(|line| line.strip_prefix(kind));
        u64::from_str_radix(mask.unwrap().trim(), 16).unwrap()
    };
    // Its handlers are all set before its threads start.
    let threads = format!("/proc/{}/task", search.id());
    while signals("SigCgt:") & SIGTERM == 0 || std::fs::read_dir(&threads).unwrap().count() < 2 {
        assert_eq!(search.try_wait().unwrap(), None);
        sleep(Duration::from_millis(50));
    }
    let ignored = signals("SigIgn:");
    search.kill().unwrap();
    search.wait().unwrap();
    assert_eq!(ignored & SIGHUP, SIGHUP);
}
