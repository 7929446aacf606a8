//! Finds the names that scripts use as variables, so that a reload does not drop one of those.

use std::collections::BTreeMap;

use super::survey::Survey;
use crate::pack::Setup;
use crate::script::explain::Explainer;
use crate::script::program::Program;
use crate::source::Span;

/// The properties that neither the API, the ruleset nor a map in the scripts has, each where it is first used.
pub fn undeclared_properties(program: &Program, explainer: Explainer, setup: &Setup) -> BTreeMap<String, Option<Span>> {
    let Survey { properties, literal_keys, .. } = Survey::of(program, setup);
    let natives = explainer.natives();
    properties
        .into_iter()
        .filter(|(name, _)| !natives.contains_key(&format!("get${name}")) && !literal_keys.contains(name))
        .map(|(name, position)| (name, program.functions.span(position)))
        .collect()
}
