//! The names that are the same for all the functions of a game: functions, closures, constants and the API.

use index_vec::IndexVec;
use rhai::{Position, ScriptFuncDef, Stmt};
use rustc_hash::FxHashMap;

use crate::script::api::{Declaration, Form, ScriptApi};
use crate::script::compiler::vm::FunctionId;
use crate::script::context::ScriptContext;
use crate::script::interop::{NameResolver, without_tags};
use crate::script::link::hooks;
use crate::script::program::Program;
use crate::script::syntax::FunctionBody;
use crate::script::value::ScriptValue;
use crate::source::LayerId;

/// A function or closure as Rhai has parsed it.
pub struct FunctionSource<'a> {
    pub definition: &'a ScriptFuncDef,
    pub statements: &'a [Stmt],
    pub layer: LayerId,
}

impl FunctionSource<'_> {
    /// Whether the function is declared for one type, as in `fn Entity.name()`.
    pub fn is_typed_method(&self) -> bool {
        self.definition.this_type.is_some()
    }
}

/// Answers the compiler's questions about everything outside the function that it is compiling.
pub struct NameTable<'a> {
    /// Every function, from the lowest layer up.
    functions: IndexVec<FunctionId, FunctionSource<'a>>,
    functions_by_name: FxHashMap<&'a str, Vec<FunctionId>>,
    closures: FxHashMap<&'a str, FunctionSource<'a>>,
    declarations: FxHashMap<&'a str, Vec<&'a Declaration>>,
    constants: FxHashMap<&'a str, ScriptValue>,
    resolver: &'a NameResolver,
    context: &'a ScriptContext,
}

impl<'a> NameTable<'a> {
    pub fn new(program: &'a Program, api: &'a ScriptApi, names: &'a NameResolver, context: &'a ScriptContext) -> Self {
        let constants = names.constants.iter();
        let mut table = NameTable {
            functions: IndexVec::new(),
            functions_by_name: FxHashMap::default(),
            closures: FxHashMap::default(),
            declarations: FxHashMap::default(),
            constants: constants.map(|(name, value)| (&**name, (&value.clone().into_read_only()).into())).collect(),
            resolver: names,
            context,
        };
        for declaration in api.all() {
            table.declarations.entry(&declaration.name).or_default().push(declaration);
        }
        for tree in program.running_files().map(|file| &file.tree) {
            let layer = tree.layer;
            let source = |body: &'a FunctionBody| FunctionSource {
                definition: &body.definition,
                statements: &body.statements,
                layer,
            };
            table.closures.extend(tree.closures().values().map(|body| (body.name(), source(body))));
            for body in tree.functions() {
                table.functions_by_name.entry(body.name()).or_default().push(table.functions.push(source(body)));
            }
        }
        table
    }

    /// Every script function, in the order of their ids.
    pub fn functions(&self) -> impl Iterator<Item = &FunctionSource<'a>> {
        self.functions.iter()
    }

    /// The script functions with this name and arity, from the highest layer down.
    pub fn functions_named(&self, name: &str, arity: usize) -> impl Iterator<Item = (FunctionId, &FunctionSource<'a>)> {
        let ids = self.functions_by_name.get(name).into_iter().flatten().rev();
        ids.map(|&id| (id, &self.functions[id])).filter(move |(_, source)| source.definition.params.len() == arity)
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.functions_by_name.contains_key(name)
    }

    /// Whether this is a hook that `super::` may call even if no lower layer defines it, such as `end_tick`.
    pub fn is_optional_hook(&self, name: &str, arity: usize) -> bool {
        let name = without_tags(name);
        hooks::optional_below(self.context.rules()).any(|(hook, parameters)| hook == name && parameters.len() == arity)
    }

    /// Finds a closure by the name that Rhai's parser has given it.
    pub fn closure(&self, name: &str) -> Option<&FunctionSource<'a>> {
        self.closures.get(name)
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

    /// Whether any script assigns to this variable. `scope_index` is its distance up the scope, from Rhai's parser.
    pub fn is_reassigned(&self, name: &str, scope_index: usize) -> bool {
        self.resolver.is_reassigned(name, scope_index)
    }

    /// The value of `PropertyAccess::site` for the property at this position.
    pub fn write_back_site(&self, position: Position) -> Option<Position> {
        self.context.write_backs.site_at(position)
    }
}
