//! Democracy and Random Extreme.

use super::*;
use crate::server::rooms::room::state::Last;

fn democracy(players: u64) -> Table {
    Table::new(json!({"mode": "democracy"}), players)
}

fn winner_of(presses: &[(u64, Direction)]) -> Option<Direction> {
    let mut table = democracy(9);
    table.press(presses);
    table.wait(3000);
    table.played()
}

#[test]
fn the_first_vote_opens_a_window_that_later_ones_do_not_extend() {
    let mut table = democracy(3);
    table.wait(10_000);
    table.press(&[(1, Right)]);
    table.wait(2000);
    table.press(&[(2, Right)]);
    assert_eq!(table.state().votes, Some([0, 0, 0, 2]));
    assert_eq!(table.state().closes_in_ms, Some(1000));
    table.wait(999);
    assert_eq!((table.played(), table.time_left()), (None, Some(1)));
    table.wait(1);
    let (direction, player) = (Right, None);
    assert_eq!(table.state().last, Some(Last { direction, player }));
    assert_eq!((table.state().votes, table.time_left()), (None, None));

    table.press(&[(3, Left)]);
    assert_eq!(table.state().votes, Some([0, 0, 1, 0]));
}

#[test]
fn the_most_voted_direction_plays_and_a_seat_s_latest_vote_counts() {
    assert_eq!(winner_of(&[(1, Up), (2, Left), (3, Left)]), Some(Left));
    assert_eq!(winner_of(&[(1, Up), (2, Left), (2, Left)]), Some(Up));
    assert_eq!(winner_of(&[(1, Up), (1, Down)]), Some(Down));
}

#[test]
fn a_tie_goes_to_the_earliest_vote_still_standing() {
    assert_eq!(
        winner_of(&[(4, Right), (2, Up), (3, Up), (1, Right)]),
        Some(Right)
    );
    assert_eq!(winner_of(&[(1, Up), (2, Right), (1, Down)]), Some(Right));
}

#[test]
fn a_vote_that_is_repeated_keeps_its_place_but_only_within_its_window() {
    assert_eq!(winner_of(&[(1, Left), (2, Down), (1, Left)]), Some(Left));
    let mut table = democracy(3);
    table.press(&[(1, Left)]);
    table.wait(3000);
    table.send(1, Command::Undo).unwrap();
    table.press(&[(2, Down), (1, Left)]);
    assert_eq!(table.state().votes, Some([0, 1, 1, 0]));
    table.wait(3000);
    assert_eq!(table.played(), Some(Down));
}

#[test]
fn the_window_closes_once_every_connected_seat_has_voted() {
    let mut table = democracy(3);
    table.disconnect(3);
    table.press(&[(1, Up), (2, Down)]);
    assert_eq!(table.played(), Some(Up));
}

#[test]
fn the_window_closes_when_the_last_to_vote_goes_instead() {
    let mut table = democracy(2);
    table.press(&[(1, Up)]);
    table.send(2, Command::Leave).unwrap();
    assert_eq!(table.played(), Some(Up));
}

#[test]
fn a_vote_lapses_when_its_voter_goes() {
    let mut table = democracy(4);
    table.press(&[(1, Up), (2, Up), (3, Left)]);
    table.send(1, Command::Leave).unwrap();
    table.disconnect(2);
    table.join(5, Some(2)).unwrap();
    assert_eq!(table.state().votes, Some([0, 0, 1, 0]));
    table.wait(3000);
    assert_eq!(table.played(), Some(Left));
}

#[test]
fn a_window_with_no_vote_left_closes_without_a_move() {
    let mut table = democracy(3);
    table.press(&[(1, Up)]);
    table.disconnect(1);
    assert_eq!((table.state().votes, table.played()), (None, None));
}

#[test]
fn a_vote_that_cannot_move_is_refused() {
    let board = [[2, 0, 0, 0], [0; 4], [0; 4], [0; 4]];
    let mut table = Table::new(json!({"mode": "democracy", "board": board}), 2);
    assert_eq!(table.send(1, Command::Move(Up)), Err(Code::NoMove));
    assert_eq!(table.state().votes, None);
}

#[test]
fn the_owner_s_commands_cancel_an_open_vote() {
    let (mode, window_ms, size, merge) = (Mode::Democracy, None, None, None);
    for command in [
        Command::Undo,
        Command::Mode { mode, window_ms },
        Command::Restart { size, merge },
    ] {
        let mut table = democracy(2);
        table.press(&[(1, Up), (2, Up), (2, Down)]);
        assert_eq!(table.send(2, command.clone()), Err(Code::NotOwner));
        assert!(table.state().votes.is_some());
        table.send(1, command).unwrap();
        assert_eq!((table.state().votes, table.time_left()), (None, None));
    }
}

#[test]
fn random_extreme_tosses_a_fair_coin_between_the_most_and_the_least_voted() {
    let mut wins = [0; 4];
    for seed in 0..1000 {
        let mut table = Table::new(json!({"mode": "random-extreme", "seed": seed}), 6);
        // Down ties with Left for the least. Right has no vote.
        table.press(&[(1, Down), (2, Left), (3, Up), (4, Up), (5, Up)]);
        table.wait(3000);
        wins[table.played().unwrap() as usize] += 1;
    }
    assert!(
        matches!(wins, [450..=550, 200..=300, 200..=300, 0]),
        "{wins:?}"
    );
}
