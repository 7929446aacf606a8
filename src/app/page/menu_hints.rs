//! What the menu calls its controls on each device, in its footer and on its help page.

use crate::app::input::InputDevice;
use crate::app::widgets::KeyGroup;

/// A control of the menu that the footer can name.
#[derive(Clone, Copy)]
pub enum MenuKey {
    UpDown,
    LeftRight,
    Arrows,
    GameOptions,
    Accept,
    Delete,
    Digits,
    WatchReplay,
    SaveReplay,
}

/// A control and what it does, such as `(MenuKey::Accept, "play")`.
pub type MenuHint = (MenuKey, &'static str);

impl MenuKey {
    /// The control's name on `device`, or `None` if that device does not have it.
    pub fn name(self, device: InputDevice) -> Option<String> {
        let keys = match self {
            MenuKey::UpDown => "Up Down PadUp PadDown",
            MenuKey::LeftRight => "Left Right PadLeft PadRight",
            MenuKey::Arrows => "Up Down Left Right PadUp PadDown PadLeft PadRight",
            MenuKey::GameOptions => "Tab PadX",
            MenuKey::Accept => "Enter PadA",
            MenuKey::Delete => "Delete PadX",
            MenuKey::Digits if device == InputDevice::Keyboard => return Some("Digits".to_owned()),
            MenuKey::Digits => return None,
            MenuKey::WatchReplay => "V PadX",
            MenuKey::SaveReplay => "E PadSelect",
        };
        KeyGroup::named(keys, device).map(|group| group.to_string())
    }
}

/// What can be done in the menu, and how it is done on `device`. An exported game's menu has fewer entries.
pub fn menu_help(device: InputDevice, is_exported: bool) -> Vec<(&'static str, &'static str)> {
    // Each entry has the ways for the keyboard, a pad and a touch screen. An empty one is left out.
    let installed_only = |ways: [&'static str; 3]| if is_exported { [""; 3] } else { ways };
    let entries = [
        ("Choose", ["The arrow keys, or point", "The D-pad", ""]),
        ("Play, open", ["Enter, or click", "A", "Tap a card or a row"]),
        ("Options", installed_only(["Tab, or the card's button", "X", "Tap the card's button"])),
        ("Change", ["Left, Right, or the row's arrows", "Left or Right", "Tap the row's arrows"]),
        ("Scroll", ["", "L or R", "Drag up or down"]),
        ("Go back", ["Esc, right-click, or Back", "B", "Tap ← at the top"]),
        ("Sound", ["", "", "Tap the speaker at the top"]),
        ("Map or mod", installed_only(["Drop its file on the window", "", ""])),
    ];
    let for_device = |(action, [keyboard, pad, touch]): (&'static str, [&'static str; 3])| match device {
        InputDevice::Keyboard => (action, keyboard),
        InputDevice::Pad => (action, pad),
        InputDevice::Touch => (action, touch),
    };
    entries.into_iter().map(for_device).filter(|(_, way)| !way.is_empty()).collect()
}
