//! Scenario tests: a small map, inputs and the expected state, in `scripts/NAME/tests/*.ron`.

use std::collections::BTreeSet;

use super::scenario_step::ScenarioStep;
use crate::game::Game;
use crate::limits;
use crate::pack::{Choices, MapChoice, Rules, Setup, needed_files, read_format, resource_path};
use crate::play::LoadOptions;
use crate::source::{Diagnostic, Fields, Named, Node, NodeData, Report, Span, TextFile};
use crate::view::board_text;

pub struct ScenarioResult {
    /// The failures. The report is empty if the scenario passed.
    pub errors: Report,
    /// The board after the step that failed.
    pub board: Vec<String>,
}

pub struct Scenario {
    pub name: String,
    span: Span,
    choices: Choices,
    seed: Option<u64>,
    /// If the map or settings should be rejected, text that the error must contain.
    refused: Option<Named>,
    /// Text that one of the warnings must contain.
    warns: Option<Named>,
    steps: Vec<ScenarioStep>,
}

/// Reads the scenarios of a loaded game. Errors in the scenario files go to `report`.
pub fn read_scenarios(options: &LoadOptions, setup: &Setup, report: &mut Report) -> Vec<Scenario> {
    let Setup { files, rules, .. } = setup;
    let folder = folder_of_scenarios(rules);
    let mut all = Vec::new();
    for file in files.list(&folder, ".ron") {
        let parsed = files.read_text(&format!("{folder}/{file}")).and_then(|text| Node::from_ron(&text));
        let Ok(node) = report.add_if_err(parsed) else { continue };
        all.extend(report.with_separate_report(|report| {
            let scenarios = report.read_fields(&node, |fields| {
                fields.get("format", read_format);
                fields.table("scenarios", limits::MAX_TABLE_ENTRIES, |fields, name, node| {
                    let span = node.key_span(name);
                    let name = format!("{}: {name}", file.trim_end_matches(".ron"));
                    fields.nested(node, |fields| Scenario::read(fields, name, span, &options.choices, rules))
                })
            });
            report.ok_if_no_errors().map(|()| scenarios).unwrap_or_default()
        }));
    }
    all
}

/// Like `needed_files`, but includes the game's scenario files and the maps that they name.
pub fn needed_files_with_tests(options: &LoadOptions, setup: &Setup) -> Vec<BTreeSet<String>> {
    let Setup { files, rules, .. } = setup;
    let folder = folder_of_scenarios(rules);
    let mut paths: Vec<String> = files.list(&folder, ".ron").iter().map(|file| format!("{folder}/{file}")).collect();
    for scenario in read_scenarios(options, setup, &mut Report::default()) {
        if let Some(MapChoice::Resource(beside, node)) = &scenario.choices.map {
            paths.extend(node.text().and_then(|written| resource_path(beside, written)));
        }
    }
    needed_files(files, rules, &paths)
}

fn folder_of_scenarios(rules: &Rules) -> String {
    format!("scripts/{}/tests", rules.name)
}

impl Scenario {
    fn read(fields: &mut Fields, name: String, span: Span, base: &Choices, rules: &Rules) -> Result<Self, Diagnostic> {
        let mut choices = base.clone();
        let earlier_errors = fields.error_count();
        let map_name = format!("the map of \"{name}\"");
        let map = |node: &Node| match &node.data {
            NodeData::Text(_) => Ok(MapChoice::Resource(String::new(), node.clone())),
            _ => Ok(MapChoice::Text(TextFile::new(map_name, node.list(Node::text)?.join("\n")))),
        };
        choices.map = fields.get("map", map).or(choices.map);
        choices.preset = fields.get("preset", Node::string).or(choices.preset);
        choices.set.extend(fields.table("settings", limits::MAX_TABLE_ENTRIES, |_, key, node| {
            rules.setting(key).map(|_| (key.to_owned(), node.clone())).map_err(|cause| node.key_span(key).error(cause))
        }));
        choices.lasting.extend(fields.table("lasting", limits::MAX_LASTING_VARIABLES, |_, name, node| {
            rules.lasting.read_start_value(name, node).map(|_| (name.to_owned(), node.clone()))
        }));
        let mut steps = vec![ScenarioStep::read(fields, rules)];
        let later = fields.or_default("then", |node| node.list(Ok));
        steps.extend(later.into_iter().map(|node| fields.nested(node, |fields| ScenarioStep::read(fields, rules))));
        let refused = fields.get("refused", Node::named);
        let warns = fields.get("warns", Node::named);
        let seed = fields.get("seed", |node| node.integer(0..=i64::MAX)).map(|seed| seed as u64);
        match (&refused, steps.iter().any(ScenarioStep::expects_something)) {
            (None, false) if warns.is_none() && fields.error_count() == earlier_errors => {
                Err(span.error("this scenario expects nothing, so it could not fail"))
            }
            (Some(refused), true) => {
                Err(refused.span.error("with `refused` the game never starts, so nothing else can be expected"))
            }
            _ => Ok(Scenario { name, span, choices, seed, refused, warns, steps }),
        }
    }

    /// Plays the scenario under the rules of `setup`. `seed` is used if the scenario names none.
    pub fn run(&self, options: &LoadOptions, setup: &Setup, seed: u64, print: impl Fn(&[String])) -> ScenarioResult {
        let mut result = ScenarioResult { errors: Report::default(), board: Vec::new() };
        let mut report = Report::default();
        let compiled = options.with_choices(self.choices.clone()).load_with(&setup.files, &setup.rules, &mut report);
        let start = |compiled| Game::start(&compiled, self.seed.unwrap_or(seed)).print_with(&print);
        let mut game = compiled.map(start).and_then(|started| report.add_if_err(started)).ok();
        for (expected, is_error, noun) in [(&self.refused, true, "a refusal"), (&self.warns, false, "a warning")] {
            let Some(Named { name: words, span }) = expected else { continue };
            let found: Vec<_> = report.diagnostics.iter().filter(|found| found.is_error == is_error).collect();
            if !found.iter().any(|found| found.message.contains(words)) {
                let error = span.error(format!("expected {noun} that says \"{words}\""));
                let got = found.iter().map(|found| format!("got: {}", found.message));
                result.errors.add(got.fold(error, Diagnostic::note));
            }
        }
        if self.refused.is_none() {
            for error in report.errors() {
                result.errors.add(error.clone().note(format!("in the scenario at {}", self.span)));
            }
        }
        if let Some(game) = &mut game
            && self.steps.iter().any(|step| step.run(game, &print, &mut result.errors).is_err())
        {
            result.board = board_text(game.world(), &setup.rules);
        }
        result
    }
}
