//! Running out of memory or of room for the file.

use std::fs;
use std::process::Command;

use crate::{run, text};

#[test]
fn too_little_memory_is_an_error_that_says_so() {
    let soup = text("--soup 0.5 --size 4096x2048 --ticks 0", "").replace(":T4096,2048", "");
    for (options, input) in [("--size 9000x9000", "o!"), ("", &soup)] {
        let output = run(&format!("--memory 1 {options}"), input);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("memory"), "{message}");
        assert_eq!((output.status.code(), output.stdout), (Some(1), vec![]));
    }
}

#[test]
fn the_copy_that_finds_cycles_counts_as_memory() {
    // The cells take 2 MiB, and so do the room to work and the copy.
    let summary = |mebibytes| {
        let options = format!("--size 4096x4096 --format summary --memory {mebibytes}");
        run(&options, "3o!").status.code()
    };
    assert_eq!([5, 7].map(summary), [Some(1), Some(0)]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_of_the_systems_is_an_error_that_leaves_no_file() {
    for (limit, size, cause) in [
        ("-f 8", "1000x1000", "File too large"),
        ("-v 200000", "32768x32768", "out of memory"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let script =
            format!("ulimit {limit}; exec \"$0\" evolve --soup 0.5 --size {size} -o a.rle");
        let output = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_pocketgrid")])
            .current_dir(&folder)
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{message}");
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[test]
fn what_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    fs::write(&path, "o!").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for (options, cause) in [
        (&*format!("-o {}", path.display()), "read-only"),
        ("--cell 256 --format png", "past the limit"),
        ("--cell 256 --format gif", "past the limit"),
        ("--cell 20 --memory 70 --format png", "--memory allows 70"),
    ] {
        // Under this rule, the run would never end.
        let output = run(
            &format!("--soup 0.3 --size 999x999 --rule Seeds --ticks 1e18 {options}"),
            "",
        );
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_grid_is_written_in_little_more_memory_than_it_takes() {
    for format in ["mc", "png"] {
        // The limit is on all the memory that the process writes to.
        let script = format!(
            "ulimit -d 50000; exec \"$0\" evolve --soup 0.5 --size 4096x4096 --ticks 0 --format {format} > /dev/null"
        );
        let status = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_pocketgrid")])
            .status();
        assert!(status.unwrap().success(), "{format}");
    }
}
