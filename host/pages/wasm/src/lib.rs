//! The core as two WebAssembly modules: `field` is the sandbox, for Life and Trilife, and `handheld`
//! is the boards' app. `./x wasm` builds both into `host/pages/web/core`.
//!
//! A module imports nothing. The page's worker writes a request to the address that [`reserve`]
//! gives, runs [`call`], and reads the answer at [`reply`].

#![expect(
    unsafe_code,
    reason = "exports need `no_mangle`; there is no unsafe block"
)]

#[cfg(feature = "field")]
mod field;
// Compiled either way, so that one lint covers both.
#[cfg_attr(feature = "field", allow(dead_code))]
mod handheld;
mod message;

use std::cell::RefCell;

#[cfg(feature = "field")]
type Module = field::Field;
#[cfg(not(feature = "field"))]
type Module = handheld::Handheld;

thread_local! {
    /// The request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
    static MODULE: RefCell<Module> = RefCell::default();
}

/// Makes room for a request of `length` bytes, and gives its address, or null if memory is short.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.clear();
        if message.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

/// Answers the request, and gives the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = MODULE.with_borrow_mut(|module| message::answer(module, message));
        message.len()
    })
}

/// The address of the last reply.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    MESSAGE.with_borrow(|message| message.as_ptr())
}
