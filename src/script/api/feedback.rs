//! What scripts tell people: faults in a map or setting, and marks for the debug overlay.

use rhai::{Dynamic, ImmutableString};

use super::Registry;
use crate::limits;
use crate::pack::{Colour, Diagnostic};
use crate::script::convert::{AreaHandle, handle, mismatch};
use crate::script::reads::{Place, Who};
use crate::script::stage::{Api, Mark, Role, Stage};
use crate::world::Cell;

pub fn register(api: &mut Registry) {
    for (name, is_error) in [("refuse", true), ("warn", false)] {
        function!(api, name, |stage, message: ImmutableString| object(stage, Cell::default(), &message, is_error));
        function!(api, name, |stage, place: Dynamic, message: ImmutableString| {
            let cell = stage.cell_of(&place)?;
            object(stage, cell, &message, is_error)
        });
    }
    function!(api, "refuse_setting", |stage, name: ImmutableString, message: ImmutableString| {
        let span = &stage.setup.settings[stage.rules().setting(&name)?].1;
        report(stage, span.error(format!("setting `{name}`: {message}")))
    });

    function!(api, "mark_cell", |stage, place: Dynamic, colour: ImmutableString| {
        let colour = Colour::parse(&colour)?;
        if let Some(area) = handle::<AreaHandle>(&place) {
            let shape = stage.shape();
            stage.charge_for_board()?;
            return mark(stage, area.ones().map(|number| Mark::Cell(shape.cell(number), colour)));
        }
        let cell = unlogged_cell(stage, &place)?;
        mark(stage, cell.map(|cell| Mark::Cell(cell, colour)))
    });
    function!(api, "mark_line", |stage, from: Dynamic, to: Dynamic, colour: ImmutableString| {
        let (colour, ends) = (Colour::parse(&colour)?, unlogged_cell(stage, &from)?.zip(unlogged_cell(stage, &to)?));
        let mover = handle(&from).and_then(|who| stage.viewpoint().slot(who)).map(|slot| stage.world.entity(slot).key);
        mark(
            stage,
            ends.map(|(from, to)| mover.map_or(Mark::Line(from, to, colour), |key| Mark::Tether(key, to, colour))),
        )
    });
}

fn object(stage: &mut Stage, cell: Cell, message: &str, is_error: bool) -> Api<()> {
    let span = stage.setup.map.as_ref().map(|map| map.span_of(cell));
    report(stage, Diagnostic { is_error, ..Diagnostic::error(message).at(span.as_ref()) })
}

fn report(stage: &mut Stage, finding: Diagnostic) -> Api<()> {
    if stage.role != Role::Validation {
        return Err("only the `validate` hook can refuse or warn; elsewhere use `throw` or `print`".to_owned());
    }
    stage.findings.add(finding);
    Ok(())
}

/// Marks cannot change a decision, so where they fall is no part of what it read.
fn unlogged_cell(stage: &Stage, value: &Dynamic) -> Api<Option<Cell>> {
    match (handle::<Place>(value), handle::<Who>(value)) {
        (Some(place), _) => Ok(Some(stage.viewpoint().cell(place))),
        (None, Some(who)) => Ok(stage.viewpoint().slot(who).map(|slot| stage.world.entity(slot).cell)),
        (None, None) => Err(mismatch("a cell or an entity", value)),
    }
}

fn mark(stage: &mut Stage, new: impl IntoIterator<Item = Mark>) -> Api<()> {
    if stage.role == Role::Hook {
        return Err("marks come from a decision or from the `overlay` hook".to_owned());
    }
    stage.has_marks = true;
    if let Some(marks) = &mut stage.marks {
        marks.extend(new.into_iter().take(limits::MARKS - marks.len()));
    }
    Ok(())
}
