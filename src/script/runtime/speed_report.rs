//! Tells a modder which functions Rhai's interpreter runs, and what the profile has measured.

use super::runtime::Runtime;
use crate::script::compiler::Function;
use crate::script::debug::{FunctionStats, ProfiledFunction};
use crate::script::interop::without_tags;

impl Runtime {
    /// Each function that is not compiled, with the reason.
    pub fn interpreted_functions(&self) -> Vec<String> {
        let line = |function: &Function| {
            Some(format!("`{}`, because {}", without_tags(&function.name), self.why_interpreted(function)?))
        };
        let mut functions: Vec<&Function> = self.library.functions.iter().collect();
        functions.sort_by_key(|function| function.position);
        functions.into_iter().filter_map(line).collect()
    }

    /// Adds this runtime's measures to the command's.
    pub fn hand_in_profile(&self) {
        let Some((profile, profiler)) = self.options.profile.as_ref().zip(self.profiler.as_ref()) else { return };
        let measured = self.library.functions.iter().zip(profiler.take_measures());
        for (function, measures) in measured.filter(|(_, measures)| measures.calls > 0) {
            let name = without_tags(&function.name);
            let symbols = &self.program.symbols;
            let layer = symbols.sources.layer_at(function.position);
            let symbol = symbols.visible(layer, &name, Some(function.parameters));
            let place =
                symbol.and_then(|symbol| symbols.place(symbol.definitions.iter().find(|it| it.layer == layer)?));
            let left_to_rhai = self.why_interpreted(function);
            let place = place.map(|span| span.to_string()).unwrap_or_default();
            profile.add(ProfiledFunction { name, place }, FunctionStats { left_to_rhai, ..measures });
        }
    }

    fn why_interpreted(&self, function: &Function) -> Option<String> {
        let (reason, position) = match &function.body {
            Err(unknown) => (unknown.reason.as_str(), unknown.position),
            Ok(_) => ("it met a case that only the interpreter knows", function.gave_up_at.get()?),
        };
        let sources = &self.program.symbols.sources;
        let span = sources.running_span(position).or(sources.running_span(function.position));
        Some(format!("{}{}", without_tags(reason), span.map(|span| format!(" at {span}")).unwrap_or_default()))
    }
}
