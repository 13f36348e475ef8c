//! The rules that are known by name.

/// Each name's letters and digits, and its rule.
const NAMES: &[(&str, &str)] = &[
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("assimilation", "b345/s4567"),
    ("callahanhex", "b2o/s2m34h"),
    ("coagulations", "b378/s235678"),
    ("conway", "b3/s23"),
    ("conwaylife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("coral", "b3/s45678"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("diamonds", "b13/s012v"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("flock", "b3/s12"),
    ("fredkin", "b1357/s02468"),
    ("gameoflife", "b3/s23"),
    ("gnarl", "b1/s1"),
    ("hexagons", "b2/s34h"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("justfriends", "b2-a/s12"),
    ("leaplife", "b2n3/s23-q"),
    ("life", "b3/s23"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("pseudolife", "b357/s238"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
    ("serviettes", "b234/s"),
    ("snowflakes", "b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e"),
    ("stains", "b3678/s235678"),
    ("tlife", "b3/s2-i34q"),
    ("trilife", "b3/s23l"),
    ("walledcities", "b45678/s2345"),
];

/// How the names of the best-known rules with more than two states begin.
const MORE_STATES: &str = "absoluteturmite banksiii banksiv bombers brain briansbrain byl caterpillars \
    choureggia codd devore evoloop fireworks frogs hutton immigration jvn langton nobili perrier \
    quadlife sdsr starwars tempesti triturmite turmite wireworld worm";

/// The rule that a name in lower case stands for, whatever its punctuation.
pub(super) fn find(text: &str) -> Option<&'static str> {
    let (_, rule) = NAMES
        .iter()
        .find(|(name, _)| name.chars().eq(letters(text)))?;
    Some(rule)
}

/// Whether a name in lower case is known for a rule with more than two states.
pub(super) fn has_more_states(text: &str) -> bool {
    (MORE_STATES.split(' ')).any(|start| letters(text).take(start.len()).eq(start.chars()))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !"&'’-_".contains(*letter))
}
