//! The types that scripts can see. A *handle* is a type of the engine's, such as a cell or the game, and not Rhai's.

use std::any::{TypeId, type_name};
use std::sync::Arc;

use rhai::{Dynamic, Engine, ImmutableString};

use super::queries::{CellRef, EntityRef};
use super::requests::{BotPress, Intent};
use crate::world::{Area, KindId, Way};

#[derive(Clone, Copy)]
pub struct GameHandle;

#[derive(Clone, Copy)]
pub struct BoardHandle;

#[derive(Clone, Copy)]
pub struct SettingsHandle;

#[derive(Clone, Copy)]
pub struct LevelDataHandle;

pub type AreaHandle = Arc<Area>;

/// Defines `ScriptType`. Each line has a variant, its Rust type, its name for scripts and its description in messages.
macro_rules! script_types {
    ($($variant:ident: $type:ty, $name:literal, $description:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ScriptType {
            $($variant,)*
        }

        impl ScriptType {
            const ALL: &[ScriptType] = &[$(ScriptType::$variant),*];

            pub fn rust_type(self) -> TypeId {
                match self {
                    $(ScriptType::$variant => TypeId::of::<$type>(),)*
                }
            }

            pub fn name(self) -> &'static str {
                match self {
                    $(ScriptType::$variant => $name,)*
                }
            }

            fn rust_name(self) -> &'static str {
                match self {
                    $(ScriptType::$variant => type_name::<$type>(),)*
                }
            }

            pub fn description(self) -> &'static str {
                match self {
                    $(ScriptType::$variant => $description,)*
                }
            }
        }

        pub fn register_handles(engine: &mut Engine) {
            $(if !ScriptType::$variant.is_built_in() {
                engine.register_type_with_name::<$type>($name);
            })*
        }
    };
}

script_types! {
    Any: Dynamic, "?", "anything";
    Nothing: (), "()", "()";
    Bool: bool, "bool", "true or false";
    Int: i64, "int", "a whole number";
    Float: f64, "float", "a number with a fraction";
    Character: char, "char", "a character";
    Text: ImmutableString, "String", "text";
    Array: rhai::Array, "Array", "an array";
    Map: rhai::Map, "Map", "a map";
    Function: rhai::FnPtr, "FnPtr", "a function";
    // Rhai's own types must come before `Game`, and the handles from there on.
    Game: GameHandle, "Game", "the game";
    Board: BoardHandle, "Board", "the board";
    Settings: SettingsHandle, "Settings", "the settings";
    LevelData: LevelDataHandle, "LevelData", "the level's data";
    Entity: EntityRef, "Entity", "an entity";
    Cell: CellRef, "Cell", "a cell";
    Way: Way, "Way", "a direction";
    Kind: KindId, "Kind", "a kind";
    Area: AreaHandle, "Area", "an area";
    Act: Intent, "Act", "an action";
    Press: BotPress, "Press", "a press";
}

impl ScriptType {
    /// Whether this is one of Rhai's own types, and not a handle.
    #[inline]
    pub fn is_built_in(self) -> bool {
        (self as usize) < ScriptType::Game as usize
    }

    /// Whether a closure that captures a value of this type gets a copy. See `NameResolver::resolve`.
    #[inline]
    pub fn is_copied_for_closures(self) -> bool {
        use ScriptType::{Area, Cell, Entity, Game, Kind, Way};
        matches!(self, Entity | Game | Cell | Kind | Way | Area)
    }

    pub fn of(value: &Dynamic) -> Option<ScriptType> {
        ScriptType::ALL.iter().copied().find(|candidate| candidate.rust_type() == value.type_id())
    }

    /// Finds a type by any of the names that Rhai's errors use for it.
    pub fn named(name: &str) -> Option<ScriptType> {
        let is_named = |other: &ScriptType| other.name().eq_ignore_ascii_case(name) || other.rust_name() == name;
        match name {
            "integer" => Some(ScriptType::Int),
            "Fn" => Some(ScriptType::Function),
            _ => ScriptType::ALL.iter().copied().find(is_named),
        }
    }

    pub fn handle_named(name: &str) -> Option<ScriptType> {
        ScriptType::ALL.iter().copied().find(|candidate| !candidate.is_built_in() && candidate.name() == name)
    }
}

/// The description, such as "a whole number", of the type that Rhai calls `name`.
pub fn describe_type(name: &str) -> &'static str {
    match ScriptType::named(name) {
        Some(script_type) => script_type.description(),
        None if name.to_lowercase().contains("range") => "a range",
        // The only other types are iterators, such as the result of `text.chars()`.
        None => "a sequence for a `for` loop",
    }
}
