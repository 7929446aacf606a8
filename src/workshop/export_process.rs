//! Exports a game for the menu, by running `gridling export` in another process.

use std::io;
use std::process::{Command, Output};
use std::sync::mpsc::{Receiver, channel};

use crate::app::{ExportForm, ExportOutcome, ExportRequest};

pub fn start_export(request: &ExportRequest) -> Receiver<ExportOutcome> {
    let (sender, receiver) = channel();
    let request = request.clone();
    // If no thread can be started, the sender is dropped, which the receiver's owner can detect.
    _ = std::thread::Builder::new().spawn(move || {
        sender.send(match run_export(&request) {
            Ok(output) => ExportOutcome {
                is_written: output.status.success(),
                messages: String::from_utf8_lossy(&output.stderr).into_owned(),
            },
            Err(error) => ExportOutcome { is_written: false, messages: format!("error: cannot run Gridling: {error}") },
        })
    });
    receiver
}

fn run_export(request: &ExportRequest) -> io::Result<Output> {
    let flag = match request.form {
        ExportForm::Page => "--web",
        ExportForm::Program => "--program",
        ExportForm::Zip => "--zip",
    };
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["export", flag]).arg(&request.file);
    for folder in &request.mods {
        command.arg("--mod").arg(folder);
    }
    command.args(["--", &request.ruleset]).output()
}
