//! What searching Trilife's soups has found. A board has no room for these.

use super::catalogue::{Builtin, builtins, trilife};
use crate::life::Lattice;

/// A lattice's [`builtins`], and then the patterns that only the editor and the pages offer. This
/// needs the `plane` feature.
pub fn library(lattice: Lattice) -> impl Iterator<Item = &'static Builtin> {
    let finds = FINDS
        .iter()
        .filter(move |find| find.rule().lattice() == lattice);
    builtins(lattice).iter().chain(finds)
}

/// A name ends in the period, unless the pattern is a still life or a soup.
#[rustfmt::skip]
static FINDS: &[Builtin] = &[
    trilife("Arch 4", 3, "b2o$o$o$b2o"),
    trilife("Propeller 4", 1, "11bo$2ob2obo4bo$5bobob2o$4bobobo$5bo$5bo$6b2o"),
    trilife("Gate 10", 1, "3o3b3o2$bobobobo$3o3b3o$3o3b3o"),
    trilife("Comb 12", 1, "3o2$bobo$3o$b2o$2b2o$2b2o$b2o$3o$bobo2$3o"),
    trilife("Twins 14", 1,
        "7b2o$3o4bo4bo$11b2o2$3o2$5bo$7bo11bo$7bo11bo$21bo2$24b3o2$14b2o$14bo4bo4b3o$18b2o"),
    trilife("Triskelion 24", 1,
        "3b2o$2b2o4$6b2o$5bo7bo$14bo7bo$14bo7b2o$23bo$6b2obo4$4o"),
    trilife("Mandala 2", 1,
        "7bo3bobo3bo$5b3o2bo3bo2b3o$10bo3bo$3bob2ob2o2bo2b2ob2obo$2bo19bo$3b2o2bo2b2ob2o2bo2b2o\
         $2o3bo3bo5bo3bo3b2o$2o3bo3bo5bo3bo3b2o$3b2o2bo2b2ob2o2bo2b2o$2bo19bo$3bob2ob2o2bo2b2ob\
         2obo$10bo3bo$5b3o2bo3bo2b3o$7bo3bobo3bo"),
    trilife("Sunflower 4", 1,
        "10b2o3b2o$8bo2b2ob2o2bo$3bo2b3o9b3o2bo$3b2o5b7o5b2o$4bo2b2o9b2o2bo$4o2b2o11b2o2b4o$5b\
         2o13b2o$b2o2bo15bo2b2o$b2o2bo15bo2b2o$5b2o13b2o$4o2b2o11b2o2b4o$4bo2b2o9b2o2bo$3b2o5b\
         7o5b2o$3bo2b3o9b3o2bo$8bo2b2ob2o2bo$10b2o3b2o"),
    trilife("Ring 14", 3,
        "25b2o29b2o$24b2o31b2o$24bo8bo15bo8bo$16b5o11b2o15b2o11b5o$31b2o17b2o4$16b5o41b5o8$8b2o\
         63b2o$9b2o61b2o$bo8bo61bo8bo$b2o77b2o$2b2o75b2o3$2b2o75b2o$b2o77b2o$bo8bo61bo8bo$9b2o\
         61b2o$8b2o63b2o8$16b5o41b5o4$31b2o17b2o$16b5o11b2o15b2o11b5o$24bo8bo15bo8bo$24b2o31b2o\
         $25b2o29b2o"),
    trilife("Whirl 14", 1,
        "36b2o7b2o$32bo4bo7bo4bo$32b2o15b2o2$14b2o$10bo4bo$10b2o3$62b2o$5b3o54bo4bo$66b2o2$5b3o\
         2$70b3o3$70b3o5$3o3$3o2$65b3o2$5b2o$5bo4bo54b3o$9b2o3$61b2o$57bo4bo$57b2o2$22b2o15b2o$\
         22bo4bo7bo4bo$26b2o7b2o"),
    trilife("Rose window", 1,
        "13bobo$8bo4bobo4bo$6b3o11b3o$10b4ob4o$2b2o3b2o11b2o3b2o$b2o3b2o5b3o5b2o3b2o$5bo3bo9bo\
         3bo$4b2o2b2o2b2ob2o2b2o2b2o$2o2bo6bo5bo6bo2b2o$2o2bo6bo5bo6bo2b2o$4b2o2b2o2b2ob2o2b2o\
         2b2o$5bo3bo9bo3bo$b2o3b2o5b3o5b2o3b2o$2b2o3b2o11b2o3b2o$10b4ob4o$6b3o11b3o$8bo4bobo4bo\
         $13bobo"),
    trilife("Long soup", 3,
        "8bo2bo3bo6bo$10b2o6bobo$11bo6bo4bo$4bo3bo10b2ob2o$3bobobo6b6ob2o2bo$8bo3b4o3bob2o2bo$\
         15b2ob2obob2o3bo$ob2o8bob2o9bo$bo3bo2bobo5b2o2bo2bo2bo2b2o$bo2bo7bo3b2obo3bo4bo$2b2o2b\
         o2bo2bo6bobo4b3o$6bo2bobo3bo6bo3bo$4bo2b2o3bo2bo$6bo2bo2b2obobob2o2b2o$8bo6bo3bobo$7b\
         2ob2obo9bo"),
    trilife("Growing soup", 5,
        "8b2o3b2o4bob2o$20b2o2bo$10b2obo3b4o$4bob3obo4bob3o2bo$4bo4bobo2bo2bob2o3bo$5b3obo4bobo\
         bobo$4bo4bo9bo$10bo6b3o6bo2bo$o7bo3b2o3bo4bo3bo$13bo14bo$2bo17bo2b3o$3bo8bo2b2o2b3o2bo\
         $14bobo8b2o$5bo12bo4bobo$9bo8bo2bo2bo$11bo4bob2o"),
];
