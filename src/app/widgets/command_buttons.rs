//! A group of buttons that each run a command and show its key.

use super::button::{ButtonState, TextButton};
use super::hotspots::Hotspots;
use super::key_cap::KeyCap;
use super::key_names::KeyNames;
use super::style::control_height;
use crate::pack::{Align, Colour, Command};
use crate::source::name_as_words;
use crate::view::{DrawList, Panel, Rect, TextShaper, TextStyle};

/// The space between two buttons.
const GAP: i32 = 6;
/// The space to the right of a button's key.
const KEY_MARGIN: i32 = 8;

struct CommandButton {
    command: Command,
    label: String,
    key: Option<String>,
}

/// Buttons in rows. The first is the main one.
pub struct CommandButtons {
    buttons: Vec<CommandButton>,
    height: i32,
    /// The index of the button that is highlighted. At first it is the main one, unless that is the only one.
    pub selected: Option<usize>,
}

/// How many buttons go in each row.
#[derive(Clone, Copy)]
pub enum ButtonRows {
    One,
    /// Half of the buttons go in each of two rows.
    Two,
    /// The main button has the first row to itself, and each other row has this many.
    UnderMain(usize),
}

impl CommandButtons {
    /// Makes a button for each command. Its label gets a capital letter.
    pub fn new<'a>(commands: impl IntoIterator<Item = (Command, &'a str)>, keys: KeyNames) -> CommandButtons {
        let button = |(command, label)| CommandButton {
            command,
            label: name_as_words(label),
            key: keys.first_of_command(command),
        };
        let buttons: Vec<_> = commands.into_iter().map(button).collect();
        let selected = if buttons.len() > 1 { Some(0) } else { None };
        CommandButtons { buttons, height: control_height(keys.device), selected }
    }

    fn rows(&self, rows: ButtonRows) -> Vec<&[CommandButton]> {
        match rows {
            ButtonRows::One => vec![&self.buttons],
            ButtonRows::Two => <[_; 2]>::from(self.buttons.split_at(self.buttons.len() / 2)).to_vec(),
            ButtonRows::UnderMain(columns) => {
                let (main, others) = self.buttons.split_at(self.buttons.len().min(1));
                [main].into_iter().chain(others.chunks(columns)).collect()
            }
        }
    }

    /// The width and height that show every label and key.
    pub fn size(&self, rows: ButtonRows, shaper: &TextShaper) -> (i32, i32) {
        let row_width = |row: &&[CommandButton]| {
            let widths = row.iter().map(|button| button.width(shaper) + GAP);
            match rows {
                ButtonRows::One | ButtonRows::Two => widths.sum::<i32>() - GAP,
                ButtonRows::UnderMain(_) => widths.max().unwrap_or(0) * row.len() as i32 - GAP,
            }
        };
        let rows = self.rows(rows);
        (rows.iter().map(row_width).max().unwrap_or(0), rows.len() as i32 * (self.height + GAP) - GAP)
    }

    /// Stretches the buttons across `area`, and returns where they can be clicked.
    pub fn draw(
        &self,
        list: &mut DrawList,
        mut area: Rect,
        rows: ButtonRows,
        accent: Colour,
        mouse: Option<(i32, i32)>,
    ) -> Hotspots {
        let mut hotspots = Hotspots::default();
        // A label with a key is at the left of its button, and the others in its column line up with it.
        let is_column = matches!(rows, ButtonRows::UnderMain(_));
        let align = if is_column && self.buttons.iter().any(|button| button.key.is_some()) {
            Align::Left
        } else {
            Align::Centre
        };
        for buttons in self.rows(rows) {
            let mut row = Rect { height: self.height, ..area.cut_top(self.height + GAP) };
            // The buttons share the spare width of their row. Under the main button, they are all equally wide.
            let own_width = |button: &CommandButton| match rows {
                ButtonRows::One | ButtonRows::Two => button.width(&list.shaper),
                ButtonRows::UnderMain(_) => 0,
            };
            let widths: Vec<i32> = buttons.iter().map(own_width).collect();
            for (index, button) in buttons.iter().enumerate() {
                let spare = row.width + GAP - widths[index..].iter().map(|width| width + GAP).sum::<i32>();
                let area = row.cut_left(widths[index] + spare / (buttons.len() - index) as i32);
                row.cut_left(GAP);
                let is_selected = self.selected.is_some_and(|index| self.buttons[index].command == button.command);
                let state = if is_selected { ButtonState::Selected } else { ButtonState::Normal };
                let style = TextStyle::BODY.aligned(align);
                button.draw(list, TextButton { state, accent, style, ..TextButton::new(area, &button.label) }, mouse);
                hotspots.add(area, button.command);
            }
        }
        hotspots
    }
}

impl CommandButton {
    fn width(&self, shaper: &TextShaper) -> i32 {
        TextButton::width_for(&self.label, shaper) + self.key.as_ref().map_or(0, |key| KeyCap(key).width(shaper))
    }

    /// Draws the button. If it is too narrow for both, it shows its label without its key.
    fn draw(&self, list: &mut DrawList, mut button: TextButton, mouse: Option<(i32, i32)>) {
        let area = button.area;
        let key = if self.width(&list.shaper) <= area.width { self.key.as_deref().map(KeyCap) } else { None };
        if key.is_some() {
            button.style.align = Align::Left;
        }
        button.draw(list, mouse);
        if let Some(key) = key {
            let x = area.right() - KEY_MARGIN - key.width(&list.shaper);
            key.draw(list, Rect { x, ..area }, Panel::BACKGROUND);
        }
    }
}
