//! A line that says what the keys do, such as "P pause" and "Esc menu".

use super::hotspots::Hotspots;
use super::key_cap::KeyCap;
use super::key_names::{KeyGroup, KeyNames};
use crate::app::input::{InputDevice, KeyBindings};
use crate::pack::{Colour, Command};
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

/// The space between a key and its label.
const KEY_GAP: i32 = 4;
/// The space on each side of a hint, which can be clicked too.
const PADDING: i32 = 7;
/// The space on each side of a hint in a small window, whose line has no key caps.
const TIGHT_PADDING: i32 = 4;
const HIGHLIGHT_RADIUS: i32 = 6;
/// A lower line than this has no room for key caps, and shows its keys in bold.
const MIN_HEIGHT_FOR_CAPS: i32 = KeyCap::HEIGHT + 2;

/// A line of hints, built with the most important first. A click on a command's hint runs that command.
#[derive(Default)]
pub struct KeyHints {
    device: InputDevice,
    hints: Vec<KeyHint>,
}

/// A key with its label. A plain text has no key.
struct KeyHint {
    key: Option<String>,
    label: String,
    command: Option<Command>,
}

impl KeyHints {
    /// An empty line, which names only the keys of `device`. The default is the keyboard.
    pub fn new(device: InputDevice) -> KeyHints {
        KeyHints { device, hints: Vec::new() }
    }

    /// Adds words that name no key, such as the best result.
    pub fn text(mut self, text: impl Into<String>) -> KeyHints {
        self.hints.push(KeyHint { key: None, label: text.into(), command: None });
        self
    }

    /// Adds a hint that cannot be clicked, such as "Arrows move", unless `key` is empty.
    pub fn key(self, key: &str, label: &str) -> KeyHints {
        self.with(key.to_owned(), label, None)
    }

    /// Adds a hint that cannot be clicked for a group of keys, if there is one.
    pub fn group(self, keys: Option<KeyGroup>, label: &str) -> KeyHints {
        self.with(keys.map(|keys| keys.to_string()).unwrap_or_default(), label, None)
    }

    /// Adds a hint such as "P pause", unless the device has no key for the command.
    pub fn command(self, bindings: &KeyBindings, command: Command, label: &str) -> KeyHints {
        let key = KeyNames { bindings, device: self.device }.first_of_command(command);
        self.with(key.unwrap_or_default(), label, Some(command))
    }

    pub fn command_if(self, is_wanted: bool, bindings: &KeyBindings, command: Command, label: &str) -> KeyHints {
        if is_wanted { self.command(bindings, command, label) } else { self }
    }

    fn with(mut self, key: String, label: &str, command: Option<Command>) -> KeyHints {
        if !key.is_empty() && self.device != InputDevice::Touch {
            self.hints.push(KeyHint { key: Some(key), label: label.to_owned(), command });
        }
        self
    }

    /// Draws the line in the middle of `area`, which must show the list's background. The last hints are dropped until
    /// the line fits, but those for the help and the menu go last.
    pub fn draw_in(self, list: &mut DrawList, area: Rect, mouse: Option<(i32, i32)>) -> Hotspots {
        let has_caps = area.height >= MIN_HEIGHT_FOR_CAPS;
        let mut shown: Vec<_> = self.hints.iter().map(|hint| (hint, hint.width(has_caps, &list.shaper))).collect();
        let total = |shown: &[(&KeyHint, i32)]| shown.iter().map(|(_, width)| width).sum::<i32>();
        while total(&shown) > area.width.max(0) {
            let is_optional =
                |(hint, _): &(&KeyHint, i32)| !matches!(hint.command, Some(Command::Help | Command::Menu));
            shown.remove(shown.iter().rposition(is_optional).unwrap_or(0));
        }
        let mut row = area.inset((area.width - total(&shown)) / 2, 0);
        let mut hotspots = Hotspots::default();
        for (hint, width) in shown {
            let area = row.cut_left(width);
            let mut behind = list.background;
            if let Some(command) = hint.command {
                hotspots.add(area, command);
                list.mark_target(area);
                if mouse.is_some_and(|point| area.contains(point)) {
                    behind = KeyCap::ink_on(behind).faded(0.12).over(behind);
                    list.fill_rounded(area, HIGHLIGHT_RADIUS, behind);
                }
            }
            hint.draw(list, area.inset(padding(has_caps), 0), has_caps, behind);
        }
        hotspots
    }
}

impl KeyHint {
    fn width(&self, has_cap: bool, shaper: &TextShaper) -> i32 {
        self.key_width(has_cap, shaper) + shaper.width(&self.label, TextStyle::SMALL) + 2 * padding(has_cap)
    }

    /// The width of the key, with the gap between it and its label.
    fn key_width(&self, has_cap: bool, shaper: &TextShaper) -> i32 {
        let Some(key) = &self.key else { return 0 };
        let width =
            if has_cap { KeyCap(key).width(shaper) } else { shaper.width(&without_cap(key), TextStyle::SMALL.bold()) };
        if self.label.is_empty() { width } else { width + KEY_GAP }
    }

    fn draw(&self, list: &mut DrawList, mut area: Rect, has_cap: bool, behind: Colour) {
        let ink = KeyCap::ink_on(behind);
        let key_area = area.cut_left(self.key_width(has_cap, &list.shaper));
        match &self.key {
            Some(key) if has_cap => KeyCap(key).draw(list, key_area, behind),
            Some(key) => _ = list.label(key_area, TextStyle::SMALL.bold().coloured(ink), &without_cap(key)),
            None => {}
        }
        let colour = if self.key.is_some() { Colour::MUTED.readable_on(behind) } else { ink };
        list.label(area, TextStyle::SMALL.coloured(colour), &self.label);
    }
}

/// A key's name in a line that has no key caps. A comma or a dot gets brackets, or it would read as punctuation.
fn without_cap(key: &str) -> String {
    if matches!(key, "," | ".") { format!("[{key}]") } else { key.to_owned() }
}

fn padding(has_caps: bool) -> i32 {
    if has_caps { PADDING } else { TIGHT_PADDING }
}
