//! The names that are the same for all the functions of a game: functions, closures, constants and the API.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::pack::Rules;
use crate::script::api::{Declaration, Form, ScriptApi};
use crate::script::compiler::vm::FunctionId;
use crate::script::interop::{NameResolver, without_tags};
use crate::script::link::hooks;
use crate::script::program::Program;
use crate::script::syntax::FunctionBody;
use crate::script::value::ScriptValue;

/// Looks up the names that a function uses and does not declare itself.
pub struct NameTable<'a> {
    /// Every function, from the lowest layer up.
    functions: IndexVec<FunctionId, &'a FunctionBody>,
    functions_by_name: FxHashMap<&'a str, Vec<FunctionId>>,
    closures: FxHashMap<&'a str, &'a FunctionBody>,
    declarations: FxHashMap<&'a str, Vec<&'a Declaration>>,
    constants: FxHashMap<&'a str, ScriptValue>,
    rules: &'a Rules,
}

impl<'a> NameTable<'a> {
    pub fn new(program: &'a Program, api: &'a ScriptApi, names: &'a NameResolver, rules: &'a Rules) -> Self {
        let constants = names.constants.iter();
        let mut table = NameTable {
            functions: IndexVec::new(),
            functions_by_name: FxHashMap::default(),
            closures: FxHashMap::default(),
            declarations: FxHashMap::default(),
            constants: constants.map(|(name, value)| (&**name, (&value.clone().into_read_only()).into())).collect(),
            rules,
        };
        for declaration in api.all() {
            table.declarations.entry(&declaration.name).or_default().push(declaration);
        }
        for file in program.running_files().map(|file| file.tree.parsed()) {
            table.closures.extend(file.closures.values().map(|body| (body.name(), body)));
            for body in &file.functions {
                table.functions_by_name.entry(body.name()).or_default().push(table.functions.push(body));
            }
        }
        table
    }

    /// Every script function, in the order of their ids.
    pub fn functions(&self) -> impl Iterator<Item = &'a FunctionBody> {
        self.functions.iter().copied()
    }

    /// The script functions with this name and arity, from the highest layer down.
    pub fn functions_named(&self, name: &str, arity: usize) -> impl Iterator<Item = (FunctionId, &'a FunctionBody)> {
        let ids = self.functions_by_name.get(name).into_iter().flatten().rev();
        ids.map(|&id| (id, self.functions[id])).filter(move |(_, source)| source.definition.params.len() == arity)
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.functions_by_name.contains_key(name)
    }

    /// Whether this is a hook that `super::` may call even if no lower layer defines it, such as `end_tick`.
    pub fn is_optional_hook(&self, name: &str, arity: usize) -> bool {
        let name = without_tags(name);
        hooks::optional_below(self.rules).any(|(hook, parameters)| hook == name && parameters.len() == arity)
    }

    /// Finds a closure by the name that Rhai's parser has given it.
    pub fn closure(&self, name: &str) -> Option<&'a FunctionBody> {
        self.closures.get(name).copied()
    }

    pub fn constant(&self, name: &str) -> Option<&ScriptValue> {
        self.constants.get(name)
    }

    /// The API's declarations with this name and arity. `Form::Function` also finds methods.
    pub fn declarations(&self, form: Form, name: &str, arity: usize) -> impl Iterator<Item = &&'a Declaration> {
        self.declarations.get(name).into_iter().flatten().filter(move |declaration| {
            let has_form = declaration.form == form || (declaration.form, form) == (Form::Method, Form::Function);
            has_form && declaration.parameters.len() == arity
        })
    }
}
