//! The events that the page's JavaScript sends to the WebAssembly player.

use serde::Deserialize;

/// Keep this in step with `PageEvent` in `web/scripts/types.d.ts`. Points are in device pixels from the picture's top left.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    /// The browser is drawing a frame. `time` is the frame's timestamp, in milliseconds.
    Frame { time: f64 },
    /// The picture must have a new size, in device pixels. `density` is device pixels per CSS pixel.
    Resize { width: i32, height: i32, density: f64 },
    /// The browser has wiped the canvas, as it may when it is short of memory.
    CanvasWiped,
    /// The device has a touch screen, which counts as in use until something else is.
    TouchScreen,
    /// The game gained or lost the focus. A hidden tab or an open dialog counts as a loss.
    Focus { has_focus: bool },
    /// The browser entered or left full screen.
    Fullscreen { is_on: bool },
    /// The page is about to be unloaded.
    Close,
    /// A key went down, repeated or came up.
    Key(BrowserKeyEvent),
    /// The mouse moved over the picture.
    MouseMove { x: f32, y: f32 },
    /// The mouse left the picture.
    MouseLeave,
    /// `button` is the browser's `MouseEvent.button`. `has_mac_control` is true if Ctrl is down on a Mac.
    MouseButton { button: usize, is_down: bool, has_mac_control: bool, x: f32, y: f32 },
    /// The wheel turned by a number of notches, which may be a fraction. Positive is away from the user.
    Wheel { notches: f64 },
    /// A finger touched the picture. `finger` is the browser's `pointerId`.
    FingerDown { finger: i64, x: f32, y: f32 },
    /// A finger moved after touching the picture.
    FingerMove { finger: i64, x: f32, y: f32 },
    /// A finger pressed a touch button. `index` is into the list of the latest `PageRequest::Buttons`.
    FingerOnButton { finger: i64, index: usize },
    /// A finger left the picture or a button, or the browser cancelled its touch.
    FingerUp { finger: i64, is_cancelled: bool },
    /// The state of every connected gamepad.
    Pads { pads: Vec<PadState> },
    /// The answer to a `PageRequest::Prompt`, or `None` if it was cancelled.
    Answer { text: Option<String> },
    /// The browser now allows sound, so the sounds that have piled up until now must be dropped.
    SoundStarts,
    /// The page wants this many more sound samples.
    Sound { samples: usize },
    /// The user clicked the button that switches the sound off and on.
    ToggleMute,
    /// The user clicked "Save replay".
    SaveReplay,
    /// The user clicked "Save progress".
    SaveProgress,
    /// The user picked or dropped a file, which should be a replay or a progress file.
    OpenFile { name: String, base64: String },
}

/// The parts of a browser's `KeyboardEvent` that the player needs.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserKeyEvent {
    /// The physical key, such as `KeyW`.
    pub code: String,
    /// The character that the key types, or its name, such as `Enter`.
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
