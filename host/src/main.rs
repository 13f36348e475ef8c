//! The `pocketgrid` command.

fn main() -> std::process::ExitCode {
    pocketgrid::commands::main()
}
