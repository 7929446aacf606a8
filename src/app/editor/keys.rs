//! The editor's keys, and the help that lists them.

use super::command::EditorCommand;
use crate::app::input::{DeviceKey, InputEvent};
use crate::app::widgets::ACCENT;
use crate::edit::Tool;
use crate::pack::Colour;
use crate::source::in_words;
use crate::view::{Panel, PanelLine};
use crate::world::Way;

/// What is held with an arrow, and what that does.
struct ArrowKeys {
    modifiers: &'static str,
    deed: fn(Way) -> EditorCommand,
    words: &'static str,
}

const ARROW_KEYS: [ArrowKeys; 4] = [
    ArrowKeys { modifiers: "", deed: EditorCommand::MoveCursor, words: "move the cursor" },
    ArrowKeys { modifiers: "Shift+", deed: EditorCommand::Pan, words: "pan (or drag the middle button)" },
    ArrowKeys { modifiers: "Ctrl+", deed: EditorCommand::MoveFarEdge, words: "move the right or bottom edge" },
    ArrowKeys { modifiers: "Ctrl+Shift+", deed: EditorCommand::MoveNearEdge, words: "move the left or top edge" },
];

/// Only the first key of each is shown.
const KEYS: [(EditorCommand, &str, &str); 40] = [
    (EditorCommand::Apply, "Space Enter NumpadEnter PadA", "use the tool (or left button)"),
    (EditorCommand::Erase, "Delete Backspace PadX", "erase (or right button)"),
    (EditorCommand::Cancel, "Escape PadB", "cancel, or leave"),
    (EditorCommand::Take(Tool::Paint), "P", "paint"),
    (EditorCommand::Take(Tool::Erase), "E", "erase, a layer at a time"),
    (EditorCommand::Take(Tool::Pick), "I", "pick from the board"),
    (EditorCommand::Take(Tool::Line), "L", "line"),
    (EditorCommand::Take(Tool::Rectangle), "R", "rectangle"),
    (EditorCommand::Take(Tool::Block), "B", "filled rectangle"),
    (EditorCommand::Take(Tool::Fill), "F", "fill"),
    (EditorCommand::Take(Tool::Select), "S", "select, then drag to move"),
    (EditorCommand::NextMirror, "M", "mirror what is painted"),
    (EditorCommand::StepSwatch(1), "Tab ] PadR", "next in the palette (or 1 to 9)"),
    (EditorCommand::StepSwatch(-1), "Shift+Tab [ PadL", "previous in the palette"),
    (EditorCommand::SelectAll, "Ctrl+A", "select all"),
    (EditorCommand::Copy, "Ctrl+C", "copy the selection"),
    (EditorCommand::Cut, "Ctrl+X", "cut it"),
    (EditorCommand::Paste, "Ctrl+V", "paste"),
    (EditorCommand::Undo, "Ctrl+Z PadY", "undo"),
    (EditorCommand::Redo, "Ctrl+Y Ctrl+Shift+Z", "redo"),
    (EditorCommand::Save, "Ctrl+S", "save"),
    (EditorCommand::Play, "F5 Ctrl+Enter PadStart", "play the level, and come back"),
    (EditorCommand::NextMark, "N", "go to the next marked cell"),
    (EditorCommand::AskBot, "W", "ask a bot, then the next one"),
    (EditorCommand::AskSize, "Ctrl+R", "type a size"),
    (EditorCommand::Zoom(1), "PageUp + = NumpadAdd", "zoom in (or wheel)"),
    (EditorCommand::Zoom(-1), "PageDown - NumpadSubtract", "zoom out"),
    (EditorCommand::FitView, "V", "show the whole level"),
    (EditorCommand::StepLevel(-1), ",", "previous level"),
    (EditorCommand::StepLevel(1), ".", "next level"),
    (EditorCommand::AskLevel, "Ctrl+G", "go to a level by number"),
    (EditorCommand::AddLevel, "Ctrl+N", "add a level"),
    (EditorCommand::CopyLevel, "Ctrl+D", "copy the level"),
    (EditorCommand::DeleteLevel, "Ctrl+Delete", "delete the level"),
    (EditorCommand::MoveLevel(-1), "Ctrl+PageUp", "move the level up"),
    (EditorCommand::MoveLevel(1), "Ctrl+PageDown", "move the level down"),
    (EditorCommand::AskTitle, "F2 Ctrl+T", "title the level"),
    (EditorCommand::Fullscreen, "F11", "full screen"),
    (EditorCommand::Help, "H F1", "this help"),
    (EditorCommand::Leave, "PadSelect", ""),
];

/// Events do not say whether Shift is down, nor whether a repeat is that of a shortcut.
#[derive(Default)]
pub struct KeyReader {
    is_shift_down: bool,
    latest: Option<(DeviceKey, EditorCommand)>,
}

impl KeyReader {
    pub fn deed_of(&mut self, event: &InputEvent) -> Option<EditorCommand> {
        let (pressed, control) = match event {
            InputEvent::Press(key) => (key, ""),
            InputEvent::Shortcut(key) => (key, "Ctrl+"),
            InputEvent::Repeat(key) => {
                return self
                    .latest
                    .as_ref()
                    .filter(|(held, deed)| held == key && deed.repeats())
                    .map(|&(_, deed)| deed);
            }
            InputEvent::Release(key) => {
                self.is_shift_down &= key.key.name() != "Shift";
                return None;
            }
            _ => return None,
        };
        self.latest = None;
        self.is_shift_down |= pressed.key.name() == "Shift";
        let name = pressed.key.name();
        // Some layouts need Shift for a digit or a sign.
        let shifted = if self.is_shift_down { deed_named(&format!("{control}Shift+"), name) } else { None };
        let deed = shifted.or_else(|| deed_named(control, name))?;
        self.latest = Some((pressed.clone(), deed));
        Some(deed)
    }
}

fn deed_named(modifiers: &str, name: &str) -> Option<EditorCommand> {
    if let Some(way) = Way::STRAIGHT.into_iter().find(|&way| arrow_name(way) == name.trim_start_matches("Pad")) {
        return ARROW_KEYS.iter().find(|keys| keys.modifiers == modifiers).map(|keys| (keys.deed)(way));
    }
    let spelling = format!("{modifiers}{name}");
    if let Ok(number @ 1..=9) = spelling.parse::<usize>() {
        return Some(EditorCommand::ChooseSwatch(number - 1));
    }
    KEYS.iter().find(|(_, keys, _)| keys.split(' ').any(|key| key == spelling)).map(|&(deed, ..)| deed)
}

fn arrow_name(way: Way) -> String {
    in_words(way.name())
}

fn first_key(keys: &str) -> &str {
    match keys.split(' ').next().unwrap_or_default() {
        "Escape" => "Esc",
        "," => "Comma",
        "." => "Dot",
        key => key,
    }
}

/// Such as "Ctrl+Z: undo".
pub fn hint_for(deed: EditorCommand) -> Option<String> {
    for ArrowKeys { modifiers, deed: deed_of, words } in ARROW_KEYS {
        if let Some(way) = Way::STRAIGHT.into_iter().find(|&way| deed_of(way) == deed) {
            return Some(format!("{modifiers}{}: {words}", arrow_name(way)));
        }
    }
    let (_, keys, words) = KEYS.iter().find(|(known, _, words)| *known == deed && !words.is_empty())?;
    Some(format!("{}: {words}", first_key(keys)))
}

pub fn help() -> Panel {
    let arrows = ARROW_KEYS.iter().map(|keys| (format!("{}Arrows", keys.modifiers), keys.words));
    let others = KEYS.iter().map(|&(_, keys, words)| (first_key(keys).to_owned(), words));
    let listed = arrows.chain(others).filter(|(_, words)| !words.is_empty());
    let entries: Vec<String> = listed.map(|(key, words)| format!("{key:18}{words:34}")).collect();
    let height = entries.len().div_ceil(2);
    let row = |at: usize| entries.iter().skip(at).step_by(height).cloned().collect::<String>();
    let mut panel = Panel::new(ACCENT);
    panel.lines.push(PanelLine { size: 2, ..PanelLine::centred("The editor's keys", ACCENT) });
    panel.lines.extend((0..height).map(|at| PanelLine::left(row(at).trim_end(), Colour::WHITE)));
    panel.lines.push(PanelLine::gap());
    let strokes = "Hold Space to paint as you move. A line, rectangle or selection takes a press at each end.";
    panel.lines.push(PanelLine::left(strokes, Colour::MUTED));
    panel
}
