//! What a runtime can tell about its scripts without running them.

use super::runtime::Runtime;
use crate::script::api::board_changers;
use crate::script::inference::ScriptModel;
use crate::script::link::{BOT_FUNCTION, GameHook, OF_ENTITY, OF_GAME, hooks};
use crate::script::lint::{CallGraph, Replacements, Survey, lint, replacements};
use crate::script::meter::with_stack;
use crate::source::{Diagnostic, Named, Report};

impl Runtime {
    /// Reports what makes the scripts unfit to play: missing hooks, ambiguous names and writes that would be lost.
    pub fn check_bindings(&self, report: &mut Report) {
        let rules = &self.setup.rules;
        let symbols = &self.program.symbols;
        for error in self.program.findings.errors() {
            report.add(error.clone());
        }
        for (hook, parameters) in hooks::named_by(rules) {
            if let Err(cause) = symbols.hook(rules.layer_of(&hook.span), &hook.name, parameters) {
                report.add(hook.span.error(cause));
            }
        }
        for name in GameHook::NAMES {
            if let Some(other) = symbols.named(name).find(|symbol| symbol.arity.is_some())
                && let Err(cause) = symbols.hook(other.in_force().layer, name, OF_GAME)
            {
                report.add(Diagnostic::error(cause).at(symbols.place(other.in_force()).as_ref()));
            }
        }
        if let Some(bot) = &self.options.bot
            && let Err(cause) = symbols.hook(symbols.visibility.bot_layer(), BOT_FUNCTION, OF_ENTITY)
        {
            report.add(bot.span_at(1, 1).error(cause));
        }
    }

    /// Errors that would only show when their line runs, and overrides that miss.
    pub fn lint(&self) -> Report {
        let mut report = self.with_model(|model| lint(model, self.explainer(), &self.setup));
        for warning in self.program.findings.diagnostics.iter().filter(|finding| !finding.is_error) {
            report.add(warning.clone());
        }
        report
    }

    /// What each mod replaces in the scripts below it.
    pub fn replacements(&self) -> Vec<Replacements> {
        replacements(&self.program.symbols, &self.setup.rules)
    }

    /// The error in a script that uses one of these variables, which the ruleset does not declare.
    pub fn use_of_undeclared(&self, variables: &[&str]) -> Option<Diagnostic> {
        self.with_model(|model| {
            let is_undeclared =
                |name: &&str| !model.symbols.natives.has_property(name) && !model.keys.is_in_a_script(name);
            variables.iter().copied().filter(is_undeclared).find_map(|name| {
                let first_use = model.nodes().find(|node| node.property_name() == Some(name))?;
                let error = Diagnostic::error(format!("the ruleset does not declare the variable `{name}`"));
                Some(error.at(model.span(first_use).as_ref()))
            })
        })
    }

    /// Whether any script speaks of a function that changes the board.
    pub fn may_change_board(&self) -> bool {
        let survey = Survey::of(&self.program.written);
        board_changers().any(|name| survey.words.contains(name.as_str()))
    }

    /// Whether a script that runs in a tick may read a property, or call a method, of this name.
    pub fn is_read_in_ticks(&self, name: &str) -> bool {
        let find = || self.with_model(|model| CallGraph::of(model).read_in_ticks(model.rules));
        self.read_in_ticks.get_or_init(find).contains(name)
    }

    /// Each text that the scripts spell out, where they first do.
    pub fn texts_in_scripts(&self) -> Vec<Named> {
        let sources = &self.program.symbols.sources;
        let named =
            |(text, position): (&str, _)| Some(Named { name: text.into(), span: sources.written_span(position)? });
        Survey::of(&self.program.written).texts.into_iter().filter_map(named).collect()
    }

    fn with_model<T>(&self, work: impl FnOnce(&ScriptModel) -> T) -> T {
        with_stack(|| self.program.with_model(&self.api, &self.setup.rules, work))
    }
}
