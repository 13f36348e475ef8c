//! The command line: which command runs, and how it ends.

pub mod autoplay;
mod bridge;
mod census;
mod destination;
mod evolve;
mod identify;
mod input;
mod palette;
mod resources;
mod serve;
mod site;

use std::env;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use pocketgrid_io::files::printable;

/// Life, Trilife and shared 2048 rooms. With no command, serves them.
#[derive(Debug, Parser)]
#[command(name = "pocketgrid", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    Serve(serve::Args),
    Evolve(evolve::Args),
    Identify(identify::Args),
    Census(census::Args),
    Autoplay(autoplay::Args),
    Bridge(bridge::Args),
    Site(site::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(pocketgrid completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Runs the process's command line. A command reports bad usage by failing with a [`clap::Error`].
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|usage| {
        // The message quotes the arguments, which may be the names of a stranger's files.
        let shown = env::args_os().map(|word| printable(&word.to_string_lossy()));
        Cli::try_parse_from(shown).err().unwrap_or(usage).exit()
    });
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Evolve(args) => evolve::run(args),
        Command::Identify(args) => identify::run(args),
        Command::Census(args) => census::run(args),
        Command::Autoplay(args) => autoplay::run(args),
        Command::Bridge(args) => bridge::run(args),
        Command::Site(args) => site::run(args),
        Command::Completions { shell } => print_completions(shell),
    };
    match outcome.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => usage.exit(),
        Err(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(Err(error)) => {
            say(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Writes to standard error, as plain text. A command goes on even with no one to read this.
fn say(news: impl Display) {
    let lines: Vec<_> = news.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "pocketgrid: {}", lines.join("\n"));
}

/// An error that ends the command with the status for bad usage.
fn usage(message: &str) -> anyhow::Error {
    let message = printable(message);
    let message = format!("{message}\n\nFor more information, try '--help'.\n");
    clap::Error::raw(ErrorKind::MissingRequiredArgument, message).into()
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pocketgrid", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Whether the reader of our output has left, as `head` does once it has enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
