//! The editor's keys, and the help that lists them.

use super::command::{EditorCommand, LevelCommand, ScreenCommand};
use crate::app::widgets::ACCENT;
use crate::edit::{CanvasCommand, PressedBy, Tool};
use crate::pack::Colour;
use crate::source::name_as_words;
use crate::view::{Panel, PanelLine};
use crate::world::Way;
use EditorCommand::{Canvas, Level, Screen};

type ArrowCommand = fn(Way) -> EditorCommand;

/// The modifiers that can be held with an arrow, each with its command and its description in the help.
const ARROW_KEYS: [(&str, ArrowCommand, &str); 4] = [
    ("", EditorCommand::MoveCursor, "move the cursor"),
    ("Shift+", EditorCommand::Pan, "pan (or drag the middle button)"),
    ("Ctrl+", |way| Canvas(CanvasCommand::MoveFarEdge(way)), "move the right or bottom edge"),
    ("Ctrl+Shift+", |way| Canvas(CanvasCommand::MoveNearEdge(way)), "move the left or top edge"),
];

/// The other commands, each with its keys and its description. The help shows only the first key, and leaves out a
/// command that has no description.
const KEYS: [(EditorCommand, &str, &str); 40] = [
    (Canvas(CanvasCommand::UseTool(PressedBy::Key)), "Space Enter NumpadEnter PadA", "use the tool (or left button)"),
    (Canvas(CanvasCommand::Erase(PressedBy::Key)), "Delete Backspace PadX", "erase (or right button)"),
    (Screen(ScreenCommand::Cancel), "Escape PadB", "cancel, or leave"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Paint)), "P", "paint"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Erase)), "E", "erase, a layer at a time"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Pick)), "I", "pick from the board"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Line)), "L", "line"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Rectangle)), "R", "rectangle"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Block)), "B", "filled rectangle"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Fill)), "F", "fill"),
    (Canvas(CanvasCommand::ChooseTool(Tool::Select)), "S", "select, then drag to move"),
    (Canvas(CanvasCommand::NextMirror), "M", "mirror what is painted"),
    (EditorCommand::StepSwatch(1), "Tab ] PadR", "next in the palette (or 1 to 9)"),
    (EditorCommand::StepSwatch(-1), "Shift+Tab [ PadL", "previous in the palette"),
    (Canvas(CanvasCommand::SelectAll), "Ctrl+A", "select all"),
    (Canvas(CanvasCommand::Copy), "Ctrl+C", "copy the selection"),
    (Canvas(CanvasCommand::Cut), "Ctrl+X", "cut it"),
    (Canvas(CanvasCommand::Paste), "Ctrl+V", "paste"),
    (EditorCommand::Undo, "Ctrl+Z PadY", "undo"),
    (EditorCommand::Redo, "Ctrl+Y Ctrl+Shift+Z", "redo"),
    (Screen(ScreenCommand::Save), "Ctrl+S", "save"),
    (Screen(ScreenCommand::Play), "F5 Ctrl+Enter PadStart", "play the level, and come back"),
    (EditorCommand::NextMark, "N", "go to the next marked cell"),
    (EditorCommand::AskBot, "W", "ask a bot, then the next one"),
    (Screen(ScreenCommand::AskSize), "Ctrl+R", "type a size"),
    (EditorCommand::Zoom(1), "PageUp + = NumpadAdd", "zoom in (or wheel)"),
    (EditorCommand::Zoom(-1), "PageDown - NumpadSubtract", "zoom out"),
    (EditorCommand::FitView, "V", "show the whole level"),
    (Level(LevelCommand::Step(-1)), ",", "previous level"),
    (Level(LevelCommand::Step(1)), ".", "next level"),
    (Screen(ScreenCommand::AskLevel), "Ctrl+G", "go to a level by number"),
    (Level(LevelCommand::Add), "Ctrl+N", "add a level"),
    (Level(LevelCommand::Duplicate), "Ctrl+D", "copy the level"),
    (Level(LevelCommand::Delete), "Ctrl+Delete", "delete the level"),
    (Level(LevelCommand::Move(-1)), "Ctrl+PageUp", "move the level up"),
    (Level(LevelCommand::Move(1)), "Ctrl+PageDown", "move the level down"),
    (Screen(ScreenCommand::AskTitle), "F2 Ctrl+T", "title the level"),
    (Screen(ScreenCommand::Fullscreen), "F11", "full screen"),
    (Screen(ScreenCommand::Help), "H F1", "this help"),
    (Screen(ScreenCommand::Leave), "PadSelect", ""),
];

/// The command for a key, such as `Z` with the modifiers `Ctrl+Shift+`.
pub fn command_for_key(modifiers: &str, name: &str) -> Option<EditorCommand> {
    if let Some(way) =
        Way::STRAIGHT.into_iter().find(|&way| name_as_words(way.name()) == name.trim_start_matches("Pad"))
    {
        return ARROW_KEYS.iter().find(|(held, ..)| *held == modifiers).map(|(_, command, _)| command(way));
    }
    let combination = format!("{modifiers}{name}");
    if let Ok(number @ 1..=9) = combination.parse::<usize>() {
        return Some(EditorCommand::ChooseSwatch(number - 1));
    }
    KEYS.iter().find(|(_, keys, _)| keys.split(' ').any(|key| key == combination)).map(|&(command, ..)| command)
}

fn first_key(keys: &str) -> &str {
    match keys.split(' ').next().unwrap_or_default() {
        "Escape" => "Esc",
        "," => "Comma",
        "." => "Dot",
        key => key,
    }
}

/// The footer's hint for a command's button, such as "Ctrl+Z: undo".
pub fn hint_for(command: EditorCommand) -> Option<String> {
    for (modifiers, command_for, description) in ARROW_KEYS {
        if let Some(way) = Way::STRAIGHT.into_iter().find(|&way| command_for(way) == command) {
            return Some(format!("{modifiers}{}: {description}", name_as_words(way.name())));
        }
    }
    let (_, keys, description) = KEYS.iter().find(|(known, ..)| *known == command)?;
    if description.is_empty() { None } else { Some(format!("{}: {description}", first_key(keys))) }
}

pub fn help() -> Panel {
    let arrows = ARROW_KEYS.iter().map(|&(modifiers, _, description)| (format!("{modifiers}Arrows"), description));
    let others = KEYS.iter().map(|&(_, keys, description)| (first_key(keys).to_owned(), description));
    let listed = arrows.chain(others).filter(|(_, description)| !description.is_empty());
    let entries: Vec<String> = listed.map(|(key, description)| format!("{key:18}{description:34}")).collect();
    let height = entries.len().div_ceil(2);
    let row = |index: usize| entries.iter().skip(index).step_by(height).cloned().collect::<String>();
    let mut panel = Panel::new(ACCENT);
    panel.lines.push(PanelLine::heading("The editor's keys", ACCENT));
    panel.lines.extend((0..height).map(|index| PanelLine::left(row(index).trim_end(), Colour::WHITE)));
    panel.lines.push(PanelLine::gap());
    let strokes = "Hold Space to paint as you move. A line, rectangle or selection takes a press at each end.";
    panel.lines.push(PanelLine::left(strokes, Colour::MUTED));
    panel
}
