use std::{fs, io};

use pocketgrid_io::files::replace;

#[test]
fn the_old_file_stays_until_the_new_one_is_complete() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    fs::write(&path, "old").unwrap();
    for (outcome, contents) in [(Err(io::Error::other("disk full")), "old"), (Ok(()), "new")] {
        let replaced = replace(&path, |out| {
            out.write_all(b"new")?;
            out.flush()?;
            assert_eq!(fs::read_to_string(&path)?, "old");
            outcome
        });
        assert_eq!(replaced.is_ok(), contents == "new");
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, target, plain] = ["link", "target", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    let write = |text: &str| replace(&link, |out| out.write_all(text.as_bytes()));
    symlink("target", &link).unwrap();
    fs::write(&plain, "").unwrap();

    write("first").unwrap();
    assert_eq!(mode(&target), mode(&plain));
    fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    write("second").unwrap();
    assert_eq!((link.is_symlink(), mode(&target)), (true, 0o640));
    fs::set_permissions(&target, PermissionsExt::from_mode(0o440)).unwrap();
    assert_eq!(
        write("third").unwrap_err().to_string(),
        "the file is read-only"
    );
    assert_eq!(fs::read_to_string(&target).unwrap(), "second");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_directly() {
    assert_eq!(crate::text("-o /dev/stdout", "3o!"), crate::text("", "3o!"));
}
