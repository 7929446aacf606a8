//! The API's constants, the properties of directions and kinds, and comparing and printing the API's types.

use crate::script::api::declare::{Anything, Argument, Declaration, Section, Text, WayOrName, declare};
use crate::script::context::{ScriptContext, convert, describe_area, stored_value};
use crate::script::value::{
    Act, AreaHandle, BoardHandle, BotPress, CellRef, EntityRef, GameHandle, IntoScript, LevelDataHandle, ScriptResult,
    ScriptValue, SettingsHandle, type_mismatch,
};
use crate::world::{GridSize, KindId, KindSet, Way};

pub struct ApiConstant {
    pub name: String,
    pub doc: String,
    pub value: ScriptValue,
}

pub fn api_constants() -> Vec<ApiConstant> {
    let direction = |way: Way| {
        let doc = format!("The direction `\"{}\"`: one step changes `(x, y)` by {:?}.", way.name(), way.delta());
        ApiConstant { name: way.name().to_uppercase(), doc, value: way.into_script() }
    };
    let array = |name: &str, count: &str, ways: &[Way]| {
        let names: Vec<String> = ways.iter().map(|way| way.name().to_uppercase()).collect();
        let doc = format!("The {count} directions: `[{}]`.", names.join(", "));
        ApiConstant { name: name.to_owned(), doc, value: ways.to_vec().into_script() }
    };
    let arrays = [array("WAYS", "four straight", &Way::STRAIGHT), array("ALL_WAYS", "eight", &Way::ALL)];
    Way::ALL.map(direction).into_iter().chain(arrays).collect()
}

pub fn directions_and_kinds() -> Section {
    let declarations = declare!(
        /// The direction's name, such as `"left"`.
        #[api(Getter)]
        fn name(context: &mut ScriptContext, way: Way) -> ScriptResult<String> {
            Ok(way.name().to_owned())
        }

        /// How one step in the direction changes the column (`dx`) or the row (`dy`): -1, 0 or 1. `UP.dy` is -1.
        #[api(Getter)]
        fn dx(context: &mut ScriptContext, way: Way) -> ScriptResult<i32> {
            Ok(way.delta().0)
        }

        #[api(Getter)]
        fn dy(context: &mut ScriptContext, way: Way) -> ScriptResult<i32> {
            Ok(way.delta().1)
        }

        /// The direction after a half turn or a quarter turn. `UP.opposite` is `DOWN`, and `UP.clockwise` is `RIGHT`.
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

        /// The direction with this name: `to_way("left")` is `LEFT`.
        #[api(Function)]
        fn to_way(context: &mut ScriptContext, name: WayOrName) -> ScriptResult<Way> {
            Ok(name)
        }

        /// The kind's name in the ruleset.
        #[api(Getter)]
        fn name(context: &mut ScriptContext, kind: KindId) -> ScriptResult<String> {
            Ok(context.rules().kinds[kind].name.clone())
        }

        /// Whether the kind is `nothing`, which `me.look` and `cell.kind_on` return for an empty cell.
        #[api(Getter)]
        fn is_empty(context: &mut ScriptContext, kind: KindId) -> ScriptResult<bool> {
            Ok(kind == KindId::NOTHING)
        }

        /// Whether the kind is a tile, and not an entity.
        #[api(Getter)]
        fn is_tile(context: &mut ScriptContext, kind: KindId) -> ScriptResult<bool> {
            Ok(context.rules().kinds[kind].is_tile())
        }

        /// Whether the kind is one of `kinds`. A name also covers the kinds that are `like` it or tagged with it.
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
        comparisons::<CellRef>(|context, cell, other| match other {
            ScriptValue::Cell(other) => Ok(context.cell(cell)? == context.cell(other.get())?),
            _ => Err(type_mismatch("another cell to compare with", other)),
        }),
        comparisons::<EntityRef>(|context, entity, other| match other {
            ScriptValue::Entity(other) => Ok(context.key(entity)? == context.key(other.get())?),
            _ => Err(type_mismatch("another entity to compare with (`is_a` tests a kind)", other)),
        }),
        comparisons::<AreaHandle>(|context, area, other| match other {
            ScriptValue::Area(other) => context.charge_for_area_operation().map(|()| area == other),
            _ => Err(type_mismatch("another area to compare with", other)),
        }),
        printers::<Way>(format_as_variable),
        printers::<KindId>(format_as_variable),
        printers::<CellRef>(format_as_variable),
        printers::<EntityRef>(|context, entity| {
            context.note_id_read();
            format_as_variable(context, entity)
        }),
        printers::<AreaHandle>(|_, area| Ok(format!("an area of {}", describe_area(area)))),
        printers::<Act>(|_, _| Ok("an action".to_owned())),
        printers::<BotPress>(|context, press| match press {
            BotPress::Action(action, _) => Ok(format!("a press of {}", context.rules().actions[action].name)),
            BotPress::Answer(index) => Ok(format!("the answer {index}")),
        }),
        printers::<GameHandle>(|context, _| Ok(format!("the game {}", context.rules().name))),
        printers::<BoardHandle>(|context, _| {
            let GridSize { width, height, .. } = context.grid_size();
            Ok(format!("a board of {width} by {height}"))
        }),
        printers::<LevelDataHandle>(|context, _| {
            let rules = context.rules();
            let entry = |(field, name)| format!("{name}: {}", rules.format_value(&context.level_datum(field)));
            Ok(rules.map.data.names().enumerate().map(entry).collect::<Vec<_>>().join(", "))
        }),
        printers::<SettingsHandle>(|context, _| {
            let settings = context.setup.named_settings().map(|(name, value)| format!("{name}: {value}"));
            Ok(settings.collect::<Vec<_>>().join(", "))
        }),
    ];
    let introduction = "A `switch` matches a kind or direction by its exact name: `switch me.kind { \"wall\" => .. }`. \
        A misspelt case is an error.";
    Section { title: "Any value", introduction, declarations: groups.into_iter().flatten().collect() }
}

/// Declares `==` and `!=` for a type, with the value on either side. A comparison with `()` is always unequal.
fn comparisons<T: Argument + 'static>(
    is_equal: fn(&mut ScriptContext, T::Value<'_>, &ScriptValue) -> ScriptResult<bool>,
) -> Vec<Declaration> {
    let with = |operator: &str, when_equal: bool| {
        declare!(
            /// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or
            /// kind can also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error.
            /// `==` matches only the exact kind; use `is_a` to follow `like` and tags.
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

/// Declares how a type is turned into text. Rhai's own `print` and `debug` write out what these functions return.
fn printers<T: Argument + 'static>(
    to_text: fn(&mut ScriptContext, T::Value<'_>) -> ScriptResult<String>,
) -> Vec<Declaration> {
    declare!(
        /// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
        #[api(Function)]
        fn print(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            to_text(context, value)
        }

        #[api(Function)]
        fn debug(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            to_text(context, value)
        }

        /// The value as text.
        #[api(Function)]
        fn to_string(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            to_text(context, value)
        }

        #[api(Function)]
        fn to_debug(context: &mut ScriptContext, value: T) -> ScriptResult<String> {
            to_text(context, value)
        }
    )
}

fn format_as_variable<T: IntoScript>(context: &mut ScriptContext, handle: T) -> ScriptResult<String> {
    let value = stored_value(context, &handle.into_script())?;
    Ok(context.rules().format_value(&value))
}
