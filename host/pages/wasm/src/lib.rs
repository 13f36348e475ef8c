//! The core as three WebAssembly modules: `field` is the sandbox, for Life and Trilife, `handheld` is
//! the boards' app, and `room` slides 2048's tiles. `./x wasm` builds them into `host/pages/web/core`.
//!
//! A module imports nothing. The page writes a request to the address that [`reserve`]
//! gives, runs [`call`], and reads the answer at [`reply`].

#![expect(
    unsafe_code,
    reason = "exports need `no_mangle`; there is no unsafe block"
)]

#[cfg(feature = "field")]
mod field;
// These are compiled into every module, so that one lint covers all.
#[cfg_attr(any(feature = "field", feature = "room"), allow(dead_code))]
mod handheld;
mod message;
#[cfg_attr(any(feature = "field", not(feature = "room")), allow(dead_code))]
mod room;

use std::cell::RefCell;

cfg_select! {
    feature = "field" => { type Module = field::Field; }
    feature = "room" => { type Module = room::Rules; }
    _ => { type Module = handheld::Handheld; }
}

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
