//! Prepares a script's text for the operator in `powers`, and keeps what it takes to find its columns again.

use std::collections::BTreeMap;

use rhai::{Position, Token};

/// The text that was put into the scripts, by the line and column that it went in front of.
#[derive(Default)]
pub struct Insertions(BTreeMap<(usize, usize), String>);

impl Insertions {
    /// Wraps each exponent among the text's tokens. `None` when there is none.
    pub fn mark_powers(&mut self, text: &str, tokens: &[(Token, Position)]) -> Option<String> {
        // Rhai stops counting columns on a very long line.
        let place = |position: Position| {
            position.line().zip(position.position().filter(|&column| column < usize::from(u16::MAX)))
        };
        let mut new = Vec::new();
        for (at, (token, position)) in tokens.iter().enumerate() {
            match (token, place(*position)) {
                (Token::PowerOf, Some(operator)) => new.push((operator, "** () ")),
                (Token::PowerOfAssign, Some((line, column))) => {
                    if let Some(end) = end_of_statement(&tokens[at..]).and_then(place) {
                        new.extend([((line, column + "**=".len()), " () ** ("), (end, ")")]);
                    }
                }
                _ => {}
            }
        }
        if new.is_empty() {
            return None;
        }
        for (place, addition) in new {
            self.0.entry(place).or_default().push_str(addition);
        }
        Some(self.insert_into(text))
    }

    fn insert_into(&self, text: &str) -> String {
        let mut marked = String::new();
        for (line, line_text) in (1..).zip(text.split_inclusive('\n')) {
            let mut additions = self.on_line(line).peekable();
            for (column, character) in (1..).zip(line_text.chars()) {
                marked.extend(additions.next_if(|&(at, _)| at == column).map(|(_, addition)| addition));
                marked.push(character);
            }
        }
        marked
    }

    fn on_line(&self, line: usize) -> impl Iterator<Item = (usize, &str)> {
        self.0.range((line, 0)..(line + 1, 0)).map(|(&(_, column), addition)| (column, addition.as_str()))
    }

    /// Where a column of the marked text is in the script as it was written.
    pub fn written_column(&self, line: usize, mut column: usize) -> usize {
        for (at, addition) in self.on_line(line) {
            if column > at {
                column = at.max(column.saturating_sub(addition.len()));
            }
        }
        column
    }
}

fn end_of_statement(tokens: &[(Token, Position)]) -> Option<Position> {
    let mut depth = 0;
    for (token, position) in tokens {
        match token {
            Token::LeftParen | Token::LeftBracket | Token::QuestionBracket | Token::LeftBrace | Token::MapStart => {
                depth += 1
            }
            Token::RightParen | Token::RightBracket | Token::RightBrace if depth > 0 => depth -= 1,
            Token::RightBrace | Token::SemiColon | Token::Comma if depth == 0 => return Some(*position),
            _ => {}
        }
    }
    None
}
