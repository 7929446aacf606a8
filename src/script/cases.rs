//! Prepares a script's text for the operator in `switches`, and keeps the names that each `switch` has as cases.

use rhai::Position;
use rhai::Token;
use rustc_hash::FxHashMap;

use super::error::{ScriptError, ScriptResult};

/// The cases that are text, with their places, by the place of their switch's operator.
#[derive(Default)]
pub struct Cases(FxHashMap<Position, Vec<(String, Position)>>);

impl Cases {
    /// `tokens` are those of a marked script.
    pub fn gather(&mut self, tokens: &[(Token, Position)]) {
        // For each open block, the latest switch that began in it. The cases lie one block further in.
        let mut blocks: Vec<Option<Position>> = vec![None];
        for [(before, _), (token, position), (after, next_position)] in tokens.array_windows() {
            match token {
                Token::LeftBrace | Token::MapStart => blocks.push(None),
                Token::RightBrace => _ = blocks.pop(),
                Token::Switch => {
                    if let Some(switch) = blocks.last_mut() {
                        *switch = Some(*next_position);
                    }
                }
                Token::StringConstant(text)
                    if matches!(before, Token::LeftBrace | Token::RightBrace | Token::Comma | Token::Pipe)
                        && matches!(after, Token::DoubleArrow | Token::Pipe | Token::If) =>
                {
                    if let [.., Some(switch), _] = blocks[..] {
                        self.0.entry(switch).or_default().push((text.to_string(), *position));
                    }
                }
                _ => {}
            }
        }
    }

    /// The first case of a switch that `check` refuses, with the cause.
    pub fn misspelt(
        &self,
        switch: Position,
        check: impl Fn(&str) -> ScriptResult<()>,
    ) -> Option<(ScriptError, Position)> {
        self.0.get(&switch)?.iter().find_map(|(name, position)| Some((check(name).err()?, *position)))
    }
}

/// Adds the operator after each `switch` among the text's tokens. `None` when there is none.
pub fn mark_switches(text: &str, tokens: &[(Token, Position)]) -> Option<String> {
    let switches = tokens.iter().filter(|(token, _)| *token == Token::Switch).map(|(_, position)| position);
    switches.clone().next()?;
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    for (line, column) in switches.rev().filter_map(|position| position.line().zip(position.position())) {
        let Some(line) = lines.get_mut(line - 1) else { continue };
        let Some((at, _)) = line.char_indices().nth(column - 1).filter(|&(at, _)| line[at..].starts_with("switch"))
        else {
            continue;
        };
        let end = at + "switch".len();
        let is_spaced = line[end..].starts_with(' ') && !line[end + 1..].starts_with(['+', '=']);
        line.replace_range(end..end + usize::from(is_spaced), if is_spaced { "+" } else { "+ " });
    }
    Some(lines.join("\n"))
}
