//! Every board's build script: links with its runtime's script and the board's own `memory.x`.
//!
//! A board that is built for several chips keeps a `memory/TARGET/memory.x` for each.

use std::env;
use std::path::Path;

fn main() {
    let target = env::var("TARGET").expect("cargo names the target");
    let board = Path::new(env!("CARGO_MANIFEST_DIR"));
    let chip = board.join("memory").join(&target);
    let folder = if chip.exists() { &chip } else { board };
    println!("cargo::rustc-link-search={}", folder.display());
    println!("cargo::rerun-if-changed={}/memory.x", folder.display());

    // Unlike cortex-m-rt's script, riscv-rt's does not include the board's.
    if target.starts_with("riscv") {
        println!("cargo::rustc-link-arg-bins=-Tmemory.x");
    }
    // The last two store identical functions, and strings, only once.
    for argument in ["-Tlink.x", "--nmagic", "--icf=all", "-O2"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}
