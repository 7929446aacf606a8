//! A file's tokens. They show where a piece of syntax ends, which Rhai's tree does not.

use rhai::{Position, Token};

/// In the order of the file, without comments.
#[derive(Default)]
pub struct Tokens(pub Vec<(Token, Position)>);

pub fn is_opening_bracket(token: &Token) -> bool {
    matches!(token, Token::LeftParen | Token::LeftBracket | Token::QuestionBracket | Token::LeftBrace | Token::MapStart)
}

pub fn is_closing_bracket(token: &Token) -> bool {
    matches!(token, Token::RightParen | Token::RightBracket | Token::RightBrace)
}

impl Tokens {
    fn starting_at(&self, position: Position) -> &[(Token, Position)] {
        &self.0[self.0.partition_point(|&(_, start)| start < position)..]
    }

    /// Where the token after the one at this position begins.
    pub fn position_after(&self, position: Position) -> Option<Position> {
        self.starting_at(position).get(1).map(|&(_, next)| next)
    }

    /// The position of the first token after the statement that goes on at `position`.
    pub fn end_of_statement(&self, position: Position) -> Option<Position> {
        let mut depth = 0;
        let mut is_in_parameters = false;
        for [(before, _), (token, position)] in self.starting_at(position).array_windows() {
            match token {
                _ if is_opening_bracket(token) => depth += 1,
                _ if is_closing_bracket(token) && depth > 0 => depth -= 1,
                _ if is_closing_bracket(token) => return Some(*position),
                // The commas between a closure's parameters end nothing.
                Token::Pipe => is_in_parameters = !is_in_parameters && !ends_a_value(before),
                Token::SemiColon | Token::Comma if depth == 0 && !is_in_parameters => return Some(*position),
                _ => {}
            }
        }
        None
    }

    /// Whether a `;` follows the call whose name is at this position.
    pub fn has_semicolon_after_call(&self, name: Position) -> bool {
        let mut depth = 0;
        for [(token, _), (next, _)] in self.starting_at(name).array_windows().skip(1) {
            depth += i32::from(is_opening_bracket(token)) - i32::from(is_closing_bracket(token));
            if depth == 0 {
                return *next == Token::SemiColon;
            }
        }
        false
    }

    /// The position of the name of the function whose body begins at `body`.
    pub fn function_name(&self, body: Position) -> Option<Position> {
        let before = &self.0[..self.0.partition_point(|&(_, start)| start < body)];
        let header = &before[before.iter().rposition(|(token, _)| *token == Token::Fn)?..];
        let parameters = header.iter().position(|(token, _)| matches!(token, Token::LeftParen | Token::Unit))?;
        Some(header[parameters - 1].1)
    }

    /// Rhai stops counting columns on a very long line, and no pass can tell the code there apart.
    /// This gives the first token there that is more than data.
    pub fn code_past_the_last_column(&self) -> Option<Position> {
        let is_code = |token: &Token| {
            matches!(token, Token::Identifier(_) | Token::Reserved(_) | Token::PowerOf | Token::PowerOfAssign)
                || token.is_standard_keyword() && !matches!(token, Token::True | Token::False)
        };
        self.0.array_windows().find_map(|[(token, position), (next, _)]| {
            let is_uncounted = position.position() == Some(u16::MAX.into());
            (is_uncounted && is_code(token) && *next != Token::Colon).then_some(*position)
        })
    }
}

/// Whether a `|` after this token is an operator, and not the start of a closure.
fn ends_a_value(token: &Token) -> bool {
    let is_literal = matches!(
        token,
        Token::IntegerConstant(_)
            | Token::FloatConstant(_)
            | Token::CharConstant(_)
            | Token::StringConstant(_)
            | Token::True
            | Token::False
            | Token::Unit
    );
    is_literal || is_closing_bracket(token) || matches!(token, Token::Identifier(_) | Token::Reserved(_))
}
