use std::fs;

use pocketgrid_core::sandbox::Sandbox;
use pocketgrid_core::screens::{Button, Screen};
use pocketgrid_core::world::Format;
use tempfile::{TempDir, tempdir};

use super::*;

const VERSION_1: &str = include_str!("../../../tests/fixtures/save-1.json");

struct Run {
    desk: Desk,
    saver: Saver,
    problems: Vec<String>,
}

impl Run {
    fn new(data: &TempDir) -> Self {
        let size = Size::new(960, 640);
        let mut desk = Desk::new(size, 7);
        let (saver, problems) = Saver::resume(Ok(data.path().into()), &mut desk, size);
        Self {
            desk,
            saver,
            problems,
        }
    }

    /// Draws a row of cells on an empty field.
    fn draw(&mut self, screen: Screen, length: i64) {
        self.desk.app.open(screen);
        self.desk.app.edit(|sandbox| {
            sandbox.clear();
            (0..length).for_each(|x| sandbox.paint((x + 3, 3), true));
            sandbox.end_stroke();
        });
    }

    fn fields(&self) -> [String; 2] {
        LATTICES.map(|lattice| {
            let world = self.desk.app.sandbox(lattice).to_world();
            world.save(Format::Rle).unwrap().to_string()
        })
    }

    fn quit(mut self) {
        self.saver.flush(&mut self.desk).unwrap();
    }
}

fn data_with(name: &str, text: &str) -> (TempDir, PathBuf) {
    let data = tempdir().unwrap();
    let path = data.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    (data, path)
}

#[test]
fn the_2048_game_of_version_1_opens_also_as_an_editor_saves_it() {
    let edited = format!("\u{feff}{}", VERSION_1.replace(',', ",\r\n"));
    for text in [VERSION_1, &edited] {
        let (data, _) = data_with("simulator.json", text);
        let run = Run::new(&data);
        let Twenty48 { best, game } = Twenty48::of(&run.desk.app);
        assert_eq!((best, game.score(), game.moves()), (5000, 24, 8));
        assert!(game.can_undo() && run.problems.is_empty());
    }
}

#[test]
fn the_fields_and_settings_of_version_1_open_whole() {
    let (data, app) = data_with(
        "windows/desktop/app.json",
        include_str!("../../../tests/fixtures/window-1/app.json"),
    );
    let life = include_str!("../../../tests/fixtures/window-1/life.json");
    let trilife = include_str!("../../../tests/fixtures/window-1/trilife.json");
    fs::write(app.with_file_name("life.json"), life).unwrap();
    fs::write(app.with_file_name("trilife.json"), trilife).unwrap();

    let mut run = Run::new(&data);
    assert!(run.problems.is_empty());
    let [gun, soup] = run.fields();
    assert!(gun.contains("Gen=60\n#N Gosper glider gun\n#O Bill Gosper, 1970\n"));
    assert!(soup.contains("rule = B45/S34L:T16,8\n2o4b2o5bo$3bo3bo4bo$"));
    assert!(run.desk.app.sandbox(Lattice::Triangle).is_soup());
    let document = run.desk.document(Lattice::Square).unwrap();
    assert!(document.path.ends_with("gun.rle"));

    run.desk.app.open(Screen::Life);
    run.desk.app.edit(|sandbox| {
        assert_eq!(sandbox.settings.speed.ticks_per_second(), 30);
        assert_eq!(sandbox.population(), 46);
        sandbox.reset();
        assert_eq!((sandbox.tick(), sandbox.population()), (0, 36));
    });
}

#[test]
fn both_fields_and_the_settings_come_back() {
    let data = tempdir().unwrap();
    let mut run = Run::new(&data);
    run.draw(Screen::Life, 5);
    run.draw(Screen::Trilife, 6);
    run.desk.app.edit(Sandbox::step);
    for button in [Button::A, Button::Up, Button::A] {
        run.desk.app.press(button, 0);
    }
    let kept = (run.fields(), run.desk.app.edit(|it| it.settings));
    run.quit();

    let mut run = Run::new(&data);
    run.desk.app.open(Screen::Trilife);
    let settings = run.desk.app.edit(|it| it.settings);
    assert_eq!((run.fields(), settings), kept);
}

#[test]
fn a_drawing_that_was_run_can_be_reset_after_a_restart() {
    let data = tempdir().unwrap();
    let mut run = Run::new(&data);
    run.draw(Screen::Life, 7);
    let drawn = run.fields();
    run.desk.app.edit(Sandbox::step);
    run.quit();

    let mut run = Run::new(&data);
    assert_ne!(run.fields(), drawn);
    run.desk.app.open(Screen::Life);
    run.desk.app.edit(Sandbox::reset);
    assert_eq!(run.fields(), drawn);
}

#[test]
fn two_windows_keep_a_drawing_each_and_the_better_score() {
    let (data, _) = data_with("simulator.json", VERSION_1);
    let both = || [(); 2].map(|()| Run::new(&data));
    let mut runs = both();
    for (run, (length, best)) in runs.iter_mut().zip([(4, 9000), (9, 6000)]) {
        run.draw(Screen::Life, length);
        let game = *run.desk.app.game();
        run.desk.app.restore(game, best);
    }
    let drawn = runs.each_ref().map(Run::fields);
    runs.into_iter().for_each(Run::quit);
    let runs = both();
    assert_eq!(runs.each_ref().map(Run::fields), drawn);
    assert_eq!(runs[1].desk.app.best(), 9000);
}

#[test]
fn each_damaged_file_is_set_aside_whole() {
    let bad_tile = VERSION_1.replacen("[[", "[[99,", 1);
    let field =
        |world| format!(r#"{{"version":1,"world":"{world}","is_soup":false,"is_edited":false}}"#);
    let (bad_cells, triangles) = (field("3o?!"), field("x=1,y=1,rule=B3/S23L\\no!"));
    let history = |index| {
        format!(r#"{{"version":1,"index":[{index}],"folder":0,"lineage":0,"is_edited":false}}"#)
    };
    let (no_index, no_parts) = (history("1,1"), history("1,1,0,1,6,0,0,0,0,0,0,1"));
    for (name, own) in [
        ("simulator.json", [&VERSION_1[..50], &bad_tile]),
        ("windows/desktop/life.json", [&bad_cells, &triangles]),
        ("windows/desktop/life-history.json", [&no_index, &no_parts]),
        (
            "windows/desktop/app.json",
            [r#"{"version":1,"bytes":[1,2]}"#, "{"],
        ),
    ] {
        let (data, path) = data_with(name, "");
        let texts: Vec<_> = ["", "[]", r#"{"version":1}"#]
            .into_iter()
            .chain(own)
            .collect();
        let mut kept = Vec::new();
        for text in &texts {
            fs::write(&path, text).unwrap();
            let [problem] = &Run::new(&data).problems[..] else {
                panic!("{name}: {text}");
            };
            kept.push(problem.split_once("set aside as ").unwrap().1.to_owned());
        }
        let kept: Vec<_> = kept
            .iter()
            .map(|it| fs::read_to_string(it).unwrap())
            .collect();
        assert_eq!(kept, texts);
    }
}

#[test]
fn a_newer_file_is_never_replaced() {
    let newer = r#"{"version":2,"games":[]}"#;
    for name in [
        "simulator.json",
        "windows/desktop/life.json",
        "windows/desktop/life-history.json",
        "windows/desktop/app.json",
    ] {
        let (data, path) = data_with(name, newer);
        let mut run = Run::new(&data);
        assert!(run.problems[0].ends_with("is from a newer release"));
        run.desk.app.open(Screen::Twenty48);
        for button in [Button::Left, Button::Right] {
            run.desk.app.press(button, 0);
        }
        run.draw(Screen::Life, 3);
        let is_lost = run.saver.would_lose(&run.desk, Lattice::Square);
        assert_eq!(is_lost, name.contains("life"));
        run.quit();
        assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    }
}

#[test]
fn a_write_that_failed_is_tried_again() {
    let data = tempdir().unwrap();
    let mut run = Run::new(&data);
    run.draw(Screen::Life, 5);
    let (drawn, folder) = (run.fields(), data.path().join("windows/desktop"));
    fs::remove_dir_all(&folder).unwrap();
    assert!(run.saver.flush(&mut run.desk).is_err());
    assert!(run.saver.would_lose(&run.desk, Lattice::Square));
    fs::create_dir(&folder).unwrap();
    run.quit();
    assert_eq!(Run::new(&data).fields(), drawn);
}

#[test]
fn a_field_of_version_1_is_written_anew_and_still_resets() {
    let life = include_str!("../../../tests/fixtures/window-1/life.json");
    let (data, old) = data_with("windows/desktop/life.json", life);
    let run = Run::new(&data);
    let before = run.fields();
    run.quit();
    assert!(!old.exists());

    let mut run = Run::new(&data);
    assert_eq!(run.fields()[0], before[0]);
    assert!(run.desk.document(Lattice::Square).is_some());
    let sandbox = run.desk.app.sandbox_mut(Lattice::Square);
    assert!(sandbox.reset() && sandbox.population() == 36);
}

#[test]
fn a_drawing_that_was_undone_and_drawn_over_waits_for_the_shelf() {
    let data = tempdir().unwrap();
    let mut run = Run::new(&data);
    run.draw(Screen::Life, 5);
    run.quit();

    let mut run = Run::new(&data);
    run.desk.app.open(Screen::Life);
    assert!(run.desk.app.undo() && run.desk.app.undo());
    run.draw(Screen::Life, 9);
    // The shelf cannot be made, so the history that has the first drawing stays.
    let shelf = data.path().join("replaced");
    let index = data.path().join("windows/desktop/life-history.json");
    let before = fs::read(&index).unwrap();
    fs::write(&shelf, "").unwrap();
    assert!(run.saver.flush(&mut run.desk).is_err());
    assert_eq!(fs::read(&index).unwrap(), before);

    fs::remove_file(&shelf).unwrap();
    run.quit();
    let shelved = pocketgrid_io::files::open_world(&shelf.join("1.mc"), &Default::default());
    assert_eq!(shelved.unwrap().world.population(), 5);
}

#[test]
fn a_new_field_has_no_file_until_undo_brings_the_old_one_back() {
    let data = tempdir().unwrap();
    let mut run = Run::new(&data);
    let world = run.desk.app.sandbox(Lattice::Square).to_world();
    run.desk.open(world, "soup.rle".as_ref());
    run.draw(Screen::Life, 3);
    run.quit();

    let mut run = Run::new(&data);
    run.desk.app.open(Screen::Life);
    assert!(run.desk.document(Lattice::Square).is_none());
    assert!(run.desk.app.undo() && run.desk.app.undo());
    assert!(run.desk.document(Lattice::Square).is_some());
}
