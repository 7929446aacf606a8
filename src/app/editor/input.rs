//! Turns the events of the keyboard, the mouse and gamepads into the editor's commands.

use super::commands::{EditorCommand, ScreenCommand, command_for_key};
use super::state::Editor;
use super::ui::EditorLayout;
use crate::app::input::{DeviceKey, InputEvent};
use crate::edit::{CanvasCommand, PressedBy};

/// Remembers what events do not say: whether Shift is down, which command a key repeats, and where a drag last was.
#[derive(Default)]
pub struct EditorInput {
    is_shift_down: bool,
    last_press: Option<(DeviceKey, EditorCommand)>,
    /// The key or button that last used a tool, whose release may finish a gesture.
    tool_key: Option<DeviceKey>,
    /// The last position of the mouse while its middle button drags the board.
    pan_from: Option<(i32, i32)>,
}

impl EditorInput {
    /// Returns the command that an event gives. An event that gives none, such as a move of the mouse, is applied here.
    pub fn handle(
        &mut self,
        event: &InputEvent,
        editor: &mut Editor,
        layout: &EditorLayout,
        mouse: Option<(i32, i32)>,
    ) -> Option<EditorCommand> {
        if let InputEvent::Release(key) = event {
            self.is_shift_down &= key.key.name() != "Shift";
        }
        match event {
            InputEvent::Press(key) => return self.press(key, ""),
            InputEvent::Shortcut(key) => return self.press(key, "Ctrl+"),
            InputEvent::Repeat(key) => match &self.last_press {
                Some((pressed, command)) if pressed == key && command.repeats() => return Some(*command),
                _ => {}
            },
            InputEvent::MouseDown(key, point) => return self.mouse_down(key, *point, editor, layout),
            InputEvent::Release(key) if key.key.name() == "MouseMiddle" => self.pan_from = None,
            InputEvent::Release(key) if self.tool_key.as_ref() == Some(key) => editor.release(),
            &InputEvent::MouseMove(Some(point)) => {
                if let Some(from) = &mut self.pan_from {
                    editor.pan((point.0 - from.0, point.1 - from.1));
                    *from = point;
                }
                editor.point_at(point);
            }
            InputEvent::Wheel(notches) => {
                let around = mouse.filter(|&point| layout.board.contains(point)).unwrap_or(layout.board.centre());
                editor.zoom(*notches as isize, around);
            }
            InputEvent::Focus(false) => self.release_all(editor),
            // The draft may have been deleted while another window had the focus.
            InputEvent::Focus(true) => editor.mark_draft_stale(),
            InputEvent::Release(_)
            | InputEvent::MouseMove(None)
            | InputEvent::Scroll(_)
            | InputEvent::ShowWholeBoard
            | InputEvent::Text(_)
            | InputEvent::Drop(_) => {}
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
        self.note_tool_key(key, command)
    }

    /// Remembers `key` if its command uses a tool, and returns the command.
    fn note_tool_key(&mut self, key: &DeviceKey, command: Option<EditorCommand>) -> Option<EditorCommand> {
        if let Some(EditorCommand::Canvas(CanvasCommand::UseTool(_) | CanvasCommand::Erase(_))) = command {
            self.tool_key = Some(key.clone());
        }
        command
    }

    fn mouse_down(
        &mut self,
        key: &DeviceKey,
        point: (i32, i32),
        editor: &mut Editor,
        layout: &EditorLayout,
    ) -> Option<EditorCommand> {
        editor.point_at(point);
        let view = editor.view();
        let is_over_level = view.transform().is_over_level(point);
        let command = match key.key.name() {
            "MouseLeft" if is_over_level => Some(EditorCommand::Canvas(CanvasCommand::UseTool(PressedBy::Mouse))),
            "MouseLeft" => layout.command_at(point),
            "MouseRight" if view.canvas.has_gesture() => Some(EditorCommand::Screen(ScreenCommand::Cancel)),
            "MouseRight" if is_over_level => Some(EditorCommand::Canvas(CanvasCommand::Erase(PressedBy::Mouse))),
            "MouseMiddle" => {
                self.pan_from = Some(point);
                None
            }
            _ => None,
        };
        self.note_tool_key(key, command)
    }
}
