//! Every file in a folder of Golly's patterns, run here and by `bgolly`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use pocketgrid_core::world::{About, Format, Options, Space, World};
use pocketgrid_io::files;

use crate::golly::bgolly;

const TICKS: u64 = 64;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let below = |path: PathBuf| match path.is_dir() {
        true => files_under(&path),
        false => vec![path],
    };
    entries.flat_map(below).collect()
}

/// The cells, wherever they are.
fn shape(mut world: World) -> String {
    if let (Some(live), Space::Plane(plane)) = (world.bounds(), &mut world.space) {
        plane.translate(-live.left, -live.top).unwrap();
    }
    world.about = About::default();
    world.set_tick(0);
    world.save(Format::Macrocell).unwrap().to_string()
}

/// What the first of Golly's algorithms that takes the file makes of it, and whether that is in
/// place: only a macrocell file keeps its position.
fn golly(path: &Path) -> Option<(World, bool)> {
    let folder = tempfile::tempdir().unwrap();
    let ticks = TICKS.to_string();
    let algorithms = [
        ("HashLife", "out.mc"),
        ("Super", "out.mc"),
        ("RuleLoader", "out.mc"),
        ("Larger than Life", "out.rle"),
    ];
    algorithms.into_iter().find_map(|(algorithm, name)| {
        let end = folder.path().join(name);
        let mut command = Command::new(bgolly());
        command.args(["-q", "-q", "-a", algorithm, "-m", &ticks, "-i", &ticks]);
        command.args(["-s", "/usr/share/golly/Rules/", "-o"]);
        let status = command.arg(&end).arg(path).output().unwrap().status;
        let opened = status
            .success()
            .then(|| files::open_world(&end, &Options::default()));
        Some((opened?.unwrap().world, name == "out.mc"))
    })
}

/// On the plane that is cell for cell. On a grid, and for triangles, it is in population.
#[test]
#[ignore = "takes minutes, and needs Golly's patterns"]
fn every_file_that_opens_agrees_with_golly() {
    let folder = env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let mut paths = files_under(Path::new(&folder));
    paths.sort();
    let (mut agreed, mut wrong) = (0, Vec::new());
    for path in &paths {
        let mut opened = match files::open_world(path, &Options::default()) {
            Ok(opened) => opened,
            Err(error) => {
                println!("refused: {error:#}");
                continue;
            }
        };
        opened.world.advance(TICKS).unwrap();
        let agrees = golly(path).is_some_and(|(judge, is_in_place)| {
            if is_in_place && judge.boundary().is_none() {
                // Golly ignores a position that follows other comments.
                let file = fs::read(path).unwrap();
                let is_ignored = file.windows(7).any(|line| line == b"\n#CXRLE");
                (is_ignored || judge.bounds() == opened.world.bounds())
                    && shape(judge) == shape(opened.world)
            } else {
                judge.population() == opened.world.population()
            }
        });
        agreed += usize::from(agrees);
        if !opened.warnings.is_empty() {
            println!(
                "warned: {}: {:?}, {agrees}",
                path.display(),
                opened.warnings
            );
        } else if !agrees {
            wrong.push(path);
        }
    }
    println!("{agreed} of {} files open and agree", paths.len());
    assert!(agreed > 0 && wrong.is_empty(), "{wrong:#?}");
}
