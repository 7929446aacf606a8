//! Splits text with `{NAME}` placeholders, as in the HUD and on labels.
//!
//! `{{` is a literal brace, and so is the `}}` that closes it. Any other `}` stands for itself.

#[derive(Debug, PartialEq, Eq)]
pub enum TemplatePart {
    Text(String),
    Placeholder(String),
}

impl TemplatePart {
    pub fn placeholder(&self) -> Option<&str> {
        if let TemplatePart::Placeholder(name) = self { Some(name) } else { None }
    }
}

pub const HOW_TO_SHOW_A_BRACE: &str = "to show a brace, write `{{`";

pub fn split_placeholders(text: &str) -> Result<Vec<TemplatePart>, String> {
    let mut parts = Vec::new();
    let mut literal = String::new();
    let mut open_braces = 0;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        let is_doubled = rest.starts_with(character);
        match character {
            '{' if is_doubled => {
                open_braces += 1;
                literal.extend(characters.next());
            }
            '}' if is_doubled && open_braces > 0 => {
                open_braces -= 1;
                literal.extend(characters.next());
            }
            '{' => {
                let unclosed = || format!("a `{{` in this text has no `}}`; {HOW_TO_SHOW_A_BRACE}");
                let (name, after) = rest.split_once('}').ok_or_else(unclosed)?;
                parts.push(TemplatePart::Text(std::mem::take(&mut literal)));
                parts.push(TemplatePart::Placeholder(name.to_owned()));
                characters = after.chars();
            }
            _ => literal.push(character),
        }
    }
    parts.push(TemplatePart::Text(literal));
    Ok(parts)
}

/// Doubles the braces in `text`, so that `split_placeholders` returns it unchanged as literal text.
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
