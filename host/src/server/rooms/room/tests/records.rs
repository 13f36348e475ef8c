//! Rooms as a store's records.

use super::*;
use crate::server::store::{Change, Record};

fn parts_written(table: &mut Table) -> Vec<u64> {
    match table.room.save(1) {
        Change::Write { parts, .. } => parts.into_iter().map(|(part, _)| part).collect(),
        Change::Remove => Vec::new(),
    }
}

#[test]
fn a_move_writes_the_head_and_one_seat() {
    let mut table = Table::new(json!({"mode": "democracy"}), 1000);
    table.send(1, Command::Chat("hello".into())).unwrap();
    (1..1000).for_each(|serial| table.press(&[(serial, Up)]));
    assert_eq!(parts_written(&mut table).len(), 1002);
    table.number(1000, Command::Move(Up), Some(1)).unwrap();
    assert_eq!(table.played(), Some(Up));
    assert_eq!(parts_written(&mut table), [0, 1000]);
    assert!(table.room.is_saved());
}

/// Also that a room which counts as saved has nothing to save, and that no change to what players
/// see leaves the version as it was.
#[test]
fn whatever_happens_the_record_reads_back_as_the_room() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let (mut table, mut record) = (Table::new(json!({}), 3), None);
        for serial in 4..400 {
            let before = table.state();
            happen(&mut table, &mut rng, serial);
            let after = table.state();
            if before.version == after.version && before.votes.is_none() {
                assert_eq!(before.json(), after.json());
            }
            if rng.below(4) > 0 && !table.room.has_ended() {
                continue;
            }
            if !table.room.is_saved() {
                record = table.room.save(serial).applied_to(record);
            }
            match &record {
                Some(record) => {
                    assert_eq!(Room::read(record).as_ref(), Ok(&table.room));
                    // A part's key takes 24 bytes in the file.
                    let bytes: usize = record.parts.values().map(|part| 24 + part.len()).sum();
                    let counted = table.room.stored_bytes() as usize;
                    assert!(
                        (bytes..3 * bytes).contains(&counted),
                        "{bytes} as {counted}"
                    );
                }
                None => table = Table::new(json!({}), 3),
            }
        }
    }
}

fn happen(table: &mut Table, rng: &mut Rng, serial: u64) {
    let holders: Vec<_> = table.room.holders().map(|it| it.serial).collect();
    let who = holders.get(rng.below(holders.len() as u32) as usize);
    let who = who.copied().unwrap_or_default();
    let mode = [Mode::FirstCome, Mode::Democracy, Mode::RandomExtreme][rng.below(3) as usize];
    let (window_ms, on) = (Some(100 + rng.below(5000)), rng.below(2) == 0);
    let command = match rng.below(17) {
        0..3 => {
            let recent = serial.saturating_sub(rng.below(9).into());
            let _ = table.join(serial, Some(recent));
            return;
        }
        3 => return table.disconnect(who),
        4 => return table.wait(rng.below(10_000).into()),
        5 => {
            let line = |n| Command::Chat(format!("line {n}"));
            return (0..rng.below(130)).for_each(|n| _ = table.send(who, line(n)));
        }
        6 => Command::Leave,
        7 => Command::Mode { mode, window_ms },
        8 => Command::Autoplay(on),
        9 => Command::Background(on),
        10 => Command::Undo,
        11 => Command::Restart {
            size: on.then_some(Size::Six),
            merge: None,
        },
        _ => Command::Move(Direction::ALL[rng.below(4) as usize]),
    };
    let _ = table.number(who, command, on.then(|| rng.below(4).into()));
}

/// A room with a move to undo, an open vote, autoplay, chat and a seat in its grace.
fn busy_room() -> Room {
    let mut table = Table::new(json!({"windowMs": 5000, "merge": "classic"}), 3);
    table.number(2, Command::Move(Left), Some(1)).unwrap();
    let (mode, window_ms) = (Mode::RandomExtreme, None);
    table.send(1, Command::Mode { mode, window_ms }).unwrap();
    table.send(2, Command::Chat("héllo".into())).unwrap();
    table.send(3, Command::Autoplay(true)).unwrap();
    table.send(3, Command::Background(true)).unwrap();
    table.disconnect(3);
    table.press(&[(1, Right)]);
    table.room.save(0);
    table.room
}

fn format_1() -> Record {
    record_of(include_str!("format-1.txt"))
}

/// Reads lines of a part's number and its bytes in hex.
fn record_of(fixture: &str) -> Record {
    let mut record = Record::default();
    for line in fixture.lines() {
        let mut words = line.split(' ');
        let part = words.next().unwrap().parse().unwrap();
        let bytes = words.map(|byte| u8::from_str_radix(byte, 16).unwrap());
        record.parts.insert(part, bytes.collect());
    }
    record
}

#[test]
fn a_record_of_format_1_is_read() {
    assert_eq!(Room::read(&format_1()), Ok(busy_room()));
}

#[test]
fn notes_follow_the_head_in_format_1() {
    let mut record = format_1();
    let head = record.parts.get_mut(&0).unwrap();
    head.extend([1, 2, 0, 0xAC, 0x02, 1, 1]);
    let mut room = busy_room();
    room.notes = Notes {
        last_votes: Some([2, 0, 300, 1]),
        autoplay_interrupted: true,
    };
    assert_eq!(Room::read(&record).as_ref(), Ok(&room));
    let rewritten = room.save(0).applied_to(Some(record)).unwrap();
    assert_eq!(
        (rewritten.parts[&0][0], Room::read(&rewritten)),
        (2, Ok(room))
    );
}

#[test]
fn a_record_of_format_2_is_read() {
    let mut table = Table::new(json!({"score": 300, "mode": "democracy"}), 0);
    table.room = table.room.into_sequel(15);
    table.join(1, None).unwrap();
    table.press(&[(1, Left), (1, Right)]);
    table.send(1, Command::Chat("héllo".into())).unwrap();
    let (size, merge) = (Some(Size::Five), None);
    table.send(1, Command::Restart { size, merge }).unwrap();
    table.slide_somewhere();
    table.room.save(0);
    let record = record_of(include_str!("format-2.txt"));
    assert_eq!(Room::read(&record), Ok(table.room));
}

/// postcard stores a variant as its position, and one record cannot hold them all.
#[test]
fn every_variant_keeps_its_number() {
    fn bytes(value: impl Serialize) -> Vec<u8> {
        postcard::to_stdvec(&value).unwrap()
    }
    let modes = [Mode::FirstCome, Mode::Democracy, Mode::RandomExtreme];
    let movers = [Mover::Player(9), Mover::Vote, Mover::Autoplay];
    assert_eq!(bytes([Up, Down, Left, Right]), [0, 1, 2, 3]);
    assert_eq!(bytes([Merge::Cascade, Merge::Classic]), [0, 1]);
    assert_eq!(bytes(modes), [0, 1, 2]);
    assert_eq!(bytes(movers), [0, 9, 1, 2]);
}

#[test]
fn a_newer_or_damaged_record_is_refused() {
    let mut newer = format_1();
    newer.parts.get_mut(&0).unwrap()[0] = 3;
    assert_eq!(Room::read(&newer), Err(stored::Unreadable::Newer(3)));
    for (part, bytes) in format_1().parts {
        for length in 0..bytes.len() {
            let mut cut = format_1();
            cut.parts.insert(part, bytes[..length].to_vec());
            assert_eq!(Room::read(&cut), Err(stored::Unreadable::Damaged));
        }
    }
}
