//! Names the characters that word processors and web pages slip into code.

/// If `text` starts with a character that is not ASCII, says which one it is and what to write in its place.
pub fn unexpected_character(text: &str) -> Option<String> {
    let character = text.chars().next().filter(|character| !character.is_ascii())?;
    let code = format!("U+{:04X}", u32::from(character));
    Some(match character {
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => {
            format!("unexpected curly quote `{character}` ({code}); write a straight `\"`")
        }
        '‘' | '’' | '‚' | '‛' | '′' | '´' => {
            format!("unexpected curly quote `{character}` ({code}); text stands between straight `\"` quotes")
        }
        '‐'..='―' | '−' => format!("unexpected dash `{character}` ({code}); write a plain `-`"),
        '\u{a0}' | '\u{202f}' => format!("unexpected no-break space ({code}); write an ordinary space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            format!("unexpected invisible character ({code}); delete it")
        }
        _ if character.is_whitespace() || character.is_control() => {
            format!("unexpected kind of space ({code}); write an ordinary space")
        }
        _ => format!("unexpected character `{character}` ({code})"),
    })
}
