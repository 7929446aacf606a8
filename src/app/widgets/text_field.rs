//! A line of text that is being typed.

const MOST_CHARACTERS: usize = 120;
const SHOWN_CHARACTERS: usize = 16;

#[derive(Default)]
pub struct TextField {
    text: String,
}

impl TextField {
    pub fn type_in(&mut self, typed: &str) {
        let room = MOST_CHARACTERS - self.text.chars().count();
        self.text.extend(typed.chars().filter(|character| !character.is_control()).take(room));
    }

    pub fn delete_last(&mut self) {
        self.text.pop();
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// The end of the text, with a cursor.
    pub fn shown(&self) -> String {
        let hidden = self.text.chars().count().saturating_sub(SHOWN_CHARACTERS);
        self.text.chars().skip(hidden).chain(['_']).collect()
    }
}
