//! Links with cortex-m-rt's script, and the memory map of our own firmware.

fn main() {
    println!("cargo::rustc-link-search={}/../firmware", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-link-arg=--nmagic");
    println!("cargo::rerun-if-changed=../firmware/memory.x");
}
