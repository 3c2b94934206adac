//! The `touchmove` program.

// Snapshots and requests make many small allocations, which musl's allocator above all is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    touchmove::main()
}
