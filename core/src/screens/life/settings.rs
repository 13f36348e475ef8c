//! The options of Life and Trilife.

use super::{LifeScreen, Mode, SPEEDS, camera, field};
use crate::draw::Style;
use crate::life::{Edges, Lattice, Rule};
use crate::pattern::{builtins, presets};
use crate::screens::input::cycle;
use crate::screens::label::Label;
use crate::screens::setting::{Setting, on_off};

/// Life has the first two.
const EDGES: [(Edges, &str); 3] = [
    (Edges::Torus, "Torus"),
    (Edges::Dead, "Dead"),
    (Edges::Hexagon, "Hexagon"),
];

pub(super) fn of(lattice: Lattice) -> &'static [Setting] {
    use Setting::*;
    match lattice {
        Lattice::Square => &[
            Menu, Fill, Pattern, Draw, Move, Clear, Speed, Zoom, CellSize, Rule, Edges, Reseed,
        ],
        Lattice::Triangle => &[
            Menu, Fill, Pattern, Draw, Move, Clear, Speed, Zoom, CellSize, Rule, Edges, Reseed,
            View,
        ],
    }
}

fn preset_index(rule: Rule) -> Option<usize> {
    presets(rule.lattice())
        .iter()
        .position(|preset| preset.rule() == rule)
}

fn edges_index(edges: Edges) -> usize {
    EDGES
        .iter()
        .position(|&(kind, _)| kind == edges)
        .unwrap_or(0)
}

pub(super) fn value(screen: &LifeScreen<'_>, setting: Setting, label: &mut Label) {
    let field = &screen.field;
    let (camera, lattice) = (&field.camera, field.lattice());
    let side = |zoom| camera::side(camera.style, zoom) as u32;
    match setting {
        Setting::Fill => label.count(field.density.into()).text("%"),
        Setting::Pattern => label.text(
            builtins(lattice)
                .get(screen.pattern)
                .map_or("", |pattern| pattern.name()),
        ),
        Setting::Speed => label.count(screen.rate()).text("/s"),
        Setting::Zoom if camera.zoom < 0 => label.text("1/").count(1 << -camera.zoom).text(" px"),
        Setting::Zoom => label.count(side(camera.zoom)).text(" px"),
        Setting::CellSize => label.count(side(screen.scale)).text(" px"),
        Setting::View => label.text(if camera.style == Style::Cubes {
            "Cubes"
        } else {
            "Flat"
        }),
        Setting::Rule => {
            let preset =
                preset_index(field.life.rule()).and_then(|index| presets(lattice).get(index));
            label.text(preset.map_or("Custom", |preset| preset.name()))
        }
        Setting::Edges => label.text(
            EDGES
                .get(edges_index(field.life.edges()))
                .map_or("", |edges| edges.1),
        ),
        Setting::Reseed => label.text(on_off(field.reseed && field.is_soup)),
        _ => label,
    };
}

pub(super) fn adjust(screen: &mut LifeScreen<'_>, setting: Setting, step: i32) {
    let field = &mut screen.field;
    let (rule, edges, lattice) = (field.life.rule(), field.life.edges(), field.lattice());
    let camera = &mut field.camera;
    match setting {
        Setting::Fill => field.density = (i32::from(field.density) + 5 * step).clamp(5, 100) as u8,
        Setting::Pattern => screen.pattern = cycle(screen.pattern, step, builtins(lattice).len()),
        Setting::Speed => {
            screen.speed = screen
                .speed
                .saturating_add_signed(step as isize)
                .min(SPEEDS.len() - 1)
        }
        Setting::Zoom => camera.zoom(camera.view.centre(), step),
        Setting::CellSize => {
            let [smallest, _, largest] = field::scales(&screen.layout, lattice);
            screen.scale = (screen.scale + step).max(smallest).min(largest);
        }
        Setting::View => {
            camera.style = if camera.style == Style::Cubes {
                Style::Triangles
            } else {
                Style::Cubes
            };
            // The field turns with the view. Laid flat a hexagon is lower, and so still fits.
            if edges == Edges::Hexagon && camera.style == Style::Triangles {
                camera.centre();
            } else {
                field.frame();
            }
        }
        Setting::Rule => {
            let presets = presets(lattice);
            let next = preset_index(rule).map_or(0, |index| cycle(index, step, presets.len()));
            if let Some(preset) = presets.get(next) {
                field.life.set_rules(preset.rule(), edges).ok();
            }
        }
        Setting::Edges => {
            let count = if lattice == Lattice::Square { 2 } else { 3 };
            let mut index = edges_index(edges);
            // A loaded field of triangles with an odd side cannot be a torus, so that is skipped.
            for _ in 0..count {
                index = cycle(index, step, count);
                if EDGES
                    .get(index)
                    .is_some_and(|edges| field.life.set_rules(rule, edges.0).is_ok())
                {
                    break;
                }
            }
            field.count();
        }
        Setting::Reseed => {
            field.reseed = !(field.reseed && field.is_soup);
            field.is_soup |= field.reseed;
        }
        _ => {}
    }
}

pub(super) fn choose(screen: &mut LifeScreen<'_>, setting: Setting) {
    let field = &mut screen.field;
    match setting {
        Setting::Draw => screen.start_drawing(),
        Setting::Move => screen.mode = Mode::Move,
        Setting::Fill => field.fill(),
        Setting::Pattern => {
            if let Some(pattern) = builtins(field.lattice()).get(screen.pattern) {
                field.place(pattern);
            }
        }
        Setting::Clear => {
            field.clear();
            screen.running = false;
        }
        Setting::CellSize => {
            field.scale = screen.scale;
            field.fill();
            field.frame();
        }
        _ => {}
    }
}
