//! The patterns and rules that the app and the pages offer by name.

use core::num::NonZeroU8;

use crate::draw::{CUBE_PERIOD, cube_phase};
use crate::grid::ViewMut;
use crate::life::{Lattice, LifeRule, Rule};

/// A named rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset<R = Rule> {
    name: &'static str,
    rule: R,
}

impl<R: Copy> Preset<R> {
    /// At most 12 ASCII characters.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The rule.
    pub const fn rule(&self) -> R {
        self.rule
    }
}

/// A named pattern. Drawing one links none of the readers, which the smallest board cannot spare.
///
/// ```
/// use pocketgrid_core::grid::{self, Grid};
/// use pocketgrid_core::{life::Lattice, pattern::builtins};
///
/// let (gun, mut grid) = (builtins(Lattice::Square)[0], Grid::new([0; grid::words(64, 32)], 64, 32)?);
/// gun.draw(&mut grid.view_mut(), gun.corner_in(64, 32).unwrap());
/// assert_eq!(grid.population(), 36);
/// # Ok::<(), grid::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin {
    name: &'static str,
    rule: Rule,
    /// The file's size, whose only blanks are the first `margin` columns.
    size: (u8, u8),
    margin: u8,
    /// With its corner at this [`cube_phase`], the pattern's faces line up with the cubes'.
    cube_phase: Option<NonZeroU8>,
    rle: &'static str,
}

impl Builtin {
    /// At most 16 ASCII characters.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The rule that it lives under, which is one of the [`presets`].
    pub const fn rule(&self) -> Rule {
        self.rule
    }

    /// The width of the box around its live cells.
    pub const fn width(&self) -> u32 {
        (self.size.0 - self.margin) as u32
    }

    /// The height of the box around its live cells.
    pub const fn height(&self) -> u32 {
        self.size.1 as u32
    }

    /// Where its corner goes, for it to be in the middle of a grid of this size with its triangles
    /// pointing the right way; `None` if it does not fit.
    pub fn corner_in(&self, width: u32, height: u32) -> Option<(u32, u32)> {
        let room = width.checked_sub(self.size.0.into())?;
        let (x, y) = (room / 2, height.checked_sub(self.size.1.into())? / 2);
        if self.rule.lattice() == Lattice::Square {
            return Some((x, y));
        }
        // Of the columns around the middle, one lines its faces up with the cubes'.
        let faces = self.cube_phase.map(|phase| {
            let (period, _) = CUBE_PERIOD;
            let onward = (u32::from(phase.get()) + 2 + period - cube_phase(x, y)) % period;
            (x + onward).wrapping_sub(2)
        });
        let x = faces.filter(|&x| x <= room).unwrap_or(x + (x + y + 1) % 2);
        (x <= room).then_some((x, y))
    }

    /// Sets its live cells in `grid`, from this corner.
    pub fn draw(&self, grid: &mut ViewMut<'_>, (left, mut y): (u32, u32)) {
        let (mut x, mut count) = (left, 0);
        for byte in self.rle.bytes() {
            if byte.is_ascii_digit() {
                count = 10 * count + u32::from(byte - b'0');
                continue;
            }
            let length = core::mem::take(&mut count).max(1);
            if byte == b'$' {
                (x, y) = (left, y + length);
            } else {
                grid.set_run(y, x..x + length, byte == b'o');
                x += length;
            }
        }
    }
}

/// A lattice's named rules, starting with B3/S23.
pub const fn presets(lattice: Lattice) -> &'static [Preset] {
    match lattice {
        Lattice::Square => SQUARE_RULES,
        Lattice::Triangle => TRIANGLE_RULES,
    }
}

/// A lattice's named rules that `R` can hold: the [`presets`], and then any that are not totalistic.
///
/// ```
/// use pocketgrid_core::life::{AnyRule, Lattice};
/// use pocketgrid_core::pattern::presets_for;
///
/// let mut presets = presets_for::<AnyRule>(Lattice::Square);
/// let tlife = presets.find(|preset| preset.name() == "tlife").unwrap();
/// assert_eq!(tlife.rule().to_string(), "B3/S2-i34q");
/// ```
pub fn presets_for<R: LifeRule>(lattice: Lattice) -> impl Iterator<Item = Preset<R>> + Clone {
    let totalistic = presets(lattice).iter().map(|preset| Preset {
        name: preset.name,
        rule: preset.rule.into(),
    });
    let wider = if R::WIDE && lattice == Lattice::Square {
        WIDER_RULES
    } else {
        &[]
    };
    totalistic.chain(wider.iter().filter_map(|&name| {
        // The test on the type keeps the parser out of a board's image.
        let rule = if R::WIDE {
            name.parse().ok()?
        } else {
            return None;
        };
        Some(Preset { name, rule })
    }))
}

/// A lattice's built-in patterns, starting with a good one to open on.
pub const fn builtins(lattice: Lattice) -> &'static [Builtin] {
    match lattice {
        Lattice::Square => SQUARE_PATTERNS,
        Lattice::Triangle => TRIANGLE_PATTERNS,
    }
}

const HIGHLIFE: Rule = square("36", "23");
const B4_S456: Rule = triangle("4", "456");
const B45_S34: Rule = triangle("45", "34");
const B456_S45: Rule = triangle("456", "45");
const B45_S23: Rule = triangle("45", "23");
const B3_S27: Rule = triangle("3", "27");

static SQUARE_RULES: &[Preset] = &[
    preset("Life", Rule::LIFE),
    preset("HighLife", HIGHLIFE),
    preset("Day & Night", square("3678", "34678")),
    preset("Morley", square("368", "245")),
    preset("2x2", square("36", "125")),
    preset("Diamoeba", square("35678", "5678")),
    preset("Coral", square("3", "45678")),
    preset("Maze", square("3", "12345")),
    preset("Seeds", square("2", "")),
    preset("Replicator", square("1357", "1357")),
];

/// Each is read by its name.
const WIDER_RULES: &[&str] = &[
    "tlife",
    "LeapLife",
    "Just Friends",
    "Snowflakes",
    "Hexagons",
    "Callahan hex",
    "Diamonds",
];

/// Carter Bays numbers a rule by the range that survives, then the range that gives birth.
static TRIANGLE_RULES: &[Preset] = &[
    preset("Trilife", Rule::TRILIFE),
    preset("Life 4644", B4_S456),
    preset("Life 3445", B45_S34),
    preset("Life 4546", B456_S45),
    preset("Life 2345", B45_S23),
    preset("Life 2,7/3", B3_S27),
];

#[rustfmt::skip]
static SQUARE_PATTERNS: &[Builtin] = &[
    builtin("Gosper gun", Rule::LIFE,
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
         11bo3bo$12b2o"),
    builtin("Glider", Rule::LIFE, "bo$2bo$3o"),
    builtin("Spaceship", Rule::LIFE, "o2bo$4bo$o3bo$b4o"),
    builtin("Copperhead", Rule::LIFE,
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o"),
    builtin("Pulsar", Rule::LIFE,
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$\
         o4bobo4bo2$2b3o3b3o"),
    builtin("Pentadecathlon", Rule::LIFE, "2bo4bo$2ob4ob2o$2bo4bo"),
    builtin("Galaxy", Rule::LIFE, "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o"),
    builtin("Queen bee", Rule::LIFE, "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo"),
    builtin("R-pentomino", Rule::LIFE, "b2o$2o$bo"),
    builtin("Acorn", Rule::LIFE, "bo$3bo$2o2b3o"),
    builtin("Diehard", Rule::LIFE, "6bo$2o$bo3b3o"),
    builtin("Replicator", HIGHLIFE, "2b3o$bo2bo$o3bo$o2bo$3o"),
];

/// A name ends in the period, unless the pattern is a still life.
#[rustfmt::skip]
static TRIANGLE_PATTERNS: &[Builtin] = &[
    trilife("Spinner 24", 1, "9b2o2$5b4o$5b6o$2o2b7o$5b3obo$11bo$11bo"),
    trilife("Crown 36", 3,
        "3b2o$2bo5bo$b3o3bo4b2o$b4ob4ob2o$b4ob4ob2o$b3o3bo4b2o$2bo5bo$3b2o"),
    trilife("Lantern 18", 5, "6b2o$2bo5bo$3bo3b3o$b4ob4o$b4ob4o$3bo3b3o$2bo5bo$6b2o"),
    trilife("Tower 7", 3, "b3obobo$b8o$2bobob3o"),
    trilife("Trefoil 2", 1, "4b2o$o4b4o$2o$2o$o4b4o$4b2o"),
    trilife("Rosette", 5,
        "2bobo3bobo$bo2b2ob2o2bo$o2bo5bo2bo$bobo5bobo$4b2ob2o$3bo5bo$4bobobo"),
    trilife("Jewel", 5, "5bobo$3bo5bo$4bobobo$bobo2bo2bobo$bobo2bo2bobo$4bobobo$3bo5bo$5bobo"),
    trilife("Flicker 8", 1, "bo$2o$o"),
    builtin("Glider 3", B4_S456, "b3o$4o$2bo"),
    builtin("Glider 5", B45_S23, "3b3o$bo3bo$bo3bo$3bo"),
    builtin("Glider 7", B45_S34, "b3o$2o2bo$o2b2o$b2o"),
    builtin("Glider 8", B456_S45, "3bo$4b2o$b2ob2o"),
    builtin("Glider 18", B3_S27, "b2o$bo3bo"),
];

// The rest runs only at compile time.

const fn preset(name: &'static str, rule: Rule) -> Preset {
    Preset { name, rule }
}

const fn square(birth: &str, survival: &str) -> Rule {
    Rule::new(Lattice::Square, counts(birth), counts(survival)).unwrap()
}

const fn triangle(birth: &str, survival: &str) -> Rule {
    Rule::new(Lattice::Triangle, counts(birth), counts(survival)).unwrap()
}

const fn counts(digits: &str) -> u16 {
    let (mut set, mut digits) = (0, digits.as_bytes());
    while let [digit, rest @ ..] = digits {
        set |= 1 << (*digit - b'0');
        digits = rest;
    }
    set
}

pub(super) const fn trilife(name: &'static str, cube_phase: u8, rle: &'static str) -> Builtin {
    Builtin {
        cube_phase: NonZeroU8::new(cube_phase),
        ..builtin(name, Rule::TRILIFE, rle)
    }
}

/// Measures RLE that has no blank first row, and no blanks at the ends of its rows.
const fn builtin(name: &'static str, rule: Rule, rle: &'static str) -> Builtin {
    let (mut width, mut height, mut margin) = (0, 1, u8::MAX);
    let (mut x, mut count, mut text) = (0, 0, rle.as_bytes());
    while let [byte, rest @ ..] = text {
        text = rest;
        if byte.is_ascii_digit() {
            count = count * 10 + (*byte - b'0');
            continue;
        }
        let length = if count == 0 { 1 } else { count };
        count = 0;
        if *byte == b'$' {
            (x, height) = (0, height + length);
            continue;
        }
        if *byte == b'o' && x < margin {
            margin = x;
        }
        x += length;
        if x > width {
            width = x;
        }
    }
    Builtin {
        name,
        rule,
        size: (width, height),
        margin,
        cube_phase: None,
        rle,
    }
}
