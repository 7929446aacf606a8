//! A line of text that is being typed.

const MAX_CHARACTERS: usize = 120;

#[derive(Default)]
pub struct TextField {
    text: String,
}

impl TextField {
    pub fn new(text: &str) -> TextField {
        TextField { text: text.to_owned() }
    }

    pub fn type_in(&mut self, typed: &str) {
        let free = MAX_CHARACTERS.saturating_sub(self.text.chars().count());
        self.text.extend(typed.chars().filter(|character| !character.is_control()).take(free));
    }

    pub fn delete_last(&mut self) {
        self.text.pop();
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// The last `max_characters` of the text, followed by a cursor.
    pub fn shown(&self, max_characters: usize) -> String {
        let hidden = self.text.chars().count().saturating_sub(max_characters);
        self.text.chars().skip(hidden).chain(['_']).collect()
    }
}
