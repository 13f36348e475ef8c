//! The rules that the options offer: the presets, and one of the player's own.

use crate::pattern::Preset;
use crate::sandbox::Sandbox;
use crate::screens::input::cycle;
use crate::screens::label::Label;

/// The widest kind of rule that a sandbox can have.
#[cfg(feature = "plane")]
type Rule = crate::life::AnyRule;
#[cfg(not(feature = "plane"))]
type Rule = crate::life::Rule;

#[derive(Default)]
pub(super) struct Rules {
    /// The latest rule that is not a preset. It has a place after them, so that it is not lost.
    own: Option<Rule>,
}

impl Rules {
    /// Gives the sandbox the next rule, or with a `step` of -1 the one before.
    pub(super) fn cycle(&mut self, sandbox: &mut Sandbox<'_>, step: i32) {
        let (count, (index, preset)) = (presets(sandbox).count(), find(sandbox));
        if preset.is_none() {
            self.own = Some(current(sandbox));
        }
        let next = cycle(index, step, count + usize::from(self.own.is_some()));
        let preset = presets(sandbox).nth(next).map(|preset| preset.rule());
        if let Some(rule) = preset.or(self.own) {
            // Each is for this lattice, so none is refused.
            #[cfg(feature = "plane")]
            sandbox.set_rule(rule).ok();
            #[cfg(not(feature = "plane"))]
            sandbox.set_counts(rule).ok();
        }
    }
}

/// Writes a preset's name, or else the rule's digits.
pub(super) fn write<'l>(sandbox: &Sandbox<'_>, label: &'l mut Label) -> &'l mut Label {
    match (find(sandbox).1, sandbox.counts()) {
        (Some(preset), _) => label.text(preset.name()),
        (None, Some(rule)) => label.rule(rule),
        #[cfg(feature = "plane")]
        (None, None) => label.shortened(&alloc::format!("{}", sandbox.rule())),
        #[cfg(not(feature = "plane"))]
        (None, None) => label,
    }
}

fn current(sandbox: &Sandbox<'_>) -> Rule {
    #[cfg(feature = "plane")]
    return sandbox.rule();
    #[cfg(not(feature = "plane"))]
    sandbox.counts().unwrap_or(Rule::LIFE)
}

#[cfg(feature = "plane")]
fn presets(sandbox: &Sandbox<'_>) -> impl Iterator<Item = Preset<Rule>> + use<> {
    let is_lent = sandbox.is_lent();
    let fits = move |preset: &Preset<Rule>| !is_lent || preset.rule().totalistic().is_some();
    crate::pattern::presets_for(sandbox.lattice()).filter(fits)
}

#[cfg(not(feature = "plane"))]
fn presets(sandbox: &Sandbox<'_>) -> impl Iterator<Item = Preset> + use<> {
    crate::pattern::presets(sandbox.lattice()).iter().copied()
}

/// The sandbox's rule as a preset and its place among them, or else the place after them.
fn find(sandbox: &Sandbox<'_>) -> (usize, Option<Preset<Rule>>) {
    let (rule, mut index) = (current(sandbox), 0);
    for preset in presets(sandbox) {
        if preset.rule() == rule {
            return (index, Some(preset));
        }
        index += 1;
    }
    (index, None)
}
