//! Sends the sounds of `gridling sound` to the sound device, or to a WAV file.

use std::io::Write;
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::console::{CommandResult, Console};
use crate::app::Mixer;
use crate::desktop::open_speaker;
use crate::pack::{SAMPLE_RATE, Sound};
use crate::source::{Diagnostic, show_path};
use crate::storage::write_atomically;

/// The silence between two clips.
const GAP_SAMPLES: usize = SAMPLE_RATE * 3 / 5;

/// A sound, with the line that is printed for it.
pub struct Clip {
    pub label: String,
    pub sound: Sound,
}

pub fn play_clips(clips: &[Clip], console: &mut Console) -> CommandResult {
    let mixer = Mixer::default();
    // This is the volume with which a game starts.
    mixer.set_volume(70, false);
    let speaker = open_speaker(mixer.clone());
    for clip in clips {
        writeln!(console.out, "{}", clip.label)?;
        if speaker.is_some() {
            console.out.flush()?;
            mixer.play(&clip.sound);
            thread::sleep(Duration::from_secs_f64(seconds(clip.sound.sample_count() + GAP_SAMPLES)));
        }
    }
    let silent = || Diagnostic::error("there is no sound device to play on").note("write a file with --wav FILE");
    Ok(speaker.map(drop).ok_or_else(silent)?)
}

/// Writes the clips in turn into one file, and prints the time at which each starts.
pub fn write_clips(clips: &[Clip], path: &Path, console: &mut Console) -> CommandResult {
    let is_wav = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wav"));
    if path.is_file() && !is_wav {
        return Err(Diagnostic::cannot_write(path, "it exists and is not a WAV file; choose another name").into());
    }
    let mut samples = Vec::new();
    for clip in clips {
        if !samples.is_empty() {
            samples.resize(samples.len() + GAP_SAMPLES, 0.0);
        }
        let start = if clips.len() > 1 { format!("{:5.1} s  ", seconds(samples.len())) } else { String::new() };
        writeln!(console.out, "{start}{}", clip.label)?;
        samples.extend(clip.sound.samples());
    }
    write_atomically(path, &encode_wav(&samples))?;
    Ok(writeln!(console.out, "wrote {} ({:.2} s)", show_path(path), seconds(samples.len()))?)
}

fn seconds(samples: usize) -> f64 {
    samples as f64 / SAMPLE_RATE as f64
}

/// A WAV file with one channel of 16-bit samples.
fn encode_wav(samples: &[f32]) -> Vec<u8> {
    let (rate, data_bytes) = (SAMPLE_RATE as u32, 2 * samples.len() as u32);
    let (pcm, channels, bytes_per_sample, bits) = (1u16, 1u16, 2u16, 16u16);
    let header: [&[u8]; 12] = [
        b"RIFF",
        &(36 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &16u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(2 * rate).to_le_bytes(),
        &bytes_per_sample.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    let data = samples.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes());
    header.concat().into_iter().chain(data).collect()
}
