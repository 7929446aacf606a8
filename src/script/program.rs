//! Turns the scripts of all a game's layers into one program for Rhai.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Engine};

use super::api::{ScriptApi, api_constants};
use super::inference::ScriptModel;
use super::interop::{KEYWORD_FUNCTIONS, SwitchCases, rewrite_powers, rewrite_switches};
use super::link::{Natives, Symbols, Visibility, declare_symbols, hooks, register_lookups, rename};
use super::syntax::{Bindings, Insertions, ParsedFile, SUPER_MODULE_PREFIX, SourceMap, parse};
use super::writes::{check_writes, copy_captured_roots};
use crate::limits;
use crate::pack::Rules;
use crate::source::{LayerId, Report, Reported, TextFile};

/// A game's scripts after parsing, linking and rewriting.
pub struct Program {
    /// The functions that no later layer replaces.
    pub ast: AST,
    pub symbols: Rc<Symbols>,
    pub cases: Rc<SwitchCases>,
    /// Each file as its author wrote it, lowest layer first.
    pub written: Vec<ParsedFile>,
    /// For each file in `written`, the same file with the engine's insertions, or `None` if it needs none.
    rewritten: Vec<Option<ParsedFile>>,
    /// Ambiguous names and lost writes. An error among them keeps the game from being played.
    pub findings: Report,
}

impl Program {
    /// Parses and links the scripts. A bot's script is one more layer on top, which may not replace anything.
    pub fn compile(
        engine: &mut Engine,
        api: &ScriptApi,
        rules: &Rules,
        bot: Option<&Arc<TextFile>>,
        visibility: Visibility,
        report: &mut Report,
    ) -> Result<Program, Reported> {
        let mut sources = SourceMap::default();
        let written = parse_layers(engine, rules, bot, &mut sources, report)?;
        let bindings = Bindings::of(&written);
        let mut symbols = Symbols::new(sources, visibility, natives_of(engine));
        declare_symbols(&mut symbols, &written, &bindings, rules, report)?;

        let model = ScriptModel::new(api, rules, &symbols, &written, &bindings);
        let mut insertions = Insertions::default();
        for file in &written {
            rewrite_switches(file, &mut insertions);
            rewrite_powers(file, &mut insertions);
        }
        let mut diagnostics = copy_captured_roots(&model, &mut insertions);
        diagnostics.extend(check_writes(&model, &mut insertions));
        let may_be_map_key = |key: &str, layer| model.may_be_in_a_map(key, layer);
        diagnostics.extend(rename(&symbols, &written, &bindings, may_be_map_key, &mut insertions));
        symbols.sources.insertions = insertions;

        let reparse = |file: &ParsedFile| {
            let is_changed = symbols.sources.insertions.has_any_in(file.file.lines.clone());
            if is_changed { parse(engine, &file.file, &symbols.sources).map(Some) } else { Ok(None) }
        };
        let rewritten = report.add_if_err(written.iter().map(reparse).collect())?;
        let mut program = Program {
            ast: AST::empty(),
            symbols: Rc::new(symbols),
            cases: Rc::default(),
            written,
            rewritten,
            findings: Report { diagnostics },
        };
        program.cases = Rc::new(SwitchCases::of(program.running_files()));
        program.ast = program.stack_layers(engine, rules);
        register_lookups(engine, &program.symbols);
        Ok(program)
    }

    /// Each file as it runs, with the engine's insertions, lowest layer first.
    pub fn running_files(&self) -> impl Iterator<Item = &ParsedFile> {
        self.written.iter().zip(&self.rewritten).map(|(written, rewritten)| rewritten.as_ref().unwrap_or(written))
    }

    /// Merges the functions of all layers, and gives each layer a module with those below it, for `super::`.
    fn stack_layers(&self, engine: &mut Engine, rules: &Rules) -> AST {
        let bottom = hooks::bottom_layer(rules);
        let mut merged = AST::empty();
        let mut current = None;
        for ParsedFile { tree, .. } in self.running_files() {
            if current.replace(tree.layer) != Some(tree.layer) {
                let mut below = bottom.clone();
                below.merge(merged.shared_lib());
                engine.register_static_module(format!("{SUPER_MODULE_PREFIX}{}", tree.layer.index()), below.into());
            }
            merged.combine(tree.parsed().ast.clone_functions_only());
        }
        merged
    }
}

fn parse_layers(
    engine: &mut Engine,
    rules: &Rules,
    bot: Option<&Arc<TextFile>>,
    sources: &mut SourceMap,
    report: &mut Report,
) -> Result<Vec<ParsedFile>, Reported> {
    let layers = rules.layers.iter().map(|layer| &*layer.scripts).chain(bot.map(std::slice::from_ref));
    let mut files = Vec::new();
    let mut bytes = 0;
    for (layer, scripts) in layers.enumerate() {
        for source in scripts {
            let file = sources.add(source, LayerId::new(layer));
            bytes += source.text.len();
            if file.lines.end - 1 > limits::MAX_SCRIPT_LINES || bytes > limits::MAX_SCRIPT_BYTES {
                let (lines, mib) = (limits::MAX_SCRIPT_LINES, limits::MAX_SCRIPT_BYTES / limits::MIB);
                let message = format!("the scripts are past the limit of {lines} lines and {mib} MiB in all");
                return Err(report.add(source.span_at(1, 1).error(message)));
            }
            files.push(report.add_if_err(parse(engine, &file, sources)));
        }
    }
    files.into_iter().collect()
}

/// Lists the names that Rhai and the API define. Call this before any script's function is registered.
fn natives_of(engine: &Engine) -> Natives {
    let mut natives = Natives::default();
    let signature = |function: rhai::FuncInfo| Some((function.metadata.name.to_string(), function.metadata.num_params));
    for (name, count) in engine.collect_fn_metadata(None, signature, true) {
        natives.functions.entry(name).or_default().insert(count);
    }
    for (name, counts) in KEYWORD_FUNCTIONS {
        natives.functions.entry(name.to_owned()).or_default().extend(counts);
    }
    natives.constants.extend(api_constants().into_iter().map(|constant| constant.name));
    natives
}
