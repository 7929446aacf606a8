//! Lets `switch` match a kind or a direction by its name, as `==` does.
//!
//! Rhai never matches a custom type, and has no hook for it. So each `switch` gets a unary `+` in place of the space
//! after it, and that operator turns kinds and directions into their names. Rhai keeps only hashes of the cases, so
//! their text is taken from the tokens, to report a misspelt one.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, NativeCallContext, Position, Token};
use rustc_hash::FxHashMap;

use super::convert::{self, handle, mismatch};
use super::reads::{Place, Who};
use super::stage::{Api, Stage};
use crate::world::{KindId, Way};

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
                Token::Switch => blocks.last_mut().into_iter().for_each(|switch| *switch = Some(*next_position)),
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
    pub fn misspelt(&self, switch: Position, check: impl Fn(&str) -> Api<()>) -> Option<(String, Position)> {
        self.0.get(&switch)?.iter().find_map(|(name, position)| Some((check(name).err()?, *position)))
    }
}

/// Adds the operator after each `switch` among the text's tokens. `None` when there is none.
pub fn mark(text: &str, tokens: &[(Token, Position)]) -> Option<String> {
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

pub fn register(engine: &mut Engine, stage: &Rc<RefCell<Stage>>) {
    let stage = stage.clone();
    engine.register_fn("+", move |call: NativeCallContext, subject: Dynamic| -> Result<Dynamic, Box<EvalAltResult>> {
        let stage = &*stage.borrow();
        let check = |name: &str| match (subject.is::<KindId>(), subject.is::<Way>()) {
            (true, _) => stage.rules().kinds.named(name).map(drop),
            (_, true) => convert::way_named(name).map(drop),
            _ => Ok(()),
        };
        match stage.functions.cases.misspelt(call.call_position(), check) {
            Some((cause, position)) => Err(EvalAltResult::ErrorRuntime(cause.into(), position).into()),
            None => Ok(by_name(subject, stage)?),
        }
    });
}

/// Also refuses closures, which Rhai would hash together with all that they have captured.
fn by_name(subject: Dynamic, stage: &Stage) -> Api<Dynamic> {
    if subject.is_fnptr() || subject.is_map() || subject.is::<Place>() || subject.is::<Who>() {
        return Err(mismatch(
            "a number, text, true, false, a kind, a direction or an array of those to switch on",
            &subject,
        ));
    }
    if subject.is_array() {
        let items = subject.into_array()?.into_iter().map(|item| by_name(item, stage));
        return items.collect::<Api<Array>>().map(Dynamic::from);
    }
    let kind = handle::<KindId>(&subject).map(|kind| stage.rules().kinds[kind].name.as_str());
    Ok(kind.or(handle(&subject).map(Way::name)).map_or(subject, |name| name.into()))
}
