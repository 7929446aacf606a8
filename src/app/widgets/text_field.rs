//! A line of text that is being typed.

use crate::pack::Key;

const MOST_BYTES: usize = 120;
const SHOWN_BYTES: usize = 22;

#[derive(Default)]
pub struct TextField {
    text: String,
}

impl TextField {
    /// Keys that are no text do nothing.
    pub fn type_key(&mut self, key: &Key) {
        match key.name() {
            "Backspace" => _ = self.text.pop(),
            "Space" => self.text.push(' '),
            name if name.chars().count() == 1 && self.text.len() < MOST_BYTES => {
                self.text.push_str(&name.to_lowercase())
            }
            _ => {}
        }
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// The end of the text, with a cursor.
    pub fn shown(&self) -> String {
        format!("{}_", &self.text[self.text.floor_char_boundary(self.text.len().saturating_sub(SHOWN_BYTES))..])
    }
}
