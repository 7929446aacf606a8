//! `run`: plays one game without a window.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::packs::load_game;
use crate::cli::arguments::RunArgs;
use crate::cli::output::{CommandResult, Console, GameOutput, check_outputs};
use crate::game::{Game, InputLog, InputOrigin, parse_inputs, word_of_tick};
use crate::limits;
use crate::pack::Clock;
use crate::play::{Bot, HashChecks, Replay, default_bot_ticks};
use crate::source::{Diagnostic, Span, TextFile, UserFiles, decode_read_result, decode_text, printable, read_limited};
use crate::storage::{Disk, write_replay};
use crate::system::terminal;

pub fn run(args: &RunArgs, console: &mut Console) -> CommandResult {
    let options = args.game.load_options(args.bot.as_deref());
    let seed = args.game.seed.unwrap_or(0);
    let compiled = load_game(&options, console)?;
    let outputs = [&args.record, &args.show.png, &args.show.gif, &args.show.series];
    check_outputs(&outputs, args.input.as_deref(), &options, &compiled)?;
    let rules = &compiled.setup.rules;
    let input_file = args.input.as_deref().map(read_input_file).transpose()?;
    let given = match &input_file {
        Some(file) => parse_inputs(file, rules, InputOrigin::Person(compiled.fixed_grid_size()))?,
        None => InputLog::default(),
    };
    let last = match (args.show.ticks, &args.bot, rules.clock) {
        (ticks, Some(_), clock) => ticks.unwrap_or(given.ticks() + default_bot_ticks(clock)),
        (Some(ticks), None, Clock::RealTime) => ticks,
        (ticks, None, _) => given.ticks().min(ticks.unwrap_or(u64::MAX)),
    };
    let (mut game, events) = Game::start(&compiled, seed).with_events(terminal::print_lines)?;
    let mut bot = Bot::of(&game, seed);
    let mut played = InputLog::default();
    let mut checks = HashChecks::default();
    let mut output = GameOutput::begin(&args.show, &mut game, &events, console)?;
    let mut play_out = || -> CommandResult {
        while !game.is_over() && game.state().tick < last {
            let done = game.state().tick;
            let input = match &mut bot {
                Some(bot) if done >= given.ticks() => bot.input(&game).print_with(terminal::print_lines)?,
                _ => given.input_after_tick(done),
            };
            if args.record.is_some() {
                checks.on_tick(&game);
                played.push(input, 1);
            }
            let word = || word_of_tick(input_file.as_ref()?, rules, done);
            let ticked = game.tick(input).with_events(terminal::print_lines);
            let ((), events) = ticked.map_err(|error| point_at_word(error, word()))?;
            output.tick(&game, &events, console)?;
        }
        Ok(())
    };
    let result = play_out();

    // The ticks up to a script error are worth keeping, since they lead to it.
    played.truncate(game.state().tick);
    let mut recorded = Ok(());
    if let Some(path) = &args.record {
        let replay = Replay::new(game.compiled(), seed, None, &played, checks.ending_with(&game));
        recorded = console.report.add_if_err(write_replay(path, &replay));
    }
    result.and_then(|()| output.end(&game, console))?;
    Ok(recorded?)
}

fn read_input_file(path: &Path) -> Result<Arc<TextFile>, Diagnostic> {
    if path == Path::new("-") {
        let bytes = read_limited(io::stdin(), limits::MAX_TEXT_FILE_BYTES);
        let bytes = bytes.map_err(|error| Diagnostic::error(format!("cannot read standard input: {error}")))?;
        decode_text("<stdin>", &bytes)
    } else {
        decode_read_result(Disk.read(path, limits::MAX_TEXT_FILE_BYTES), path, "input file")
    }
}

/// Points a tick's error at the input word of that tick. An error that already has a span gets a note instead.
fn point_at_word(error: Diagnostic, word: Option<Span>) -> Diagnostic {
    let Some(word) = word else { return error };
    if error.span.is_none() {
        return error.or_span(Some(&word));
    }
    error.note(format!("that tick's input is `{}`, at {word}", printable(word.text(), 60)))
}
