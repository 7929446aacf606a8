//! The initials with which a player signs a score.

use serde::{Deserialize, Serialize};

/// Up to three capital letters from A to Z, or digits. Every other character is dropped, so initials from a stored file
/// are harmless and can be drawn in any font.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Initials(String);

impl Initials {
    pub const LENGTH: usize = 3;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() == Initials::LENGTH
    }

    /// Appends a letter or a digit, if there is room. Any other character is ignored.
    pub fn push(&mut self, character: char) {
        if character.is_ascii_alphanumeric() && !self.is_full() {
            self.0.push(character.to_ascii_uppercase());
        }
    }

    pub fn pop(&mut self) {
        self.0.pop();
    }
}

impl From<String> for Initials {
    fn from(text: String) -> Initials {
        let mut initials = Initials::default();
        text.chars().for_each(|character| initials.push(character));
        initials
    }
}

#[cfg(test)]
mod tests {
    use super::Initials;

    #[test]
    fn stored_initials_keep_only_three_letters_or_digits() {
        let read = |json: &str| serde_json::from_str::<Initials>(json).unwrap();
        assert_eq!(read(r#""\u001b[\n{a}\u202e7 é z and more""#).as_str(), "A7Z");
        assert_eq!(serde_json::to_string(&read(r#""ab""#)).unwrap(), r#""AB""#);
    }
}
