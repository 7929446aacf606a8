//! The `declare!` macro, and the `Declaration` that it makes of each function of the API.

use std::rc::Rc;

use super::arguments::{Arguments, NameRole, Parameter};
use crate::pack::{Rules, Setup};
use crate::script::context::ScriptContext;
use crate::script::interop::CallScript;
use crate::script::meter::Meter;
use crate::script::value::{RhaiResult, ScriptResult, ScriptType, ScriptValue};

/// One function, property or operator of the API: its signature, its entry in the manual and its body.
#[derive(Clone)]
pub struct Declaration {
    pub form: Form,
    pub name: String,
    pub parameters: &'static [Parameter],
    pub returns: ScriptType,
    /// The type of the items, if the result is an array of one type.
    pub returns_items: Option<ScriptType>,
    pub may_return_nothing: bool,
    /// Whether the body reads `ScriptContext::caller`, to resolve a name as the calling script's layer does.
    pub needs_caller: bool,
    /// The lines of the manual's entry. If there are none, the entry of the previous declaration is shared.
    pub doc: &'static [&'static str],
    pub body: ApiBody,
}

impl Declaration {
    /// Adds the declaration to `list` once for each number of arguments that it accepts, the fewest first.
    pub fn add_to(mut self, list: &mut Vec<Declaration>) {
        if let Some((Parameter { is_optional: true, .. }, parameters)) = self.parameters.split_last() {
            Declaration { parameters, ..self.clone() }.add_to(list);
        }
        self.needs_caller = self.takes(NameRole::Hook) || self.takes(NameRole::Event);
        list.push(self);
    }

    /// The type that has this method or property. Returns `None` for a function or an operator.
    pub fn owner(&self) -> Option<ScriptType> {
        match self.form {
            Form::Method | Form::Getter | Form::Setter => Some(self.parameters[0].script_type),
            Form::Function | Form::Operator => None,
        }
    }

    pub fn takes(&self, role: NameRole) -> bool {
        self.parameters.iter().any(|parameter| parameter.role == Some(role))
    }

    pub fn changes_in_place(&self) -> bool {
        self.parameters[0].is_changed_in_place
    }

    /// The call as a script would write it, such as `me.step(way)`.
    pub fn usage(&self) -> String {
        let name = &self.name;
        let parameters = self.parameter_names();
        match self.form {
            Form::Function => format!("{name}({})", parameters.join(", ")),
            Form::Method => format!("{}.{name}({})", parameters[0], parameters[1..].join(", ")),
            Form::Getter | Form::Setter => format!("{}.{name}", parameters[0]),
            Form::Operator => parameters.join(&format!(" {name} ")),
        }
    }

    /// The parameters' names for the manual, in which a receiver is always `game` for the game and `me` for an entity.
    pub fn parameter_names(&self) -> Vec<&'static str> {
        let mut names: Vec<&str> = self.parameters.iter().map(|parameter| parameter.name).collect();
        match self.owner() {
            Some(ScriptType::Game) => names[0] = "game",
            Some(ScriptType::Entity) => names[0] = "me",
            _ => {}
        }
        names
    }
}

/// The syntax that a script uses for a declaration: `f(x)`, `x.f()`, `x.f`, `x.f = y` or `x + y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Function,
    Method,
    Getter,
    Setter,
    Operator,
}

impl Form {
    pub fn name_in_rhai(self, name: &str) -> String {
        match self {
            Form::Getter => format!("get${name}"),
            Form::Setter => format!("set${name}"),
            Form::Function | Form::Method | Form::Operator => name.to_owned(),
        }
    }
}

pub type GameBody = dyn Fn(&mut ScriptContext, Arguments) -> ScriptResult<ScriptValue>;
pub type HelperBody = dyn Fn(&mut HelperContext, Arguments) -> RhaiResult<ScriptValue>;

/// The Rust code of a declaration. The interpreter and compiled code call the same body.
#[derive(Clone)]
pub enum ApiBody {
    Game(Rc<GameBody>),
    /// A body that may call a script's closure, as `min_by` does.
    Helper(Rc<HelperBody>),
}

impl ApiBody {
    pub fn game(body: impl Fn(&mut ScriptContext, Arguments) -> ScriptResult<ScriptValue> + 'static) -> ApiBody {
        ApiBody::Game(Rc::new(body))
    }

    pub fn helper(body: impl Fn(&mut HelperContext, Arguments) -> RhaiResult<ScriptValue> + 'static) -> ApiBody {
        ApiBody::Helper(Rc::new(body))
    }
}

/// What an `ApiBody::Helper` gets in place of the `ScriptContext`, which the closures that it calls need to borrow.
pub struct HelperContext<'a> {
    pub call: &'a mut CallScript<'a>,
    pub meter: &'a Meter,
    pub setup: &'a Setup,
}

impl HelperContext<'_> {
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }
}

/// A heading of the manual, with the declarations under it.
pub struct Section {
    pub title: &'static str,
    pub introduction: &'static str,
    pub declarations: Vec<Declaration>,
}

impl Section {
    pub const HOOKS_ONLY: &str = "Hooks only.";
}

/// Makes a `Vec<Declaration>` from a list of functions. Their doc comments are the users' reference manual.
///
/// `#[api(Form)]` gives a function's `Form`, and `#[api(Form, name)]` also gives it another name for scripts. The first
/// parameter is the context. The others come from the script, and their types implement `Argument`.
macro_rules! declare {
    (@body ScriptContext) => { ApiBody::game };
    (@body HelperContext) => { ApiBody::helper };
    ($(
        $(#[doc = $doc:literal])*
        #[api($form:ident $(, $script_name:expr)?)]
        fn $name:ident($context:ident: &mut $context_type:ident $(, $parameter:ident: $type:ty)* $(,)?)
            -> $result:ident<$returns:ty> $body:block
    )*) => {{
        use $crate::script::api::declare::{ApiBody, Argument, Declaration, Form, Parameter};
        use $crate::script::value::IntoScript;
        let mut list = Vec::new();
        $(Declaration {
            form: Form::$form,
            // The name in the attribute, if there is one, or else the function's.
            name: [$($script_name,)? stringify!($name)][0].to_owned(),
            parameters: const { &[$(Parameter { name: stringify!($parameter), ..<$type as Argument>::PARAMETER }),*] },
            returns: <$returns as IntoScript>::TYPE,
            returns_items: <$returns as IntoScript>::ITEM,
            needs_caller: false,
            may_return_nothing: <$returns as IntoScript>::MAY_BE_NOTHING,
            doc: &[$($doc),*],
            body: declare!(@body $context_type)(move |context, mut arguments| {
                #[allow(unused_variables, reason = "the manual needs a name for every parameter")]
                let run = |$context: &mut $context_type, $($parameter: <$type as Argument>::Value<'_>),*|
                    -> $result<$returns> { $body };
                $(let $parameter = <$type as Argument>::take(&mut arguments, context.rules())?;)*
                run(context, $($parameter),*).map(IntoScript::into_script)
            }),
        }.add_to(&mut list);)*
        list
    }};
}

pub(crate) use declare;
