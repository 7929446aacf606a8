//! A file's tokens. They show what Rhai's tree does not: where a piece of syntax ends, and the text of `switch` cases.

use rhai::{Position, Stmt, Token};
use rustc_hash::FxHashSet;

use super::tree::{SyntaxNode, SyntaxTree};

/// A file's tokens in source order, without comments.
#[derive(Default)]
pub struct Tokens(pub Vec<(Token, Position)>);

fn is_opening_bracket(token: &Token) -> bool {
    matches!(token, Token::LeftParen | Token::LeftBracket | Token::QuestionBracket | Token::LeftBrace | Token::MapStart)
}

fn is_closing_bracket(token: &Token) -> bool {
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

    /// The position of the first token after the statement that contains `position`.
    pub fn end_of_statement(&self, position: Position) -> Option<Position> {
        let mut depth = 0;
        let mut is_in_parameters = false;
        for [(before, _), (token, position)] in self.starting_at(position).array_windows() {
            match token {
                _ if is_opening_bracket(token) => depth += 1,
                _ if is_closing_bracket(token) && depth > 0 => depth -= 1,
                _ if is_closing_bracket(token) => return Some(*position),
                // A comma between a closure's parameters does not end the statement.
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

    /// The first token of code, as opposed to data, beyond column 65,535. Rhai stops counting columns there, so the
    /// passes could not tell such tokens apart.
    pub fn code_past_the_last_column(&self) -> Option<Position> {
        let is_code = |token: &Token| {
            matches!(token, Token::Identifier(_) | Token::Reserved(_) | Token::PowerOf | Token::PowerOfAssign)
                || token.is_standard_keyword() && !matches!(token, Token::True | Token::False)
        };
        let mut uncounted = self.0.array_windows().filter(|[(_, start), _]| start.position() == Some(u16::MAX.into()));
        uncounted.find(|[(token, _), (next, _)]| is_code(token) && *next != Token::Colon).map(|[(_, start), _]| *start)
    }
}

/// Whether a `|` after this token is an operator, and not the start of a closure.
fn ends_a_value(token: &Token) -> bool {
    let is_number = matches!(token, Token::IntegerConstant(_) | Token::FloatConstant(_));
    let is_text = matches!(token, Token::CharConstant(_) | Token::StringConstant(_));
    let is_word = matches!(token, Token::True | Token::False | Token::Identifier(_) | Token::Reserved(_));
    is_number || is_text || is_word || is_closing_bracket(token) || *token == Token::Unit
}

pub struct Switch {
    pub keyword: Position,
    /// The position of the `{` that opens the cases.
    pub block: Position,
    /// The cases that are string literals. Rhai's tree keeps only their hashes.
    pub names: Vec<(String, Position)>,
}

/// The state of `find_switches` for one pair of brackets.
#[derive(Default)]
struct Brackets {
    start: Position,
    /// The `switch` keywords directly inside these brackets whose blocks have not been reached yet.
    waiting: Vec<Position>,
    has_cases: bool,
    names: Vec<(String, Position)>,
}

/// Finds each `switch` in a file that has at least one case.
pub fn find_switches(tree: &SyntaxTree, tokens: &Tokens) -> Vec<Switch> {
    let position_if_switch = |node: SyntaxNode| match node.statement()? {
        Stmt::Switch(switch, position) if !switch.1.expressions.is_empty() => Some(*position),
        _ => None,
    };
    let with_cases: FxHashSet<Position> = tree.nodes().filter_map(position_if_switch).collect();
    let mut switches = Vec::new();
    let mut outer = Vec::new();
    let mut current = Brackets::default();
    for [(before, _), (token, position), (after, _)] in tokens.0.array_windows() {
        match token {
            _ if is_opening_bracket(token) => {
                outer.push(std::mem::replace(&mut current, Brackets { start: *position, ..Brackets::default() }));
            }
            _ if is_closing_bracket(token) => {
                let closed = std::mem::replace(&mut current, outer.pop().unwrap_or_default());
                if closed.has_cases
                    && let Some(keyword) = current.waiting.pop()
                {
                    switches.push(Switch { keyword, block: closed.start, names: closed.names });
                }
            }
            Token::Switch if with_cases.contains(position) => current.waiting.push(*position),
            Token::DoubleArrow => current.has_cases = true,
            Token::StringConstant(text)
                if matches!(before, Token::LeftBrace | Token::RightBrace | Token::Comma | Token::Pipe)
                    && matches!(after, Token::DoubleArrow | Token::Pipe | Token::If) =>
            {
                current.names.push((text.to_string(), *position));
            }
            _ => {}
        }
    }
    switches
}
