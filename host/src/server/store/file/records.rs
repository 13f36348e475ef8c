//! Records in a redb table. A record's rows are neighbours, so a commit usually rewrites one leaf.

use std::ops::{Bound, RangeInclusive};

use redb::{Database, Error, ReadableDatabase, ReadableTable, Table, TableDefinition};

use crate::server::store::{Change, Commit, Key, Outcome, Part, Record, Revision};

type Row = (u128, Part);

pub(crate) const RECORDS: TableDefinition<Row, &[u8]> = TableDefinition::new("records");

/// The part that holds a record's revision.
const REVISION: Part = Part::MAX;

fn row(key: Key, part: Part) -> Row {
    (u128::from_be_bytes(key), part)
}

fn rows(key: Key) -> RangeInclusive<Row> {
    row(key, 0)..=row(key, Part::MAX)
}

fn revision_in(bytes: &[u8]) -> Revision {
    Revision::from_le_bytes(bytes.try_into().unwrap_or_default())
}

fn read(table: &impl ReadableTable<Row, &'static [u8]>, key: Key) -> Result<Option<Record>, Error> {
    let mut record = Record::default();
    for entry in table.range(rows(key))? {
        let (row, bytes) = entry?;
        record.parts.insert(row.value().1, bytes.value().to_vec());
    }
    Ok(record.parts.remove(&REVISION).map(|bytes| Record {
        revision: revision_in(&bytes),
        ..record
    }))
}

pub(crate) fn load(database: &Database, key: Key) -> Result<Option<Record>, Error> {
    read(&database.begin_read()?.open_table(RECORDS)?, key)
}

pub(crate) fn keys(database: &Database) -> Result<Vec<Key>, Error> {
    let table = database.begin_read()?.open_table(RECORDS)?;
    let (mut keys, mut after) = (Vec::new(), Bound::<Row>::Unbounded);
    while let Some(entry) = table.range((after, Bound::Unbounded))?.next() {
        let key = entry?.0.value().0.to_be_bytes();
        keys.push(key);
        after = Bound::Excluded(row(key, Part::MAX));
    }
    Ok(keys)
}

/// Tries each commit in turn, and syncs them together.
pub(crate) fn commit(database: &Database, commits: &[Commit]) -> Result<Vec<Outcome>, Error> {
    let transaction = database.begin_write()?;
    let mut table = transaction.open_table(RECORDS)?;
    let outcomes = commits.iter().map(|commit| apply(&mut table, commit));
    let outcomes = outcomes.collect::<Result<_, _>>()?;
    drop(table);
    transaction.commit()?;
    Ok(outcomes)
}

fn apply(table: &mut Table<Row, &'static [u8]>, commit: &Commit) -> Result<Outcome, Error> {
    let key = commit.key;
    let current = table.get(row(key, REVISION))?;
    if current.map(|bytes| revision_in(bytes.value())) != commit.base {
        return Ok(Outcome::Conflict(read(table, key)?));
    }
    match &commit.change {
        Change::Write { revision, parts } => {
            table.insert(row(key, REVISION), &revision.to_le_bytes()[..])?;
            for (part, bytes) in parts {
                match bytes {
                    Some(bytes) => table.insert(row(key, *part), &bytes[..])?,
                    None => table.remove(row(key, *part))?,
                };
            }
        }
        Change::Remove => table.retain_in(rows(key), |_, _| false)?,
    }
    Ok(Outcome::Committed)
}
