//! The editor's keys, and the help that lists them.

use super::deed::Deed;
use crate::app::input::{DeviceKey, InputEvent};
use crate::app::widgets::ACCENT;
use crate::edit::Tool;
use crate::pack::Colour;
use crate::source::in_words;
use crate::view::{Line, Panel};
use crate::world::Way;

/// What is held with an arrow, and what that does.
struct ArrowKeys {
    modifiers: &'static str,
    deed: fn(Way) -> Deed,
    words: &'static str,
}

const ARROW_KEYS: [ArrowKeys; 4] = [
    ArrowKeys { modifiers: "", deed: Deed::MoveCursor, words: "move the cursor" },
    ArrowKeys { modifiers: "Shift+", deed: Deed::Pan, words: "pan (or drag the middle button)" },
    ArrowKeys { modifiers: "Ctrl+", deed: Deed::MoveFarEdge, words: "move the right or bottom edge" },
    ArrowKeys { modifiers: "Ctrl+Shift+", deed: Deed::MoveNearEdge, words: "move the left or top edge" },
];

/// Only the first key of each is shown.
const KEYS: [(Deed, &str, &str); 40] = [
    (Deed::Apply, "Space Enter NumpadEnter PadA", "use the tool (or left button)"),
    (Deed::Erase, "Delete Backspace PadX", "erase (or right button)"),
    (Deed::Cancel, "Escape PadB", "cancel, or leave"),
    (Deed::Take(Tool::Paint), "P", "paint"),
    (Deed::Take(Tool::Erase), "E", "erase, a layer at a time"),
    (Deed::Take(Tool::Pick), "I", "pick from the board"),
    (Deed::Take(Tool::Line), "L", "line"),
    (Deed::Take(Tool::Rectangle), "R", "rectangle"),
    (Deed::Take(Tool::Block), "B", "filled rectangle"),
    (Deed::Take(Tool::Fill), "F", "fill"),
    (Deed::Take(Tool::Select), "S", "select, then drag to move"),
    (Deed::NextMirror, "M", "mirror what is painted"),
    (Deed::StepSwatch(1), "Tab ] PadR", "next in the palette (or 1 to 9)"),
    (Deed::StepSwatch(-1), "Shift+Tab [ PadL", "previous in the palette"),
    (Deed::SelectAll, "Ctrl+A", "select all"),
    (Deed::Copy, "Ctrl+C", "copy the selection"),
    (Deed::Cut, "Ctrl+X", "cut it"),
    (Deed::Paste, "Ctrl+V", "paste"),
    (Deed::Undo, "Ctrl+Z PadY", "undo"),
    (Deed::Redo, "Ctrl+Y Ctrl+Shift+Z", "redo"),
    (Deed::Save, "Ctrl+S", "save"),
    (Deed::Play, "F5 Ctrl+Enter PadStart", "play the level, and come back"),
    (Deed::NextMark, "N", "go to the next marked cell"),
    (Deed::AskBot, "W", "ask a bot, then the next one"),
    (Deed::AskSize, "Ctrl+R", "type a size"),
    (Deed::Zoom(1), "PageUp + = NumpadAdd", "zoom in (or wheel)"),
    (Deed::Zoom(-1), "PageDown - NumpadSubtract", "zoom out"),
    (Deed::FitView, "V", "show the whole level"),
    (Deed::StepLevel(-1), ",", "previous level"),
    (Deed::StepLevel(1), ".", "next level"),
    (Deed::AskLevel, "Ctrl+G", "go to a level by number"),
    (Deed::AddLevel, "Ctrl+N", "add a level"),
    (Deed::CopyLevel, "Ctrl+D", "copy the level"),
    (Deed::DeleteLevel, "Ctrl+Delete", "delete the level"),
    (Deed::MoveLevel(-1), "Ctrl+PageUp", "move the level up"),
    (Deed::MoveLevel(1), "Ctrl+PageDown", "move the level down"),
    (Deed::AskTitle, "F2 Ctrl+T", "title the level"),
    (Deed::Fullscreen, "F11", "full screen"),
    (Deed::Help, "H F1", "this help"),
    (Deed::Leave, "PadSelect", ""),
];

/// Events do not say whether Shift is down, nor whether a repeat is that of a shortcut.
#[derive(Default)]
pub struct KeyReader {
    is_shift_down: bool,
    latest: Option<(DeviceKey, Deed)>,
}

impl KeyReader {
    pub fn deed_of(&mut self, event: &InputEvent) -> Option<Deed> {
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

fn deed_named(modifiers: &str, name: &str) -> Option<Deed> {
    if let Some(way) = Way::STRAIGHT.into_iter().find(|&way| arrow_name(way) == name.trim_start_matches("Pad")) {
        return ARROW_KEYS.iter().find(|keys| keys.modifiers == modifiers).map(|keys| (keys.deed)(way));
    }
    let spelling = format!("{modifiers}{name}");
    if let Ok(number @ 1..=9) = spelling.parse::<usize>() {
        return Some(Deed::ChooseSwatch(number - 1));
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
pub fn hint_for(deed: Deed) -> Option<String> {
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
    panel.lines.push(Line { size: 2, ..Line::centred("The editor's keys", ACCENT) });
    panel.lines.extend((0..height).map(|at| Line::left(row(at).trim_end(), Colour::WHITE)));
    panel.lines.push(Line::gap());
    let strokes = "Hold Space to paint as you move. A line, rectangle or selection takes a press at each end.";
    panel.lines.push(Line::left(strokes, Colour::MUTED));
    panel
}
