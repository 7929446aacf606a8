//! Text in a form that cannot steer a terminal.

use std::borrow::Cow;

/// Spells out each control character, such as `\u001b`. JSON spells them so too, and therefore keeps its meaning.
pub fn visible(text: &str) -> Cow<'_, str> {
    spell_out(text, char::is_control)
}

/// The same for text of many lines.
pub fn visible_lines(text: &str) -> Cow<'_, str> {
    spell_out(text, |character| character.is_control() && character != '\n')
}

fn spell_out(text: &str, is_hidden: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_hidden) {
        return text.into();
    }
    let spell = |c: char| if is_hidden(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    text.chars().map(spell).collect::<String>().into()
}
