//! `sound`: plays or writes a made sound and its variations, or one of a game's sounds and tunes.

use std::io::Write;

use super::packs::load_game;
use crate::cli::arguments::SoundArgs;
use crate::cli::output::{Clip, CommandResult, Console, check_outputs, fail, play_clips, write_clips};
use crate::pack::{
    MadeSound, Music, SAMPLE_RATE, Sequencer, Setup, Sound, SoundSource, TuneStream, load_sounds, preset_names,
};
use crate::source::{Node, NodeData, Report, Reported, unknown_name};

const DEFAULT_MUSIC_FILE_SECONDS: usize = 30;

pub fn sound(args: &SoundArgs, console: &mut Console) -> CommandResult {
    let clips = match (&args.game, &args.name) {
        (Some(game), name) => {
            let options = args.mods.load_options(game);
            let compiled = load_game(&options, console)?;
            check_outputs(&[&args.wav], None, &options, &compiled)?;
            let Some(name) = name else { return list("tunes and events", names_in(&compiled.setup), args, console) };
            clips_of_game(name, &compiled.setup, args, &mut console.report)?
        }
        (None, _) if !args.mods.folders.is_empty() => return fail("name the mod's game with --game"),
        (None, None) if args.set.is_empty() => return list("presets", preset_names().collect(), args, console),
        (None, preset) => {
            let mut written = Node::from_argument("NAME", "{}");
            if let Some(preset) = preset {
                if preset_names().all(|known| known != preset) {
                    let unknown = unknown_name("preset", preset, preset_names());
                    return fail(format!("{unknown} (for a game's tune or event, add --game)"));
                }
                set_field(&mut written, "make", preset);
            }
            variations(written, args, &mut console.report)?
        }
    };
    match &args.wav {
        Some(path) => write_clips(&clips, path, console),
        None => play_clips(&clips, console),
    }
}

fn list(what: &str, names: Vec<&str>, args: &SoundArgs, console: &mut Console) -> CommandResult {
    let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    if args.wav.is_some() || is_varied(args) {
        return fail(format!("name one of the {what}: {names}"));
    }
    writeln!(console.out, "{what}: {names}")?;
    if args.game.is_none() {
        writeln!(console.out, "  hear some:  gridling sound coin --variations 8")?;
    }
    Ok(())
}

fn is_varied(args: &SoundArgs) -> bool {
    args.seed.is_some() || args.variations.is_some() || !args.set.is_empty()
}

/// The game's tunes, and its events that have a sound or music.
fn names_in(setup: &Setup) -> Vec<&str> {
    let presentation = &setup.rules.presentation;
    let mut names: Vec<&str> = presentation.tunes.iter().map(|tune| tune.name.name.as_str()).collect();
    for event in presentation.events.iter().filter(|event| event.sound.is_some() || event.tune().is_some()) {
        if !names.contains(&event.name.as_str()) {
            names.push(&event.name);
        }
    }
    names
}

/// The event's sound and then its music, or else the tune of this name.
fn clips_of_game(name: &str, setup: &Setup, args: &SoundArgs, report: &mut Report) -> CommandResult<Vec<Clip>> {
    let presentation = &setup.rules.presentation;
    let music_clip = |label: String, stream: &mut dyn Iterator<Item = f32>, usual_length: usize| {
        let length = args.seconds.map_or(usual_length, |seconds| seconds as usize * SAMPLE_RATE);
        Clip { label, sound: Sound::Recorded(stream.take(length).collect()) }
    };
    let mut clips = Vec::new();
    if let Some((id, event)) = presentation.events.iter_enumerated().find(|(_, event)| event.name == name) {
        if let Some(SoundSource::Made(made)) = &event.sound {
            clips = variations(made.written.clone(), args, report)?;
        } else if let Some(sound) = load_sounds(&setup.files, &setup.rules, report)?.swap_remove(id) {
            clips.push(Clip { label: format!("the sound of `{name}`"), sound });
        }
        let music = Music::load(&setup.files, &setup.rules, report)?;
        if let Some(tune) = music.tune_of(event).filter(|_| !is_varied(args))
            && let Some(mut stream) = TuneStream::open(tune)
        {
            let length = tune.sample_count().unwrap_or(DEFAULT_MUSIC_FILE_SECONDS * SAMPLE_RATE);
            clips.push(music_clip(format!("the music of `{name}`"), &mut stream, length));
        }
    }
    if let Some(tune) = presentation.tune(name).filter(|_| clips.is_empty()) {
        clips.push(music_clip(format!("the tune `{name}`"), &mut Sequencer::music(tune), tune.sample_count()));
    }
    match clips.first().map(|clip| &clip.sound) {
        Some(Sound::Made(_)) => Ok(clips),
        _ if !names_in(setup).contains(&name) => fail(unknown_name("tune or event", name, names_in(setup))),
        _ if is_varied(args) => fail(format!("`{name}` is not made with `make` or parameters, so it cannot be varied")),
        _ => Ok(clips),
    }
}

/// Makes the sound that `written` describes, with the parameters and seeds of the command line.
fn variations(mut written: Node, args: &SoundArgs, report: &mut Report) -> CommandResult<Vec<Clip>> {
    if let Some(seed) = args.seed {
        set_field(&mut written, "seed", &seed.to_string());
    }
    for (key, value) in &args.set {
        set_field(&mut written, key, value);
    }
    let mut read = |written: &Node| -> Result<MadeSound, Reported> {
        let made = report.read_fields(written, MadeSound::read);
        report.ok_if_no_errors().map(|()| made)
    };
    let first = read(&written)?;
    let Some(count) = args.variations else { return Ok(vec![clip_of(first)]) };
    if written.get_present("make").is_none() {
        return fail("only a preset has variations; name one, as in `gridling sound coin --variations 8`");
    }
    let mut clips = Vec::new();
    for offset in 0..count {
        set_field(&mut written, "seed", &first.seed.wrapping_add(offset).to_string());
        clips.push(clip_of(read(&written)?));
    }
    Ok(clips)
}

fn set_field(table: &mut Node, key: &str, value: &str) {
    let NodeData::Table(entries) = &mut table.data else { return };
    let node = Node::from_argument(&format!("--set {key}"), value);
    match entries.iter_mut().find(|(name, _)| name == key) {
        Some((_, old)) => *old = node,
        None => entries.push((key.to_owned(), node)),
    }
}

/// A clip whose label is the line to paste into a ruleset.
fn clip_of(made: MadeSound) -> Clip {
    Clip { label: format!("sound: {}", as_ron(&made.written)), sound: Sound::Made(made.tone.into()) }
}

fn as_ron(node: &Node) -> String {
    match &node.data {
        NodeData::None => "None".to_owned(),
        NodeData::Bool(value) => value.to_string(),
        NodeData::Int(number) => number.to_string(),
        NodeData::Float(number) => number.to_string(),
        NodeData::Text(text) => format!("{text:?}"),
        NodeData::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(as_ron)).join(", ")),
        NodeData::Table(entries) => {
            let fields = entries.iter().map(|(key, value)| format!("{key}: {}", as_ron(value)));
            format!("({})", Vec::from_iter(fields).join(", "))
        }
    }
}
