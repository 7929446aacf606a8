//! The dialog that waits for the player to press the key that a control is to get.

use crate::app::input::{DeviceKey, InputDevice, InputEvent};
use crate::app::pop_ups::{DIALOG_GAP, DialogBox};
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::app::widgets::{ACCENT, TextButton, control_height};
use crate::pack::{Colour, Key};
use crate::view::{DrawList, PanelLine, Rect, TextShaper, TextStyle};

const MAX_WIDTH: i32 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WantedKey {
    /// A key of the keyboard, or the mouse's right or middle button.
    Key,
    /// A key of the keyboard or any mouse button. The left button counts only if it is pressed inside the dialog.
    KeyOrClick,
    PadButton,
}

/// Called with the key that the player has pressed.
type OnKey = Box<dyn FnMut(Key, &mut AppContext)>;

pub struct KeyPrompt {
    label: String,
    wanted: WantedKey,
    on_key: OnKey,
    lines: Vec<PanelLine>,
    frame: DialogBox,
    cancel_button: Rect,
}

impl KeyPrompt {
    /// `label` names the control, as in "Move left".
    pub fn new(label: &str, wanted: WantedKey, on_key: OnKey) -> KeyPrompt {
        let (frame, cancel_button) = (DialogBox::default(), Rect::default());
        KeyPrompt { label: label.to_owned(), wanted, on_key, lines: Vec::new(), frame, cancel_button }
    }

    /// Binds a press and closes. Esc, Start and the keys of the other device only close, so every device has a way out.
    fn answer(&mut self, pressed: &DeviceKey, context: &mut AppContext) -> PopUpResponse {
        // A keypad's key is bound by its position, so that it stays apart from the digit or arrow that it types.
        let key = pressed.physical.as_ref().filter(|key| key.is_keypad()).unwrap_or(&pressed.key);
        let cancels = matches!(key.name(), "Escape" | "PadStart" | "MouseBack");
        if let Ok(key) = Key::named(key.name())
            && key.is_pad() == (self.wanted == WantedKey::PadButton)
            && !cancels
        {
            (self.on_key)(key, context);
        }
        PopUpResponse::Close
    }
}

impl PopUp for KeyPrompt {
    fn arrange(&mut self, context: &AppContext) {
        let request = match self.wanted {
            WantedKey::Key => "Press a key for",
            WantedKey::KeyOrClick => "Press a key, or click here, for",
            WantedKey::PadButton => "Press a pad button for",
        };
        let way_out = match context.drawn_device {
            InputDevice::Keyboard => "Esc cancels.",
            InputDevice::Pad => "Start cancels.",
            InputDevice::Touch if self.wanted == WantedKey::PadButton => "This needs a gamepad.",
            InputDevice::Touch => "This needs a keyboard.",
        };
        self.lines = vec![
            PanelLine::new(request, TextStyle::BODY.centred()),
            PanelLine::new(&self.label, TextStyle::TITLE.coloured(ACCENT).centred()),
            PanelLine::gap(),
            PanelLine::centred(way_out, Colour::MUTED),
        ];
        let (width, button_height) =
            (DialogBox::content_width(MAX_WIDTH, context), control_height(context.drawn_device));
        let (_, text_height) = PanelLine::measure(&self.lines, &TextShaper::bundled(), width);
        self.frame = DialogBox::around(width, text_height + DIALOG_GAP + button_height, context);
        self.cancel_button = { self.frame.content }.cut_bottom(button_height);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        match event {
            InputEvent::MouseDown(key, point) if key.is_left_button() => {
                if self.cancel_button.contains(*point) || !self.frame.contains(*point) {
                    PopUpResponse::Close
                } else if self.wanted == WantedKey::KeyOrClick && context.drawn_device != InputDevice::Touch {
                    self.answer(key, context)
                } else {
                    PopUpResponse::Stay
                }
            }
            InputEvent::Press(key) | InputEvent::MouseDown(key, _) => self.answer(key, context),
            InputEvent::Release(_) | InputEvent::Focus(_) => PopUpResponse::Pass,
            _ => PopUpResponse::Stay,
        }
    }

    fn draw(&self, list: &mut DrawList) {
        self.frame.draw(list, ACCENT);
        PanelLine::draw_in(&self.lines, list, self.frame.content);
        TextButton::new(self.cancel_button, "Cancel").draw(list, self.frame.mouse);
    }
}
