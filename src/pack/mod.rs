//! Turns a game's files and mods into immutable rules, assets and maps, or into diagnostics. Each folder imports only
//! from those above it in this list:
//!
//! - `load/` finds the files, and merges the RON of a ruleset's layers.
//! - `audio/` reads the sounds and tunes that are written as text, and synthesises them.
//! - `looks/`, `gameplay/`, `maps/` and `display/` each read one group of ruleset fields.
//!   The HUD is in `display/hud/`.
//! - `ruleset/` assembles them into `Rules`. **To add a top-level field, start at `ruleset/reader.rs`.**
//! - `assets/` decodes the images, fonts and sounds that the rules name.
//! - `setup/` adds the player's settings and map, which gives the `Setup` that a game starts from.
//! - `lint/` has the warnings of `gridling check` about a pack that loads.

mod assets;
mod audio;
mod display;
mod gameplay;
mod lint;
mod load;
mod looks;
mod maps;
mod ruleset;
mod setup;
#[cfg(test)]
mod tests;

pub use assets::{
    BUILT_IN_TYPEFACES, Font, GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, Image, Images, Music, SampleStream, Sound, Tune,
    TuneStream, Typeface, load_sounds,
};
pub use audio::{MadeSound, SAMPLE_RATE, Sequencer, SoundSource, preset_names};
pub use display::{
    Beam, Cue, Direction, Effect, EventId, EventRules, GridLines, Hud, HudButtonRules, HudContent, HudItem, HudPlace,
    HudStyle, HudText, HudTree, HudValue, ItemAnimation, ItemMotion, Justify, MotionPath, OfferPlace, OfferStyle,
    PackScreen, Plot, ScreenPrompt, ScreenTrigger, ScrollMode, Side, StarsPiece, TableColumn, TextPiece, WindowStyle,
    canvas_hud_texts,
};
pub use gameplay::{
    BoardLayerId, CellVariable, Clock, Command, GameFeatures, Gesture, HookTiming, Key, Kind, Lasting, LastingRule,
    LastingType, LastingValues, LastingVariable, PlainValue, Preset, Reaction, Setting, SettingId, SettingType,
    SettingValue, read_value, to_six_places,
};
pub use lint::{lint_characters, lint_image_sizes, lint_ruleset, names_used_by, words_used_elsewhere};
pub use load::{
    BUNDLED_NAME, FORMAT, Layer, MAC_METADATA_FOLDER, Manifest, ModFingerprint, PACK_FOLDERS, PackFiles, Root,
    bundled_files, embedded_files, has_bundled_text, is_suggested_id, read_format, resource_path,
};
pub use looks::{Align, Autotile, Bar, Colour, Frame, ImageId, Label, Look, Rotation, Trail, escape_braces};
pub use maps::{
    Collection, DataField, LevelData, LevelRows, Map, MapFile, MapFormat, NewLevel, new_map_template, spans_of_data,
    stray_data, unpack_runs,
};
pub use ruleset::{Brush, Heuristics, Par, Rules, StarTotal, Stars};
pub use setup::{
    Choices, LevelList, MapChoice, MapLocation, MapLookup, MapOrigin, MapSet, RecordedMapSet, Setup, SetupPlan,
    is_licence, loadable_rulesets, needed_files, play_command, rulesets_that_read,
};
