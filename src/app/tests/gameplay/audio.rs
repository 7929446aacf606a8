//! Music and sounds, checked in the samples that come out of the mixer.

use crate::app::app::App;
use crate::app::testing::game;
use crate::pack::{Music, PackFiles, SAMPLE_RATE, load_sounds};
use crate::source::Report;
use crate::testing::{Scratch, bundled, load_from, toy};

/// A 440 Hz tone in each compressed audio format, with the name of the format.
const TONES: [(&str, &[u8]); 4] = [
    ("MP3", include_bytes!("../../../../tests/fixtures/tone.mp3")),
    ("FLAC", include_bytes!("../../../../tests/fixtures/tone.flac")),
    ("IMA ADPCM", include_bytes!("../../../../tests/fixtures/tone-ima.wav")),
    ("Microsoft ADPCM", include_bytes!("../../../../tests/fixtures/tone-ms.wav")),
];

/// Builds a WAV file (8-bit mono, 1,000 samples a second) that holds each of `levels` for one second.
fn wav(levels: impl Iterator<Item = u8>) -> Vec<u8> {
    let data: Vec<u8> = levels.flat_map(|level| [128 + level; 1000]).collect();
    let format = [16, 0x0001_0001, 1_000, 1_000, 0x0008_0001_u32].map(u32::to_le_bytes).concat();
    let size = |more: u32| (data.len() as u32 + more).to_le_bytes();
    [b"RIFF", &size(36)[..], b"WAVEfmt ", &format, b"data", &size(0), &data].concat()
}

/// A game that starts with `first_tune`. The action `go` switches to a second tune, and `stop` to silence.
fn jukebox(first_tune: &[u8]) -> Scratch {
    let patch =
        r#"on_press: "press", events: { "start": (music: "a.snd"), "go": (music: "b.wav"), "stop": (music: false) }"#;
    let script = r#"fn decide(me, game) {} fn press(game) { game.emit(if game.pressed("go") { "go" } else { "stop" }); game.count += 1; }"#;
    let scratch = toy("turns", "a", patch, script);
    scratch.write("resources/a.snd", first_tune);
    scratch.write("resources/b.wav", wav([120].into_iter()));
    scratch.write("settings.json", r#"{"volume": 100, "music_volume": 100}"#);
    scratch
}

fn mix_seconds(app: &mut App, seconds: usize) -> Vec<f32> {
    app.run(1);
    let mut samples = vec![0.0; seconds * SAMPLE_RATE];
    samples.chunks_mut(441).for_each(|buffer| app.context.mixer.mix(buffer));
    samples
}

/// Plays on for `seconds`, and returns the level that the mixer puts out in the middle of each second.
fn levels(app: &mut App, seconds: usize) -> Vec<u8> {
    let samples = mix_seconds(app, seconds);
    samples.chunks(SAMPLE_RATE).map(|second| (second[SAMPLE_RATE / 2] * 128.0).round() as u8).collect()
}

#[test]
fn a_long_tune_loops_and_follows_events_undoing_pauses_reloads_and_its_own_volume() {
    let scratch = jukebox(&wav(1..=90));
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    assert_eq!(levels(&mut app, 93)[87..], [88, 89, 90, 1, 2, 3]);
    app.reload_changed_files();
    assert_eq!(levels(&mut app, 1), [4]);
    for (keys, level) in
        [("P", 0), ("P", 5), ("G", 120), ("S", 0), ("Z", 120), ("F7 F7 F7 F7 F7", 30), ("Escape Up Enter", 0)]
    {
        app.press(keys);
        assert_eq!(levels(&mut app, 1), [level], "after {keys}");
    }
    assert!(std::fs::read_to_string(scratch.path().join("settings.json")).unwrap().contains(r#""music_volume": 50"#));
}

#[test]
fn every_format_plays_as_music_and_as_a_sound() {
    let is_the_tone = |samples: &[f32]| {
        let cycles = samples[..SAMPLE_RATE].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        (438..=442).contains(&cycles) && (0.44..0.56).contains(&samples.iter().copied().fold(0.0, f32::max))
    };
    for (format, bytes) in TONES {
        let scratch = jukebox(bytes);
        let music = mix_seconds(&mut game(&scratch, scratch.load_options("toy"), ""), 4);
        assert!(is_the_tone(&music[5 * SAMPLE_RATE / 2..][..SAMPLE_RATE]), "{format}");
        scratch.write("rulesets/toy.patch.ron", r#"(events: { "start": (sound: "a.snd") })"#);
        let (setup, mut report) = (load_from(&scratch.load_options("toy")).setup, Report::default());
        let sound: Vec<f32> =
            load_sounds(&setup.files, &setup.rules, &mut report).unwrap()[0].clone().unwrap().samples().collect();
        assert!(is_the_tone(&sound[SAMPLE_RATE / 2..][..SAMPLE_RATE]), "{format}");
        assert_eq!(report.to_string(), "", "{format}");
    }
}

#[test]
fn a_tune_that_cannot_play_is_reported_with_its_file_and_the_cause() {
    let long = wav(1..=9);
    for (bytes, cause) in [
        (&b""[..], "the file is empty"),
        (b"<html>Not found</html>", "its format is not supported"),
        (include_bytes!("../../../../tests/fixtures/tone.opus"), "its format is not supported"),
        (&TONES[1].1[..60], "it is damaged"),
        (&long[..500], "under a second"),
        (&long[..5000], "is cut short"),
    ] {
        let scratch = jukebox(bytes);
        let (setup, mut report) = (load_from(&scratch.load_options("toy")).setup, Report::default());
        if let Ok(music) = Music::load(&setup.files, &setup.rules, &mut report) {
            music.check(&mut report);
        }
        let message = report.to_string();
        assert!([cause, "a.snd", "toy.patch.ron:1:"].iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn a_reload_with_a_damaged_tune_keeps_the_game_and_its_music() {
    let scratch = jukebox(&wav(1..=3));
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    app.press("G");
    scratch.write("resources/b.wav", "RIFF");
    app.reload_changed_files();
    app.assert_shows("b.wav");
    assert_eq!((app.tick(), levels(&mut app, 1)), (1, vec![120]));
}

#[test]
fn an_events_sound_plays_at_the_stored_volume() {
    let data = Scratch::with(&[("settings.json", r#"{"volume": 60, "commands": {"pause": "O"}}"#)]);
    let first_samples = |app: &App| {
        let mut out = vec![0.0; 4000];
        app.context.mixer.mix(&mut out);
        out
    };
    game(&data, bundled("waka"), "").tap("-");
    let mut app = game(&data, bundled("waka"), "");
    let setup = app.play().game().setup().clone();
    let jingle: Vec<f32> = load_sounds(&setup.files, &setup.rules, &mut Report::default()).unwrap()[0]
        .clone()
        .unwrap()
        .samples()
        .collect();
    assert_eq!(first_samples(&app), jingle[..4000].iter().map(|sample| sample * 0.25).collect::<Vec<_>>());
    app.tap("M H");
    app.assert_shows("Pause O");
    assert_eq!(first_samples(&game(&data, bundled("waka"), "")), [0.0; 4000]);
}

#[test]
fn written_tunes_and_made_sounds_play_and_follow_a_reload() {
    let scratch = jukebox(&wav(1..=1));
    let write = |note: &str, pitch: u32| {
        let patch = format!(
            r#"(on_press: "press",
            tunes: {{ "t": (tempo: 60, voices: {{ "v": (wave: "sine", notes: "{note} - A5 -") }}) }},
            events: {{ "start": (music: "t"), "go": (music: false, sound: (pitch: {pitch}, length: 1)),
                "stop": (music: false, sound: "t") }})"#
        );
        scratch.write("rulesets/toy.patch.ron", patch);
    };
    let tens_of_hertz = |app: &mut App, seconds| -> Vec<usize> {
        let cycles = |second: &[f32]| second.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] > 0.0).count();
        mix_seconds(app, seconds).chunks(SAMPLE_RATE).map(|second| (cycles(second) + 5) / 10).collect()
    };
    write("A4", 300);
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    assert_eq!(tens_of_hertz(&mut app, 3), [44, 88, 44]);
    write("A4", 500);
    app.reload_changed_files();
    assert_eq!(tens_of_hertz(&mut app, 1), [88], "an unchanged tune goes on");
    write("A3", 500);
    app.reload_changed_files();
    assert_eq!(tens_of_hertz(&mut app, 1), [22]);
    app.press("G");
    assert_eq!(tens_of_hertz(&mut app, 2), [50, 0]);
    app.press("S");
    assert_eq!(tens_of_hertz(&mut app, 3), [22, 88, 0]);
}

/// The mean power of some samples, in decibels below full scale.
fn loudness(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

#[test]
fn no_bundled_game_is_much_louder_than_the_others() {
    let (mut of_sounds, mut of_music) = (Vec::new(), Vec::new());
    for name in PackFiles::bundled().rulesets_in_order() {
        let data = Scratch::with(&[]);
        let mut app = game(&data, bundled(&name), "");
        let setup = app.play().game().setup().clone();
        let sounds = load_sounds(&setup.files, &setup.rules, &mut Report::default()).unwrap();
        let levels: Vec<f32> =
            sounds.iter().flatten().map(|sound| loudness(&Vec::from_iter(sound.samples()))).collect();
        of_sounds.push((levels.iter().sum::<f32>() / levels.len() as f32, name.clone()));
        if setup.rules.features().has_music {
            // The first seconds have the sound of the game's start too.
            of_music.push((loudness(&mix_seconds(&mut app, 20)[2 * SAMPLE_RATE..]), name));
        }
    }
    for (mut levels, max_excess) in [(of_sounds, 4.0), (of_music, 2.0)] {
        levels.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (loudest, median) = (levels[0].0, levels[((levels.len() - 1) / 2).max(1)].0);
        assert!(loudest - median <= max_excess, "{levels:?}");
    }
}

#[test]
fn a_screen_has_its_own_music_and_sound_and_otherwise_the_games_music() {
    let scratch = jukebox(&wav(1..=9));
    let patch = r#"(events: { "start": (music: "a.snd") }, screens: {
        "one": (on: "title", music: "b.wav"), "two": (on: "title", music: false, sound: "c.wav"),
        "three": (on: "title"),
    })"#;
    scratch.write("rulesets/toy.patch.ron", patch);
    scratch.write("scripts/toy/toy.rhai", "fn decide(me, game) {}");
    scratch.write("resources/c.wav", wav([50].into_iter()));
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    for expected in [[120, 120], [50, 0], [1, 2], [3, 4]] {
        assert_eq!(levels(&mut app, 2), expected);
        app.tap("X");
    }
}

#[test]
fn the_music_changes_with_the_stage_of_a_turn_that_is_shown() {
    let patch = r#"on_press: "press", map: (levels: ()), carry: ["count"],
        events: { "start": (music: "a.snd"), "board_won": (music: false, hold: 120) }"#;
    let scratch = toy("turns", "a  a.", patch, r#"fn decide(me, game) {} fn press(game) { game.win("done"); }"#);
    scratch.write("resources/a.snd", wav([80; 9].into_iter()));
    let mut app = game(&scratch, scratch.load_options("toy"), "");
    assert_ne!(levels(&mut app, 1), [0]);
    app.press("G");
    assert_eq!((app.tick(), levels(&mut app, 2)), (1, vec![0, 0]));
    app.run(130);
    assert_ne!(levels(&mut app, 1), [0]);
}
