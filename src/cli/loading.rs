//! Loads the game or the recording that a command is about.

use super::args::RecordingArgs;
use super::console::{Console, Stop};
use crate::game::CompiledGame;
use crate::play::{LoadOptions, Replay};
use crate::source::Report;
use crate::storage::{DataFolder, Disk, read_replay, this_machine};

/// Loads a game, with warnings for the script faults that can be seen without running it.
pub fn load(load_options: &LoadOptions, console: &mut Console) -> Result<CompiledGame, Stop> {
    let compiled = load_options.load(&mut console.report)?;
    console.report.extend(compiled.lint().into_warnings());
    Ok(compiled)
}

/// Reads a recording and loads its rules, with a warning if they have changed.
pub fn open_recording(
    args: &RecordingArgs,
    console: &mut Console,
) -> Result<(Replay, LoadOptions, CompiledGame), Stop> {
    let replay = read_replay(&args.file)?;
    let mods = replay.find_mods(
        &Disk,
        &args.mods.folders,
        &DataFolder::find().installed_mods(&mut Report::default()),
        &mut console.report,
    )?;
    let load_options = LoadOptions {
        mods,
        choices: replay.choices(),
        ..LoadOptions::new(this_machine(), args.ruleset.as_ref().unwrap_or(&replay.ruleset))
    };
    let compiled = load(&load_options, console)?;
    if !replay.differs_only_in_bundled_files(&compiled.setup)
        && let Some(warning) = replay.changed_rules(&compiled.setup)
    {
        console.report.add(warning);
    }
    Ok((replay, load_options, compiled))
}
