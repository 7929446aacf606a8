//! Arguments, output and exit status.

mod args;
mod outputs;
mod packs;
mod run;
mod scaffold;
mod show;
mod simulate;
mod window;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::pack::{Diagnostic, Report, Reported};
use args::{Cli, Command};

/// Why a command stopped early.
pub enum Stop {
    /// The cause is in the console's report, or was printed.
    Reported,
    Fault(Diagnostic),
    Output(io::Error),
}

impl From<Reported> for Stop {
    fn from(_: Reported) -> Stop {
        Stop::Reported
    }
}

impl From<Diagnostic> for Stop {
    fn from(fault: Diagnostic) -> Stop {
        Stop::Fault(fault)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

type Done = Result<(), Stop>;

struct Console {
    out: BufWriter<io::Stdout>,
    /// Diagnostics that have yet to be printed.
    report: Report,
}

impl Console {
    fn flush_report(&mut self) {
        crate::terminal::report(&std::mem::take(&mut self.report));
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = &mut Console { out: BufWriter::new(io::stdout()), report: Report::default() };
    let done = match cli.command {
        None => window::menu(&cli.mods, &cli.window, console),
        Some(Command::Play(args)) => window::play(&args, console),
        Some(Command::Run(args)) => run::run(&args, console),
        Some(Command::Replay(args)) if args.watch => window::watch(&args.recording, &args.window, console),
        Some(Command::Replay(args)) => run::replay(&args, console),
        Some(Command::Compare(args)) => run::compare(&args, console),
        Some(Command::Check(args)) => packs::check(&args, console),
        Some(Command::Test(args)) => packs::test(&args, console),
        Some(Command::List(mods)) => packs::list(&mods, console),
        Some(Command::Simulate(args)) => simulate::simulate(&args, console),
        Some(Command::New(args)) => scaffold::new(&args, console),
        Some(Command::Copy(args)) => scaffold::copy(&args, console),
        Some(Command::Definitions) => console.out.write_all(crate::script::DEFINITIONS.as_bytes()).map_err(Stop::from),
    };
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
