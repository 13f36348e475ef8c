use std::fs;
use std::path::Path;

#[test]
fn the_manuals_programs_are_the_examples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let Ok(page) = fs::read_to_string(root.join("docs/widgets.md")) else {
        return eprintln!("skipped: the published crate has no manual");
    };
    for name in ["led_matrix", "e_paper", "corner"] {
        let example = fs::read_to_string(root.join(format!("sim/examples/{name}.rs"))).unwrap();
        let (_, program) = example.split_once("\n\n").unwrap();
        assert!(page.contains(&format!("```rust\n{program}```")), "{name}");
    }
}
