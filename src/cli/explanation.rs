//! Prints an entity's latest decision, as text or JSON.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::console::Done;
use super::state_output::{EntityJson, print_variables};
use crate::game::{DecisionTrace, Game};
use crate::script::TraceStep;
use crate::source::{Diagnostic, visible};
use crate::world::Value;

const MAX_STEPS: usize = 60;

pub fn print_explanation(game: &Game, id: u32, as_json: bool, out: &mut impl Write) -> Done {
    let rules = game.rules();
    let state = game.state();
    let decision = game.probe.explanation.as_ref();
    let real_choice = game.probe.real_choice.as_ref();
    if id >= state.next_id {
        return Err(
            Diagnostic::error(format!("there is no entity {id} by tick {}; --json lists the ids", state.tick)).into()
        );
    }
    let found = state.living().find(|(_, entity)| entity.key.id == id);
    if as_json {
        let [decision, real_choice] = [decision, real_choice].map(|it| it.map(|it| decision_json(it, game)));
        let entity = found.map(|(slot, entity)| EntityJson::of(game, slot, entity));
        return Ok(writeln!(out, "{}", json!({ "entity": entity, "decision": decision, "real_choice": real_choice }))?);
    }
    match found {
        Some((slot, entity)) => {
            writeln!(out, "\n{} at {}", rules.show(&Value::Entity(entity.key)), entity.cell)?;
            print_variables(rules.entity_variables(state, slot), rules, out)?;
        }
        None => writeln!(out, "\nentity #{id} has been removed")?,
    }
    let Some(decision) = decision else { return Ok(writeln!(out, "it has made no decision")?) };
    print_decision(decision, game, out)?;
    if let Some(earlier) = real_choice.filter(|_| decision.is_forced) {
        writeln!(out, "\nthat was the only way on; its latest real choice was this")?;
        print_decision(earlier, game, out)?;
    }
    Ok(())
}

fn print_decision(decision: &DecisionTrace, game: &Game, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "decided in tick {} at {}: {}", decision.tick, decision.from, visible(&decision.choice))?;
    writeln!(out, "by `{}` at {}", decision.function, decision.place)?;
    let reasons = game.compiled().reasons_for(decision);
    if reasons.iter().any(|reason| reason.function.is_some()) {
        if let left_out @ 1.. = TraceStep::left_out(&reasons, MAX_STEPS) {
            writeln!(out, "  after {left_out} earlier steps")?;
        }
        let mut steps = TraceStep::outline(&reasons, MAX_STEPS).into_iter();
        return steps.try_for_each(|(depth, step)| writeln!(out, "  {}", visible(&step.line(depth))));
    }
    let mut reads = decision.observations.iter();
    reads.try_for_each(|seen| writeln!(out, "  read {}: {}", visible(&seen.question), visible(&seen.answer)))
}

fn decision_json(decision: &DecisionTrace, game: &Game) -> Json {
    let reads = decision.observations.iter().map(|seen| json!({ "read": seen.question, "answer": seen.answer }));
    let reasons = game.compiled().reasons_for(decision);
    let step =
        |(depth, step): (usize, &TraceStep)| json!({ "depth": depth, "step": step.question, "answer": step.answer });
    let steps: Vec<Json> = TraceStep::outline(&reasons, MAX_STEPS).into_iter().map(step).collect();
    json!({
        "tick": decision.tick, "function": decision.function, "place": decision.place,
        "reads": reads.collect::<Vec<_>>(), "choice": decision.choice, "steps": steps,
    })
}
