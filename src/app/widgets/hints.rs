//! A line that says what the keys do, such as "P pause  Esc menu".

use crate::app::bindings::Bindings;
use crate::pack::{Align, Colour, Command};
use crate::view::{DrawList, text_width};

const GAP: &str = "  ";

/// The most important come first.
#[derive(Default)]
pub struct Hints(Vec<String>);

impl Hints {
    pub fn text(mut self, hint: impl Into<String>) -> Hints {
        self.0.push(hint.into());
        self
    }

    /// Adds nothing for a command that has no key.
    pub fn command(self, bindings: &Bindings, command: Command, words: &str) -> Hints {
        match bindings.keys_of_command(command).first() {
            Some(key) => self.text(format!("{key} {words}")),
            None => self,
        }
    }

    pub fn line(&self) -> String {
        self.0.join(GAP)
    }

    /// Centred, and without the hints that do not fit.
    pub fn draw(mut self, list: &mut DrawList, y: i32) {
        while text_width(&self.line(), 1) > list.width {
            self.0.pop();
        }
        list.text((list.width / 2, y), Align::Centre, 1, Colour::MUTED, &self.line());
    }
}
