//! Measures synthesised sounds and tunes: their pitch, length, loudness and exact samples.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::{MadeSound, SAMPLE_RATE, Sequencer, TonePlayer, WrittenTune, preset_names};
use crate::source::{Fields, Node, Report, TextFile};

fn read<T>(ron: &str, read: impl FnOnce(&mut Fields) -> T) -> (T, String) {
    let mut report = Report::default();
    let value = report.read_fields(&Node::from_ron(&TextFile::new("a.ron", ron)).unwrap(), read);
    (value, report.to_string())
}

fn sound(fields: &str) -> Vec<f32> {
    let (made, report) = read(&format!("({fields})"), MadeSound::read);
    assert_eq!(report, "");
    TonePlayer::new(made.tone).collect()
}

/// Reads a tune whose fields start on the second line.
fn read_tune(fields: &str) -> (Vec<Arc<WrittenTune>>, String) {
    read(&format!("(tunes: {{ \"t\": (\n{fields}) }})"), WrittenTune::read_all)
}

fn tune(fields: &str) -> Arc<WrittenTune> {
    let (mut tunes, report) = read_tune(fields);
    assert_eq!(report, "");
    tunes.remove(0)
}

/// The frequency of a plain wave, from the times at which it rises through zero. It is 0 for silence.
fn hertz(samples: &[f32]) -> f64 {
    let rises: Vec<usize> = (1..samples.len()).filter(|&i| samples[i - 1] < 0.0 && samples[i] > 0.0).collect();
    let [first, .., last] = rises[..] else { return 0.0 };
    ((rises.len() - 1) * SAMPLE_RATE) as f64 / (last - first) as f64
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len();
    values.sum::<f32>() / count as f32
}

#[test]
fn parameters_are_in_plain_units() {
    for wave in ["square", "pulse", "triangle", "saw", "sine"] {
        let samples = sound(&format!(r#"wave: "{wave}", pitch: "A5", length: 0.5"#));
        assert_eq!((samples.len(), hertz(&samples).round()), (SAMPLE_RATE / 2, 880.0), "{wave}");
    }
    let sliding = sound("pitch: 400, slide: 24, length: 2");
    assert!((hertz(&sliding[SAMPLE_RATE - 500..][..1000]) - 800.0).abs() < 5.0);
    let stepping = sound(r#"make: "coin", pitch: 500, arpeggio: [0, 12], length: 1"#);
    assert_eq!([hertz(&stepping[..10_000]).round(), hertz(&stepping[12_000..]).round()], [500.0, 1000.0]);
    assert_eq!(peak(&sound(r#"make: "hit", volume: 0.5"#)) * 2.0, peak(&sound(r#"make: "hit""#)));
}

#[test]
fn every_preset_varies_with_its_seed_and_is_clean_and_audible() {
    for name in preset_names() {
        let sounds: Vec<_> = (0..6).map(|seed| sound(&format!("make: {name:?}, seed: {seed}"))).collect();
        assert!(sounds.windows(2).all(|pair| pair[0] != pair[1]), "{name}");
        for samples in sounds {
            let level = mean(samples.iter().map(|sample| sample * sample)).sqrt();
            assert!((0.015..0.13).contains(&level) && peak(&samples) < 0.5, "{name}: {level}");
            assert!(mean(samples.iter().copied()).abs() < 0.004, "{name}");
            assert_eq!([samples[0], samples[samples.len() - 1]], [0.0, 0.0], "{name}");
        }
    }
}

#[test]
fn notes_have_their_pitches_and_lengths_and_a_shorter_voice_repeats() {
    let steps_of = |voices: &str| -> Vec<f64> {
        let samples: Vec<f32> = Sequencer::jingle(&tune(&format!("tempo: 150, voices: {{ {voices} }}"))).collect();
        samples.chunks(SAMPLE_RATE / 5).map(|step| hertz(step).round()).collect()
    };
    let expected = [440.0, 440.0, 0.0, 0.0, 277.0, 233.0, 196.0, 196.0];
    assert_eq!(steps_of(r#""a": (notes: ["A4 - . - |", "C#4 Bb3 g-"])"#), expected);
    let short = r#""a": (notes: "A4 A3", transpose: 12), "b": (notes: ". . .", steps_per_beat: 1)"#;
    assert_eq!(steps_of(short), [880.0, 440.0].repeat(3));
}

const BAND: &str = r#"tempo: 133, voices: {
    "lead": (notes: "C5 E5 G5 - . Bb4 C5", vibrato: 0.2), "pad": (wave: "saw", envelope: "swell", notes: "E4 - - -"),
    "bass": (wave: "triangle", envelope: "pluck", steps_per_beat: 3, notes: "C3 G2 -"),
    "drums": (wave: "drums", notes: "k h s"), "wind": (wave: "noise", notes: ". C6"),
}"#;

#[test]
fn music_repeats_exactly_with_no_click_at_the_seam() {
    let tune = tune(BAND);
    let length = tune.sample_count();
    let samples: Vec<f32> = Sequencer::music(&tune).take(2 * length).collect();
    assert!(samples[..length] == samples[length..]);
    assert!(peak(&samples[length - 4..length + 4]) < 0.005 && peak(&samples) > 0.1);
}

#[test]
fn the_loudest_tune_does_not_clip() {
    let voices = String::from_iter((0..8).map(|n| format!(r#""{n}": (wave: "triangle", volume: 2, notes: "C4"),"#)));
    let samples: Vec<f32> = Sequencer::jingle(&tune(&format!("voices: {{ {voices} }}"))).collect();
    assert!((0.8..1.0).contains(&peak(&samples)));
}

#[test]
fn the_samples_are_the_same_on_every_platform_and_in_every_release() {
    let hash = |samples: Vec<f32>| xxh3_64(&Vec::from_iter(samples.iter().flat_map(|sample| sample.to_le_bytes())));
    let presets = preset_names().flat_map(|name| [0, 12].map(|seed| sound(&format!("make: {name:?}, seed: {seed}"))));
    let hashes = [hash(presets.flatten().collect()), hash(Sequencer::jingle(&tune(BAND)).collect())];
    assert_eq!(hashes, [15580112641673561430, 11235901481417344322]);
}

#[test]
fn a_mistake_gets_one_error_at_its_column() {
    let long = format!(r#"voices: {{ "a": (notes: "{}") }}"#, ".".repeat(4097));
    for (fields, place, cause) in [
        (r#"voices: { "a": (notes: "C4 H4") }"#, "2:28", "`H4` is not a note"),
        ("voices: { \"a\": (notes: \"C4\n  D4|E9\") }", "3:6", "`E9` is not a note"),
        (r#"voices: { "a": (notes: "- C4") }"#, "2:25", "holds the note before it"),
        (r#"voices: { "a": (notes: " | ") }"#, "2:24", "needs notes"),
        (r#"voices: { "a": (wave: "drums", notes: "k C4") }"#, "2:42", "is not a drum"),
        (r#"voices: { "a": (wave: "drum", notes: "k") }"#, "2:23", "did you mean `drums`?"),
        ("tempo: 90", "1:12", "needs `voices`"),
        (&long, "2:4121", "limit of 4096 steps"),
        (&long.replacen("...", "", 1), "1:12", "limit of 600 seconds"),
    ] {
        let (_, report) = read_tune(fields);
        assert!(report.contains(cause) && report.contains(&format!("a.ron:{place}\n")), "{report}");
        assert_eq!(report.matches("error").count(), 1, "{report}");
    }
    for (fields, cause) in [(r#"make: "cion""#, "did you mean `coin`?"), ("length: 6", "from 0.01 to 5")] {
        assert!(read(&format!("({fields})"), MadeSound::read).1.contains(cause));
    }
}
