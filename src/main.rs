//! The `touchmove` program.

fn main() -> std::process::ExitCode {
    touchmove::main()
}
