//! The API with which scripts report back: a decision's `act`, errors in a map, a setting or data, and debug marks.

use crate::limits;
use crate::pack::{Colour, SettingId};
use crate::script::api::declare::{Anything, HookName, KindOrName, Section, Text, declare};
use crate::script::cache::UncacheableReason;
use crate::script::context::{CallRole, CellArgument, ScriptContext, convert, stored_value};
use crate::script::value::{Act, DebugMark, ScriptResult, ScriptValue};
use crate::source::Diagnostic;
use crate::world::Cell;

pub fn section() -> Section {
    let declarations = declare!(
        /// A result for a decision that wants to change the game: `act("dig", me.cell)`. The engine then calls
        /// `hook(me, game, a, b)` before the next entity acts. `a` and `b` can be anything that a variable can hold.
        #[api(Function)]
        fn act(
            context: &mut ScriptContext,
            hook: HookName,
            a: Option<Anything>,
            b: Option<Anything>,
        ) -> ScriptResult<Act> {
            let given = a.into_iter().chain(b);
            let hook = context.resolve_hook(hook, &["me", "game", "a", "b"][..2 + given.clone().count()])?;
            let arguments = given.map(|value| stored_value(context, value)).collect::<ScriptResult<_>>()?;
            let act = Act { hook, arguments };
            if !act.is_cacheable() {
                context.log.stop(UncacheableReason::HeavyValue);
            }
            Ok(act)
        }

        /// In `validate`: rejects the map, with an error that points at `place` in the map's file. `validate` goes on.
        /// `place` is a cell, an entity or an area, and the editor marks all of it.
        #[api(Function)]
        fn refuse(context: &mut ScriptContext, message: Text) -> ScriptResult<()> {
            report_on_map(context, None, Diagnostic::error(message))
        }

        #[api(Function)]
        fn refuse(context: &mut ScriptContext, place: Anything, message: Text) -> ScriptResult<()> {
            report_on_map(context, Some(place), Diagnostic::error(message))
        }

        /// In `validate`: gives a warning that points at `place` in the map's file. The map can still be played.
        #[api(Function)]
        fn warn(context: &mut ScriptContext, message: Text) -> ScriptResult<()> {
            report_on_map(context, None, Diagnostic::warning(message))
        }

        #[api(Function)]
        fn warn(context: &mut ScriptContext, place: Anything, message: Text) -> ScriptResult<()> {
            report_on_map(context, Some(place), Diagnostic::warning(message))
        }

        /// In `validate`: rejects the value of the setting `name`, with an error that points at where it was set.
        #[api(Function)]
        fn refuse_setting(context: &mut ScriptContext, name: SettingId, message: Text) -> ScriptResult<()> {
            let message = context.rules().settings[name].error_message(message);
            report(context, context.setup.settings[name].span.error(message))
        }

        /// In `validate`: rejects a value in a kind's `data`, with an error that points at it in the ruleset. `path`
        /// has dots between names and list indices: `refuse_data("shop", "prices.0", "a price cannot be 0")`.
        #[api(Function)]
        fn refuse_data(context: &mut ScriptContext, kind: KindOrName, path: Text, message: Text) -> ScriptResult<()> {
            let span = context.rules().kinds[kind].span_of_data(path).cloned();
            report(context, Diagnostic::error(message).or_span(span.as_ref()))
        }

        /// In a decision or `overlay`: colours a cell or an area in the debug overlay: `mark_cell(goal, "red")`.
        #[api(Function)]
        fn mark_cell(context: &mut ScriptContext, place: Anything, colour: Colour) -> ScriptResult<()> {
            if let ScriptValue::Area(area) = place {
                let grid_size = context.grid_size();
                context.charge_for_board()?;
                return mark(context, area.ones().map(|index| DebugMark::Cell(grid_size.cell_at(index), colour)));
            }
            let cell = unlogged_cell(context, convert::cell_argument(place)?);
            mark(context, cell.map(|cell| DebugMark::Cell(cell, colour)))
        }

        /// In a decision or `overlay`: draws a line between two cells or entities in the debug overlay.
        #[api(Function)]
        fn mark_line(
            context: &mut ScriptContext,
            from: CellArgument,
            to: CellArgument,
            colour: Colour,
        ) -> ScriptResult<()> {
            let line = |to| match from {
                CellArgument::Cell(cell) => Some(DebugMark::Line(context.viewpoint().cell(cell), to, colour)),
                CellArgument::Entity(entity) => {
                    Some(DebugMark::Tether(context.world.entity(context.viewpoint().slot(entity)?).key, to, colour))
                }
            };
            let line = unlogged_cell(context, to).and_then(line);
            mark(context, line)
        }
    );
    Section { title: "Acts, checks and marks", introduction: "", declarations }
}

fn report_on_map(
    context: &mut ScriptContext,
    place: Option<&ScriptValue>,
    mut problem: Diagnostic,
) -> ScriptResult<()> {
    let cell = match place {
        None => None,
        Some(ScriptValue::Area(area)) => {
            context.charge_for_board()?;
            let grid_size = context.grid_size();
            problem.cells = area.ones().map(|index| grid_size.cell_at(index)).map(|cell| (cell.x, cell.y)).collect();
            problem.cells.first().map(|&(x, y)| Cell::new(x, y))
        }
        Some(other) => Some(context.cell_of(convert::cell_argument(other)?)?),
    };
    let mut span = context.validated_map.as_ref().map(|map| map.span_of(cell.unwrap_or_default()));
    if let (Some(span), None) = (&mut span, cell) {
        // The problem is with the whole map. An empty span keeps the editor from marking the first cell.
        span.range.end = span.range.start;
    }
    report(context, problem.or_span(span.as_ref()))
}

fn report(context: &mut ScriptContext, problem: Diagnostic) -> ScriptResult<()> {
    if context.role != CallRole::Validation {
        return Err("only the `validate` hook can refuse or warn; elsewhere use `throw` or `print`".into());
    }
    context.log.touch();
    context.findings.add(problem);
    Ok(())
}

/// The cell for a mark. Marks cannot change a decision, so finding the cell is not logged as a read.
fn unlogged_cell(context: &ScriptContext, place: CellArgument) -> Option<Cell> {
    match place {
        CellArgument::Cell(cell) => Some(context.viewpoint().cell(cell)),
        CellArgument::Entity(entity) => context.viewpoint().slot(entity).map(|slot| context.world.entity(slot).cell),
    }
}

fn mark(context: &mut ScriptContext, new: impl IntoIterator<Item = DebugMark>) -> ScriptResult<()> {
    if context.role == CallRole::Hook {
        return Err("marks come from a decision or from the `overlay` hook".into());
    }
    context.log.touch();
    context.has_marks = true;
    if let Some(marks) = &mut context.marks {
        marks.extend(new.into_iter().take(limits::MAX_DEBUG_MARKS - marks.len()));
    }
    Ok(())
}
