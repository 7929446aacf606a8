//! Static analysis: what can be found out about a game's scripts without running them.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::scripts::LoadedScripts;
use crate::script::api::board_changing_methods;
use crate::script::inference::ScriptModel;
use crate::script::link::{BOT_FUNCTION, ENTITY_PARAMETERS, GAME_PARAMETERS, GameHook, hooks};
use crate::script::lint::{CallGraph, NamesInScripts, Replacements, lint, replacements};
use crate::script::meter::with_stack;
use crate::script::syntax::Bindings;
use crate::source::{Diagnostic, Named, Report, unknown_name};

pub struct ScriptAnalysis {
    scripts: Rc<LoadedScripts>,
    names_read_in_ticks: OnceCell<BTreeSet<String>>,
}

impl ScriptAnalysis {
    pub(super) fn new(scripts: Rc<LoadedScripts>) -> ScriptAnalysis {
        ScriptAnalysis { scripts, names_read_in_ticks: OnceCell::new() }
    }

    /// Reports what makes the scripts unplayable: missing hooks, ambiguous names and writes that would be lost.
    pub fn check_bindings(&self, report: &mut Report) {
        let rules = &self.scripts.setup.rules;
        let symbols = &self.scripts.program.symbols;
        for error in self.scripts.program.findings.errors() {
            report.add(error.clone());
        }
        for (hook, parameters) in hooks::named_by(rules) {
            if let Err(cause) = symbols.hook(rules.layer_of(&hook.span), &hook.name, parameters) {
                report.add(self.unknown_hud_value(hook).unwrap_or_else(|| hook.span.error(cause)));
            }
        }
        for name in GameHook::NAMES {
            if let Some(other) = symbols.named(name).find(|symbol| symbol.arity.is_some())
                && let Err(cause) = symbols.hook(other.active().layer, name, GAME_PARAMETERS)
            {
                report.add(Diagnostic::error(cause).or_span(symbols.name_span(other.active()).as_ref()));
            }
        }
        if let Some(bot) = &self.scripts.options.bot
            && let Err(cause) = symbols.hook(symbols.visibility.bot_layer(), BOT_FUNCTION, ENTITY_PARAMETERS)
        {
            report.add(bot.span_at(1, 1).error(cause));
        }
    }

    /// The error for a HUD field such as `when`, which takes a variable or a function, if `name` is neither.
    fn unknown_hud_value(&self, name: &Named) -> Option<Diagnostic> {
        let (rules, symbols) = (&self.scripts.setup.rules, &self.scripts.program.symbols);
        let of_screens = rules.presentation.screens.iter().flat_map(|screen| screen.value_functions());
        let mut values = rules.presentation.hud.items().flat_map(|item| item.value_functions()).chain(of_screens);
        if symbols.named(&name.name).any(|symbol| symbol.arity.is_some())
            || !values.any(|value| value.span == name.span)
        {
            return None;
        }
        let placeholders = rules.placeholders();
        let quantities = placeholders.plain_names().filter(|name| placeholders.quantity(name).is_ok());
        let known = quantities.chain(symbols.function_names(rules.layer_of(&name.span)));
        let error = name.span.error(unknown_name("variable or function", &name.name, known));
        Some(error.note(match &name.name {
            kind if rules.kinds.group(kind).is_ok() => format!("to count a kind, write `count:{kind}`"),
            variable if rules.cell_variable(variable).is_ok() => {
                format!("for the total of a cell variable, write `sum:{variable}`")
            }
            record if placeholders.resolve(record).is_ok() => format!("only text can show `{{{record}}}`"),
            function => format!("to work the value out in a script, define `fn {function}(game)`"),
        }))
    }

    /// Finds errors that would only show when their line runs, and overrides that replace nothing.
    pub fn lint(&self) -> Report {
        let mut report = self.with_model(|model| lint(model, self.scripts.explainer(), &self.scripts.setup));
        for warning in self.scripts.program.findings.diagnostics.iter().filter(|finding| !finding.is_error) {
            report.add(warning.clone());
        }
        report
    }

    /// What each mod replaces in the scripts below it.
    pub fn replacements(&self) -> Vec<Replacements> {
        replacements(&self.scripts.program.symbols, &self.scripts.setup.rules)
    }

    /// The error for a script that uses one of `variables`, which the ruleset does not declare.
    pub fn use_of_undeclared(&self, variables: &[&str]) -> Option<Diagnostic> {
        self.with_model(|model| {
            let is_undeclared = |name| !model.symbols.natives.has_property(name) && !model.keys.is_in_a_script(name);
            variables.iter().copied().filter(|name| is_undeclared(*name)).find_map(|name| {
                let first_use = model.nodes().find(|node| node.property_name() == Some(name))?;
                let error = Diagnostic::error(format!("the ruleset does not declare the variable `{name}`"));
                Some(error.or_span(model.span(first_use).as_ref()))
            })
        })
    }

    /// Whether any script mentions a function that changes the board.
    pub fn may_change_board(&self) -> bool {
        let names = NamesInScripts::of(&self.scripts.program.written);
        board_changing_methods().any(|name| names.words.contains(name.as_str()))
    }

    /// Whether any script mentions the function that wins a game.
    pub fn may_win(&self) -> bool {
        NamesInScripts::of(&self.scripts.program.written).words.contains("win")
    }

    /// Whether a script that runs in a tick may read a property, or call a method, of this name.
    pub fn is_read_in_ticks(&self, name: &str) -> bool {
        let find = || self.with_model(|model| CallGraph::of(model).read_in_ticks(model.rules));
        self.names_read_in_ticks.get_or_init(find).contains(name)
    }

    /// Each text literal in the scripts, with the location of its first use.
    pub fn texts_in_scripts(&self) -> Vec<Named> {
        let sources = &self.scripts.program.symbols.sources;
        let located = |(text, start): (&str, _)| Some(Named { name: text.into(), span: sources.written_span(start)? });
        NamesInScripts::of(&self.scripts.program.written).texts.into_iter().filter_map(located).collect()
    }

    fn with_model<T>(&self, work: impl FnOnce(&ScriptModel) -> T) -> T {
        let LoadedScripts { api, setup, program, .. } = &*self.scripts;
        let files = &program.written;
        with_stack(|| work(&ScriptModel::new(api, &setup.rules, &program.symbols, files, &Bindings::of(files))))
    }
}
