//! Arguments, messages, exit codes.
//!
//! Each command is a file with an `Args` and a `run`. Results go to standard output and everything else to standard
//! error. The exit status is 0 for success, 2 for a wrong command line and 1 for any other failure, and a failure is
//! reported in one place, here.

mod flags;
mod output;
mod race_args;
mod range;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

/// A horse-race renderer, and a lab for camera smoothing and frame times.
#[derive(clap::Parser)]
#[command(name = "furlong", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a completion script for your shell
    #[command(after_help = "Example:\n  furlong completions bash > ~/.local/share/bash-completion/completions/furlong")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Completions { shell } => {
                // `generate` panics when its writer fails, so it does not get the pipe itself.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command_line(), "furlong", &mut script);
                output::print(|out| out.write_all(&script))
            }
        }
    }
}

/// A command line that parses but makes no sense, such as `--from` after `--to`. Its exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match command_line().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command.run(),
        Err(error) if error.use_stderr() => Err(UsageError(one_line(&error)).into()),
        Err(help) => output::tolerate_closed_pipe(help.print()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    output::note(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

/// The whole command line. What follows a flag is its value even if it starts with `-`: `--at -3`, `-o -.mp4`.
fn command_line() -> clap::Command {
    fn allow_hyphens(command: clap::Command) -> clap::Command {
        command.mut_subcommands(allow_hyphens).mut_args(|arg| {
            let needs_value = arg.get_action().takes_values() && arg.get_num_args().is_none_or(|n| n.min_values() > 0);
            if needs_value && !arg.is_positional() { arg.allow_hyphen_values(true) } else { arg }
        })
    }
    allow_hyphens(Cli::command())
}

/// clap's complaint and its tips, without the usage that it appends.
fn one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let complaint = paragraphs.take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
    complaint.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_command_line_is_consistent() {
        super::command_line().debug_assert();
    }
}
