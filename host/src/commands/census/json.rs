//! The census file.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, ensure};
use pocketgrid_core::census::Soups;
use pocketgrid_core::objects;
use serde::{Deserialize, Serialize};

use super::options::{self, INDICES};
use super::tally::{Found, Run, Tally};

const VERSION: u32 = 1;

/// What every version has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// When it is read, names and soups are left out, since they follow from codes and indices.
#[derive(Deserialize)]
struct File {
    rule: String,
    symmetry: String,
    root: String,
    ranges: Vec<Span>,
    objects: Vec<Object>,
    longest: Vec<Soup>,
    unsettled_count: u64,
    unsettled: Vec<Soup>,
}

#[derive(Serialize, Deserialize)]
struct Span {
    first: u64,
    last: u64,
}

#[derive(Serialize, Deserialize)]
struct Object {
    code: String,
    #[serde(skip_deserializing)]
    name: Option<&'static str>,
    count: u64,
    samples: Vec<Sample>,
}

#[derive(Serialize, Deserialize)]
struct Sample {
    index: u64,
    #[serde(skip_deserializing)]
    rle: String,
}

#[derive(Serialize, Deserialize)]
struct Soup {
    index: u64,
    ticks: u64,
    population: u64,
    #[serde(skip_deserializing)]
    rle: String,
}

/// Writes a line for each item of a list, so that no more than one is ever in memory.
pub(super) fn write(out: &mut dyn Write, soups: &Soups, tally: &Tally) -> io::Result<()> {
    let text = |text: &dyn ToString| serde_json::Value::from(text.to_string());
    let (rule, symmetry, root) = (
        text(&soups.rule()),
        text(&soups.symmetry()),
        text(&soups.root()),
    );
    write!(
        out,
        "{{\"version\":{VERSION},\"rule\":{rule},\"symmetry\":{symmetry},\"root\":{root},"
    )?;
    write!(
        out,
        "\"soups\":{},\"unsettled_count\":{}",
        tally.ranges.count(),
        tally.unsettled_count
    )?;
    let spans = tally.ranges.iter().map(|range| Span {
        first: range.start,
        last: range.end - 1,
    });
    list(out, "ranges", spans)?;
    let sample = |&index: &u64| Sample {
        index,
        rle: soups.rle(index),
    };
    let objects = tally.ranked().into_iter().map(|(code, found)| Object {
        code: code.into(),
        name: objects::name(code),
        count: found.count,
        samples: found.samples.iter().map(sample).collect(),
    });
    list(out, "objects", objects)?;
    let soup = |run: &Run| Soup {
        index: run.index,
        ticks: run.ticks,
        population: run.population,
        rle: soups.rle(run.index),
    };
    list(out, "longest", tally.longest.iter().map(soup))?;
    list(out, "unsettled", tally.unsettled.iter().map(soup))?;
    writeln!(out, "}}")
}

fn list(out: &mut dyn Write, key: &str, items: impl Iterator<Item: Serialize>) -> io::Result<()> {
    write!(out, ",\n\"{key}\":[")?;
    for (place, item) in items.enumerate() {
        out.write_all(if place == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &item)?;
    }
    write!(out, "]")
}

pub(super) fn read(text: &str) -> Result<(Soups, Tally)> {
    const NOT_ONE: &str = "not a census file, as `census --format json` writes";
    let Versioned { version } = serde_json::from_str(text).context(NOT_ONE)?;
    ensure!(
        version == VERSION,
        "a census file of version {version}, and this reads {VERSION}"
    );
    let file: File = serde_json::from_str(text).context(NOT_ONE)?;
    let soups = options::soups(file.rule.parse()?, &file.symmetry, &file.root);
    let soups = soups.map_err(|cause| anyhow!(cause))?;

    let is_wrong = |span: &&Span| span.first > span.last || span.last >= INDICES;
    if let Some(Span { first, last }) = file.ranges.iter().find(is_wrong) {
        anyhow::bail!("there are no soups from {first} to {last}");
    }
    let run = |soup: &Soup| Run {
        index: soup.index,
        ticks: soup.ticks,
        population: soup.population,
    };
    let mut tally = Tally {
        ranges: file.ranges.iter().map(|it| it.first..it.last + 1).collect(),
        longest: file.longest.iter().map(run).collect(),
        unsettled: file.unsettled.iter().map(run).collect(),
        unsettled_count: file.unsettled_count,
        ..Tally::default()
    };
    let listed = file
        .ranges
        .iter()
        .map(|it| u128::from(it.last - it.first + 1));
    ensure!(
        listed.sum::<u128>() == tally.ranges.count().into(),
        "its ranges overlap"
    );
    for Object {
        code,
        count,
        samples,
        ..
    } in file.objects
    {
        ensure!(
            !tally.objects.contains_key(&code),
            "it lists {} twice",
            objects::shortened(&code)
        );
        let samples = samples.iter().map(|sample| sample.index).collect();
        tally.objects.insert(code, Found { count, samples });
    }
    Ok((soups, tally))
}
