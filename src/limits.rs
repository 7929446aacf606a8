//! Every limit on what a pack, a map or a stored file may ask for. `docs/reference/limits.md` states them for modders.

use std::time::Duration;

pub const MIB: usize = 1 << 20;

// Files.
pub const TEXT_FILE_BYTES: usize = 4 * MIB;
pub const RULE_FILE_BYTES: usize = MIB / 4;
pub const MEDIA_FILE_BYTES: usize = 64 * MIB;
pub const STORED_FILE_BYTES: usize = 64 * MIB;
pub const STORED_VALUES: usize = 2_500_000;
/// Of one state that is packed into a stored file, once it is unpacked.
pub const PACKED_STATE_BYTES: usize = 128 * MIB;
pub const PACKED_STATE_VALUES: usize = 5_000_000;
pub const FILES_PER_FOLDER: usize = 256;
/// Of one zip. Each of its files may have `MEDIA_FILE_BYTES`.
pub const ZIP_ENTRIES: usize = 20_000;
/// Of its table of contents.
pub const ZIP_CONTENTS_BYTES: usize = 6 * MIB;
pub const ZIP_UNPACKED_BYTES: usize = 512 * MIB;
pub const NESTING: usize = 32;
pub const EXTENDS_DEPTH: usize = 16;
/// Each frame of a sheet counts, and so does each turned or mirrored copy.
pub const IMAGES: usize = 8192;
pub const IMAGE_SIDE: u32 = 4096;
/// Of the images that are in use.
pub const IMAGE_PIXELS_TOTAL: usize = 32 * MIB;
/// Of the files that they are cut from.
pub const FILE_PIXELS_TOTAL: usize = 128 * MIB;
pub const FONTS: usize = 4;
pub const FONT_BYTES_TOTAL: usize = 64 * MIB;
pub const MUSIC_BYTES_TOTAL: usize = 128 * MIB;
pub const SOUND_SECONDS: usize = 30;
pub const SOUND_SECONDS_TOTAL: usize = 300;

// Rulesets.
pub const KINDS: usize = 127;
pub const LAYERS: usize = 16;
pub const PLAYERS: usize = 4;
pub const ACTIONS: usize = 32;
pub const GAME_VARIABLES: usize = 1024;
pub const ENTITY_VARIABLES: usize = 64;
pub const CELL_VARIABLES: usize = 16;
pub const PLOT_LINES: usize = 8;
pub const PLOTS: usize = 8;
pub const CUES: usize = 16;
/// In any other table or list of a RON or JSON file.
pub const TABLE_ENTRIES: usize = 256;
pub const SETTING_NUMBER: i64 = 1_000_000_000;
pub const SETTING_LIST: usize = 10_000;
pub const WINDOW_SIDE: i64 = 2048;

// Game state.
pub const BOARD_SIDE: i32 = 4096;
pub const BOARD_CELLS: usize = MIB;
pub const ENTITIES: usize = 250_000;
pub const ENTITY_VALUES: usize = 500_000;
pub const TIMERS: usize = 10_000;
pub const TEXT_VALUE_BYTES: usize = 4_096;
/// In one variable's list or table, with those of the lists and tables inside it.
pub const VARIABLE_ITEMS: usize = 4_096;
pub const VARIABLE_DEPTH: usize = 8;
/// In all variables together, by `Value::weight`.
pub const HELD_ITEMS: usize = 500_000;
/// Cells times cell variables.
pub const CELL_VALUES: usize = 4 * MIB;
/// In one offer.
pub const OPTIONS: usize = 200;
/// Of the maps that one game holds besides its first, and of their files.
pub const MORE_MAP_CELLS: usize = 8 * MIB;
pub const MORE_MAP_BYTES: usize = 32 * MIB;
pub const COORDINATE: i64 = 1_000_000;
pub const TICKS: u64 = 1_000_000_000_000;
pub const INPUT_CHANGES: usize = 2_000_000;
pub const LETTER_STEPS: usize = 5_000_000;

// Scripts.
/// Rhai counts lines in 16 bits, and all of a game's scripts share one numbering.
pub const SCRIPT_LINES: usize = 60_000;
pub const SCRIPT_BYTES: usize = 2 * MIB;
pub const CALL_OPERATIONS: u64 = 20_000_000;
pub const TICK_OPERATIONS: u64 = 30_000_000;
/// Added to the tick's allowance by each decision, so that a crowd of modest scripts is not a fault.
pub const DECISION_OPERATIONS: u64 = 1_000;
/// Of the processor, for one call and for a whole tick.
pub const TICK_TIME: Duration = Duration::from_millis(1_500);
/// So much of each decision does not count towards the tick's time.
pub const DECISION_TIME: Duration = Duration::from_micros(10);
pub const INTERPRETED_DECISION_TIME: Duration = Duration::from_micros(300);
pub const TICK_MEMORY_BYTES: usize = 128 * MIB;
pub const CALL_DEPTH: usize = 256;
pub const EXPRESSION_DEPTH: usize = 128;
pub const SCRIPT_VARIABLES: usize = 256;
pub const STRING_BYTES: usize = 65_536;
pub const ARRAY_ITEMS: usize = 65_536;
pub const MAP_ENTRIES: usize = 4_096;
pub const CASCADE: usize = 1_000;
pub const TURN_STEPS: usize = 1_000;
pub const PRINTED_LINES: usize = 1_000;
pub const MARKS: usize = 10_000;
/// Events with a place in one step, and effects on screen at once.
pub const EFFECTS: usize = 256;

// Searches.
/// Of work, which is spread over about twice as long.
pub const HINT_TIME: Duration = Duration::from_secs(10);
pub const HINT_BYTES: usize = 128 * MIB;
/// For each of the editor's two searches: for any way to win, and for the shortest.
pub const EDITOR_SEARCH_TIME: Duration = Duration::from_secs(30);
pub const EDITOR_SEARCH_BYTES: usize = 512 * MIB;
/// For one `solvable` or `shortest` of a scenario.
pub const SCENARIO_SEARCH_TIME: Duration = Duration::from_secs(60);
pub const SCENARIO_SEARCH_BYTES: usize = 1024 * MIB;

/// Room for the deepest recursion that the limits above allow. Untouched pages cost nothing.
pub const STACK_BYTES: usize = 64 * MIB;
