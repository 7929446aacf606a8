//! One function, property or operator of the API: its signature, its manual entry and its body.

use std::rc::Rc;

use super::arguments::Arguments;
use super::roles::NameRole;
use crate::pack::{Rules, Setup};
use crate::script::context::ScriptContext;
use crate::script::meter::Meter;
use crate::script::value::{RhaiResult, ScriptResult, ScriptType, ScriptValue};

pub struct Declaration {
    pub form: Form,
    pub name: String,
    pub parameters: &'static [Parameter],
    pub returns: ScriptType,
    /// The type of the items, if it returns an array of one type.
    pub returns_items: Option<ScriptType>,
    pub may_return_nothing: bool,
    /// Whether its body reads `ScriptContext::caller`, to resolve a name as the calling script's layer does.
    pub needs_caller: bool,
    /// The lines of its entry in the manual. With none, it shares the entry of the declaration before it.
    pub doc: &'static [&'static str],
    pub body: Body,
}

/// How a script writes it.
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

pub struct Parameter {
    pub name: &'static str,
    /// Rhai picks among functions of one name by these.
    pub script_type: ScriptType,
    /// What text in this place is the name of.
    pub role: Option<NameRole>,
    pub is_changed_in_place: bool,
}

pub type GameBody = dyn Fn(&mut ScriptContext, Arguments) -> ScriptResult<ScriptValue>;
pub type HelperBody = dyn Fn(&mut HelperContext, Arguments) -> RhaiResult<ScriptValue>;

/// The interpreter and compiled code call the same body.
#[derive(Clone)]
pub enum Body {
    Game(Rc<GameBody>),
    /// May call a script's closure.
    Helper(Rc<HelperBody>),
}

/// Calls a function that a script has passed, with these arguments.
pub type CallBack<'a> = dyn FnMut(&ScriptValue, &[ScriptValue]) -> RhaiResult<ScriptValue> + 'a;

/// A helper has no `ScriptContext`, since the closures that it calls need that for themselves.
pub struct HelperContext<'a> {
    pub call: &'a mut CallBack<'a>,
    pub meter: &'a Meter,
    pub setup: &'a Setup,
}

impl HelperContext<'_> {
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    pub fn body(body: impl Fn(&mut HelperContext, Arguments) -> RhaiResult<ScriptValue> + 'static) -> Body {
        Body::Helper(Rc::new(body))
    }
}

impl ScriptContext {
    pub fn body(body: impl Fn(&mut ScriptContext, Arguments) -> ScriptResult<ScriptValue> + 'static) -> Body {
        Body::Game(Rc::new(body))
    }
}

/// A heading of the manual, with what stands under it.
pub struct Section {
    pub title: &'static str,
    pub introduction: &'static str,
    pub declarations: Vec<Declaration>,
}

impl Section {
    pub const HOOKS_ONLY: &str = "Hooks only.";
}

/// Gives a `Declaration` for each function in it.
///
/// The attribute is its `Form`, with the name that scripts use where that is not the function's. The first parameter
/// is the context, and the rest come from the script. Their types are `Argument`s, and the body gets each converted.
macro_rules! declare {
    ($(
        $(#[doc = $doc:literal])*
        #[api($form:ident $(, $script_name:expr)?)]
        fn $name:ident($context:ident: &mut $context_type:ident $(, $parameter:ident: $type:ty)* $(,)?)
            -> $result:ident<$returns:ty> $body:block
    )*) => {{
        use $crate::script::api::declare::{Argument, Declaration, Form, Parameter};
        use $crate::script::value::IntoScript;
        vec![$(Declaration {
            form: Form::$form,
            // The attribute's name comes first, if it gives one.
            name: [$($script_name,)? stringify!($name)][0].to_owned(),
            parameters: const {
                &[$(Parameter {
                    name: stringify!($parameter),
                    script_type: <$type as Argument>::TYPE,
                    role: <$type as Argument>::ROLE,
                    is_changed_in_place: <$type as Argument>::IS_CHANGED_IN_PLACE,
                }),*]
            },
            returns: <$returns as IntoScript>::TYPE,
            returns_items: <$returns as IntoScript>::ITEM,
            needs_caller: false $(|| <$type as Argument>::NEEDS_CALLER)*,
            may_return_nothing: <$returns as IntoScript>::MAY_BE_NOTHING,
            doc: &[$($doc),*],
            body: $context_type::body(move |context, mut arguments| {
                #[allow(unused_variables, reason = "the manual needs a name for every parameter")]
                let run = |$context: &mut $context_type, $($parameter: <$type as Argument>::Value<'_>),*|
                    -> $result<$returns> { $body };
                $(let $parameter = <$type as Argument>::take(&mut arguments, context.rules())?;)*
                run(context, $($parameter),*).map(IntoScript::into_script)
            }),
        }),*]
    }};
}

pub(crate) use declare;

impl Declaration {
    /// The type that it is a method or property of.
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

    /// As a script would write it, such as `me.step(way)`.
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

    /// The game and an entity go by their usual names, also where one declaration serves both.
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
