//! Finds each `switch` among a file's tokens, with the names that it has as cases. Rhai keeps only their hashes.

use rhai::{Position, Stmt, Token};
use rustc_hash::FxHashSet;

use super::tokens::{Tokens, is_closing_bracket, is_opening_bracket};
use super::tree::SyntaxTree;

pub struct Switch {
    pub keyword: Position,
    /// Of the `{` that follows the value that it switches on.
    pub block: Position,
    /// The cases that are text.
    pub names: Vec<(String, Position)>,
}

/// What is known of one pair of brackets while the tokens between them are read.
#[derive(Default)]
struct Brackets {
    start: Position,
    /// The `switch` keywords directly inside whose blocks are yet to come.
    waiting: Vec<Position>,
    has_cases: bool,
    names: Vec<(String, Position)>,
}

/// Leaves out any `switch` without cases.
pub fn find_switches(tree: &SyntaxTree, tokens: &Tokens) -> Vec<Switch> {
    let with_cases: FxHashSet<Position> = tree
        .nodes()
        .filter_map(|node| match node.statement()? {
            Stmt::Switch(switch, position) if !switch.1.expressions.is_empty() => Some(*position),
            _ => None,
        })
        .collect();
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
