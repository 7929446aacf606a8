//! Finds, decodes and merges a pack's files into immutable data and script text, or into diagnostics.

mod advice;
mod assets;
mod display;
mod load;
mod looks;
mod maps;
mod rules;
mod ruleset;
mod setup;
#[cfg(test)]
mod tests;

pub use advice::{advise, review_characters, review_image_sizes, words_used_elsewhere};
pub use assets::{
    Font, GLYPH_HEIGHT, GLYPH_WIDTH, Glyph, Image, Images, LINE_HEIGHT, Music, SAMPLE_RATE, Sound, Tune, TuneStream,
    Typeface, load_sounds,
};
pub use display::{Align, Effect, EventId, EventRules, HudContent, HudItem, HudLog, Plot, ScrollMode, WindowStyle};
pub use load::{
    BUNDLED_NAME, FORMAT, Layer, MAC_METADATA_FOLDER, Manifest, ModFingerprint, PACK_FOLDERS, PackFiles, Root,
    bundled_files, format_number, is_as_bundled, is_licence, is_stock_id, resource_path,
};
pub use looks::{Autotile, Colour, Frame, Label, Look, Trail, escape_braces};
pub use maps::{Collection, LevelRows, Map, MapFile, NEW_SLC_FILE, WantedLevel, unpack_runs};
pub use rules::{
    BoardLayerId, CellVariable, Clock, Command, Features, Gesture, Heuristics, Key, Kind, Reaction, Setting, SettingId,
    SettingType, SettingValue, TextPiece, read_value, to_six_places,
};
pub use ruleset::{Brush, Resolve, Rules};
pub use setup::{
    Choices, LevelList, MapChoice, MapLocation, MapLookup, MapOrigin, MapSet, RecordedMapSet, Setup, SetupPlan,
    play_command, rulesets_that_read,
};
