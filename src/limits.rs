//! Every limit on what a pack, a map or a stored file may ask for. `docs/reference/limits.md` states them for modders.

use std::time::Duration;

pub const MIB: usize = 1 << 20;

// Files.
// RENAME TEXT_FILE_BYTES -> MAX_TEXT_FILE_BYTES
pub const TEXT_FILE_BYTES: usize = 4 * MIB;
// RENAME RULE_FILE_BYTES -> MAX_RULE_FILE_BYTES
pub const RULE_FILE_BYTES: usize = MIB / 4;
// RENAME MEDIA_FILE_BYTES -> MAX_MEDIA_FILE_BYTES
pub const MEDIA_FILE_BYTES: usize = 64 * MIB;
// RENAME STORED_FILE_BYTES -> MAX_STORED_FILE_BYTES
pub const STORED_FILE_BYTES: usize = 64 * MIB;
/// JSON values in one stored file, such as a save or a replay.
// RENAME STORED_VALUES -> MAX_STORED_FILE_VALUES
pub const STORED_VALUES: usize = 2_500_000;
/// The size of one compressed state in a stored file, after unpacking.
// RENAME PACKED_STATE_BYTES -> MAX_PACKED_STATE_BYTES
pub const PACKED_STATE_BYTES: usize = 128 * MIB;
// RENAME PACKED_STATE_VALUES -> MAX_PACKED_STATE_VALUES
pub const PACKED_STATE_VALUES: usize = 5_000_000;
// RENAME FILES_PER_FOLDER -> MAX_FILES_PER_FOLDER
pub const FILES_PER_FOLDER: usize = 256;
/// Entries in one zip. Each of them may have `MAX_MEDIA_FILE_BYTES`.
// RENAME ZIP_ENTRIES -> MAX_ZIP_ENTRIES
pub const ZIP_ENTRIES: usize = 20_000;
/// The size of a zip's table of contents.
// RENAME ZIP_CONTENTS_BYTES -> MAX_ZIP_DIRECTORY_BYTES
pub const ZIP_CONTENTS_BYTES: usize = 6 * MIB;
// RENAME ZIP_UNPACKED_BYTES -> MAX_ZIP_UNPACKED_BYTES
pub const ZIP_UNPACKED_BYTES: usize = 512 * MIB;
/// How deeply the lists and tables of a RON or JSON file may be nested.
// RENAME NESTING -> MAX_NESTING_DEPTH
pub const NESTING: usize = 32;
// RENAME EXTENDS_DEPTH -> MAX_EXTENDS_DEPTH
pub const EXTENDS_DEPTH: usize = 16;
/// Images in use. Each frame of a sheet counts, and so does each turned or mirrored copy.
// RENAME IMAGES -> MAX_IMAGES
pub const IMAGES: usize = 8192;
// RENAME IMAGE_SIDE -> MAX_IMAGE_SIDE_PIXELS
pub const IMAGE_SIDE: u32 = 4096;
/// Pixels in all the images that are in use.
// RENAME IMAGE_PIXELS_TOTAL -> MAX_IMAGE_PIXELS_TOTAL
pub const IMAGE_PIXELS_TOTAL: usize = 32 * MIB;
/// Pixels in all the image files that a pack reads.
// RENAME FILE_PIXELS_TOTAL -> MAX_FILE_PIXELS_TOTAL
pub const FILE_PIXELS_TOTAL: usize = 128 * MIB;
// RENAME FONTS -> MAX_FONTS
pub const FONTS: usize = 4;
// RENAME FONT_BYTES_TOTAL -> MAX_FONT_BYTES_TOTAL
pub const FONT_BYTES_TOTAL: usize = 64 * MIB;
// RENAME MUSIC_BYTES_TOTAL -> MAX_MUSIC_BYTES_TOTAL
pub const MUSIC_BYTES_TOTAL: usize = 128 * MIB;
// RENAME SOUND_SECONDS -> MAX_SOUND_SECONDS
pub const SOUND_SECONDS: usize = 30;
// RENAME SOUND_SECONDS_TOTAL -> MAX_SOUND_SECONDS_TOTAL
pub const SOUND_SECONDS_TOTAL: usize = 300;

// Rulesets.
// RENAME KINDS -> MAX_KINDS
pub const KINDS: usize = 127;
// RENAME LAYERS -> MAX_LAYERS
pub const LAYERS: usize = 16;
// RENAME PLAYERS -> MAX_PLAYERS
pub const PLAYERS: usize = 4;
// RENAME ACTIONS -> MAX_ACTIONS
pub const ACTIONS: usize = 32;
// RENAME GAME_VARIABLES -> MAX_GAME_VARIABLES
pub const GAME_VARIABLES: usize = 1024;
// RENAME ENTITY_VARIABLES -> MAX_ENTITY_VARIABLES
pub const ENTITY_VARIABLES: usize = 64;
// RENAME CELL_VARIABLES -> MAX_CELL_VARIABLES
pub const CELL_VARIABLES: usize = 16;
// RENAME PLOT_LINES -> MAX_PLOT_LINES
pub const PLOT_LINES: usize = 8;
// RENAME PLOTS -> MAX_PLOTS
pub const PLOTS: usize = 8;
// RENAME CUES -> MAX_CUES
pub const CUES: usize = 16;
/// Entries in a RON or JSON table or list that has no limit of its own.
// RENAME TABLE_ENTRIES -> MAX_TABLE_ENTRIES
pub const TABLE_ENTRIES: usize = 256;
// RENAME SETTING_NUMBER -> MAX_SETTING_NUMBER
pub const SETTING_NUMBER: i64 = 1_000_000_000;
// RENAME SETTING_LIST -> MAX_SETTING_LIST_ITEMS
pub const SETTING_LIST: usize = 10_000;
// RENAME WINDOW_SIDE -> MAX_WINDOW_SIDE_PIXELS
pub const WINDOW_SIDE: i64 = 2048;

// Game state.
// RENAME BOARD_SIDE -> MAX_BOARD_SIDE_CELLS
pub const BOARD_SIDE: i32 = 4096;
// RENAME BOARD_CELLS -> MAX_BOARD_CELLS
pub const BOARD_CELLS: usize = MIB;
// RENAME ENTITIES -> MAX_ENTITIES
pub const ENTITIES: usize = 250_000;
/// The number of entities times the number of names of entity variables.
// RENAME ENTITY_VALUES -> MAX_ENTITY_VALUES
pub const ENTITY_VALUES: usize = 500_000;
// RENAME TIMERS -> MAX_TIMERS
pub const TIMERS: usize = 10_000;
// RENAME TEXT_VALUE_BYTES -> MAX_TEXT_VALUE_BYTES
pub const TEXT_VALUE_BYTES: usize = 4_096;
/// Items in one variable's list or table, including nested ones.
// RENAME VARIABLE_ITEMS -> MAX_VARIABLE_ITEMS
pub const VARIABLE_ITEMS: usize = 4_096;
// RENAME VARIABLE_DEPTH -> MAX_VARIABLE_DEPTH
pub const VARIABLE_DEPTH: usize = 8;
/// Items in all variables together, as `Value::weight` counts them.
// RENAME HELD_ITEMS -> MAX_STATE_ITEMS
pub const HELD_ITEMS: usize = 500_000;
/// The number of cells times the number of cell variables.
// RENAME CELL_VALUES -> MAX_CELL_VALUES
pub const CELL_VALUES: usize = 4 * MIB;
// RENAME OPTIONS -> MAX_OFFER_OPTIONS
pub const OPTIONS: usize = 200;
/// Cells in all the maps that one game holds besides its first.
// RENAME MORE_MAP_CELLS -> MAX_EXTRA_MAP_CELLS
pub const MORE_MAP_CELLS: usize = 8 * MIB;
// RENAME MORE_MAP_BYTES -> MAX_EXTRA_MAP_BYTES
pub const MORE_MAP_BYTES: usize = 32 * MIB;
// RENAME COORDINATE -> MAX_COORDINATE
pub const COORDINATE: i64 = 1_000_000;
// RENAME TICKS -> MAX_TICKS
pub const TICKS: u64 = 1_000_000_000_000;
// RENAME INPUT_CHANGES -> MAX_INPUT_CHANGES
pub const INPUT_CHANGES: usize = 2_000_000;
/// Steps that an input file writes as letters, as in `LLurD`.
// RENAME LETTER_STEPS -> MAX_LETTER_STEPS
pub const LETTER_STEPS: usize = 5_000_000;

// Scripts.
/// Rhai counts lines in 16 bits, and all of a game's scripts share one numbering.
// RENAME SCRIPT_LINES -> MAX_SCRIPT_LINES
pub const SCRIPT_LINES: usize = 60_000;
// RENAME SCRIPT_BYTES -> MAX_SCRIPT_BYTES
pub const SCRIPT_BYTES: usize = 2 * MIB;
// RENAME CALL_OPERATIONS -> MAX_CALL_OPERATIONS
pub const CALL_OPERATIONS: u64 = 20_000_000;
// RENAME TICK_OPERATIONS -> MAX_TICK_OPERATIONS
pub const TICK_OPERATIONS: u64 = 30_000_000;
/// Each decision adds this to the tick's operations, so that a crowd of entities with modest scripts is not an error.
// RENAME DECISION_OPERATIONS -> EXTRA_OPERATIONS_PER_DECISION
pub const DECISION_OPERATIONS: u64 = 1_000;
/// Processor time for one call, and also for a whole tick.
// RENAME TICK_TIME -> MAX_TICK_TIME
pub const TICK_TIME: Duration = Duration::from_millis(1_500);
/// This much of each decision does not count towards `MAX_TICK_TIME`.
// RENAME DECISION_TIME -> FREE_DECISION_TIME
pub const DECISION_TIME: Duration = Duration::from_micros(10);
// RENAME INTERPRETED_DECISION_TIME -> FREE_INTERPRETED_DECISION_TIME
pub const INTERPRETED_DECISION_TIME: Duration = Duration::from_micros(300);
// RENAME TICK_MEMORY_BYTES -> MAX_TICK_MEMORY_BYTES
pub const TICK_MEMORY_BYTES: usize = 128 * MIB;
// RENAME CALL_DEPTH -> MAX_CALL_DEPTH
pub const CALL_DEPTH: usize = 256;
// RENAME EXPRESSION_DEPTH -> MAX_EXPRESSION_DEPTH
pub const EXPRESSION_DEPTH: usize = 128;
// RENAME SCRIPT_VARIABLES -> MAX_SCRIPT_VARIABLES
pub const SCRIPT_VARIABLES: usize = 256;
// RENAME STRING_BYTES -> MAX_STRING_BYTES
pub const STRING_BYTES: usize = 65_536;
// RENAME ARRAY_ITEMS -> MAX_ARRAY_ITEMS
pub const ARRAY_ITEMS: usize = 65_536;
// RENAME MAP_ENTRIES -> MAX_MAP_ENTRIES
pub const MAP_ENTRIES: usize = 4_096;
/// Rounds of hooks or timers that set each other off in one tick.
// RENAME CASCADE -> MAX_CASCADE_ROUNDS
pub const CASCADE: usize = 1_000;
// RENAME TURN_STEPS -> MAX_TURN_STEPS
pub const TURN_STEPS: usize = 1_000;
// RENAME PRINTED_LINES -> MAX_PRINTED_LINES
pub const PRINTED_LINES: usize = 1_000;
// RENAME MARKS -> MAX_DEBUG_MARKS
pub const MARKS: usize = 10_000;
/// Events with a location in one step, and also effects on screen at once.
// RENAME EFFECTS -> MAX_EFFECTS
pub const EFFECTS: usize = 256;

// Searches.
/// The working time of a hint's search. It shares each frame with the game, so it takes about twice as long.
// RENAME HINT_TIME -> MAX_HINT_TIME
pub const HINT_TIME: Duration = Duration::from_secs(10);
// RENAME HINT_BYTES -> MAX_HINT_BYTES
pub const HINT_BYTES: usize = 128 * MIB;
/// The time for each of the editor's two searches: for any solution, and for the shortest.
// RENAME EDITOR_SEARCH_TIME -> MAX_EDITOR_SEARCH_TIME
pub const EDITOR_SEARCH_TIME: Duration = Duration::from_secs(30);
// RENAME EDITOR_SEARCH_BYTES -> MAX_EDITOR_SEARCH_BYTES
pub const EDITOR_SEARCH_BYTES: usize = 512 * MIB;
/// The time for one `solvable` or `shortest` of a scenario.
// RENAME SCENARIO_SEARCH_TIME -> MAX_SCENARIO_SEARCH_TIME
pub const SCENARIO_SEARCH_TIME: Duration = Duration::from_secs(60);
// RENAME SCENARIO_SEARCH_BYTES -> MAX_SCENARIO_SEARCH_BYTES
pub const SCENARIO_SEARCH_BYTES: usize = 1024 * MIB;

/// A stack with room for the deepest recursion that the script limits allow. Untouched pages cost nothing.
// RENAME STACK_BYTES -> SCRIPT_STACK_BYTES
pub const STACK_BYTES: usize = 64 * MIB;
