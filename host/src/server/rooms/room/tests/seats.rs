//! Seats, their grace, and a room's life.

use super::*;

#[test]
fn a_room_that_nobody_joins_lasts_a_minute() {
    let mut table = Table::new(json!({}), 0);
    assert_eq!(table.time_left(), Some(60_000));
    table.wait(59_999);
    assert!(!table.room.has_ended());
    table.wait(1);
    assert_eq!(table.join(1, None), Err(Code::Ended));
}

#[test]
fn a_room_in_play_has_no_end_and_cannot_be_evicted() {
    let mut table = Table::new(json!({}), 1);
    table.room.evict();
    table.wait(u32::MAX.into());
    assert_eq!((table.room.has_ended(), table.time_left()), (false, None));
}

#[test]
fn a_seat_is_kept_for_the_grace_and_no_longer() {
    let mut table = Table::new(json!({}), 1);
    table.disconnect(1);
    table.wait(GRACE - 1);
    assert_eq!(table.join(2, Some(1)), Ok(1));
    table.disconnect(2);
    assert_eq!(table.time_left(), Some(GRACE));
    table.wait(GRACE);
    assert!(table.room.has_ended());
}

#[test]
fn a_page_in_the_background_keeps_its_seat_for_ten_minutes() {
    let mut table = Table::new(json!({}), 1);
    table.send(1, Command::Background(true)).unwrap();
    table.disconnect(1);
    assert_eq!(table.time_left(), Some(600_000));
    table.wait(599_999);
    assert_eq!(table.join(2, Some(1)), Ok(1));
    table.disconnect(2);
    assert_eq!(table.time_left(), Some(GRACE));
}

#[test]
fn the_grace_counts_from_a_restart() {
    let mut table = Table::new(json!({}), 2);
    table.disconnect(1);
    table.at.now += 100 * GRACE;
    table.at.open_since = table.at.now;
    table.room.review(|_| Some(false), &table.at);
    table.wait(GRACE - 1);
    assert_eq!(table.state().players, 0);
    assert_eq!(
        [table.join(3, Some(1)), table.join(4, Some(2))],
        [Ok(1), Ok(2)]
    );
}

#[test]
fn a_host_that_was_taken_for_dead_gets_its_seats_back() {
    let mut table = Table::new(json!({}), 2);
    let of_first = |verdict| move |it| (it == holder(1)).then_some(verdict);
    table.room.review(of_first(false), &table.at);
    assert_eq!((table.state().players, table.state().owner), (1, Some(2)));
    table.room.review(of_first(true), &table.at);
    assert_eq!((table.state().players, table.time_left()), (2, None));
}

#[test]
fn the_owner_is_the_longest_seated_connected_player() {
    let mut table = Table::new(json!({}), 3);
    table.disconnect(1);
    assert_eq!(table.state().owner, Some(2));
    table.join(4, Some(1)).unwrap();
    assert_eq!(table.state().owner, Some(1));
    table.send(4, Command::Leave).unwrap();
    assert_eq!(table.join(5, Some(1)), Ok(4));
    assert_eq!(table.state().owner, Some(2));
}

#[test]
fn a_connection_whose_seat_was_retaken_has_no_say() {
    let mut table = Table::new(json!({}), 1);
    table.join(2, Some(1)).unwrap();
    assert_eq!(table.send(1, Command::Leave), Err(Code::NotJoined));
    table.disconnect(1);
    assert_eq!(table.state().players, 1);
}

#[test]
fn the_last_mover_s_name_goes_with_the_seat_and_in_a_new_version() {
    let mut table = Table::new(json!({}), 2);
    table.press(&[(2, Left)]);
    table.disconnect(2);
    let before = table.state();
    table.wait(GRACE);
    assert!(before.json().contains(r#""moverName":"Player 2""#));
    assert!(table.state().json().contains(r#""moverName":null"#));
    assert!(table.state().version > before.version);
}
