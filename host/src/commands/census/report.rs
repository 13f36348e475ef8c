//! A census for people: as text, and as a sheet of pictures.

use std::io::{self, Write};

use indicatif::HumanCount;
use pocketgrid_core::census::{Sheet, Soups};
use pocketgrid_core::objects;
use pocketgrid_io::files::printable;

use super::ranges::Ranges;
use super::tally::{Found, Run, Tally};
use crate::commands::palette::png_encoder;

/// How many of the commonest objects are shown, and of the rarest.
const IN_TEXT: [usize; 2] = [15, 25];
const ON_SHEET: [usize; 2] = [64, 64];
const UNSETTLED_IN_TEXT: usize = 10;

/// Such as `1,000 soups (0 to 999)`.
pub(super) fn soups(ranges: &Ranges) -> String {
    let spans = ranges
        .iter()
        .take(3)
        .map(|it| format!("{} to {}", it.start, it.end - 1));
    let spans = Vec::from_iter(spans.chain((ranges.iter().len() > 3).then(|| "…".into())));
    match ranges.is_empty() {
        true => "no soups".into(),
        false => format!("{} ({})", counted(ranges.count(), "soup"), spans.join(", ")),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

fn heading(soups: &Soups, tally: &Tally) -> [String; 2] {
    let (rule, symmetry, root) = (soups.rule(), soups.symmetry(), printable(soups.root()));
    let total = (tally.objects.values()).fold(0, |sum, found| found.count.saturating_add(sum));
    let (objects, kinds) = (
        counted(total, "object"),
        counted(tally.objects.len() as u64, "kind"),
    );
    [
        format!("{rule}, symmetry {symmetry}, root {root}"),
        format!("{} left {objects} of {kinds}", self::soups(&tally.ranges)),
    ]
}

/// Whether a file looks like a report or a sheet, which a later one may replace.
pub(super) fn is_one(file: &str) -> bool {
    let first = file.lines().next().unwrap_or_default();
    first == "\u{FFFD}PNG" || first.contains(", symmetry ") && first.contains(", root ")
}

/// The commonest objects and the rarest, with none in both.
fn ends(tally: &Tally, [first, last]: [usize; 2]) -> [Vec<(&str, &Found)>; 2] {
    let mut commonest = tally.ranked();
    let rarest = commonest.split_off(
        commonest
            .len()
            .saturating_sub(last)
            .max(first.min(commonest.len())),
    );
    commonest.truncate(first);
    [commonest, rarest]
}

pub(super) fn text(out: &mut dyn Write, soups: &Soups, tally: &Tally) -> io::Result<()> {
    writeln!(out, "{}", heading(soups, tally).join("\n"))?;
    let ends = ends(tally, IN_TEXT);
    let left_out = tally.objects.len() - ends.iter().map(Vec::len).sum::<usize>();
    for (title, objects) in ["Commonest", "Rarest"].into_iter().zip(ends) {
        let rows = Vec::from_iter(objects.into_iter().map(row));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let [Some(counts), Some(codes), Some(names)] = [0, 1, 2].map(width) else {
            continue;
        };
        writeln!(out, "\n{title}")?;
        for [count, code, name, samples] in &rows {
            writeln!(
                out,
                "  {count:>counts$}  {code:codes$}  {name:names$}  {samples}"
            )?;
        }
        if title == "Commonest" && left_out > 0 {
            writeln!(
                out,
                "  and {} between, which --format json lists",
                counted(left_out as u64, "kind")
            )?;
        }
    }

    runs(out, "Longest-lived soups", &tally.longest, "settles at")?;
    let listed = &tally.unsettled[..tally.unsettled.len().min(UNSETTLED_IN_TEXT)];
    let title = format!(
        "{} grew or never settled, and went uncounted",
        counted(tally.unsettled_count, "soup")
    );
    runs(out, &title, listed, "given up at")?;
    writeln!(
        out,
        "\n--show INDEX prints a soup, under the same rule, symmetry and root."
    )
}

fn row((code, found): (&str, &Found)) -> [String; 4] {
    let samples = Vec::from_iter(found.samples.iter().map(u64::to_string));
    [
        HumanCount(found.count).to_string(),
        printable(&objects::shortened(code).to_string()),
        objects::name(code).unwrap_or_default().into(),
        format!("in soup {}", samples.join(", ")),
    ]
}

fn runs(out: &mut dyn Write, title: &str, runs: &[Run], ending: &str) -> io::Result<()> {
    let Some(width) = runs.iter().map(|run| run.index.to_string().len()).max() else {
        return Ok(());
    };
    writeln!(out, "\n{title}")?;
    runs.iter().try_for_each(|run| {
        let (index, tick, cells) = (
            run.index,
            HumanCount(run.ticks),
            counted(run.population, "cell"),
        );
        writeln!(
            out,
            "  soup {index:>width$} {ending} tick {tick}, with {cells}"
        )
    })
}

pub(super) fn png(out: &mut dyn Write, soups: &Soups, tally: &Tally) -> io::Result<()> {
    let shown = ends(tally, ON_SHEET).concat();
    let [title, mut summary] = heading(soups, tally);
    if shown.len() < tally.objects.len() {
        let [first, last] = ON_SHEET;
        summary += &format!(". Here are the {first} commonest and the {last} rarest");
    }
    let notes = Vec::from_iter(shown.iter().map(|(_, found)| match found.samples[..] {
        [index] if found.count == 1 => format!("1, in soup {index}"),
        _ => HumanCount(found.count).to_string(),
    }));
    let cards = Vec::from_iter(shown.iter().zip(&notes).map(|(it, note)| (it.0, &note[..])));
    let sheet = Sheet {
        heading: [&title, &summary],
        cards: &cards,
    };
    let mut writer = png_encoder(out, sheet.size(), false).write_header()?;
    writer.write_image_data(&sheet.render())?;
    Ok(writer.finish()?)
}
