//! The pages are built into the program, so a file that is added to them calls for a new build.

fn main() {
    println!("cargo::rerun-if-changed=pages/web");
}
