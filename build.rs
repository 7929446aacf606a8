//! The packs are embedded in the binary, so Cargo must rebuild it when they change.

fn main() {
    for folder in ["rulesets", "scripts", "resources", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
