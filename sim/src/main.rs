//! The `pocketgrid-sim` command: the core's app in a desktop window.

mod args;
mod board;
mod display;
mod document;
mod job;
mod link;
mod pixels;
mod replaced;
mod save;
mod screenshot;
mod script;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Args, Command};

fn main() -> ExitCode {
    let args = Args::parse();
    let outcome = match (&args.command, &args.screenshot) {
        (Some(Command::Completions { shell }), _) => print_completions(*shell),
        (None, Some(path)) => screenshot::take(&args, path),
        (None, None) => window::run(&args),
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
fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "pocketgrid-sim: {message}");
}
