//! Every limit on what a pack, a map or a stored file may ask for. `docs/reference/limits.md` states them for modders.

use std::time::Duration;

pub const MIB: usize = 1 << 20;

// Files.
pub const MAX_TEXT_FILE_BYTES: usize = 4 * MIB;
pub const MAX_RULE_FILE_BYTES: usize = MIB / 4;
pub const MAX_MEDIA_FILE_BYTES: usize = 64 * MIB;
pub const MAX_STORED_FILE_BYTES: usize = 64 * MIB;
/// JSON values in one stored file, such as a save or a replay.
pub const MAX_STORED_FILE_VALUES: usize = 2_500_000;
/// The size of one compressed state in a stored file, after unpacking.
pub const MAX_PACKED_STATE_BYTES: usize = 128 * MIB;
pub const MAX_PACKED_STATE_VALUES: usize = 5_000_000;
pub const MAX_FILES_PER_FOLDER: usize = 256;
/// Entries in one zip. Each of them may have `MAX_MEDIA_FILE_BYTES`.
pub const MAX_ZIP_ENTRIES: usize = 20_000;
/// The size of a zip's table of contents.
pub const MAX_ZIP_DIRECTORY_BYTES: usize = 6 * MIB;
pub const MAX_ZIP_UNPACKED_BYTES: usize = 512 * MIB;
/// How deeply the lists and tables of a RON or JSON file may be nested.
pub const MAX_NESTING_DEPTH: usize = 32;
pub const MAX_EXTENDS_DEPTH: usize = 16;
/// Images in use. Each frame of a sheet counts, and so does each turned or mirrored copy.
pub const MAX_IMAGES: usize = 8192;
pub const MAX_IMAGE_SIDE_PIXELS: u32 = 4096;
/// Pixels in all the images that are in use.
pub const MAX_IMAGE_PIXELS_TOTAL: usize = 32 * MIB;
/// Pixels in all the image files that a pack reads.
pub const MAX_FILE_PIXELS_TOTAL: usize = 128 * MIB;
pub const MAX_SPRITES: usize = 1024;
/// The width and the height of one frame of a text sprite.
pub const MAX_SPRITE_SIDE_PIXELS: usize = 128;
pub const MAX_SPRITE_FRAMES: usize = 256;
/// Pixels in all text sprites, including the copies that `like` makes.
pub const MAX_SPRITE_PIXELS_TOTAL: usize = MIB;
pub const MAX_PALETTE_COLOURS: usize = 256;
pub const MAX_FONTS: usize = 4;
pub const MAX_FONT_BYTES_TOTAL: usize = 64 * MIB;
pub const MAX_MUSIC_BYTES_TOTAL: usize = 128 * MIB;
pub const MAX_TUNES: usize = 64;
pub const MAX_TUNE_SECONDS: usize = 600;
pub const MAX_TUNE_VOICES: usize = 8;
/// The notes, holds and rests in one voice of a tune.
pub const MAX_VOICE_STEPS: usize = 4096;
/// The length of a sound that is made from a preset or from parameters.
pub const MAX_MADE_SOUND_SECONDS: f64 = 5.0;
pub const MAX_SOUND_SECONDS: usize = 30;
pub const MAX_SOUND_SECONDS_TOTAL: usize = 300;

// Rulesets.
pub const MAX_KINDS: usize = 127;
pub const MAX_LAYERS: usize = 16;
pub const MAX_PLAYERS: usize = 4;
pub const MAX_ACTIONS: usize = 32;
pub const MAX_GAME_VARIABLES: usize = 1024;
pub const MAX_LASTING_VARIABLES: usize = 32;
/// Items in one lasting variable, as `Value::weight` counts them.
pub const MAX_LASTING_ITEMS: usize = 1024;
/// The runs whose contributions to the lasting variables are stored separately, and so can still be replaced.
pub const MAX_LEDGER_RUNS: usize = 256;
/// Items in the contributions of those runs together.
pub const MAX_LEDGER_ITEMS: usize = 32_768;
pub const MAX_ENTITY_VARIABLES: usize = 64;
pub const MAX_CELL_VARIABLES: usize = 16;
pub const MAX_PLOT_LINES: usize = 8;
pub const MAX_PLOTS: usize = 8;
/// The limit on panels of the HUD that lie within each other.
pub const MAX_HUD_DEPTH: usize = 8;
/// The columns of a table in the HUD.
pub const MAX_TABLE_COLUMNS: usize = 8;
/// The places in a score table.
pub const MAX_SCORES: usize = 10;
/// The characters of one text that is drawn. A longer one is cut off, so that it cannot stall a frame.
pub const MAX_DRAWN_CHARACTERS: usize = 4_000;
/// The characters that the HUD's items share in one frame. The floating texts share as many again.
pub const MAX_FRAME_CHARACTERS: usize = 8_000;
/// The characters that the items on a large canvas share in one frame.
pub const MAX_CANVAS_CHARACTERS: usize = 40_000;
pub const MAX_SCREENS: usize = 64;
/// The items of one of a ruleset's `screens`.
pub const MAX_SCREEN_ITEMS: usize = 64;
/// The limit on every time that a screen or its items name, which is ten minutes.
pub const MAX_SCREEN_FRAMES: u32 = 36_000;
pub const MAX_CUES: usize = 16;
/// A cue with `next_move` asks only this many entities for their decisions.
pub const MAX_PREVIEWED_MOVES: usize = 256;
pub const MAX_LOOK_PARTS: usize = 12;
/// The variables that one table of conditions may test.
pub const MAX_CONDITIONS: usize = 8;
/// The limit on a look's `offset` and `size`, and on an effect's `arc`.
pub const MAX_LOOK_LENGTH_PIXELS: i32 = 128;
/// Once a frame has this many things to draw, looks lose their parts, and text that has a `text_size` is left out.
pub const MAX_DETAILED_FRAME_ITEMS: usize = 100_000;
/// Entries in a RON or JSON table or list that has no limit of its own.
pub const MAX_TABLE_ENTRIES: usize = 256;
pub const MAX_SETTING_NUMBER: i64 = 1_000_000_000;
pub const MAX_SETTING_LIST_ITEMS: usize = 10_000;
pub const MAX_WINDOW_SIDE_PIXELS: i64 = 2048;
/// The limits on `--screen`. The minimum is in logical pixels, and the maximum in device pixels.
pub const MIN_SCREEN_SIDE_PIXELS: u32 = 256;
pub const MAX_SCREEN_SIDE_PIXELS: i32 = 8192;

// Game state.
pub const MAX_BOARD_SIDE_CELLS: i32 = 4096;
pub const MAX_BOARD_CELLS: usize = MIB;
pub const MAX_ENTITIES: usize = 250_000;
/// The number of entities times the number of names of entity variables.
pub const MAX_ENTITY_VALUES: usize = 500_000;
pub const MAX_TIMERS: usize = 10_000;
pub const MAX_TEXT_VALUE_BYTES: usize = 4_096;
/// Items in one variable's list or table, including nested ones.
pub const MAX_VARIABLE_ITEMS: usize = 4_096;
pub const MAX_VARIABLE_DEPTH: usize = 8;
/// Items in all variables together, as `Value::weight` counts them.
pub const MAX_STATE_ITEMS: usize = 500_000;
/// The number of cells times the number of cell variables.
pub const MAX_CELL_VALUES: usize = 4 * MIB;
pub const MAX_OFFER_OPTIONS: usize = 200;
/// Entries in a ruleset's `map.data`.
pub const MAX_LEVEL_DATA_FIELDS: usize = 32;
/// Cells in all the maps that one game holds besides its first.
pub const MAX_EXTRA_MAP_CELLS: usize = 8 * MIB;
pub const MAX_EXTRA_MAP_BYTES: usize = 32 * MIB;
pub const MAX_COORDINATE: i64 = 1_000_000;
pub const MAX_TICKS: u64 = 1_000_000_000_000;
pub const MAX_INPUT_CHANGES: usize = 2_000_000;
/// Steps that an input file writes as letters, as in `LLurD`.
pub const MAX_LETTER_STEPS: usize = 5_000_000;

// Scripts.
/// Rhai counts lines in 16 bits, and all of a game's scripts share one numbering.
pub const MAX_SCRIPT_LINES: usize = 60_000;
pub const MAX_SCRIPT_BYTES: usize = 2 * MIB;
pub const MAX_CALL_OPERATIONS: u64 = 20_000_000;
pub const MAX_TICK_OPERATIONS: u64 = 30_000_000;
/// Each decision adds this to the tick's operations, so that a crowd of entities with modest scripts is not an error.
pub const EXTRA_OPERATIONS_PER_DECISION: u64 = 1_000;
/// Processor time for one call, and also for a whole tick.
pub const MAX_TICK_TIME: Duration = Duration::from_millis(1_500);
/// This much of each compiled decision does not count towards `MAX_TICK_TIME`.
pub const FREE_DECISION_TIME: Duration = Duration::from_micros(10);
/// This much of each interpreted decision does not count towards `MAX_TICK_TIME`.
pub const FREE_INTERPRETED_DECISION_TIME: Duration = Duration::from_micros(300);
pub const MAX_TICK_MEMORY_BYTES: usize = 128 * MIB;
pub const MAX_CALL_DEPTH: usize = 256;
pub const MAX_EXPRESSION_DEPTH: usize = 128;
pub const MAX_SCRIPT_VARIABLES: usize = 256;
pub const MAX_STRING_BYTES: usize = 65_536;
pub const MAX_ARRAY_ITEMS: usize = 65_536;
pub const MAX_MAP_ENTRIES: usize = 4_096;
/// Rounds of hooks or timers that set each other off in one tick.
pub const MAX_CASCADE_ROUNDS: usize = 1_000;
pub const MAX_TURN_STEPS: usize = 1_000;
pub const MAX_PRINTED_LINES: usize = 1_000;
pub const MAX_DEBUG_MARKS: usize = 10_000;
/// Events with a location in one step, and also effects on screen at once.
pub const MAX_EFFECTS: usize = 256;
/// The cells that are marked with a cross as the cause of a hopeless position.
pub const MAX_HOPELESS_MARKS: usize = 256;

// Searches.
/// The working time of a hint's search. It shares each frame with the game, so it takes about twice as long.
pub const MAX_HINT_TIME: Duration = Duration::from_secs(10);
/// In a level with a par, a hint first spends up to this long on a search for the shortest win.
pub const MAX_SHORTEST_HINT_TIME: Duration = Duration::from_millis(1500);
pub const MAX_HINT_BYTES: usize = 128 * MIB;
/// The time for each of the editor's two searches: for any solution, and for the shortest.
pub const MAX_EDITOR_SEARCH_TIME: Duration = Duration::from_secs(30);
pub const MAX_EDITOR_SEARCH_BYTES: usize = 512 * MIB;
/// The time for one `solvable` or `shortest` of a scenario.
pub const MAX_SCENARIO_SEARCH_TIME: Duration = Duration::from_secs(60);
pub const MAX_SCENARIO_SEARCH_BYTES: usize = 1024 * MIB;

/// A stack with room for the deepest recursion that the script limits allow. Untouched pages cost nothing.
pub const SCRIPT_STACK_BYTES: usize = 64 * MIB;
