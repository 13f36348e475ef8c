//! The census as a library. There is one test, since it limits the vectors of the whole process.

use pocketgrid_core::census::{Census, Outcome, Soups, Symmetry};
use pocketgrid_core::life::{AnyRule, limit_vector_bits};
use pocketgrid_core::plane::identify::Search;
use pocketgrid_core::world::{Options, Space, World};

const RULES: [&str; 5] = ["B3/S23", "B38/S23", "B3/S2-i34q", "B2/S34H", "B3/S23L"];

/// The lifespan, the population then and the sorted codes.
type Ending = (u64, u64, Vec<String>);

fn identified(rle: &str) -> Ending {
    let Space::Plane(plane) = World::open(rle.as_bytes(), &Options::default())
        .unwrap()
        .world
        .space
    else {
        panic!("a soup has no edges");
    };
    let found = Search::new(&plane, 100_000)
        .unwrap()
        .resume(u32::MAX)
        .unwrap()
        .unwrap();
    let codes = (found.objects.iter()).flat_map(|it| vec![it.code.clone(); it.count as usize]);
    let mut codes = Vec::from_iter(codes);
    codes.sort();
    (
        found.start.expect(rle),
        found.population.unwrap() as u64,
        codes,
    )
}

#[test]
fn each_kind_of_vector_finds_what_identify_does_under_each_symmetry() {
    for rule in RULES.map(|rule| rule.parse::<AnyRule>().unwrap()) {
        let mut compared = 0;
        for (&symmetry, bits) in Symmetry::all(rule.neighbourhood())
            .iter()
            .zip([512, 256, 128].iter().cycle())
        {
            limit_vector_bits(*bits);
            let soups = Soups::new(rule, symmetry, "vectors").unwrap();
            let mut census = Census::new(soups.clone()).unwrap();
            for index in 0..4 {
                let Outcome::Settled(remains) = census.run(index) else {
                    continue;
                };
                let mut codes = Vec::from_iter(remains.codes().map(String::from));
                codes.sort();
                let (ticks, population) = census.lifespan(index).unwrap();
                let expected = identified(&soups.rle(index));
                assert_eq!(
                    (ticks, population, codes),
                    expected,
                    "{rule} {symmetry} {index}"
                );
                compared += 1;
            }
        }
        assert!(compared > 30, "{rule}");
    }
}
