use std::fs;
use std::path::{Path, PathBuf};

use pocketgrid_core::Rng;
use pocketgrid_core::screens::{App, Button, Screen};
use pocketgrid_core::twenty48::Game;
use pocketgrid_core::world::{Options, World};
use pocketgrid_io::{files, link::Upload};
use tempfile::{TempDir, tempdir};

use super::saves::{Saves, flash};
use super::{Glass, games, upload};
use crate::display::Panel;

const OLED: Panel = Panel::BUILT_IN[0].0;
const SMALL: Panel = Panel::BUILT_IN[2].0;
const PICO: Panel = Panel::BUILT_IN[3].0;
const ARROWS: [Button; 4] = [Button::Left, Button::Up, Button::Right, Button::Down];

struct Run {
    app: App<'static>,
    panel: Panel,
    saves: Saves,
    news: Vec<String>,
}

impl Run {
    fn new(data: &TempDir, panel: Panel, seed: u64) -> Self {
        let mut app = games::app(panel, seed).unwrap();
        let (saves, news) = Saves::resume(&Ok(data.path().into()), &panel.name(), &mut app, panel);
        Self {
            app,
            panel,
            saves,
            news,
        }
    }

    fn play(&mut self, screen: Screen, buttons: &[Button]) {
        self.app.open(screen);
        buttons.iter().for_each(|&it| self.app.press(it, 0));
    }

    /// Both fields, as a board shows them once it has restarted.
    fn fields(&self) -> [Glass; 2] {
        let mut app = games::app(self.panel, 0).unwrap();
        app.resume(&flash(&self.app, self.panel).bytes).unwrap();
        [Screen::Life, Screen::Trilife].map(|screen| {
            let mut glass = Glass::new(self.panel.size);
            app.open(screen);
            app.invalidate();
            let Ok(_) = app.draw(&mut glass);
            glass
        })
    }

    fn quit(mut self) -> Game {
        assert!(self.saves.write(&self.app));
        *self.app.game()
    }
}

/// A data folder with what version 0.1.1 kept for this display.
fn released(panel: Panel) -> (TempDir, PathBuf) {
    let data = tempdir().unwrap();
    let folder = data.path().join("windows").join(panel.name());
    fs::create_dir_all(&folder).unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/boards-1");
    for file in fs::read_dir(fixtures.join(panel.name())).unwrap().flatten() {
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    (data, folder)
}

/// A board with the soups that seed 7 gave that version, whose Trilife was in a hexagon.
fn as_released(panel: Panel) -> Run {
    use Button::{B, Left, Up};
    let mut run = Run::new(&tempdir().unwrap(), panel, 7);
    run.play(Screen::Trilife, &[B, Up, Up, Up, Left, B]);
    run
}

fn shelf(data: &TempDir) -> Vec<World> {
    let path = |number| data.path().join(format!("replaced/{number}.mc"));
    let open = |path: PathBuf| files::open_world(&path, &Options::default()).ok();
    (1..).map(path).map_while(open).map(|it| it.world).collect()
}

#[test]
fn a_released_field_that_fits_stays_on_the_board_and_its_run_is_shelved() {
    let (data, _) = released(PICO);
    let run = Run::new(&data, PICO, 1);
    let worlds = shelf(&data);
    let counts: Vec<_> = worlds
        .iter()
        .map(|it| (it.tick(), it.population()))
        .collect();
    assert_eq!(counts, [(0, 36), (4, 51)]);
    assert_eq!(
        (run.app.screen(), run.app.game().moves()),
        (Screen::Menu, 3)
    );

    let mut expected = as_released(PICO);
    let gun = Upload::new("gun".into(), worlds[1].clone()).unwrap();
    upload::receive(&gun, &mut expected.app, PICO.size).unwrap();
    assert!(run.fields() == expected.fields());

    // Even if the power goes at once, nothing is lost and nothing is moved twice.
    drop(run);
    let run = Run::new(&data, PICO, 2);
    assert!(run.fields() == expected.fields() && run.news.is_empty());
    assert_eq!(shelf(&data).len(), 2);
}

#[test]
fn a_released_field_that_is_too_large_moves_to_the_shelf() {
    let (data, _) = released(OLED);
    let run = Run::new(&data, OLED, 7);
    assert!(run.fields() == Run::new(&tempdir().unwrap(), OLED, 7).fields());
    let [news] = &run.news[..] else {
        panic!("one file is moved");
    };
    assert!(news.starts_with("Life's earlier field") && news.ends_with("1.mc"));
    assert_eq!(shelf(&data)[0].population(), 1800);
}

#[test]
fn a_released_field_stays_where_it_is_while_the_shelf_cannot_be_written() {
    let (data, folder) = released(OLED);
    fs::write(data.path().join("replaced"), "").unwrap();
    assert!(Run::new(&data, OLED, 1).news[0].contains("will not be saved"));
    assert!(folder.join("life.json").exists());
}

#[test]
fn a_released_drawing_in_flash_opens() {
    let run = Run::new(&released(SMALL).0, SMALL, 1);
    let mut expected = as_released(SMALL);
    let (right, a) = (Button::Right, Button::A);
    expected.play(Screen::Life, &[Button::Left, a, right, a, right, a]);
    assert!(run.fields() == expected.fields() && run.news.is_empty());
}

#[test]
fn after_any_keys_each_display_has_its_fields_and_the_last_game() {
    let (data, mut rng) = (tempdir().unwrap(), Rng::new(23));
    let mut below = |count: usize| rng.next_u64() as usize % count;
    let (mut fields, mut game) = (Panel::BUILT_IN.map(|_| None), None);
    for seed in 0..40 {
        let index = below(fields.len());
        let mut run = Run::new(&data, Panel::BUILT_IN[index].0, seed);
        assert!(
            fields[index].take().is_none_or(|it| it == run.fields()),
            "run {seed}"
        );
        assert!(game.is_none_or(|it| it == *run.app.game()), "run {seed}");
        for screen in [Screen::Twenty48, Screen::Life, Screen::Trilife] {
            let buttons = [&ARROWS[..], &[Button::A, Button::B]].concat();
            let buttons: Vec<_> = (0..25).map(|_| buttons[below(buttons.len())]).collect();
            run.play(screen, &[&ARROWS[..], &buttons].concat());
        }
        fields[index] = Some(run.fields());
        game = Some(run.quit());
    }
}

#[test]
fn a_score_of_autoplay_is_no_record_on_another_display() {
    let data = tempdir().unwrap();
    let mut run = Run::new(&data, OLED, 1);
    run.play(Screen::Twenty48, &[Button::B, Button::Down, Button::A]);
    for now in (0..5000).step_by(10) {
        run.app.update(now);
    }
    let game = run.quit();
    let mut run = Run::new(&data, PICO, 2);
    assert!(game.score() > 0 && game == *run.app.game());
    run.play(Screen::Twenty48, &ARROWS);
    assert_eq!(run.app.best(), 0);
}

#[test]
fn windows_that_are_open_at_once_keep_a_game_each() {
    let data = tempdir().unwrap();
    let both = || [(OLED, 1), (PICO, 2)].map(|(panel, seed)| Run::new(&data, panel, seed));
    for _ in 0..3 {
        let games = both().map(|mut run| {
            run.play(Screen::Twenty48, &ARROWS);
            run.quit()
        });
        assert_ne!(games[0], games[1]);
        assert_eq!(both().map(|run| *run.app.game()), games);
        assert_eq!(*Run::new(&data, SMALL, 3).app.game(), games[1]);
    }
}

#[test]
fn a_write_that_failed_is_tried_again() {
    let data = tempdir().unwrap();
    let (mut run, folder) = (Run::new(&data, OLED, 1), data.path().join("windows/128x64"));
    run.play(Screen::Life, &[Button::Left, Button::A]);
    fs::remove_dir_all(&folder).unwrap();
    assert!(!run.saves.write(&run.app));
    fs::create_dir(&folder).unwrap();
    let fields = run.fields();
    run.quit();
    assert!(Run::new(&data, OLED, 2).fields() == fields);
}
