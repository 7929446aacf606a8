//! The editor's keys, and the help that lists them.

use Binding::{Arrows, Described, Keys};
use EditorCommand::{Canvas, File, Level, Screen};

use super::command::{EditorCommand, FileCommand, LevelCommand, ScreenCommand};
use crate::app::input::InputDevice;
use crate::app::pop_ups::{HelpRow, HelpTable};
use crate::app::widgets::{KeyGroup, key_name};
use crate::edit::{CanvasCommand, PressedBy, Tool};
use crate::pack::Key;
use crate::source::name_as_words;
use crate::world::Way;

/// The keys that choose the first swatches of the palette.
const SWATCH_KEYS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];
/// What the help and the hints call the key that the bindings write as `Ctrl+`.
const SHORTCUT_PREFIX: &str = if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };

#[derive(Clone, Copy)]
enum Binding {
    /// A command and its keys, separated by spaces. The help shows the first key of the device in use.
    Keys(EditorCommand, &'static str),
    /// The modifiers that are held with an arrow, and the command for each arrow.
    Arrows(&'static str, fn(Way) -> EditorCommand),
    /// A use of the mouse or the keyboard that is handled elsewhere, and is here only for the help.
    Described(&'static str),
}

const fn tool(tool: Tool, key: &'static str) -> Binding {
    Keys(Canvas(CanvasCommand::ChooseTool(tool)), key)
}

/// Bindings, each with its description.
type Bindings = &'static [(Binding, &'static str)];

const DRAWING: Bindings = &[
    (Arrows("", EditorCommand::MoveCursor), "Move the cursor"),
    (Keys(Canvas(CanvasCommand::UseTool(PressedBy::Key)), "Space Enter NumpadEnter PadA"), "Use the tool"),
    (Keys(Canvas(CanvasCommand::Erase(PressedBy::Key)), "Delete Backspace PadX"), "Erase"),
    (Described("Click"), "Use the tool"),
    (Described("Right-click"), "Erase"),
    (Keys(EditorCommand::StepSwatch(1), "Tab ] PadR"), "Next in the palette"),
    (Keys(EditorCommand::StepSwatch(-1), "Shift+Tab [ PadL"), "Previous in the palette"),
    (Described("1 to 9, 0"), "Choose from the palette"),
];

const TOOL_KEYS: Bindings = &[
    (tool(Tool::Paint, "P"), "Paint"),
    (tool(Tool::Erase, "E"), "Erase, a layer at a time"),
    (tool(Tool::Fill, "F"), "Fill"),
    (tool(Tool::Pick, "I"), "Pick from the board"),
    (tool(Tool::Select, "S"), "Select, then drag to move"),
    (tool(Tool::Line, "L"), "Line"),
    (tool(Tool::Rectangle, "R"), "Rectangle"),
    (tool(Tool::FilledRectangle, "B"), "Filled rectangle"),
    (Keys(Canvas(CanvasCommand::NextMirror), "M"), "Mirror what is painted"),
];

const EDITING: Bindings = &[
    (Keys(EditorCommand::Undo, "Ctrl+Z PadY"), "Undo"),
    (Keys(EditorCommand::Redo, "Ctrl+Y Ctrl+Shift+Z"), "Redo"),
    (Keys(Canvas(CanvasCommand::SelectAll), "Ctrl+A"), "Select all"),
    (Keys(Canvas(CanvasCommand::Cut), "Ctrl+X"), "Cut the selection"),
    (Keys(Canvas(CanvasCommand::Copy), "Ctrl+C"), "Copy the selection"),
    (Keys(Canvas(CanvasCommand::Paste), "Ctrl+V"), "Paste"),
    (Keys(Canvas(CanvasCommand::Clear), "Ctrl+Shift+Delete Ctrl+Shift+Backspace"), "Clear the level"),
    (Keys(Screen(ScreenCommand::AskSize), "Ctrl+R"), "Type a size"),
    (Arrows("Ctrl+", |way| Canvas(CanvasCommand::MoveFarEdge(way))), "Move the right or bottom edge"),
    (Arrows("Ctrl+Shift+", |way| Canvas(CanvasCommand::MoveNearEdge(way))), "Move the left or top edge"),
];

const VIEW: Bindings = &[
    (Keys(EditorCommand::Zoom(1), "PageUp + = NumpadAdd"), "Zoom in"),
    (Keys(EditorCommand::Zoom(-1), "PageDown - NumpadSubtract"), "Zoom out"),
    (Described("Wheel"), "Zoom at the pointer"),
    (Keys(EditorCommand::FitView, "V"), "Show the whole level"),
    (Arrows("Shift+", EditorCommand::Pan), "Pan"),
    (Described("Middle button"), "Drag to pan"),
    (Keys(Screen(ScreenCommand::Fullscreen), "F11"), "Full screen"),
];

const LEVELS: Bindings = &[
    (Keys(Level(LevelCommand::Step(-1)), ","), "Previous level"),
    (Keys(Level(LevelCommand::Step(1)), "."), "Next level"),
    (Keys(Screen(ScreenCommand::AskLevel), "Ctrl+G"), "Go to a level by number"),
    (Keys(Level(LevelCommand::Add), "Ctrl+N"), "Add a level"),
    (Keys(Level(LevelCommand::Duplicate), "Ctrl+D"), "Duplicate the level"),
    (Keys(Level(LevelCommand::Delete), "Ctrl+Delete Ctrl+Backspace"), "Delete the level"),
    (Keys(Level(LevelCommand::Move(-1)), "Ctrl+PageUp"), "Move the level up"),
    (Keys(Level(LevelCommand::Move(1)), "Ctrl+PageDown"), "Move the level down"),
    (Keys(Screen(ScreenCommand::AskTitle), "F2 Ctrl+T"), "Title the level"),
    (Keys(EditorCommand::AskData, "D"), "Change the level's data"),
];

const FILES: Bindings = &[
    (Keys(File(FileCommand::New), "Ctrl+Shift+N"), "Start a blank map"),
    (Keys(File(FileCommand::Open), "Ctrl+O"), "Open another map"),
    (Keys(File(FileCommand::Save), "Ctrl+S"), "Save"),
    (Keys(File(FileCommand::SaveAs), "Ctrl+Shift+S"), "Save under a new name"),
    (Keys(File(FileCommand::Rename), "Shift+F2"), "Rename one of your maps"),
    (Keys(File(FileCommand::Menu), "F10 PadSelect"), "New, open, save and more"),
];

const FINISHING: Bindings = &[
    (Keys(EditorCommand::NextMark, "N"), "Go to the next marked cell"),
    (Keys(EditorCommand::AskBot, "W"), "Ask a bot, then the next one"),
    (Keys(Screen(ScreenCommand::Play), "F5 Ctrl+Enter PadStart"), "Play the level, and come back"),
    (Keys(Screen(ScreenCommand::Help), "H F1"), "List the keys"),
    (Keys(Screen(ScreenCommand::Cancel), "Escape PadB"), "Cancel, or leave"),
];

const SECTIONS: [(&str, Bindings); 7] = [
    ("Drawing", DRAWING),
    ("Tools", TOOL_KEYS),
    ("Editing", EDITING),
    ("View", VIEW),
    ("Levels", LEVELS),
    ("Files", FILES),
    ("Checking and leaving", FINISHING),
];

impl Binding {
    /// What the user presses on a device, or `None` if the device has nothing for this binding.
    fn name_on(self, device: InputDevice) -> Option<String> {
        let name = match (self, device) {
            (Keys(_, keys), _) => keys.split(' ').find_map(|combination| combination_name(combination, device)),
            (Arrows(modifiers, _), InputDevice::Keyboard) => Some(format!("{modifiers}{}", KeyGroup::Arrows)),
            (Arrows("", _), InputDevice::Pad) => Some(KeyGroup::DPad.to_string()),
            (Described(name), InputDevice::Keyboard) => Some(name.to_owned()),
            _ => None,
        };
        Some(name?.replace("Ctrl+", SHORTCUT_PREFIX))
    }

    fn gives(self, command: EditorCommand) -> bool {
        match self {
            Keys(bound, _) => bound == command,
            Arrows(_, command_for) => Way::STRAIGHT.into_iter().any(|way| command_for(way) == command),
            Described(_) => false,
        }
    }
}

/// The name of a key with its modifiers, such as `Ctrl+Z`, or `None` if the key belongs to another device.
fn combination_name(combination: &str, device: InputDevice) -> Option<String> {
    let key = combination.trim_start_matches("Ctrl+").trim_start_matches("Shift+");
    Some(format!("{}{}", combination.strip_suffix(key)?, key_name(&Key::named(key).ok()?, device)?))
}

fn all_bindings() -> impl Iterator<Item = (Binding, &'static str)> {
    SECTIONS.into_iter().flat_map(|(_, bindings)| bindings).copied()
}

/// The command for a key, such as `Z` with the modifiers `Ctrl+Shift+`.
pub fn command_for_key(modifiers: &str, name: &str) -> Option<EditorCommand> {
    let combination = format!("{modifiers}{name}");
    if let Some(index) = SWATCH_KEYS.iter().position(|&key| key == combination) {
        return Some(EditorCommand::ChooseSwatch(index));
    }
    let arrow = Way::STRAIGHT.into_iter().find(|&way| name_as_words(way.name()) == name.trim_start_matches("Pad"));
    all_bindings().find_map(|(binding, _)| match binding {
        Keys(command, keys) if keys.split(' ').any(|key| key == combination) => Some(command),
        Arrows(held, command_for) if held == modifiers => arrow.map(command_for),
        _ => None,
    })
}

/// The key that chooses the swatch with this index, if there is one.
pub fn swatch_key(index: usize) -> Option<&'static str> {
    SWATCH_KEYS.get(index).copied()
}

/// The status line's hint for a command's button, such as "Undo (Ctrl+Z)".
pub fn hint_for(command: EditorCommand, device: InputDevice) -> Option<String> {
    let (binding, description) = all_bindings().find(|(binding, _)| binding.gives(command))?;
    Some(binding.name_on(device).map_or_else(|| description.to_owned(), |key| format!("{description} ({key})")))
}

/// The tables of the help, with the keys or the buttons of `device`.
pub fn help_tables(device: InputDevice) -> Vec<HelpTable> {
    let row = |&(binding, description): &(Binding, &str)| {
        Some(HelpRow::Keys(description.to_owned(), vec![binding.name_on(device)?]))
    };
    let table = |(heading, bindings): (&str, Bindings)| HelpTable {
        heading: heading.to_owned(),
        rows: bindings.iter().filter_map(row).collect(),
    };
    SECTIONS.into_iter().map(table).filter(|table| !table.rows.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::editor::commands::labels::{TOOLS, tool_name};

    #[test]
    fn the_help_calls_each_tool_what_its_button_does() {
        for tool in TOOLS {
            let hint = hint_for(Canvas(CanvasCommand::ChooseTool(tool)), InputDevice::Keyboard).unwrap();
            assert!(hint.starts_with(tool_name(tool)), "{hint}");
        }
    }

    #[test]
    fn a_hint_names_only_a_key_of_the_device_in_use() {
        let devices = [InputDevice::Keyboard, InputDevice::Pad];
        let hints = devices.map(|device| hint_for(EditorCommand::Undo, device).unwrap());
        assert_eq!(hints, [format!("Undo ({SHORTCUT_PREFIX}Z)"), "Undo (Y)".to_owned()]);
    }
}
