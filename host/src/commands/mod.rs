//! The command line: which command runs, and how it ends.

pub mod autoplay;
mod bridge;
mod evolve;
mod identify;
mod serve;
mod site;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Evolve(args) => evolve::run(args),
        Command::Identify(args) => identify::run(args),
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
            // With standard error closed too, the exit status is all that is left to tell.
            let _ = writeln!(io::stderr(), "pocketgrid: {error:#}");
            ExitCode::FAILURE
        }
    }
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
