//! What a page tells its player.

use serde::Deserialize;

/// `web/types.d.ts` has the same list. Places are in the device's pixels, from the corner of the room for the picture.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    /// `time` is the frame's own timestamp, in milliseconds.
    Frame {
        time: f64,
    },
    /// `density` is the device's pixels to one of the page's.
    Resize {
        width: f32,
        height: f32,
        density: f32,
    },
    Focus {
        has_focus: bool,
    },
    Fullscreen {
        is_on: bool,
    },
    /// The page is about to go.
    Close,
    Key(Stroke),
    MouseMove {
        x: f32,
        y: f32,
    },
    MouseLeave,
    /// `button` is the browser's number. `has_mac_control` says that Ctrl is down on a Mac.
    MouseButton {
        button: usize,
        is_down: bool,
        has_mac_control: bool,
        x: f32,
        y: f32,
    },
    Wheel {
        notches: f64,
    },
    FingerDown {
        finger: i64,
        x: f32,
        y: f32,
    },
    FingerMove {
        finger: i64,
        x: f32,
        y: f32,
    },
    /// `place` is in the latest list of buttons.
    FingerOnButton {
        finger: i64,
        place: usize,
    },
    FingerUp {
        finger: i64,
        is_cancelled: bool,
    },
    /// Those that are plugged in, and no others.
    Pads {
        pads: Vec<PadState>,
    },
    /// To a prompt. `None` if it was cancelled.
    Answer {
        text: Option<String>,
    },
    SoundStarts,
    /// Asks for so many samples.
    Sound {
        samples: usize,
    },
    SaveReplay,
    SaveProgress,
    /// A replay or a progress file.
    OpenFile {
        name: String,
        base64: String,
    },
}

/// The parts of a browser's key event.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stroke {
    /// Its place, such as `KeyW`.
    pub code: String,
    /// What it types, or its name.
    pub key: String,
    pub is_down: bool,
    pub is_repeat: bool,
    pub control: bool,
    pub alt: bool,
    pub meta: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PadState {
    pub index: usize,
    /// Whether the browser has renumbered the buttons and axes into its standard layout.
    pub is_standard: bool,
    /// The numbers of the buttons that are down.
    pub pressed: Vec<usize>,
    pub axes: Vec<f32>,
}
