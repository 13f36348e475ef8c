//! A game of 2048 alone.

use core::mem;
use core::task::Poll;

use serde::{Deserialize, Serialize};

use super::arrangement::Arrangement;
use super::swipe::Swipe;
use crate::draw::Ink;
use crate::draw::label::Label;
use crate::screens::canvas::Canvas;
use crate::screens::chrome;
use crate::screens::input::{ARROWS, Button, Hint, Pointer, cycle, hint};
use crate::screens::layout::{GOLD, Layout, WARNING};
use crate::screens::play::Play;
use crate::screens::setting::{Setting, on_off};
use crate::twenty48::{Game, Merge, Search, Size};
use crate::widgets::twenty48::Tiles;
use crate::{Direction, Rng};

/// Autoplay looks at the buttons 2^this times in each search.
const SLICES: u32 = 3;

pub(in crate::screens) struct Solo {
    pub layout: Layout,
    pub now: Attempt,
    /// The game that this one replaced, and the best of those before it.
    pub earlier: [Option<Attempt>; 2],
    pub best: u64,
    /// Counts the changes to the three above.
    pub revision: u32,
    pub tiles: Tiles,
    /// Autoplay's budget for a move.
    pub nodes: u32,
    autoplay: Option<Autoplay>,
    /// Whether the notice of a win is up.
    celebrating: bool,
    /// The size and the rule that the options show, which wait for A.
    size: Size,
    merge: Merge,
    swipe: Swipe,
    /// Seeds the games after the first.
    rng: Rng,
}

/// A game, and whether its score counts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::screens) struct Attempt {
    pub game: Game,
    /// Whether autoplay has made a move in it. From then on it cannot set the best score.
    pub assisted: bool,
}

impl From<Game> for Attempt {
    fn from(game: Game) -> Self {
        let assisted = false;
        Self { game, assisted }
    }
}

/// The search for the next move. It waits for the last to finish sliding, so that neither slows the
/// other.
struct Autoplay {
    search: Search,
    answer: Poll<Option<Direction>>,
}

impl Solo {
    pub(crate) fn new(layout: Layout, seed: u64) -> Self {
        let game = Game::new(Size::default(), Merge::default(), seed);
        Self {
            layout,
            now: game.into(),
            earlier: [None; 2],
            best: 0,
            revision: 0,
            tiles: Tiles::new(game.board()),
            nodes: Search::BOARD_NODES,
            autoplay: None,
            celebrating: false,
            size: Size::default(),
            merge: Merge::default(),
            swipe: Swipe::default(),
            rng: Rng::new(!seed),
        }
    }

    pub(crate) fn restore(&mut self, game: Game, best: u64) {
        if game != self.now.game {
            match self.now.game.moves() {
                0 => self.now = game.into(),
                _ => self.replace(game.into()),
            }
        }
        self.best = best.max(if self.now.assisted { 0 } else { game.score() });
        self.jump();
    }

    /// Shows the game as it now is, without sliding to it.
    pub(crate) fn jump(&mut self) {
        (self.autoplay, self.celebrating) = (None, false);
        self.tiles.jump(self.now.game.board());
        self.reset_choices();
        self.revision = self.revision.wrapping_add(1);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.autoplay.is_some() || self.tiles.is_moving()
    }

    /// Takes the pointer, and gives the button that its gesture stands for, if any.
    pub(crate) fn point(&mut self, pointer: Pointer) -> Option<Button> {
        let idle = self.autoplay.is_none() && self.notice().is_none();
        // A stray tap must not undo a move.
        let arrangement = self.arrangement();
        self.swipe
            .point(pointer, &arrangement.slots.board)
            .filter(|&button| !(idle && button == Button::A))
    }

    fn reset_choices(&mut self) {
        (self.size, self.merge) = (self.now.game.board().size(), self.now.game.merge());
    }

    fn restart(&mut self) {
        let game = Game::new(self.size, self.merge, self.rng.next_u64());
        self.replace(game.into());
    }

    fn replace(&mut self, attempt: Attempt) {
        let (left, [last, older]) = (mem::replace(&mut self.now, attempt), self.earlier);
        // A game without a move is not worth those that it replaced.
        if left.game.moves() > 0 || last.is_none() {
            // One that can go on is worth more than any that is over.
            let worth = |it: Option<Attempt>| it.map(|it| (!it.game.over(), it.game.score()));
            let best = if worth(last) < worth(older) {
                older
            } else {
                last
            };
            self.earlier = [Some(left), best];
        }
        self.jump();
    }

    /// Goes round the games that are kept.
    fn open_earlier(&mut self) {
        if let [Some(last), older] = self.earlier {
            let left = Some(mem::replace(&mut self.now, last));
            self.earlier = if older.is_some() {
                [older, left]
            } else {
                [left, None]
            };
        }
        self.jump();
    }

    /// Takes back the last move, or before the first the start of this game.
    pub(crate) fn undo(&mut self) -> bool {
        let mut undone = self.now.game.undo();
        if !undone
            && self.now.game.moves() == 0
            && let [Some(replaced), older] = self.earlier
        {
            (self.now, self.earlier, undone) = (replaced, [older, None], true);
        }
        self.jump();
        undone
    }

    fn slide(&mut self, direction: Direction) {
        let had_won = self.now.game.won();
        if self.now.game.play(direction).is_some() {
            self.tiles
                .slide(direction, self.now.game.merge(), self.now.game.board());
            if !self.now.assisted {
                self.best = self.best.max(self.now.game.score());
            }
            self.revision = self.revision.wrapping_add(1);
            self.celebrating =
                self.now.game.won() && !had_won || self.celebrating && !self.now.game.over();
        }
    }

    fn think(&mut self) {
        self.celebrating = false;
        // A node takes longer on a larger board, about as its cells do.
        let side = self.now.game.board().size().side() as u32;
        let nodes = self.nodes.div_ceil(side * side).saturating_mul(16);
        self.autoplay = (!self.now.game.over()).then(|| Autoplay {
            search: Search::new(self.now.game.board(), self.now.game.merge(), nodes),
            answer: Poll::Pending,
        });
    }

    fn arrangement(&self) -> Arrangement {
        Arrangement::new(&self.layout, self.tiles.board(), self.layout.footer().top)
    }

    fn notice(&self) -> Option<(Ink, [&'static str; 2])> {
        match (self.celebrating, self.now.game.over()) {
            _ if self.tiles.is_moving() => None,
            (true, false) => Some((GOLD, ["You win!", "You made 2048.\nPlay on for more."])),
            (true, true) => Some((GOLD, ["You win!", "2048, with the\nvery last move."])),
            (false, true) if self.layout.is_tiny() => {
                Some((WARNING, ["Game over", "A starts again."]))
            }
            (false, true) => Some((WARNING, ["Game over", "No moves are left."])),
            (false, false) => None,
        }
    }
}

fn merge_name(merge: Merge) -> &'static str {
    match merge {
        Merge::Cascade => "Cascade",
        Merge::Classic => "Classic",
    }
}

impl Play for Solo {
    fn press(&mut self, button: Button) -> bool {
        if button == Button::B {
            self.tiles.settle();
            self.reset_choices();
            return false;
        }
        // Any other key takes the game back from autoplay, or puts the notice of a win away. That
        // waits for the tiles to rest, so a quick run of moves must not lose it unseen.
        let interrupted = self.autoplay.take().is_some() | self.celebrating;
        self.celebrating &= self.tiles.is_moving() && button != Button::A;
        match button.direction() {
            Some(direction) => self.slide(direction),
            None if interrupted => {}
            None if self.now.game.over() => {
                self.reset_choices();
                self.restart();
            }
            None => _ = self.undo(),
        }
        true
    }

    fn pass(&mut self, elapsed: u32) {
        self.tiles.pass(elapsed);
    }

    fn work(&mut self) -> Option<u32> {
        let at_rest = !self.tiles.is_moving();
        if at_rest && let Some(Autoplay { search, answer }) = &mut self.autoplay {
            match *answer {
                Poll::Pending => {
                    *answer = search.run((self.nodes >> SLICES) + 1);
                    return Some(0);
                }
                Poll::Ready(Some(direction)) => {
                    self.now.assisted = true;
                    self.slide(direction);
                    self.think();
                }
                Poll::Ready(None) => self.autoplay = None,
            }
        }
        self.tiles.wait()
    }

    fn show(&self, canvas: &mut Canvas) {
        let arrangement = self.arrangement();
        self.tiles.show(canvas, &arrangement.slots);
        arrangement.show_title(canvas);
        arrangement.show_score(canvas, 0, "Score", self.now.game.score());
        arrangement.show_score(canvas, 1, "Best", self.best);
        if self.autoplay.is_some() {
            arrangement.show_card(canvas, 2, "Player", Ink::ACCENT, &|label| {
                label.text("Auto");
            });
        } else {
            arrangement.show_score(canvas, 2, "Moves", self.now.game.moves());
        }
        if let Some((ink, words)) = self.notice() {
            chrome::notice(canvas, &self.layout, &arrangement.slots.board, ink, words);
        }
    }

    fn hints(&self) -> &'static [Hint] {
        const OPTIONS: Hint = hint("B", "Options");
        const SLIDE: Hint = hint(ARROWS, "Slide");
        if self.autoplay.is_some() {
            const { &[hint("A", "Stop"), OPTIONS] }
        } else if self.celebrating {
            const { &[hint("A", "Continue"), OPTIONS] }
        } else if self.now.game.over() {
            const { &[hint("A", "New game"), OPTIONS] }
        } else {
            const { &[hint("A", "Undo"), OPTIONS, SLIDE] }
        }
    }

    fn settings(&self) -> &'static [Setting] {
        use Setting::*;
        let all = &[Menu, Autoplay, Restart, BoardSize, Merge, Undo, Earlier];
        match (self.earlier[0], all) {
            (None, [rest @ .., _]) => rest,
            _ => all,
        }
    }

    fn value(&self, setting: Setting, label: &mut Label) {
        let side = self.size.side() as u32;
        match setting {
            Setting::Autoplay => label.text(on_off(self.autoplay.is_some())),
            Setting::BoardSize => label.count(side).text("×").count(side),
            Setting::Merge => label.text(merge_name(self.merge)),
            _ => label,
        };
    }

    fn adjust(&mut self, setting: Setting, step: i32) {
        match setting {
            Setting::BoardSize => {
                let index = cycle(self.size.side() - 4, step, Size::ALL.len());
                self.size = Size::ALL.get(index).copied().unwrap_or_default();
            }
            Setting::Merge if self.merge == Merge::Cascade => self.merge = Merge::Classic,
            Setting::Merge => self.merge = Merge::Cascade,
            Setting::Autoplay => _ = self.choose(setting),
            _ => {}
        }
    }

    fn choose(&mut self, setting: Setting) -> bool {
        match setting {
            Setting::Autoplay if self.autoplay.is_some() => self.autoplay = None,
            Setting::Autoplay => self.think(),
            Setting::Undo => _ = self.undo(),
            Setting::Earlier => self.open_earlier(),
            _ => self.restart(),
        }
        true
    }
}
