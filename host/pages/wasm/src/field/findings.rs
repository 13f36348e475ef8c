//! What Identify found, as `host/pages/web/field/findings.js` takes it. Counts are text, since
//! JavaScript's numbers would round them.

use pocketgrid_core::draw::Style;
use pocketgrid_core::objects::Object;
use pocketgrid_core::sandbox::heap::Findings;
use pocketgrid_core::world::Portrait;
use serde::Serialize;

/// The pixels to a side of an object's picture, on a dense screen.
const PICTURE: u16 = 96;

/// With no sentence, it takes the last answer back.
#[derive(Default, Serialize)]
pub(super) struct Answer {
    sentence: String,
    note: String,
    measures: Vec<[String; 2]>,
    code: Option<String>,
    heading: &'static str,
    objects: Vec<Card>,
    more: String,
    plot: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct Card {
    code: String,
    /// Its name, or else its code, shortened.
    title: String,
    count: String,
    cells: Vec<(i64, i64)>,
    /// Whether they are drawn as squares on any lattice, as a shrunken picture is.
    squares: bool,
}

impl From<Findings> for Answer {
    fn from(findings: Findings) -> Self {
        let measures = findings.measures.into_iter();
        let plot = findings.plot.iter();
        Self {
            sentence: findings.sentence,
            note: findings.note,
            measures: (measures.map(|(label, value)| [label.into(), value])).collect(),
            code: findings.code,
            heading: findings.heading,
            objects: findings.objects.into_iter().map(Card::from).collect(),
            more: findings.more,
            plot: (plot.map(|(tick, cells)| [tick.to_string(), cells.to_string()])).collect(),
        }
    }
}

impl From<Object> for Card {
    fn from(object: Object) -> Self {
        let (mut cells, mut squares) = (Vec::new(), true);
        if let Some(portrait) = Portrait::of(&object.code, PICTURE) {
            let live = portrait.cells();
            cells.extend(live.cells().map(|(x, y)| (x.into(), y.into())));
            squares = portrait.style() == Style::Squares;
        }
        Self {
            title: Findings::title(&object),
            count: object.count.to_string(),
            code: object.code,
            cells,
            squares,
        }
    }
}
