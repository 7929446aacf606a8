//! One step of a scenario: inputs to play, and what must hold after them.

use super::scenario_variables::VariableEntry;
use super::solve::{TimedSearch, require_turn_based};
use crate::game::{Game, InputLog, InputOrigin, format_words, parse_inputs};
use crate::limits;
use crate::pack::{EventId, Rules};
use crate::search::{SolveRequest, Verdict};
use crate::source::{Diagnostic, Fields, Named, Node, NodeData, Report, Reported, Span, TextFile};
use crate::view::board_text;
use crate::world::{Cell, KindSet, Outcome, Presence};

const MAX_TICKS: u64 = 1_000_000;

pub struct ScenarioStep {
    /// The variables that `set` assigns before the inputs are played.
    assignments: Vec<VariableEntry>,
    inputs: InputLog,
    /// Where the inputs are written in the scenario's file.
    input_span: Option<Span>,
    variables: Vec<VariableEntry>,
    expectations: Vec<Expectation>,
    solver_expectations: Vec<SolverExpectation>,
}

/// One expected value. It is compared with the actual value as text, in the form that a failure shows.
struct Expectation {
    name: String,
    subject: Subject,
    expected: String,
    span: Span,
}

/// The part of the game that an expectation is about.
enum Subject {
    Tick,
    Outcome,
    Reason,
    Events,
    Level,
    Offered,
    Hint,
    Hopeless,
    Cells(KindSet),
    Pixels(KindSet),
    Count(KindSet),
    BoardRow(usize),
    RowCount,
}

impl ScenarioStep {
    pub fn read(fields: &mut Fields, rules: &Rules) -> ScenarioStep {
        let entry = |_: &Fields, name: &str, node: &Node| VariableEntry::read(name, node, rules);
        let assignments = fields.table("set", limits::MAX_TABLE_ENTRIES, entry);
        let variables = fields.table("vars", limits::MAX_TABLE_ENTRIES, entry);
        let input_span = fields.node.get("input").map(|node| node.span.clone());
        let inputs = fields.or_default("input", |node| {
            let inputs = parse_inputs(&TextFile::new("input", node.text()?), rules, InputOrigin::Person(None))
                .map_err(|error| node.span.error(error.message))?;
            if inputs.ticks() > MAX_TICKS {
                return Err(node.span.error(format!("past the limit of {MAX_TICKS} ticks in one step")));
            }
            Ok(inputs)
        });
        let expectations = read_expectations(fields, rules);
        let solver_expectations = SolverExpectation::read(fields, rules);
        ScenarioStep { assignments, inputs, input_span, variables, expectations, solver_expectations }
    }

    pub fn expects_something(&self) -> bool {
        !self.expectations.is_empty() || !self.variables.is_empty() || !self.solver_expectations.is_empty()
    }

    pub fn run(&self, game: &mut Game, print: impl Fn(&[String]), errors: &mut Report) -> Result<(), Reported> {
        for entry in &self.assignments {
            errors.add_if_err(entry.set(game))?;
        }
        let mut events = Vec::new();
        for done in 0..self.inputs.ticks() {
            let output = game.tick(self.inputs.input_after_tick(done));
            print(&output.printed);
            errors.add_if_err(output.result.map_err(|error| error.or_span(self.input_span.as_ref())))?;
            events.extend(output.events.iter().map(|emitted| emitted.event));
            events.dedup();
        }
        let events = event_names(events, game.rules());
        let board = board_text(game.world(), game.rules());
        for Expectation { name, subject, expected, span } in &self.expectations {
            let found = subject.actual_text(game, &events, &board);
            let found = errors.add_if_err(found.map_err(|error| error.or_span(Some(span))))?;
            if found != *expected {
                let tick = game.state().tick;
                errors.add(span.error(format!("{name} after tick {tick}: expected `{expected}`, found `{found}`")));
            }
        }
        for entry in &self.variables {
            _ = errors.add_if_err(entry.check(game));
        }
        for expected in &self.solver_expectations {
            _ = errors.add_if_err(expected.check(game));
        }
        errors.ok_if_no_errors()
    }
}

fn read_expectations(fields: &mut Fields, rules: &Rules) -> Vec<Expectation> {
    let expect = |name: &str, subject, expected, node: &Node| {
        Ok(Expectation { name: name.to_owned(), subject, expected, span: node.span.clone() })
    };
    let number = |node: &Node, min| node.integer(min..=i64::MAX).map(|number| number.to_string());
    let outcomes = [Outcome::Running, Outcome::Won, Outcome::Lost, Outcome::Drawn].map(Outcome::name);
    let outcome = |node: &Node| node.choice("outcome", &outcomes.map(|name| (name, name))).map(str::to_owned);
    let options = |node: &Node| node.list(Node::text).map(|options| format!("{options:?}"));
    let event = |node: &Node| rules.presentation.event(node.text()?).map_err(|cause| node.span.error(cause));
    let hopeless = |node: &Node| match node.data {
        NodeData::Bool(is_hopeless) => Ok(is_hopeless.to_string()),
        _ => read_positions(node),
    };
    let single_values = [
        fields.get("tick", |node| expect("tick", Subject::Tick, number(node, 0)?, node)),
        fields.get("outcome", |node| expect("outcome", Subject::Outcome, outcome(node)?, node)),
        fields.get("reason", |node| expect("reason", Subject::Reason, node.string()?, node)),
        fields.get("level", |node| expect("level", Subject::Level, number(node, 1)?, node)),
        fields.get("offered", |node| expect("options on offer", Subject::Offered, options(node)?, node)),
        fields.get("hint", |node| expect("hint", Subject::Hint, node.string()?, node)),
        fields.get("hopeless", |node| expect("hopeless", Subject::Hopeless, hopeless(node)?, node)),
        fields.get("events", |node| expect("events", Subject::Events, event_names(node.list(event)?, rules), node)),
    ];
    let mut expectations: Vec<Expectation> = single_values.into_iter().flatten().collect();
    let group = |name: &str, node: &Node| rules.kinds.group(name).map_err(|cause| node.key_span(name).error(cause));
    for (key, subject) in [("cells", Subject::Cells as fn(KindSet) -> Subject), ("pixels", Subject::Pixels)] {
        expectations.extend(fields.table(key, limits::MAX_TABLE_ENTRIES, |_, name, node| {
            expect(&format!("{key} of {name}"), subject(group(name, node)?), read_positions(node)?, node)
        }));
    }
    expectations.extend(fields.table("counts", limits::MAX_TABLE_ENTRIES, |_, name, node| {
        expect(&format!("count of {name}"), Subject::Count(group(name, node)?), number(node, 0)?, node)
    }));
    fields.get("board", |node| {
        let rows = node.list(|row| Ok((row.text()?.trim_end().to_owned(), row)))?;
        expectations.push(expect("rows of the board", Subject::RowCount, rows.len().to_string(), node)?);
        for (y, (text, row)) in rows.into_iter().enumerate() {
            expectations.push(expect(&format!("row {y}"), Subject::BoardRow(y), text, row)?);
        }
        Ok(())
    });
    expectations
}

impl Subject {
    fn actual_text(&self, game: &Game, events: &str, board: &[String]) -> Result<String, Diagnostic> {
        let rules = game.rules();
        let state = game.state();
        let world = game.world();
        let entities = |kinds: &KindSet| world.entities_of(*kinds, Presence::OnBoard);
        Ok(match self {
            Subject::Tick => state.tick.to_string(),
            Subject::Outcome => state.outcome().name().to_owned(),
            Subject::Reason => state.ending.as_ref().map(|ending| ending.reason.to_string()).unwrap_or_default(),
            Subject::Events => events.to_owned(),
            Subject::Level => game.level().to_string(),
            Subject::Offered => format!("{:?}", game.offer().map_or(&[][..], |offer| &offer.options)),
            Subject::Hint => hint_as_text(game)?,
            Subject::Hopeless => hopeless_as_text(game)?,
            Subject::Cells(kinds) => {
                let tiles = world.area_of(kinds.iter().filter(|&kind| rules.kinds[kind].is_tile()).collect());
                let tile_cells = tiles.ones().map(|index| state.grid_size.cell_at(index));
                cells_as_text(entities(kinds).map(|entity| entity.cell).chain(tile_cells))
            }
            Subject::Pixels(kinds) => {
                format!("{:?}", entities(kinds).map(|entity| entity.position.pixels()).collect::<Vec<_>>())
            }
            Subject::Count(kinds) => world.count(*kinds).to_string(),
            Subject::BoardRow(y) => board.get(*y).map_or("no such row", |row| row.trim_end()).to_owned(),
            Subject::RowCount => board.len().to_string(),
        })
    }
}

/// The move that the ruleset's `hint` function suggests, as a word of an input file. It is empty if there is none.
fn hint_as_text(game: &Game) -> Result<String, Diagnostic> {
    let function = solver_function(game, "hint", &game.rules().solver.all.hint)?;
    let input = game.with_read_only_scripts(|scripts| scripts.call_for_hint(function)).result?;
    Ok(format_words(input.into_iter().map(|input| (input, 1)), game.rules()).join(" "))
}

/// The cells that the ruleset's `hopeless` function returns, or else `true` or `false`.
fn hopeless_as_text(game: &Game) -> Result<String, Diagnostic> {
    let heuristics = &game.rules().solver.all;
    solver_function(game, "hopeless", &heuristics.hopeless)?;
    Ok(match game.with_read_only_scripts(|scripts| scripts.hopeless_cells(heuristics)).result? {
        Some(cells) if !cells.is_empty() => cells_as_text(cells.into_iter()),
        cells => cells.is_some().to_string(),
    })
}

/// The function that this `field` of the ruleset's `solver` names. Such a function is never asked about an ended game.
fn solver_function<'a>(game: &Game, field: &str, function: &'a Option<Named>) -> Result<&'a Named, Diagnostic> {
    if game.is_over() {
        return Err(Diagnostic::error(format!("`{field}` cannot be checked, because the game has ended")));
    }
    function.as_ref().ok_or_else(|| Diagnostic::error(format!("the ruleset's `solver` names no `{field}` function")))
}

fn cells_as_text(cells: impl Iterator<Item = Cell>) -> String {
    format!("{:?}", cells.map(|cell| (cell.x, cell.y)).collect::<Vec<_>>())
}

/// Joins the events' names, sorted and without duplicates.
fn event_names(events: Vec<EventId>, rules: &Rules) -> String {
    let names = events.into_iter().map(|event| rules.presentation.events[event].name.as_str());
    Vec::from_iter(std::collections::BTreeSet::from_iter(names)).join(", ")
}

/// Reads one position or a list of them, and returns them in the form that a failure shows.
fn read_positions(node: &Node) -> Result<String, Diagnostic> {
    let is_one = node.items().first().is_some_and(|item| matches!(item.data, NodeData::Int(_)));
    let positions = if is_one { vec![read_position(node)?] } else { node.list(read_position)? };
    Ok(format!("{positions:?}"))
}

fn read_position(node: &Node) -> Result<(i64, i64), Diagnostic> {
    let [x, y] = node.items() else { return Err(node.expected("a position such as (3, 5)")) };
    Ok((x.integer(i64::MIN..=i64::MAX)?, y.integer(i64::MIN..=i64::MAX)?))
}

/// A step's `solvable` or `shortest`, which the solver checks.
struct SolverExpectation {
    request: SolveRequest,
    /// The expected answer, in the form that a failure shows.
    expected: String,
    span: Span,
}

impl SolverExpectation {
    fn read(fields: &mut Fields, rules: &Rules) -> Vec<SolverExpectation> {
        let is_unaided = fields.or_default("unaided", Node::boolean);
        let expect = |wants_shortest, expected, span: &Span| {
            require_turn_based(rules).map_err(|refusal| refusal.or_span(Some(span)))?;
            let max_bytes = limits::MAX_SCENARIO_SEARCH_BYTES;
            let request = SolveRequest { wants_shortest, is_unaided, max_bytes, ..SolveRequest::default() };
            Ok(SolverExpectation { request, expected, span: span.clone() })
        };
        let solvable = fields.get("solvable", |node| expect(false, node.boolean()?.to_string(), &node.span));
        let shortest = fields.get("shortest", |node| expect(true, node.integer(0..=i64::MAX)?.to_string(), &node.span));
        solvable.into_iter().chain(shortest).collect()
    }

    fn check(&self, game: &Game) -> Result<(), Diagnostic> {
        let search = TimedSearch { request: self.request, max_time: limits::MAX_SCENARIO_SEARCH_TIME, threads: 1 };
        let (answer, _) = search.run(game, |_| {});
        if let Some(error) = answer.error(game.rules()) {
            return Err(error);
        }
        if let Some(error) = answer.heuristics_error() {
            return Err(error.or_span(Some(&self.span)).note(format!("this wins: {}", answer.words(game.rules()))));
        }
        let found = match (&answer.verdict, self.request.wants_shortest) {
            (Verdict::GaveUp(limit), _) => format!("no answer within the limit on {}", limit.name()),
            (Verdict::Solved { .. }, true) => answer.inputs.ticks().to_string(),
            (_, true) => "no solution".to_owned(),
            (_, false) => answer.has_path().to_string(),
        };
        if found == self.expected {
            return Ok(());
        }
        let name = if self.request.wants_shortest { "shortest solution" } else { "solvable" };
        let (tick, expected) = (game.state().tick, &self.expected);
        let mut error = self.span.error(format!("{name} after tick {tick}: expected `{expected}`, found `{found}`"));
        if answer.has_path() {
            error = error.note(format!("this wins: {}", answer.words(game.rules())));
        }
        if !answer.relied_on.is_empty() {
            let pruning = format!("the pack's own pruning ({})", answer.relied_on.join(", "));
            error = error.note(format!("this relies on {pruning}; `unaided: true` turns that off"));
        }
        Err(error)
    }
}
