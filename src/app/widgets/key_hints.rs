//! A line that says what the keys do, such as "P pause  Esc menu".

use crate::app::input::KeyBindings;
use crate::pack::{Align, Colour, Command, GLYPH_WIDTH, LINE_HEIGHT};
use crate::view::{DrawList, OldText, Rect, text_width};

const GAP: &str = "  ";

/// A line of hints, built with the most important first. A click on a command's hint runs that command.
#[derive(Default)]
pub struct KeyHints(Vec<(String, Option<Command>)>);

/// The clickable areas of a drawn frame, each with the command that it runs.
#[derive(Default)]
pub struct Hotspots(pub Vec<(Rect, Command)>);

impl KeyHints {
    pub fn text(mut self, hint: impl Into<String>) -> KeyHints {
        self.0.push((hint.into(), None));
        self
    }

    /// Adds a hint such as "P pause", unless the command has no key.
    pub fn command(mut self, bindings: &KeyBindings, command: Command, label: &str) -> KeyHints {
        let key = bindings.keys_of_command(command).into_iter().next();
        self.0.extend(key.map(|key| (format!("{key} {label}"), Some(command))));
        self
    }

    pub fn command_if(self, is_wanted: bool, bindings: &KeyBindings, command: Command, label: &str) -> KeyHints {
        if is_wanted { self.command(bindings, command, label) } else { self }
    }

    pub fn line(&self) -> String {
        self.0.iter().map(|(hint, _)| hint.as_str()).collect::<Vec<_>>().join(GAP)
    }

    /// Draws the line centred on `middle`, with its top at `y`. The last hints are dropped until it fits, but the hint
    /// for the menu is kept.
    pub fn draw(mut self, list: &mut DrawList, (middle, y): (i32, i32), mouse: Option<(i32, i32)>) -> Hotspots {
        while text_width(&self.line(), 1) > list.bounds().width {
            let last = self.0.iter().rposition(|&(_, command)| command != Some(Command::Menu));
            self.0.remove(last.unwrap_or(0));
        }
        let mut hotspots = Vec::new();
        let mut x = Align::Centre.start(middle, text_width(&self.line(), 1));
        for (hint, command) in &self.0 {
            let area = Rect::new(x - GLYPH_WIDTH / 2, y - 1, text_width(hint, 1) + GLYPH_WIDTH, LINE_HEIGHT);
            hotspots.extend(command.map(|command| (area, command)));
            x += text_width(hint, 1) + text_width(GAP, 1);
        }
        if let Some((area, _)) = hotspots.iter().find(|(area, _)| mouse.is_some_and(|point| area.contains(point))) {
            list.fill(*area, Colour::MUTED.faded(0.3));
        }
        list.old_text((middle, y), Align::Centre, 1, Colour::MUTED, &self.line());
        Hotspots(hotspots)
    }
}

impl Hotspots {
    pub fn command_at(&self, point: (i32, i32)) -> Option<Command> {
        self.0.iter().find(|(area, _)| area.contains(point)).map(|&(_, command)| command)
    }
}
