//! What a runtime can tell about its scripts without running them.

use super::api::{board_changers, check_declared_names};
use super::hooks::{self, GameHook, OF_ENTITY, OF_GAME};
use super::lint::{CallGraph, Survey, lint, undeclared_properties};
use super::runtime::{BOT_FUNCTION, Runtime};
use super::stack::with_stack;
use crate::source::{Diagnostic, Named, Report};

impl Runtime {
    /// Reports what makes the scripts unfit to play: missing hooks, and names that hide the API's own.
    pub fn check_bindings(&self, report: &mut Report) {
        let functions = &self.program.functions;
        check_declared_names(&self.setup.rules, report);
        for (hook, parameters) in hooks::named_by(&self.setup.rules) {
            if let Err(cause) = functions.expect(&hook.name, parameters) {
                report.add(hook.span.error(cause));
            }
        }
        for name in GameHook::NAMES {
            if let Some(count) = functions.arities(name).next()
                && let Err(cause) = functions.expect(name, OF_GAME)
            {
                report.add(Diagnostic::error(cause).at(functions.place(name, count).as_ref()));
            }
        }
        if let Some(bot) = &self.options.bot
            && let Err(cause) = functions.expect(BOT_FUNCTION, OF_ENTITY)
        {
            report.add(bot.span_at(1, 1).error(cause));
        }
    }

    /// Faults that would only show when their line runs, and overrides that miss.
    pub fn lint(&self) -> Report {
        with_stack(|| lint(&self.program, self.explainer(), &self.names.borrow(), &self.setup))
    }

    /// The fault in a script that uses one of these variables, which the ruleset does not declare.
    pub fn use_of_undeclared(&self, variables: &[&str]) -> Option<Diagnostic> {
        let used = with_stack(|| undeclared_properties(&self.program, self.explainer(), &self.setup));
        let (name, span) = variables.iter().find_map(|&name| used.get_key_value(name))?;
        Some(Diagnostic::error(format!("the ruleset does not declare the variable `{name}`")).at(span.as_ref()))
    }

    /// Whether any script speaks of a function that changes the board.
    pub fn may_change_board(&self) -> bool {
        let survey = with_stack(|| Survey::of(&self.program, &self.setup));
        board_changers().any(|name| survey.mentioned.contains(&name))
    }

    /// Whether a script that runs in a tick may read a property, or call a method, of this name.
    pub fn is_read_in_ticks(&self, name: &str) -> bool {
        let rules = &self.setup.rules;
        let find = || with_stack(|| CallGraph::of(&self.program, rules).read_in_ticks(rules));
        self.read_in_ticks.get_or_init(find).contains(name)
    }

    /// Each text that the scripts spell out, where they first do.
    pub fn texts_in_scripts(&self) -> Vec<Named> {
        let survey = with_stack(|| Survey::of(&self.program, &self.setup));
        let named = |(name, position)| Some(Named { name, span: self.program.functions.span(position)? });
        survey.texts.into_iter().filter_map(named).collect()
    }
}
