//! Turns the events of the keyboard, the mouse and gamepads into the editor's commands.

use super::buttons::buttons;
use super::command::{CanvasCommand, EditorCommand};
use super::editor::Editor;
use super::keys::command_for_key;
use super::layout::BOARD;
use crate::app::input::{DeviceKey, InputEvent};

/// Remembers what events do not say: whether Shift is down, which command a key repeats, and where a drag last was.
#[derive(Default)]
pub struct EditorInput {
    is_shift_down: bool,
    last_press: Option<(DeviceKey, EditorCommand)>,
    /// The last position of the mouse while its middle button drags the board.
    pan_from: Option<(i32, i32)>,
}

impl EditorInput {
    /// Returns the command that an event gives, with its key or button. Other events, such as a move of the mouse or a
    /// release, are applied to the editor here.
    pub fn handle<'a>(
        &mut self,
        event: &'a InputEvent,
        mouse: Option<(i32, i32)>,
        editor: &mut Editor,
    ) -> Option<(EditorCommand, &'a DeviceKey)> {
        if let InputEvent::Release(key) = event {
            self.is_shift_down &= key.key.name() != "Shift";
        }
        if editor.scroll_lists(event, mouse) {
            return None;
        }
        match event {
            InputEvent::Press(key) => return Some((self.press(key, "")?, key)),
            InputEvent::Shortcut(key) => return Some((self.press(key, "Ctrl+")?, key)),
            InputEvent::Repeat(key) => match &self.last_press {
                Some((pressed, command)) if pressed == key && command.repeats() => return Some((*command, key)),
                _ => {}
            },
            InputEvent::MouseDown(key, point) => return Some((self.mouse_down(key, *point, editor)?, key)),
            InputEvent::Release(key) if key.key.name() == "MouseMiddle" => self.pan_from = None,
            InputEvent::Release(key) => editor.release(key),
            &InputEvent::MouseMove(Some(point)) => {
                if let Some(from) = &mut self.pan_from {
                    editor.pan((point.0 - from.0, point.1 - from.1));
                    *from = point;
                }
                editor.point_at(point);
            }
            InputEvent::Wheel(notches) => {
                editor.zoom(*notches as isize, mouse.filter(|&point| BOARD.contains(point)).unwrap_or(BOARD.centre()));
            }
            InputEvent::Focus(false) => self.release_all(editor),
            // The draft may have been deleted while another window had the focus.
            InputEvent::Focus(true) => editor.mark_draft_stale(),
            InputEvent::MouseMove(None) | InputEvent::Text(_) | InputEvent::Drop(_) => {}
        }
        None
    }

    /// Acts as if every key had been released. This is for when the editor may miss the real releases.
    pub fn release_all(&mut self, editor: &mut Editor) {
        *self = EditorInput::default();
        editor.end_gesture();
    }

    fn press(&mut self, key: &DeviceKey, modifier: &str) -> Option<EditorCommand> {
        let name = key.key.name();
        self.is_shift_down |= name == "Shift";
        // Shift is ignored where it gives no command, because some layouts need it for a digit or a sign.
        let shifted = if self.is_shift_down { command_for_key(&format!("{modifier}Shift+"), name) } else { None };
        let command = shifted.or_else(|| command_for_key(modifier, name));
        self.last_press = command.map(|command| (key.clone(), command));
        command
    }

    fn mouse_down(&mut self, key: &DeviceKey, point: (i32, i32), editor: &mut Editor) -> Option<EditorCommand> {
        editor.point_at(point);
        let view = editor.view();
        let is_over_level = view.camera.is_over_level(point, view.canvas.grid());
        match key.key.name() {
            "MouseLeft" if is_over_level => Some(EditorCommand::Canvas(CanvasCommand::UseTool)),
            "MouseLeft" => {
                let button = buttons(view).into_iter().find(|(button, _)| button.area.contains(point));
                button.map(|(_, command)| command).or(view.palette.swatch_at(point).map(EditorCommand::ChooseSwatch))
            }
            "MouseRight" if view.canvas.tools().has_gesture() => Some(EditorCommand::Cancel),
            "MouseRight" if is_over_level => Some(EditorCommand::Canvas(CanvasCommand::Erase)),
            "MouseMiddle" => {
                self.pan_from = Some(point);
                None
            }
            _ => None,
        }
    }
}
