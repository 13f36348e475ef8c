use pocketgrid_core::Direction::{self, Down, Left, Up};
use pocketgrid_core::Rng;
use pocketgrid_core::twenty48::{Mode, Tally, Vote};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::reference::{config, directions};

const MODES: [Mode; 3] = [Mode::FirstCome, Mode::Democracy, Mode::RandomExtreme];

/// Counts votes that were cast in this order, but are handed over backward.
fn tally(cast: &[Direction]) -> Tally {
    let vote = |(order, &direction)| Vote {
        direction,
        order: order as u64,
    };
    cast.iter().enumerate().rev().map(vote).collect()
}

#[test]
fn no_votes_elect_nothing() {
    for mode in MODES {
        assert_eq!(tally(&[]).winner(mode, &mut Rng::new(0)), None);
    }
}

#[test]
fn a_lapsed_vote_no_longer_breaks_a_tie() {
    let winner = |cast| tally(cast).winner(Mode::Democracy, &mut Rng::new(0));
    assert_eq!(winner(&[Left, Up, Left, Up]), Some(Left));
    assert_eq!(winner(&[Left, Up, Left, Up, Left][1..]), Some(Up));
}

#[test]
fn the_coin_is_fair_and_passes_over_the_middle() {
    let tally = tally(&[Down, Down, Up, Up, Up, Left]);
    let (mut coin, mut wins) = (Rng::new(0), [0; 4]);
    for _ in 0..2000 {
        wins[tally.winner(Mode::RandomExtreme, &mut coin).unwrap() as usize] += 1;
    }
    assert_eq!(wins[Up as usize] + wins[Left as usize], 2000);
    assert!((920..1080).contains(&wins[Up as usize]), "{wins:?}");
}

#[test]
fn the_coin_settles_a_tie_fairly_whoever_voted_first() {
    for tied in [&[Left, Down][..], &[Left, Down, Up]] {
        let (mut coin, mut wins) = (Rng::new(0), [0; 4]);
        for _ in 0..1000 * tied.len() {
            wins[tally(tied).winner(Mode::RandomExtreme, &mut coin).unwrap() as usize] += 1;
        }
        let is_fair = |&way: &Direction| (920..1080).contains(&wins[way as usize]);
        assert!(tied.iter().all(is_fair), "{wins:?}");
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn winners_match_a_plain_count(cast in vec(directions(), 1..12), seed: u64) {
        let count = |way: &Direction| cast.iter().filter(|&vote| vote == way).count();
        let first_with = |votes| cast.iter().copied().find(|way| Some(count(way)) == votes);
        let most = first_with(cast.iter().map(count).max());
        let counts = cast.iter().map(count);
        let extreme_count = if Rng::new(seed).below(2) == 0 { counts.min() } else { counts.max() };

        let tally = tally(&cast);
        let [first, democracy, extreme] = MODES.map(|mode| tally.winner(mode, &mut Rng::new(seed)));
        prop_assert_eq!((first, democracy), (Some(cast[0]), most));
        prop_assert_eq!(extreme.as_ref().map(count), extreme_count);
        prop_assert_eq!((tally.total() as usize, tally.votes(Up) as usize), (cast.len(), count(&Up)));
    }
}
