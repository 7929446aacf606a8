//! Directions, kinds, and comparing and printing every handle.

use crate::script::api::declare::{Anything, Argument, Declaration, Section, Text, WayOrName, declare};
use crate::script::context::{ScriptContext, cells_in, convert};
use crate::script::value::{
    Act, AreaHandle, BoardHandle, BotPress, CellRef, EntityRef, GameHandle, IntoScript, ScriptResult, ScriptValue,
    SettingsHandle, mismatch,
};
use crate::world::{GridSize, KindId, KindSet, Way};

pub struct Constant {
    pub name: String,
    pub doc: String,
    pub value: ScriptValue,
}

pub fn api_constants() -> Vec<Constant> {
    let direction = |way: Way| Constant {
        name: way.name().to_uppercase(),
        doc: format!("The direction {}.", way.name()),
        value: way.into_script(),
    };
    let mut constants = Vec::from(Way::ALL.map(direction));
    constants.push(Constant {
        name: "WAYS".to_owned(),
        doc: format!("An array of the directions: {}.", Way::STRAIGHT.map(Way::name).join(", ")),
        value: Way::STRAIGHT.to_vec().into_script(),
    });
    constants.push(Constant {
        name: "ALL_WAYS".to_owned(),
        doc: format!("An array of all eight: {}.", Way::NAMES.join(", ")),
        value: Way::ALL.to_vec().into_script(),
    });
    constants
}

pub fn directions_and_kinds() -> Section {
    let declarations = declare!(
        /// Such as `"left"`.
        #[api(Getter)]
        fn name(context: &mut ScriptContext, way: Way) -> ScriptResult<String> {
            Ok(way.name().to_owned())
        }

        /// The change of column or row in one step: -1, 0 or 1.
        #[api(Getter)]
        fn dx(context: &mut ScriptContext, way: Way) -> ScriptResult<i32> {
            Ok(way.delta().0)
        }

        #[api(Getter)]
        fn dy(context: &mut ScriptContext, way: Way) -> ScriptResult<i32> {
            Ok(way.delta().1)
        }

        /// The direction turned by a half or a quarter.
        #[api(Getter)]
        fn opposite(context: &mut ScriptContext, way: Way) -> ScriptResult<Way> {
            Ok(way.turned(2))
        }

        #[api(Getter)]
        fn clockwise(context: &mut ScriptContext, way: Way) -> ScriptResult<Way> {
            Ok(way.turned(1))
        }

        #[api(Getter)]
        fn anticlockwise(context: &mut ScriptContext, way: Way) -> ScriptResult<Way> {
            Ok(way.turned(3))
        }

        /// The direction of that name.
        #[api(Function)]
        fn to_way(context: &mut ScriptContext, name: WayOrName) -> ScriptResult<Way> {
            Ok(name)
        }

        /// Its name in the ruleset.
        #[api(Getter)]
        fn name(context: &mut ScriptContext, kind: KindId) -> ScriptResult<String> {
            Ok(context.rules().kinds[kind].name.clone())
        }

        /// Whether it is `nothing`, the kind that `look` and `kind_on` give for an empty place.
        #[api(Getter)]
        fn is_empty(context: &mut ScriptContext, kind: KindId) -> ScriptResult<bool> {
            Ok(kind == KindId::NOTHING)
        }

        /// Whether it is a tile, and not an entity.
        #[api(Getter)]
        fn is_tile(context: &mut ScriptContext, kind: KindId) -> ScriptResult<bool> {
            Ok(context.rules().kinds[kind].is_tile())
        }

        /// Whether it is one of those kinds.
        #[api(Method)]
        fn is_a(context: &mut ScriptContext, kind: KindId, kinds: KindSet) -> ScriptResult<bool> {
            Ok(kinds.contains(kind))
        }
    );
    Section { title: "Directions and kinds", introduction: "", declarations }
}

pub fn any_value() -> Section {
    let groups = [
        comparisons::<Way>(|_, way, other| Ok(way == convert::way(other)?)),
        comparisons::<KindId>(|context, kind, other| Ok(kind == convert::kind(other, context.rules())?)),
        comparisons::<CellRef>(|context, cell, other| {
            let ScriptValue::Cell(other) = *other else { return Err(mismatch("another cell to compare with", other)) };
            Ok(context.cell(cell)? == context.cell(other.get())?)
        }),
        comparisons::<EntityRef>(|context, entity, other| {
            let ScriptValue::Entity(other) = *other else {
                return Err(mismatch("another entity to compare with (`is_a` tests a kind)", other));
            };
            Ok(context.key(entity)? == context.key(other.get())?)
        }),
        comparisons::<AreaHandle>(|context, area, other| {
            let ScriptValue::Area(other) = other else { return Err(mismatch("another area to compare with", other)) };
            context.charge_for_words()?;
            Ok(area == other)
        }),
        printers::<Way>(show_as_variable),
        printers::<KindId>(show_as_variable),
        printers::<CellRef>(show_as_variable),
        printers::<EntityRef>(|context, entity| {
            context.note_id_read();
            show_as_variable(context, entity)
        }),
        printers::<AreaHandle>(|_, area| Ok(format!("an area of {}", cells_in(area)))),
        printers::<Act>(|_, _| Ok("an action".to_owned())),
        printers::<BotPress>(|context, press| match press {
            BotPress::Action(action, _) => Ok(format!("a press of {}", context.rules().actions[action].name)),
            BotPress::Answer(place) => Ok(format!("the answer {place}")),
        }),
        printers::<GameHandle>(|context, _| Ok(format!("the game {}", context.rules().name))),
        printers::<BoardHandle>(|context, _| {
            let GridSize { width, height, .. } = context.grid_size();
            Ok(format!("a board of {width} by {height}"))
        }),
        printers::<SettingsHandle>(|context, _| {
            let settings = context.setup.named_settings().map(|(name, value)| format!("{name}: {value}"));
            Ok(settings.collect::<Vec<_>>().join(", "))
        }),
    ];
    let introduction = "`switch me.kind { \"wall\" => .. }` matches a kind or direction by its exact name, and a misspelt case is an error.";
    Section { title: "Any value", introduction, declarations: groups.into_iter().flatten().collect() }
}

/// `==` and `!=`, both ways round. Nothing equals `()`, and any other type is an error.
fn comparisons<T: Argument + 'static>(
    is_equal: fn(&mut ScriptContext, T::Value<'_>, &ScriptValue) -> ScriptResult<bool>,
) -> Vec<Declaration> {
    let with = |operator: &str, when_equal: bool| {
        declare!(
            /// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also
            /// compares with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like`
            /// and tags.
            #[api(Operator, operator)]
            fn with_anything(context: &mut ScriptContext, a: T, b: Anything) -> ScriptResult<bool> {
                Ok((!b.is_nothing() && is_equal(context, a, b)?) == when_equal)
            }

            #[api(Operator, operator)]
            fn after_a_name(context: &mut ScriptContext, a: Text, b: T) -> ScriptResult<bool> {
                Ok(is_equal(context, b, &a.into())? == when_equal)
            }

            #[api(Operator, operator)]
            fn after_nothing(context: &mut ScriptContext, a: (), b: T) -> ScriptResult<bool> {
                Ok(!when_equal)
            }
        )
    };
    with("==", true).into_iter().chain(with("!=", false)).collect()
}

/// Rhai's own `print` and `debug` write what these return.
fn printers<T: Argument + 'static>(
    show: fn(&mut ScriptContext, T::Value<'_>) -> ScriptResult<String>,
) -> Vec<Declaration> {
    declare!(
        /// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
        #[api(Function)]
        fn print(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            show(context, value)
        }

        #[api(Function)]
        fn debug(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            show(context, value)
        }

        /// The value as text.
        #[api(Function)]
        fn to_string(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            show(context, value)
        }

        #[api(Function)]
        fn to_debug(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            show(context, value)
        }
    )
}

fn show_as_variable<T: IntoScript>(context: &mut ScriptContext, handle: T) -> ScriptResult<String> {
    let value = context.value(&handle.into_script())?;
    Ok(context.rules().show(&value))
}
