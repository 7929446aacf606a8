//! Runs the subcommand that was asked for, and turns its result into an exit status.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use super::arguments::{Cli, CliCommand};
use super::commands::{
    check, compare, copy, edit, export, list, menu, new_pack, play, play_exported_game, replay, run, simulate, solve,
    sound, test, watch,
};
use super::output::{CommandError, CommandResult, Console, profile_table};
use crate::export::own_bundle;
use crate::script::definitions;
use crate::source::{Diagnostic, Report, Reported};
use crate::system::{EscapingWriter, terminal};

pub fn main() -> ExitCode {
    let console = &mut Console { out: EscapingWriter(BufWriter::new(io::stdout())), report: Report::default() };
    match own_bundle() {
        Ok(Some(bundle)) => return finish(play_exported_game(bundle, console), console),
        Err(error) => return finish(Err(error.into()), console),
        Ok(None) => {}
    }
    let cli = Cli::parse();
    let profile = cli.command.as_ref().and_then(CliCommand::game).map(|game| game.profile_data.clone());
    let result = match cli.command {
        None => menu(&cli.mods, &cli.window, console),
        Some(CliCommand::Play(args)) => play(&args, console),
        Some(CliCommand::Edit(args)) => edit(&args, console),
        Some(CliCommand::Run(args)) => run(&args, console),
        Some(CliCommand::Replay(args)) if args.watch => watch(&args.recording, &args.window, console),
        Some(CliCommand::Replay(args)) => replay(&args, console),
        Some(CliCommand::Compare(args)) => compare(&args, console),
        Some(CliCommand::Check(args)) => check(&args, console),
        Some(CliCommand::Test(args)) => test(&args, console),
        Some(CliCommand::List(mods)) => list(&mods, console),
        Some(CliCommand::Simulate(args)) => simulate(&args, console),
        Some(CliCommand::Solve(args)) => solve(&args, console),
        Some(CliCommand::New(args)) => new_pack(&args, console),
        Some(CliCommand::Sound(args)) => sound(&args, console),
        Some(CliCommand::Copy(args)) => copy(&args, console),
        Some(CliCommand::Export(args)) => export(&args, console),
        Some(CliCommand::Definitions) => console.out.write_all(definitions().as_bytes()).map_err(CommandError::from),
    };
    let status = finish(result, console);
    terminal::print_lines(&profile.as_ref().map(profile_table).unwrap_or_default());
    status
}

/// Prints what is left to print, and returns the exit status. A closed pipe, as after `| head`, is not an error.
fn finish(result: CommandResult, console: &mut Console) -> ExitCode {
    let flushed = console.out.flush().map_err(CommandError::from);
    let result = match result.and(flushed) {
        Ok(()) => Ok(()),
        Err(CommandError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(CommandError::Output(error)) => {
            Err(console.report.add(Diagnostic::error(format!("cannot write the output: {error}"))))
        }
        Err(CommandError::Diagnostic(error)) => Err(console.report.add(error)),
        Err(CommandError::Reported) => Err(Reported),
    };
    console.flush_report();
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
