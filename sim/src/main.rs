//! The `pocketgrid-sim` command: the core's app on a simulated board, or in the editor.

mod args;
mod board;
mod display;
mod editor;
mod link;
mod save;
mod screenshot;
mod script;
mod sdl;
mod session;

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Args, Command};
use display::Display;

fn main() -> ExitCode {
    let args = Args::read();
    let outcome = match (&args.command, args.display, &args.screenshot) {
        (Some(Command::Completions { shell }), ..) => print_completions(*shell),
        (None, Display::Editor(size), Some(path)) => editor::photograph(&args, size, path),
        (None, Display::Editor(size), None) => editor::run(&args, size),
        (None, _, Some(path)) => board::photograph(&args, path),
        (None, _, None) => board::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "pocketgrid-sim", &mut script);
    match io::stdout().write_all(&script) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

/// Tells the user something, if standard error is open.
fn say(message: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "pocketgrid-sim: {message}");
}
