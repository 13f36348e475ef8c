//! What differs between the app on a board and on a desktop.

use super::canvas::Canvas;
use super::input::{Button, Hint, Pointer};
use super::life::LifeScreen;
use super::life::camera::Lens;
use crate::draw::label::Label;
use crate::life::{Edges, Lattice, LifeRule};
use crate::pattern::{Builtin, builtins};
use crate::sandbox::lent::save::Saved;
use crate::sandbox::{Notice, Sandbox, Speed, Store};

/// A [`Store`] that an [`App`](super::App) can run on.
#[expect(private_bounds, reason = "only this crate has stores")]
pub trait Platform: Store + Hooks {}

/// Each store's part in the screen of Life and Trilife. The methods that have a body are where a
/// desktop adds to it, and a board has nothing to add.
pub(crate) trait Hooks: Store + Sized + Sync {
    /// The widest kind of rule that it runs.
    type Rule: LifeRule;
    type Lens: Lens;
    /// What the player can be told.
    type Text: From<&'static str> + AsRef<str> + Sync;
    /// The state that its own methods need.
    type Editor: Default + Sync;

    const FASTEST: Speed;
    /// Whether it has the plane. Its worlds may then be far from a tick that was asked for, and are
    /// saved apart from the app.
    const HAS_PLANE: bool;

    fn has_history(sandbox: &Sandbox<Self>) -> bool;

    fn rule(sandbox: &Sandbox<Self>) -> Self::Rule;

    /// Sets a rule of the sandbox's own lattice.
    fn set_rule(sandbox: &mut Sandbox<Self>, rule: Self::Rule);

    /// Writes a rule that has no name.
    fn spell(rule: Self::Rule, label: &mut Label) -> &mut Label;

    fn clear(sandbox: &mut Sandbox<Self>);

    /// The patterns that it offers.
    fn patterns(lattice: Lattice) -> impl Iterator<Item = &'static Builtin> {
        builtins(lattice).iter()
    }

    /// Opens a built-in pattern, and says whether it could.
    fn place(screen: &mut LifeScreen<Self>, pattern: &Builtin) -> bool;

    /// Changes the edges, or with `None` to the plane, and says whether it could.
    fn set_edges(screen: &mut LifeScreen<Self>, edges: Option<Edges>) -> bool;

    /// Writes the world into the app's save, and gives the length.
    fn save(sandbox: &Sandbox<Self>, into: &mut [u8]) -> Option<usize>;

    fn resume(sandbox: &mut Sandbox<Self>, saved: Saved<'_>);

    /// Brings the whole world into view, no closer than `zoom`.
    fn frame(screen: &mut LifeScreen<Self>, zoom: i32) {
        screen.frame_field(zoom);
    }

    /// Another world has been opened.
    fn opened(_screen: &mut LifeScreen<Self>) {}

    /// Follows what the sandbox has done. Only a notice that a board never has is passed on.
    fn catch_up(_screen: &mut LifeScreen<Self>, _notice: Option<Notice>) {}

    /// Lets `travel` move through the history, and gives its answer.
    fn go(screen: &mut LifeScreen<Self>, travel: fn(&mut Sandbox<Self>) -> bool) -> bool {
        travel(&mut screen.sandbox)
    }

    /// Has the first look at a button, and says whether it took it.
    fn press(_screen: &mut LifeScreen<Self>, _button: Button) -> bool {
        false
    }

    /// Likewise for the pointer.
    fn point(_screen: &mut LifeScreen<Self>, _pointer: Pointer) -> bool {
        false
    }

    /// Gets ready to be shown.
    fn look(_screen: &mut LifeScreen<Self>) {}

    /// Shows what lies over the field.
    fn show(screen: &LifeScreen<Self>, canvas: &mut Canvas) {
        screen.show_cursor(canvas);
    }

    /// What the buttons do, where that is not as usual.
    fn hints(_screen: &LifeScreen<Self>) -> Option<&'static [Hint]> {
        None
    }
}
