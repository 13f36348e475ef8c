//! The rules that the options offer: the presets, and one of the player's own.

use crate::draw::label::Label;
use crate::pattern::{Preset, presets_for};
use crate::sandbox::Sandbox;
use crate::screens::input::cycle;
use crate::screens::platform::Hooks;

/// Gives the sandbox the next rule, or with a `step` of -1 the one before. `own` is the latest rule
/// that is not a preset. It has a place after them, so that it is not lost.
pub(super) fn step<S: Hooks>(sandbox: &mut Sandbox<S>, own: &mut Option<S::Rule>, step: i32) {
    let (mut presets, (index, preset)) = (presets_for(sandbox.lattice()), find(sandbox));
    if preset.is_none() {
        *own = Some(S::rule(sandbox));
    }
    let next = cycle(
        index,
        step,
        presets.clone().count() + usize::from(own.is_some()),
    );
    if let Some(rule) = presets.nth(next).map(|preset| preset.rule()).or(*own) {
        S::set_rule(sandbox, rule);
    }
}

/// Writes a preset's name, or else the rule itself.
pub(super) fn write<'l, S: Hooks>(sandbox: &Sandbox<S>, label: &'l mut Label) -> &'l mut Label {
    match find(sandbox).1 {
        Some(preset) => label.text(preset.name()),
        None => S::spell(S::rule(sandbox), label),
    }
}

/// The sandbox's rule as a preset and its place among them, or else the place after them.
fn find<S: Hooks>(sandbox: &Sandbox<S>) -> (usize, Option<Preset<S::Rule>>) {
    let (rule, mut index) = (S::rule(sandbox), 0);
    for preset in presets_for(sandbox.lattice()) {
        if rule == preset.rule() {
            return (index, Some(preset));
        }
        index += 1;
    }
    (index, None)
}
