//! Lets `switch` match a kind or a direction by its name, as `==` does.
//!
//! Rhai never matches a custom type, and has no hook for it. So `switch a {` runs as `switch +(a) {`, and that operator
//! turns kinds and directions into their names. Rhai keeps only hashes of the cases, so their text is taken from the
//! tokens, to report a misspelt one.

use rhai::Position;
use rustc_hash::FxHashMap;

use crate::pack::Rules;
use crate::script::syntax::{Insertions, ParsedFile, find_switches};
use crate::script::value::{RhaiResult, ScriptResult, ScriptValue, look_up, type_mismatch};
use crate::source::unknown_name;
use crate::world::Way;

/// Turns each `switch a {` into `switch +(a) {`.
pub fn rewrite_switches(file: &ParsedFile, insertions: &mut Insertions) {
    for switch in find_switches(&file.tree, &file.tokens) {
        insertions.insert_after(switch.keyword, "switch".len(), " +(");
        insertions.insert_after(switch.block, 0, ")");
    }
}

/// The text cases of each `switch`, keyed by the position of its inserted `+`.
#[derive(Default)]
pub struct SwitchCases(FxHashMap<Position, Vec<(String, Position)>>);

impl SwitchCases {
    /// Collects the cases from the files as they run, after `rewrite_switches`.
    pub fn of<'a>(files: impl Iterator<Item = &'a ParsedFile>) -> SwitchCases {
        let mut cases = FxHashMap::default();
        for ParsedFile { tree, tokens, .. } in files {
            for switch in find_switches(tree, tokens) {
                cases.extend(tokens.position_after(switch.keyword).map(|operator| (operator, switch.names)));
            }
        }
        SwitchCases(cases)
    }

    /// Evaluates the `+` at `position`. If the subject is a kind or a direction, every text case must name one.
    pub fn prepare_subject(&self, subject: &ScriptValue, position: Position, rules: &Rules) -> RhaiResult<ScriptValue> {
        if matches!(subject, ScriptValue::Kind(_) | ScriptValue::Way(_)) {
            let check = |name: &str| match subject {
                ScriptValue::Kind(_) => rules.kinds.named(name).map(drop),
                _ => Way::named(name).map(drop).ok_or_else(|| unknown_name("direction", name, Way::NAMES)),
            };
            for (name, case) in self.0.get(&position).into_iter().flatten() {
                look_up(name, check).map_err(|error| error.at(*case))?;
            }
        }
        Ok(to_names(subject, rules)?)
    }
}

/// Replaces kinds and directions with their names. Refuses closures, which Rhai would hash with all that they capture.
fn to_names(subject: &ScriptValue, rules: &Rules) -> ScriptResult<ScriptValue> {
    let refusal =
        || type_mismatch("a number, text, true, false, a kind, a direction or an array of those to switch on", subject);
    match subject {
        ScriptValue::Map(_) | ScriptValue::Cell(_) | ScriptValue::Entity(_) => Err(refusal()),
        ScriptValue::Other(other) if other.is_fnptr() => Err(refusal()),
        ScriptValue::Array(list) => {
            let items = list.items().iter().map(|item| to_names(item, rules));
            items.collect::<ScriptResult<Vec<_>>>().map(ScriptValue::from)
        }
        ScriptValue::Kind(kind) => Ok(rules.kinds[kind.get()].name.as_str().into()),
        ScriptValue::Way(way) => Ok(way.get().name().into()),
        other => Ok(other.clone()),
    }
}
