//! What a kernel needs to know about the field.

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub width: u32,
    pub height: u32,
    pub wraps: bool,
}
