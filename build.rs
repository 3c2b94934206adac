//! Rebuilds the binary when a file is added to, or removed from, a folder that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
    println!("cargo::rerun-if-changed=hil/shim");
}
