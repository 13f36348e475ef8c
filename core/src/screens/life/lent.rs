//! Life and Trilife on a board, where a field must fit the storage that it is lent.

use embedded_graphics::prelude::*;

use super::{LifeScreen, sizes};
use crate::draw;
use crate::draw::label::Label;
use crate::grid::{SizeError, View, Word};
use crate::life::{Edges, Life, Rule};
use crate::pattern::{Boundary, Builtin};
use crate::sandbox::lent::save::Saved;
use crate::sandbox::{Error, Lent, Sandbox, Speed};
use crate::screens::platform::{Hooks, Platform};

impl Platform for Lent<'_> {}

impl Hooks for Lent<'_> {
    type Rule = Rule;
    type Lens = ();
    type Text = &'static str;
    type Editor = ();

    /// 240 ticks a second. Every tick is worked out, so no board is faster.
    const FASTEST: Speed = Speed::new(8);
    const HAS_PLANE: bool = false;

    fn has_history(sandbox: &Sandbox<Self>) -> bool {
        sandbox.has_history()
    }

    fn rule(sandbox: &Sandbox<Self>) -> Rule {
        sandbox.rule()
    }

    fn set_rule(sandbox: &mut Sandbox<Self>, rule: Rule) {
        sandbox.set_rule(rule).ok();
    }

    fn spell(rule: Rule, label: &mut Label) -> &mut Label {
        label.rule(rule)
    }

    fn clear(sandbox: &mut Sandbox<Self>) {
        sandbox.clear();
    }

    fn place(screen: &mut LifeScreen<Self>, pattern: &Builtin) -> bool {
        let around = sizes::around(pattern.width(), pattern.height());
        let sizes = [
            screen.fitting_size().component_max(around),
            screen.present_size(),
        ];
        (sizes.iter()).any(|size| {
            screen
                .sandbox
                .place(pattern, size.width, size.height)
                .is_ok()
        })
    }

    fn set_edges(screen: &mut LifeScreen<Self>, edges: Option<Edges>) -> bool {
        let outcome = edges.map(|edges| screen.sandbox.set_edges(edges));
        if let Some(Err(Error::Outside)) = outcome {
            screen.tell("Too wide for a hexagon");
        }
        matches!(outcome, Some(Ok(())))
    }

    fn save(sandbox: &Sandbox<Self>, into: &mut [u8]) -> Option<usize> {
        sandbox.save(into)
    }

    fn resume(sandbox: &mut Sandbox<Self>, saved: Saved<'_>) {
        sandbox.resume(saved);
    }
}

impl<'a> LifeScreen<Lent<'a>> {
    pub(in crate::screens) fn load(&mut self, life: Life<&'a mut [Word]>) {
        self.sandbox.load(life);
        self.sandbox.set_running(true);
        self.opened();
    }

    /// Opens `cells` in the middle of the field that they ask for, or else of one with dead edges.
    pub(in crate::screens) fn open_cells(
        &mut self,
        rule: Rule,
        boundary: Option<Boundary>,
        cells: View<'_>,
    ) -> Result<(), Error> {
        let pattern = Size::new(cells.width(), cells.height());
        let roomy = Size::new(
            sizes::with_margin(pattern.width),
            sizes::with_margin(pattern.height),
        );
        let largest = sizes::largest(&self.layout, rule.lattice());
        let (edges, sizes) = match boundary {
            Some(Boundary {
                width,
                height,
                edges,
            }) => (edges, [Size::new(width, height); 3]),
            None => (
                Edges::Dead,
                [self.fitting_size().component_max(roomy), largest, pattern],
            ),
        };
        let mut outcome = Ok(());
        for Size { width, height } in sizes {
            let too_small = |Size { width, height }| Error::DoesNotFit { width, height };
            let Some((x, y)) = width
                .checked_sub(pattern.width)
                .zip(height.checked_sub(pattern.height))
            else {
                outcome = Err(too_small(Size::new(width, height)));
                continue;
            };
            let (across, down) = draw::period(rule.lattice());
            let corner = (
                (x / 2 / across * across) as i32,
                (y / 2 / down * down) as i32,
            );
            let boundary = Boundary {
                width,
                height,
                edges,
            };
            match self.sandbox.open_cells(rule, boundary, cells, corner) {
                Ok(()) => {
                    self.opened();
                    return Ok(());
                }
                Err(Error::Size(SizeError::Storage { .. })) => outcome = Err(too_small(largest)),
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }
}
