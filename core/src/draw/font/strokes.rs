//! The typeface at any larger size: each glyph is the path of a round pen.

use embedded_graphics::prelude::*;

use super::GLYPHS;
use crate::draw::{pen::FINE, rect::Rect};

/// A line for each glyph after the space: the character, then its strokes.
///
/// A point is two hexadecimal digits, x then y. Capitals run from y = 0 down to the baseline at
/// `c`; small letters start at 3 and descend to `f`. A point after `~` pulls the path into a curve
/// without being on it, and between two of those the path goes through their midpoint.
const SOURCE: &str = r##"! 0008 0c0c
" 0003 4043
# 402c 907c 14b4 08a8
$ 83~7141~0104~0646~8688~8b4b~1b09 404d
% 02~00~40~45~0502 8a~87~c7~cc~8c8a a02c
& ac24~1040~7063~5436~0709~0c4c~8ca7
' 0003
( 30~0307~0b3e
) 00~3337~3b0e
* 3036 0165 6105
+ 0686 424a
, 1b0e
- 0757
. 0c0c
/ 600d
0 04~00~808488~8c~0c0804
1 02404c
2 03~00~8083~85570c8c
3 02~1040~80~8636 36~86~8c4c~1c0a
4 7c700999
5 70101545~85~8c4c~1c0a
6 60~0008~0c~8c~85~0508
7 00803c
8 46~06~00~80~8646~06~0c~8c~8646
9 2c~8c84~80~00~07~8784
: 0404 0b0b
; 1414 1b0e
< 72067a
= 0484 0888
> 02760a
? 02~1040~7073~7456~3738 3c3c
@ 96~93~43~49~9996~99~d9~d0~00~0d9d
A 0c50ac 2888
B 0c0040~80~8646 0646~96~9c4c0c
C 92~8050~0006~0c5c~8c9a
D 000c4c~9c96~904000
E 80000c8c 0676
F 80000c 0676
G 92~8050~0006~0c5c~aca767
H 000c 909c 0696
I 000c
J 6068~6c3c~1c0a
K 000c 8007 358c
L 000c7c
M 0c0069c0cc
N 0c009c90
O 06~00~b0~bc~0c06
P 0c0040~80~874707
Q 06~00~b0~bc~0c06 79bd
R 0c0040~80~874707 478c
S 82~7040~0003~0546~8789~8c4c~1c0a
T 00a0 505c
U 0007~0c~9c9790
V 005ca0
W 003c72bce0
X 009c 900c
Y 0057a0 575c
Z 00900c9c
[ 30000e3e
\ 006d
] 00303e0e
^ 043064
_ 0e8e
` 0022
a 14~2343~83868c 8747~07~0c3c~7c89
b 000c 07~03~83~8c~0c08
c 74~6343~03~0c4c~6c7b
d 808c 87~83~03~0c~8c88
e 0787~8343~03~0c4c~6c7b
f 50~20232c 0353
g 838b~8f4f~2f1e 87~83~03~0b~8b87
h 000c 07~0343~83868c
i 040c 0000
j 343c~3f0f 3030
k 000c 7309 377c
l 0009~0c2c
m 030c 06~0333~63666c 66~6393~c3c6cc
n 030c 07~0343~83868c
o 07~03~83~8c~0c0807
p 030f 07~03~83~8c~0c08
q 838f 87~83~03~0c~8c88
r 030c 07~0353
s 74~6333~0305~07~787a~7c4c~1c0b
t 2029~2c5c 0353
u 0309~0c4c~8c88 838c
v 034c83
w 033c649cc3
x 038c 830c
y 034c 833e~2f1f
z 03730c7c
{ 40~2024~2707~272a~2e4e
| 000e
} 00~2024~2747~272a~2e0e
~ 07~25~6886
← 06b6 42064a
↑ 414b 054185
→ 06b6 72b67a
↓ 414b 074b87
‹ 42064a
› 02460a
▶ 01a60b01 137619 2555 2757 3646
‖ 010b1b1101 717b8b8171
≡ 01d1 06d6 0bdb
… 0c0c 4c4c 8c8c
× 047b 740b
☺ 33~30~90~96~3633 0c~09~c9cc
"##;

/// In [`STROKES`] a point is one byte, with x in its upper half. No x is as high as these marks'.
const PULL: u8 = 0xF0;
const LIFT: u8 = 0xF1;

/// Where a glyph's strokes are in [`STROKES`], and its greatest x.
#[derive(Clone, Copy)]
pub(super) struct Path {
    start: u16,
    length: u8,
    pub width: u8,
}

pub(super) static PATHS: [Path; GLYPHS] = PACKED.0;
static STROKES: [u8; PACKED.2] = *PACKED.1.first_chunk().unwrap();

/// [`SOURCE`] in half the bytes: the paths, their strokes, and the length of those.
const PACKED: ([Path; GLYPHS], [u8; SOURCE.len()], usize) = {
    let source = SOURCE.as_bytes();
    let mut paths = [Path {
        start: 0,
        length: 0,
        width: 0,
    }; GLYPHS];
    paths[0].width = 1;
    let (mut strokes, mut end) = ([0; SOURCE.len()], 0);
    let (mut at, mut glyph) = (0, 1);
    while at < source.len() {
        while source[at] != b' ' {
            at += 1;
        }
        at += 1;
        let path = &mut paths[glyph];
        path.start = end as u16;
        while source[at] != b'\n' {
            strokes[end] = match source[at] {
                b'~' => PULL,
                b' ' => LIFT,
                x => {
                    assert!(digit(x) < PULL >> 4);
                    if digit(x) > path.width {
                        path.width = digit(x);
                    }
                    at += 1;
                    digit(x) << 4 | digit(source[at])
                }
            };
            (at, end) = (at + 1, end + 1);
            path.length += 1;
        }
        (at, glyph) = (at + 1, glyph + 1);
    }
    assert!(glyph == GLYPHS);
    (paths, strokes, end)
};

const fn digit(byte: u8) -> u8 {
    (byte & 15) + 9 * (byte >> 6)
}

/// A glyph's path at one size and place, in [`FINE`] units, as a series of quadratic Bézier curves.
pub(super) struct Trace {
    rest: &'static [u8],
    /// Where the pen's centre is at the glyph's top left.
    corner: Point,
    /// The width of a step in x, in 256ths.
    unit: i32,
    /// The heights above and below the top of the small letters.
    upper: i16,
    lower: i16,
    /// Whether the pen is down, at the end of `curve`.
    down: bool,
    /// The present curve's start, the point that pulls it, and its end.
    curve: [Point; 3],
}

impl Trace {
    /// Fits `path` into a box of whole pixels, for a pen of `radius`.
    ///
    /// Strokes along its sides, the small letters' top and the baseline each have their outer edge
    /// between two pixels, which keeps small text crisp.
    #[inline(never)]
    pub(super) fn new(path: Path, area: &Rect, radius: i32) -> Self {
        let inside = (area.width() * FINE - 2 * radius).max(0);
        let upper = ((area.height() * 9 + 12) >> 5) * FINE;
        let strokes = STROKES.get(path.start.into()..).unwrap_or_default();
        Self {
            rest: strokes.get(..path.length.into()).unwrap_or_default(),
            corner: Point::new(area.left, area.top) * FINE + Point::new_equal(radius),
            unit: (((inside as u32) << 8) / u32::from(path.width).max(1)) as i32,
            upper: upper as i16,
            lower: (area.height() * FINE - 2 * radius - upper) as i16,
            down: false,
            curve: [Point::zero(); 3],
        }
    }

    fn place(&self, byte: u8) -> Point {
        let (upper, lower) = (i32::from(self.upper), i32::from(self.lower));
        let y = match i32::from(byte & 15) {
            row @ ..3 => (upper * row * 85) >> 8,
            row => upper + ((lower * (row - 3) * 455) >> 12),
        };
        self.corner + Point::new((i32::from(byte >> 4) * self.unit + 128) >> 8, y)
    }

    /// Moves on to the next curve, and says whether it bends; `None` at the end of the path.
    #[inline(never)] // Its stack is free again for the pen.
    pub(super) fn next_curve(&mut self) -> Option<bool> {
        loop {
            let start = self.curve[2];
            let (pull, end, rest) = match *self.rest {
                [] => return None,
                [LIFT, ref rest @ ..] => {
                    (self.rest, self.down) = (rest, false);
                    continue;
                }
                [PULL, pull, PULL, next, ..] => {
                    let pull = self.place(pull);
                    (Some(pull), (pull + self.place(next)) / 2, &self.rest[2..])
                }
                [PULL, pull, end, ref rest @ ..] => (Some(self.place(pull)), self.place(end), rest),
                [end, ref rest @ ..] => (None, self.place(end), rest),
            };
            (self.curve, self.rest) = ([start, pull.unwrap_or(end), end], rest);
            if core::mem::replace(&mut self.down, true) {
                return Some(pull.is_some());
            }
        }
    }

    /// The point `step` of 2^`detail` along the present curve.
    #[inline(never)]
    pub(super) fn point(&self, step: i32, detail: u32) -> Point {
        let [start, pull, end] = self.curve;
        let rest = (1 << detail) - step;
        let sum = start * (rest * rest) + pull * (2 * rest * step) + end * (step * step);
        Point::new(sum.x >> (2 * detail), sum.y >> (2 * detail))
    }
}
