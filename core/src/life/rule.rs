//! Which cells are neighbours, and how many of them bring birth and survival.

use core::fmt::{self, Write};

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// Squares, with 8 neighbours: Life.
    Square,
    /// Triangles, with the 12 neighbours that share a corner: Trilife.
    ///
    /// ```text
    ///   . n n n .      n n n n n
    ///   n n ▲ n n      n n ▼ n n
    ///   n n n n n      . n n n .
    /// ```
    Triangle,
}

impl Lattice {
    /// Every cell that shares a corner.
    pub(super) const fn neighbourhood(self) -> Neighbourhood {
        match self {
            Self::Square => Neighbourhood::Moore,
            Self::Triangle => Neighbourhood::Triangular,
        }
    }

    pub(crate) const fn neighbours(self) -> u32 {
        self.neighbourhood().size()
    }
}

/// The cells that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// The 8 squares around a square.
    Moore,
    /// The 4 squares that share a side with it.
    VonNeumann,
    /// The 6 hexagons around a hexagon. They are stored as squares, as Golly stores them, and
    /// drawn with each row half a cell to the left of the row above.
    ///
    /// ```text
    ///   n n .        n n
    ///   n o n       n o n
    ///   . n n        n n
    /// ```
    Hexagonal,
    /// The 12 triangles that share a corner with a triangle: see [`Lattice::Triangle`].
    Triangular,
}

impl Neighbourhood {
    /// The number of neighbours.
    pub const fn size(self) -> u32 {
        match self {
            Self::Moore => 8,
            Self::VonNeumann => 4,
            Self::Hexagonal => 6,
            Self::Triangular => 12,
        }
    }
}

/// Whether the triangle at (`x`, `y`) points up, as it does where `x + y` is even.
pub const fn points_up(x: i32, y: i32) -> bool {
    (x ^ y) & 1 == 0
}

/// A lattice, with the neighbour counts at which a dead cell is born and a live one survives.
///
/// It displays as `B3/S23`, or as `B3/S23L` on triangles, where 10, 11 and 12 are `X`, `Y` and `Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    lattice: Lattice,
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self {
        lattice: Lattice::Square,
        birth: 0b1000,
        survival: 0b1100,
    };

    /// Conway's counts on triangles, `B3/S23L`.
    pub const TRILIFE: Self = Self {
        lattice: Lattice::Triangle,
        ..Self::LIFE
    };

    /// A rule from two sets of counts, in which bit `n` stands for `n` live neighbours.
    ///
    /// Gives `None` for a count that the lattice cannot reach, and for birth on 0, under which
    /// empty space would not stay empty.
    pub const fn new(lattice: Lattice, birth: u16, survival: u16) -> Option<Self> {
        if birth & 1 != 0 || (birth | survival) >> lattice.neighbours() > 1 {
            return None;
        }
        Some(Self {
            lattice,
            birth,
            survival,
        })
    }

    /// The shape of the cells.
    pub const fn lattice(self) -> Lattice {
        self.lattice
    }

    /// The counts at which a dead cell is born, a bit each.
    pub const fn birth(self) -> u16 {
        self.birth
    }

    /// The counts at which a live cell survives, a bit each.
    pub const fn survival(self) -> u16 {
        self.survival
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, counts) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(label)?;
            for (count, &digit) in b"0123456789XYZ".iter().enumerate() {
                if (counts >> count) & 1 == 1 {
                    f.write_char(digit.into())?;
                }
            }
        }
        match self.lattice {
            Lattice::Square => Ok(()),
            Lattice::Triangle => f.write_char('L'),
        }
    }
}
