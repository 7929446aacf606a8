//! Checks the variables that looks name, once all of them are known.

use super::presentation::Presentation;
use crate::pack::looks::Look;
use crate::pack::rules::{Kind, Placeholders};
use crate::source::{Fields, place_among};

pub fn check_look_variables(names: Placeholders, presentation: &Presentation, ruleset: &Fields) {
    for (_, kind) in names.kinds.iter() {
        for look in kind.all_looks() {
            check_look(look, Some(kind).filter(|kind| !kind.is_tile()), names, ruleset);
        }
    }
    for look in presentation.looks() {
        check_look(look, None, names, ruleset);
    }
}

/// `kind` is set for the look of an entity.
fn check_look(look: &Look, kind: Option<&Kind>, names: Placeholders, ruleset: &Fields) {
    let own = names.kinds.variables.iter_enumerated().filter(|&(id, _)| kind.is_some_and(|kind| kind.declares(id)));
    let mut known: Vec<&str> = own.map(|(_, name)| name.as_str()).collect();
    known.extend(names.cell_variables.iter().map(|variable| variable.name.name.as_str()));
    known.extend(names.variables.iter().map(|variable| variable.name.name.as_str()));
    for (name, span) in look.variables() {
        ruleset.report_if_err(place_among("variable", name, known.iter().copied()).map_err(|cause| span.error(cause)));
    }
    if let (Some(trail), None) = (&look.trail, kind) {
        ruleset.report(trail.variable.span.error("only an entity can have a trail"));
    }
}
