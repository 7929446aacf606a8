//! The sound device. ggez's own sound is not used, because it needs ALSA's headers and fails without a device.

use std::any::Any;

use maudio::audio::sample_rate::SampleRate;
use maudio::device::DeviceOps;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::device_type::DeviceType;

use crate::app::Mixer;
use crate::pack::SAMPLE_RATE;

const _: () = assert!(SAMPLE_RATE == 44_100);

/// The name of the silent device that miniaudio opens when it finds no real one.
const NULL_DEVICE: &str = "NULL Playback Device";

/// Plays the mixer's output until the result is dropped. Returns `None` if there is no sound device.
pub fn open(mixer: Mixer) -> Option<Box<dyn Any>> {
    // ALSA complains on standard error about every card that it cannot find.
    let _quiet = gag::Gag::stderr();
    let mut builder = DeviceBuilder::playback().f32();
    let builder = builder.playback_channels(1).sample_rate(SampleRate::Sr44100);
    let mut device = builder.with_callback(move |_, out| mixer.mix(out)).ok()?;
    if device.get_name(DeviceType::Playback).is_ok_and(|name| name == NULL_DEVICE) {
        return None;
    }
    device.device_start().ok()?;
    Some(Box::new(device))
}
