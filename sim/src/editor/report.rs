//! What Identify found, as a panel beside the cells, and what the mouse means on it.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Ink;
use pocketgrid_core::sandbox::heap::Findings;
use pocketgrid_core::screens::Hint;
use pocketgrid_core::screens::desktop::surface::{LINE, SLOT};
use pocketgrid_core::world::Portrait;

use super::panel::{Panel, Place, Type};
use super::stage::{BAR_HEIGHT, Stage};

// Lengths are in points.
const MARGIN: i32 = 10;
/// The app's header, which stays in sight.
const HEADER: i32 = 48;
const PADDING: i32 = 16;
const LEADING: i32 = 20;
const COLUMNS: usize = 4;
/// An object's card, the space between two, and the side of its picture.
const CARD: (i32, i32) = (82, 102);
const GAP: i32 = 6;
const PICTURE: i32 = 56;
const INSIDE: i32 = COLUMNS as i32 * (CARD.0 + GAP) - GAP;
/// The height of the plot, and that with its labels.
const CURVE: i32 = 56;
const PLOT: i32 = CURVE + 2 * LEADING + 20;

const HEADING: Type = Type(11, true);
const NOTE: Type = Type(10, false);
const FINE: Type = Type(9, false);

/// What the mouse asks of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Close,
    /// The code of the object in this place, or of the whole.
    Copy(Option<usize>),
    /// To this row of objects.
    ScrollTo(usize),
}

pub(super) struct Report {
    findings: Findings,
    portraits: Vec<Option<Portrait>>,
    pub first_row: usize,
}

impl Report {
    pub(super) fn new(findings: Findings) -> Self {
        let codes = findings.objects.iter().map(|object| &object.code);
        Self {
            portraits: (codes.map(|code| Portrait::of(code, PICTURE as u16))).collect(),
            findings,
            first_row: 0,
        }
    }

    /// The code of the object in this place, or of the whole.
    pub(super) fn code(&self, object: Option<usize>) -> &str {
        let code = match object {
            Some(place) => self.findings.objects.get(place).map(|it| &it.code),
            None => self.findings.code.as_ref(),
        };
        code.map_or("", String::as_str)
    }
}

/// A report as it is laid out, from the top down.
pub(super) struct Sidebar {
    pub panel: Panel,
    targets: Vec<(Place, Action)>,
    next_top: i32,
    /// The first row of objects in view, and the last that can be.
    scroll: (usize, usize),
}

impl Sidebar {
    pub(super) fn new(report: &Report, stage: &Stage) -> Self {
        let (findings, (width, height)) = (&report.findings, stage.points());
        let mut sidebar = Self {
            panel: Panel::new(stage.density),
            targets: Vec::new(),
            next_top: PADDING - 4,
            scroll: (0, 0),
        };
        let foot = height - BAR_HEIGHT as i32 - HEADER - 2 * MARGIN - PADDING;
        sidebar.title();
        sidebar.paragraph(Type::SMALL, Ink::TEXT, &findings.sentence);
        sidebar.paragraph(NOTE, Ink::MUTED, &findings.note);
        sidebar.measures(&findings.measures);
        if findings.code.is_some() {
            let (place, label) = (sidebar.band(LEADING + 4), "Copy the code of the whole");
            sidebar.panel.text(place, HEADING, Ink::ACCENT, label);
            sidebar.targets.push((place, Action::Copy(None)));
        }
        // In a low window, the plot gives way to one row of objects.
        let has_objects = !findings.objects.is_empty();
        let around = 2 * LEADING + 12;
        let least = if has_objects {
            around + CARD.1 + GAP
        } else {
            0
        };
        let has_plot = !findings.plot.is_empty() && sidebar.next_top + least + PLOT <= foot;
        if has_objects {
            let room = foot - sidebar.next_top - around - if has_plot { PLOT } else { 0 };
            sidebar.objects(report, (room / (CARD.1 + GAP)).max(1) as usize);
        }
        if has_plot {
            sidebar.plot(&findings.plot);
        }
        let size = (INSIDE + 2 * PADDING, sidebar.next_top + PADDING - 4);
        (sidebar.panel).frame([width - MARGIN - size.0, HEADER + MARGIN, size.0, size.1]);
        sidebar
    }

    /// Whether it is at a pixel of the window.
    pub(super) fn covers(&self, at: Point) -> bool {
        self.panel.area.contains(at)
    }

    pub(super) fn click(&self, at: Point) -> Option<Action> {
        self.panel.target(&self.targets, at)
    }

    /// The wheel has turned by this many rows, downwards.
    pub(super) fn turn(&self, rows: i32) -> Action {
        let (first, last) = self.scroll;
        Action::ScrollTo(first.saturating_add_signed(rows as isize).min(last))
    }

    /// The next band of the panel's width.
    fn band(&mut self, height: i32) -> Place {
        self.next_top += height;
        [PADDING, self.next_top - height, INSIDE, height]
    }

    fn text_at_right(&mut self, [left, top, width, height]: Place, text: String) {
        let taken = self.panel.width(FINE, &text).min(width);
        let place = [left + width - taken, top, taken, height];
        self.panel.text(place, FINE, Ink::MUTED, text);
    }

    fn title(&mut self) {
        let place @ [left, top, width, height] = self.band(30);
        self.panel
            .text(place, Type(14, true), Ink::TEXT, "Identify");
        let (keys, action) = ("Esc", "Close");
        let close = [left + width - 82, top, 96, height];
        self.panel.hints(close, [Hint { keys, action }]);
        self.targets.push((close, Action::Close));
        self.band(4);
    }

    fn paragraph(&mut self, style: Type, ink: Ink, text: &str) {
        for line in self.panel.wrap(style, text, INSIDE, 5) {
            let place = self.band(LEADING);
            self.panel.text(place, style, ink, line);
        }
    }

    fn measures(&mut self, measures: &[(&str, String)]) {
        if measures.is_empty() {
            return;
        }
        self.band(8);
        let ([mut left, top, ..], bold) = (self.band(2 * LEADING), Type(12, true));
        for (label, value) in measures {
            let width = self.panel.width(bold, value).max(60);
            (self.panel).text([left, top, width, LEADING], FINE, Ink::MUTED, *label);
            (self.panel).text([left, top + 18, width, LEADING], bold, Ink::TEXT, value);
            left += width + 24;
        }
    }

    fn heading(&mut self, heading: &str, aside: String) {
        self.band(8);
        let place = self.band(LEADING);
        self.panel.text(place, HEADING, Ink::MUTED, heading);
        self.text_at_right(place, aside);
        self.band(4);
    }

    fn objects(&mut self, report: &Report, rows: usize) {
        let Findings { objects, more, .. } = &report.findings;
        let last_row = objects.len().div_ceil(COLUMNS).saturating_sub(rows);
        self.scroll = (report.first_row.min(last_row), last_row);
        let first = self.scroll.0 * COLUMNS;
        let end = objects.len().min(first + rows * COLUMNS);
        self.heading(report.findings.heading, "A click copies its code".into());
        let mut top = 0;
        for (place, object) in objects.iter().enumerate().take(end).skip(first) {
            if place % COLUMNS == 0 {
                top = self.band(CARD.1 + GAP)[1];
            }
            let left = PADDING + (place % COLUMNS) as i32 * (CARD.0 + GAP);
            let card = [left, top, CARD.0, CARD.1];
            self.targets.push((card, Action::Copy(Some(place))));
            let panel = &mut self.panel;
            panel.round(card, 8, SLOT);
            let well = [left + 2, top + 2, CARD.0 - 4, PICTURE + 6];
            panel.round(well, 6, Ink::BACKGROUND);
            if let Some(portrait) = &report.portraits[place] {
                let stage = [left + (CARD.0 - PICTURE) / 2, top + 5, PICTURE, PICTURE];
                panel.portrait(stage, portrait);
            }
            let line = |down| [left + 6, top + PICTURE + down, CARD.0 - 9, 16];
            let count = format!("{} ×", object.count);
            panel.text(line(11), Type(10, true), Ink::TEXT, count);
            panel.text(line(26), FINE, Ink::MUTED, Findings::title(object));
        }
        let (is_last, wheel) = (end == objects.len(), "Turn the wheel for more.");
        self.paragraph(NOTE, Ink::MUTED, if is_last { more } else { wheel });
    }

    fn plot(&mut self, plot: &[(u128, u128)]) {
        let (Some(&(first, _)), Some(&(last, _))) = (plot.first(), plot.last()) else {
            return;
        };
        let most = plot.iter().map(|&(_, cells)| cells).max().unwrap_or(0);
        self.heading("Population", String::new());
        self.band(6);
        let [left, top, width, height] = self.band(CURVE);
        let axis = self.panel.width(FINE, &most.to_string()).min(width / 2);
        self.text_at_right([left, top - 6, axis, 12], most.to_string());
        self.text_at_right([left, top + height - 7, axis, 12], "0".into());
        let (left, width) = (left + axis + 8, width - axis - 8);
        self.panel.round([left, top, width, 1], 0, SLOT);
        self.panel.round([left, top + height, width, 1], 0, LINE);
        let share = |part: u128, whole: u128| part as f32 / whole.max(1) as f32;
        let points = (plot.iter())
            .map(|&(tick, cells)| (share(tick - first, last - first), share(cells, most)));
        (self.panel).curve([left, top, width, height], Ink::ACCENT, points);
        let [_, top, _, height] = self.band(LEADING + 2);
        let start = format!("Tick {first}");
        (self.panel).text([left, top, width / 2, height], FINE, Ink::MUTED, start);
        self.text_at_right([left + width / 2, top, width / 2, height], last.to_string());
    }
}
