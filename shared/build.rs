//! Rebuilds the crate when the built-in content that it embeds changes.

fn main() {
    println!("cargo::rerun-if-changed=../maps");
    println!("cargo::rerun-if-changed=../mods");
}
