//! One step of a scenario: inputs to play, and what must hold after them.

use super::solvability::Solvability;
use super::variables::VariableEntry;
use crate::game::{Game, InputLog, InputOrigin, parse_inputs};
use crate::limits;
use crate::pack::{EventId, Rules};
use crate::source::{Data, Diagnostic, Fields, Node, Report, Reported, Span, TextFile};
use crate::view::board_text;
use crate::world::{KindSet, Outcome, Presence};

const MAX_TICKS: u64 = 1_000_000;

pub struct ScenarioStep {
    /// They are set before the inputs are played.
    first_values: Vec<VariableEntry>,
    inputs: InputLog,
    /// Where the inputs are written.
    place: Option<Span>,
    variables: Vec<VariableEntry>,
    expectations: Vec<Expectation>,
    solvability: Vec<Solvability>,
}

/// Expected and actual values are compared in the words that a failure shows them in.
struct Expectation {
    name: String,
    subject: Subject,
    wanted: String,
    span: Span,
}

enum Subject {
    Tick,
    Outcome,
    Reason,
    Events,
    Level,
    Offered,
    Cells(KindSet),
    Pixels(KindSet),
    Count(KindSet),
    Row(usize),
    Rows,
}

impl ScenarioStep {
    pub fn read(fields: &mut Fields, rules: &Rules) -> ScenarioStep {
        let entry = |_: &Fields, name: &str, node: &Node| VariableEntry::read(name, node, rules);
        let first_values = fields.table("set", limits::TABLE_ENTRIES, entry);
        let variables = fields.table("vars", limits::TABLE_ENTRIES, entry);
        let place = fields.node.get("input").map(|node| node.span.clone());
        let inputs = fields.or_default("input", |node| {
            let inputs = parse_inputs(&TextFile::new("input", node.text()?), rules, InputOrigin::Person(None))
                .map_err(|error| node.span.error(error.message))?;
            if inputs.ticks() > MAX_TICKS {
                return Err(node.span.error(format!("past the limit of {MAX_TICKS} ticks in one step")));
            }
            Ok(inputs)
        });
        let expect = |name: &str, subject, wanted, node: &Node| Expectation {
            name: name.to_owned(),
            subject,
            wanted,
            span: node.span.clone(),
        };
        let outcomes = [Outcome::Running, Outcome::Won, Outcome::Lost, Outcome::Drawn]
            .map(|outcome| (outcome.name(), outcome.name()));
        let event = |node: &Node| rules.presentation.event(node.text()?).map_err(|cause| node.span.error(cause));
        let mut expectations = Vec::from_iter(
            [
                fields
                    .get("tick", |node| Ok(expect("tick", Subject::Tick, node.whole(0..=i64::MAX)?.to_string(), node))),
                fields.get("outcome", |node| {
                    Ok(expect("outcome", Subject::Outcome, node.choice("outcome", &outcomes)?.into(), node))
                }),
                fields.get("reason", |node| Ok(expect("reason", Subject::Reason, node.string()?, node))),
                fields.get("level", |node| {
                    Ok(expect("level", Subject::Level, node.whole(1..=i64::MAX)?.to_string(), node))
                }),
                fields.get("offered", |node| {
                    Ok(expect("options on offer", Subject::Offered, format!("{:?}", node.list(Node::text)?), node))
                }),
                fields.get("events", |node| {
                    Ok(expect("events", Subject::Events, event_names(node.list(event)?, rules), node))
                }),
            ]
            .into_iter()
            .flatten(),
        );
        let group = |name: &str, node: &Node| rules.kinds.group(name).map_err(|cause| node.key_span(name).error(cause));
        for (key, subject) in [("cells", Subject::Cells as fn(KindSet) -> Subject), ("pixels", Subject::Pixels)] {
            expectations.extend(fields.table(key, limits::TABLE_ENTRIES, |_, name, node| {
                let is_one = node.items().first().is_some_and(|item| matches!(item.data, Data::Int(_)));
                let places = if is_one { vec![pair(node)?] } else { node.list(pair)? };
                Ok(expect(&format!("{key} of {name}"), subject(group(name, node)?), format!("{places:?}"), node))
            }));
        }
        expectations.extend(fields.table("counts", limits::TABLE_ENTRIES, |_, name, node| {
            Ok(expect(
                &format!("count of {name}"),
                Subject::Count(group(name, node)?),
                node.whole(0..=i64::MAX)?.to_string(),
                node,
            ))
        }));
        fields.get("board", |node| {
            let rows = node.list(|row| Ok((row.text()?.trim_end().to_owned(), row)))?;
            expectations.push(expect("rows of the board", Subject::Rows, rows.len().to_string(), node));
            expectations.extend(
                rows.into_iter()
                    .enumerate()
                    .map(|(y, (text, row))| expect(&format!("row {y}"), Subject::Row(y), text, row)),
            );
            Ok(())
        });
        ScenarioStep {
            first_values,
            inputs,
            place,
            variables,
            expectations,
            solvability: Solvability::read(fields, rules),
        }
    }

    pub fn expects_something(&self) -> bool {
        !self.expectations.is_empty() || !self.variables.is_empty() || !self.solvability.is_empty()
    }

    pub fn run(&self, game: &mut Game, print: impl Fn(&[String]), faults: &mut Report) -> Result<(), Reported> {
        for entry in &self.first_values {
            faults.add_if_err(entry.set(game))?;
        }
        let mut events = Vec::new();
        for done in 0..self.inputs.ticks() {
            let output = game.tick(self.inputs.after(done));
            print(&output.printed);
            faults.add_if_err(output.result.map_err(|fault| fault.at(self.place.as_ref())))?;
            events.extend(output.events.iter().map(|emitted_event| emitted_event.event));
            events.dedup();
        }
        let events = event_names(events, game.rules());
        let board = board_text(game.world(), game.rules());
        for Expectation { name, subject, wanted, span } in &self.expectations {
            let found = subject.find(game, &events, &board);
            if found != *wanted {
                faults.add(
                    span.error(format!(
                        "{name} after tick {}: expected `{wanted}`, found `{found}`",
                        game.state().tick
                    )),
                );
            }
        }
        for fault in self.variables.iter().filter_map(|entry| entry.check(game).err()) {
            faults.add(fault);
        }
        for fault in self.solvability.iter().filter_map(|expected| expected.check(game).err()) {
            faults.add(fault);
        }
        faults.check()
    }
}

impl Subject {
    fn find(&self, game: &Game, events: &str, board: &[String]) -> String {
        let rules = game.rules();
        let state = game.state();
        let world = game.world();
        let entities = |kinds: &KindSet| world.entities_of(*kinds, Presence::OnBoard);
        match self {
            Subject::Tick => state.tick.to_string(),
            Subject::Outcome => state.outcome().name().to_owned(),
            Subject::Reason => state.ending.as_ref().map(|ending| ending.reason.to_string()).unwrap_or_default(),
            Subject::Events => events.to_owned(),
            Subject::Level => game.level().to_string(),
            Subject::Offered => format!("{:?}", game.offer().map_or(&[][..], |offer| &offer.options)),
            Subject::Cells(kinds) => {
                let tiles = world.area_of(kinds.iter().filter(|&kind| rules.kinds[kind].is_tile()).collect());
                let cells = entities(kinds)
                    .map(|entity| entity.cell)
                    .chain(tiles.ones().map(|number| state.grid_size.cell(number)));
                format!("{:?}", cells.map(|cell| (cell.x, cell.y)).collect::<Vec<_>>())
            }
            Subject::Pixels(kinds) => {
                format!("{:?}", entities(kinds).map(|entity| entity.position.pixels()).collect::<Vec<_>>())
            }
            Subject::Count(kinds) => world.count(*kinds).to_string(),
            Subject::Row(y) => board.get(*y).map_or("no such row", |row| row.trim_end()).to_owned(),
            Subject::Rows => board.len().to_string(),
        }
    }
}

/// Sorted, and each once.
fn event_names(events: Vec<EventId>, rules: &Rules) -> String {
    let names = events.into_iter().map(|event| rules.presentation.events[event].name.as_str());
    Vec::from_iter(std::collections::BTreeSet::from_iter(names)).join(", ")
}

fn pair(node: &Node) -> Result<(i64, i64), Diagnostic> {
    let [x, y] = node.items() else { return Err(node.expected("a place such as (3, 5)")) };
    Ok((x.whole(i64::MIN..=i64::MAX)?, y.whole(i64::MIN..=i64::MAX)?))
}
