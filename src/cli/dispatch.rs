//! Runs the command that was asked for, and gives its exit status.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use super::args::{Cli, CliCommand};
use super::console::{Console, Done, Stop};
use super::exported_game::play_exported_game;
use super::profile::profile_table;
use super::{compare, export, packs, replay, run, scaffold, simulate, solve, window};
use crate::export::own_bundle;
use crate::script::definitions;
use crate::source::{Diagnostic, Report, Reported};
use crate::system::{Visible, terminal};

pub fn main() -> ExitCode {
    let console = &mut Console { out: Visible(BufWriter::new(io::stdout())), report: Report::default() };
    match own_bundle() {
        Ok(Some(bundle)) => return finish(play_exported_game(bundle, console), console),
        Err(error) => return finish(Err(error.into()), console),
        Ok(None) => {}
    }
    let cli = Cli::parse();
    let profile = cli.command.as_ref().and_then(CliCommand::game).map(|game| game.measured.clone());
    let done = match cli.command {
        None => window::menu(&cli.mods, &cli.window, console),
        Some(CliCommand::Play(args)) => window::play(&args, console),
        Some(CliCommand::Edit(args)) => window::edit(&args, console),
        Some(CliCommand::Run(args)) => run::run(&args, console),
        Some(CliCommand::Replay(args)) if args.watch => window::watch(&args.recording, &args.window, console),
        Some(CliCommand::Replay(args)) => replay::replay(&args, console),
        Some(CliCommand::Compare(args)) => compare::compare(&args, console),
        Some(CliCommand::Check(args)) => packs::check(&args, console),
        Some(CliCommand::Test(args)) => packs::test(&args, console),
        Some(CliCommand::List(mods)) => packs::list(&mods, console),
        Some(CliCommand::Simulate(args)) => simulate::simulate(&args, console),
        Some(CliCommand::Solve(args)) => solve::solve(&args, console),
        Some(CliCommand::New(args)) => scaffold::new(&args, console),
        Some(CliCommand::Copy(args)) => scaffold::copy(&args, console),
        Some(CliCommand::Export(args)) => export::export(&args, console),
        Some(CliCommand::Definitions) => console.out.write_all(definitions().as_bytes()).map_err(Stop::from),
    };
    let status = finish(done, console);
    terminal::lines(&profile.as_ref().map(profile_table).unwrap_or_default());
    status
}

fn finish(done: Done, console: &mut Console) -> ExitCode {
    let flushed = console.out.flush().map_err(Stop::from);
    let failed = match done.and(flushed) {
        Ok(()) => None,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => None,
        Err(Stop::Output(error)) => {
            Some(console.report.add(Diagnostic::error(format!("cannot write the output: {error}"))))
        }
        Err(Stop::Fault(fault)) => Some(console.report.add(fault)),
        Err(Stop::Reported) => Some(Reported),
    };
    console.flush_report();
    if failed.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
