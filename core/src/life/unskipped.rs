//! What stands in for `skip/` where there is no allocator. It takes no flash and no RAM.

#[derive(Clone, Debug)]
pub(super) struct Notes;

impl Notes {
    pub(super) const NONE: Self = Self;

    #[inline(always)]
    pub(super) fn forget(&mut self) {}
}
