//! Text with `{NAME}` in it, as the HUD and labels have.
//!
//! `{{` is a brace, and so is the `}}` that closes it. Any other `}` stands for itself.

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Placeholder(String),
}

pub const HOW_TO_SHOW_A_BRACE: &str = "to show a brace, write `{{`";

pub fn split_placeholders(text: &str) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    let mut plain = String::new();
    let mut open_braces = 0;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        let is_doubled = rest.starts_with(character);
        match character {
            '{' if is_doubled => {
                open_braces += 1;
                plain.extend(characters.next());
            }
            '}' if is_doubled && open_braces > 0 => {
                open_braces -= 1;
                plain.extend(characters.next());
            }
            '{' => {
                let unclosed = || format!("a `{{` in this text has no `}}`; {HOW_TO_SHOW_A_BRACE}");
                let (name, after) = rest.split_once('}').ok_or_else(unclosed)?;
                parts.extend([Part::Text(std::mem::take(&mut plain)), Part::Placeholder(name.to_owned())]);
                characters = after.chars();
            }
            _ => plain.push(character),
        }
    }
    parts.push(Part::Text(plain));
    Ok(parts)
}

/// Gives text that `split_placeholders` turns back into this.
pub fn escape_braces(text: &str) -> String {
    let mut escaped = String::new();
    let mut open_braces = 0;
    for character in text.chars() {
        escaped.push(character);
        match character {
            '{' => open_braces += 1,
            '}' if open_braces > 0 => open_braces -= 1,
            _ => continue,
        }
        escaped.push(character);
    }
    escaped
}
