/// Gridling's script API, for editor completion. The game does not load this file.
/// A ruleset's own variables, settings and data are further properties of these types.
module static;

/// The direction left.
const LEFT: Way;

/// The direction up.
const UP: Way;

/// The direction right.
const RIGHT: Way;

/// The direction down.
const DOWN: Way;

/// The direction up_left.
const UP_LEFT: Way;

/// The direction up_right.
const UP_RIGHT: Way;

/// The direction down_right.
const DOWN_RIGHT: Way;

/// The direction down_left.
const DOWN_LEFT: Way;

/// An array of the directions: left, up, right, down.
const WAYS: Array;

/// An array of all eight: left, up, right, down, up_left, up_right, down_right, down_left.
const ALL_WAYS: Array;

// The game

/// The number of the tick under way, from 1; 0 before the first.
fn get tick(game: Game) -> int;

/// The settings, each as a property: `game.settings.speed`.
fn get settings(game: Game) -> Settings;

/// The board.
fn get board(game: Game) -> Board;

/// Whether the board came from a map.
fn get has_map(game: Game) -> bool;

/// Every kind, in acting order.
fn get kinds(game: Game) -> Array;

/// The names of the ruleset's actions.
fn get actions(game: Game) -> Array;

/// The kind of that name.
fn kind(game: Game, name: ?) -> Kind;

/// A cell by column and row.
fn cell(game: Game, x: int, y: int) -> Cell;

/// The first such entity on the board, or `()`. Asking for a tile is an error, here and in `all` and `entity`.
fn first(game: Game, kinds: ?) -> ?;

/// Such entities on the board, in acting order.
fn all(game: Game, kinds: ?) -> Array;

/// Such entities on the bench.
fn benched(game: Game, kinds: ?) -> Array;

/// How many such tiles and entities are on the board.
fn count(game: Game, kinds: ?) -> int;

/// Those cells as an area.
fn area(game: Game, cells: ?) -> Area;

// Chance

/// A random number from 0 to `bound - 1`.
fn random(game: Game, bound: int) -> int;

/// True with this probability, from 0 to 1, to nine decimal places.
fn chance(game: Game, probability: ?) -> bool;

/// A random item or cell, or `()` when there is none.
fn pick(game: Game, items: Array) -> ?;

/// A random item or cell, or `()` when there is none.
fn pick(game: Game, area: Area) -> ?;

/// The items in a random order.
fn shuffle(game: Game, items: Array) -> Array;

// Changing the game

/// Creates an entity and returns it, or lays a tile over any on its layer and returns `()`. Hooks only.
fn create(game: Game, kind: ?, place: ?) -> ?;

/// Creates that many on random cells that are empty on the kind's layer and not blocked to it. Too few cells is an
/// error. Hooks only.
fn scatter(game: Game, kind: ?, count: int);

/// Creates that many on random cells that are empty on the kind's layer and not blocked to it. Too few cells is an
/// error. Hooks only.
fn scatter(game: Game, kind: ?, count: int, cells: ?);

/// Creates one on each cell. Cells off the board are ignored. Hooks only.
fn fill(game: Game, kind: ?, cells: ?);

/// Ends the game, as the first player sees it. The first ending stands. Hooks only.
fn win(game: Game, reason: String);

/// Ends the game, as the first player sees it. The first ending stands. Hooks only.
fn lose(game: Game, reason: String);

/// Ends the game, as the first player sees it. The first ending stands. Hooks only.
fn draw(game: Game, reason: String);

/// Announces one of the ruleset's `events`. Hooks only.
fn emit(game: Game, event: String);

/// The same at a place, where its [effect](art.md#effects) shows, with that text or number in place of its own. The
/// text takes the HUD's placeholders. Hooks only.
fn emit_at(game: Game, event: String, place: ?);

/// The same at a place, where its [effect](art.md#effects) shows, with that text or number in place of its own. The
/// text takes the HUD's placeholders. Hooks only.
fn emit_at(game: Game, event: String, place: ?, text: ?);

/// Leaves out the rest of this tick, such as the monsters' turn after a key that did nothing. The hook itself runs on,
/// and timers that were due wait a tick. Hooks only.
fn stop_tick(game: Game);

/// Asks for another [step of this turn](ticks.md#staged-turns), with no key. In it the entities act and `end_tick`
/// runs, or else only `hook(game)`. Hooks only.
fn again(game: Game);

/// Asks for another [step of this turn](ticks.md#staged-turns), with no key. In it the entities act and `end_tick`
/// runs, or else only `hook(game)`. Hooks only.
fn again(game: Game, hook: String);

/// Removes such tiles and entities from there. Hooks only.
fn clear(cell: Cell, kinds: ?);

/// Removes such tiles and entities from there. Hooks only.
fn clear(area: Area, kinds: ?);

// The board

/// Its size in cells.
fn get width(board: Board) -> int;

/// Its size in cells.
fn get height(board: Board) -> int;

/// A corner cell.
fn get top_left(board: Board) -> Cell;

/// A corner cell.
fn get top_right(board: Board) -> Cell;

/// A corner cell.
fn get bottom_left(board: Board) -> Cell;

/// A corner cell.
fn get bottom_right(board: Board) -> Cell;

/// The corners: top left, top right, bottom left, bottom right.
fn get corners(board: Board) -> Array;

/// Every cell.
fn get area(board: Board) -> Area;

/// The first and last rows and columns, even where the board wraps.
fn get edge(board: Board) -> Area;

/// One row or column, from 0. It is empty off the board.
fn row(board: Board, y: int) -> Area;

/// One row or column, from 0. It is empty off the board.
fn column(board: Board, x: int) -> Area;

/// The rectangle with these opposite corners, as far as it lies on the board. It never crosses an edge.
fn rectangle(board: Board, from: ?, to: ?) -> Area;

/// The nearest cell on the board.
fn clamp(board: Board, cell: Cell) -> Cell;

// Levels and boards

/// The number of the latest level that was loaded, from 1, and how many there are.
fn get level(game: Game) -> int;

/// The number of the latest level that was loaded, from 1, and how many there are.
fn get levels(game: Game) -> int;

/// 1 on the game's first board, and one more after each change.
fn get number(board: Board) -> int;

/// Goes on to that level. `game.load_level(game.level)` lays this one out afresh.
fn load_level(game: Game, level: int);

/// Goes on to that level. `game.load_level(game.level)` lays this one out afresh.
fn load_level(game: Game, level: int, keep: ?);

/// Goes on to one of the ruleset's `maps`.
fn load_map(game: Game, name: String);

/// Goes on to one of the ruleset's `maps`.
fn load_map(game: Game, name: String, keep: ?);

/// Goes on to an empty board of that size.
fn new_board(game: Game, width: int, height: int);

/// Goes on to an empty board of that size.
fn new_board(game: Game, width: int, height: int, keep: ?);

// Choices

/// In a hook: shows a list of texts, and has the game [wait for the answer](ticks.md#choices), which calls `hook(game,
/// place)`. Places count from 0. `way_out` is the place of the option that Esc picks.
fn offer(game: Game, title: String, options: Array, hook: String);

/// In a hook: shows a list of texts, and has the game [wait for the answer](ticks.md#choices), which calls `hook(game,
/// place)`. Places count from 0. `way_out` is the place of the option that Esc picks.
fn offer(game: Game, title: String, options: Array, hook: String, way_out: int);

/// The options that wait for an answer, or an empty array.
fn offered(game: Game) -> Array;

/// For a bot to return: the option at that place.
fn answer(place: int) -> Press;

// Entities

/// A number that no other entity of this game ever has.
fn get id(me: Entity) -> int;

/// Its kind.
fn get kind(me: Entity) -> Kind;

/// Whether it is one of those kinds.
fn is_a(me: Entity, kinds: ?) -> bool;

/// The cell that it occupies.
fn get cell(me: Entity) -> Cell;

/// The cell where it was created.
fn get home(me: Entity) -> Cell;

/// Its direction, or `()`. A hook can set it; between cells, only to turn it around.
fn get heading(me: Entity) -> ?;

/// Its direction, or `()`. A hook can set it; between cells, only to turn it around.
fn set heading(me: Entity, way: ?);

/// Pixels a tick. A hook can set it from 0 to 16, or to `()` for its kind's own.
fn get speed(me: Entity) -> float;

/// Pixels a tick. A hook can set it from 0 to 16, or to `()` for its kind's own.
fn set speed(me: Entity, pixels: ?);

/// False once it is benched or removed. Most other uses of a removed entity are errors.
fn get in_play(me: Entity) -> bool;

/// Whether it stands exactly on a cell.
fn get is_aligned(me: Entity) -> bool;

/// The kind on its own layer in the next cell that way.
fn look(me: Entity, way: ?) -> Kind;

/// Whether that cell is on the board and free of its `blocked_by`. False for `()`.
fn can_step(me: Entity, way: ?) -> bool;

/// The directions that it can step in.
fn get open_ways(me: Entity) -> Array;

/// Every cell that it could walk to.
fn get reach(me: Entity) -> Area;

/// The first step of a shortest walk to any of `cells`, never entering `avoid`. It is `()` when there is no walk, or it
/// is already there. The last step may be into a cell that blocks it, unless `cells` is an area.
fn way_to(me: Entity, cells: ?) -> ?;

/// The first step of a shortest walk to any of `cells`, never entering `avoid`. It is `()` when there is no walk, or it
/// is already there. The last step may be into a cell that blocks it, unless `cells` is an area.
fn way_to(me: Entity, cells: ?, avoid: ?) -> ?;

/// The number of steps in a shortest walk, or `()` when there is none.
fn walk_length(me: Entity, cells: ?) -> ?;

/// The number of steps in a shortest walk, or `()` when there is none.
fn walk_length(me: Entity, cells: ?, avoid: ?) -> ?;

// Keys

/// Whether the key went down in this tick.
fn pressed(me: Entity, action: String) -> bool;

/// Whether the key is down.
fn holds(me: Entity, action: String) -> bool;

/// The direction pressed in this tick, or `()`.
fn get pressed_way(me: Entity) -> ?;

/// The directions held, in the order of the ruleset's `actions`.
fn get held_ways(me: Entity) -> Array;

/// Whether the key went down in this tick.
fn pressed(game: Game, action: String) -> bool;

/// Whether the key is down.
fn holds(game: Game, action: String) -> bool;

/// The direction pressed in this tick, or `()`.
fn get pressed_way(game: Game) -> ?;

/// The directions held, in the order of the ruleset's `actions`.
fn get held_ways(game: Game) -> Array;

// The pointer

/// The cell at which an action is pressed or held, or `()` when none is.
fn get pointer(game: Game) -> ?;

/// Where a `"drag"` began, which is another cell. For any other gesture, where the pointer was a tick ago, or
/// `game.pointer` at first.
fn get dragged_from(game: Game) -> ?;

/// The straight line from there to the pointer, so that a quick stroke has no gaps.
fn get stroke(game: Game) -> Area;

/// Whether any of the ruleset's actions points.
fn get has_pointer(game: Game) -> bool;

/// `"click"`, `"paint"` or `"drag"`, or `()` for an action that comes with no cell.
fn gesture_of(game: Game, action: String) -> ?;

/// For a bot to return: the action at a cell, or dragged from one cell to another.
fn press_at(action: String, place: ?) -> Press;

/// For a bot to return: the action at a cell, or dragged from one cell to another.
fn press_at(action: String, from: ?, to: ?) -> Press;

// Changing an entity

/// Turns it and sets it off, and says whether the way was open. In turns it moves at once, and in real time when it
/// next acts, if the way is still open then. Between cells it does nothing. Hooks only.
fn step(me: Entity, way: ?) -> bool;

/// Makes it jump there, from the bench too. A jump runs no `on_enter` and no `on_contact`, though under
/// `"after_all_moves"` whatever then shares its cell touches it as usual. `me.place(me)` cuts a step short. Hooks only.
fn place(me: Entity, place: ?);

/// Makes it jump to exactly where the other is, even between cells, with the other's heading. At the same speed it
/// rides along. Hooks only.
fn place_on(me: Entity, other: Entity);

/// Takes it off the board, keeping its variables and its place in the order. It does not act, and gets no `on_press`.
/// Hooks only.
fn bench(me: Entity);

/// Puts it at home with its first heading, speed and variables, and no timers. Hooks only.
fn reset(me: Entity);

/// Removes it for good, with its timers. Hooks only.
fn remove(me: Entity);

// Cells

/// Its column or row, from 0 at the top left.
fn get x(cell: Cell) -> int;

/// Its column or row, from 0 at the top left.
fn get y(cell: Cell) -> int;

/// Whether it is on the board.
fn get on_board(cell: Cell) -> bool;

/// Its neighbour that way.
fn next(cell: Cell, way: ?) -> Cell;

/// Its four neighbours, in the order of `WAYS`.
fn get neighbours(cell: Cell) -> Array;

/// The eight cells around it, in reading order.
fn get around(cell: Cell) -> Array;

/// The cell so many steps that way; itself if `way` is `()`.
fn ahead(cell: Cell, way: ?, steps: int) -> Cell;

/// The cell so many columns right and rows down.
fn offset(cell: Cell, dx: int, dy: int) -> Cell;

/// The cells beyond it that way, nearest first, up to the edge or once round the board. With `kinds` it ends before the
/// first cell that holds one.
fn ray(cell: Cell, way: ?) -> Array;

/// The cells beyond it that way, nearest first, up to the edge or once round the board. With `kinds` it ends before the
/// first cell that holds one.
fn ray(cell: Cell, way: ?, kinds: ?) -> Array;

/// The direction in which that place mostly lies, the short way round; sideways on a tie, and `()` for itself. With
/// `diagonals` it is a diagonal unless the place is in its row or column.
fn way_towards(cell: Cell, place: ?) -> ?;

/// The straight-line distance, which ignores wrapping.
fn distance(cell: Cell, place: ?) -> float;

/// Columns plus rows apart, the short way round, whatever is in between. With `diagonals`, the larger of the two.
fn steps_to(cell: Cell, place: ?) -> int;

/// The first of the nearest by `distance`, or `()` from an empty array.
fn nearest(cell: Cell, places: Array) -> ?;

/// Whether it holds such a tile or entity.
fn has(cell: Cell, kinds: ?) -> bool;

/// Whether one of its four neighbours holds such a tile or entity.
fn is_next_to(cell: Cell, kinds: ?) -> bool;

/// The kind on that layer.
fn kind_on(cell: Cell, layer: String) -> Kind;

/// The first such entity in it, or `()`.
fn entity(cell: Cell, kinds: ?) -> ?;

/// All such entities in it, in acting order.
fn entities(cell: Cell, kinds: ?) -> Array;

// Areas

/// The cells in both.
op &(Area, ?) -> Area;

/// The cells in either.
op |(Area, ?) -> Area;

/// The area without those cells.
op -(Area, ?) -> Area;

/// The cells in just one of them.
op ^(Area, ?) -> Area;

/// Whether it has that cell; also written `place in area`.
fn contains(area: Area, place: ?) -> bool;

/// How many cells it has.
fn get len(area: Area) -> int;

/// Whether it has no cells.
fn get is_empty(area: Area) -> bool;

/// Its first cell in reading order, or `()`.
fn get first(area: Area) -> ?;

/// Its cells in reading order, which is also how `for cell in area` goes.
fn get cells(area: Area) -> Array;

/// The area with all its cells' neighbours, or with the eight cells around each.
fn get grown(area: Area) -> Area;

/// The area with all its cells' neighbours, or with the eight cells around each.
fn get grown_around(area: Area) -> Area;

/// The part of the area that steps inside it can reach from any of `cells`: a flood fill. The second also steps
/// diagonally.
fn connected_to(area: Area, cells: ?) -> Area;

/// The part of the area that steps inside it can reach from any of `cells`: a flood fill. The second also steps
/// diagonally.
fn connected_around(area: Area, cells: ?) -> Area;

/// The area moved one step, or so many columns right and rows down. Cells that leave the board are dropped, unless it
/// wraps.
fn shifted(area: Area, way: ?) -> Area;

/// The area moved one step, or so many columns right and rows down. Cells that leave the board are dropped, unless it
/// wraps.
fn shifted(area: Area, dx: int, dy: int) -> Area;

// Counting neighbours

/// How many of the eight cells around it, or of its four neighbours, are among `cells`.
fn count_around(cell: Cell, cells: ?) -> int;

/// How many of the eight cells around it, or of its four neighbours, are among `cells`.
fn count_neighbours(cell: Cell, cells: ?) -> int;

/// The cells of the area for which that count is among `counts`: a number, an array or a range.
fn with_around(area: Area, cells: ?, counts: ?) -> Area;

/// The cells of the area for which that count is among `counts`: a number, an array or a range.
fn with_neighbours(area: Area, cells: ?, counts: ?) -> Area;

// Sight

/// The cells within that distance that it can see. A cell with one of `kinds` is seen, and hides what is behind it. Of
/// two other cells, each sees the other or neither does.
fn visible(me: Entity, radius: int, kinds: ?) -> Area;

/// The cells within that distance that it can see. A cell with one of `kinds` is seen, and hides what is behind it. Of
/// two other cells, each sees the other or neither does.
fn visible(cell: Cell, radius: int, kinds: ?) -> Area;

// Cell variables

/// The cells of the area whose variable is among `values`: true, false, a number, an array or a range.
fn having(area: Area, name: String, values: ?) -> Area;

/// The variable added up over the area, with true as 1.
fn sum(area: Area, name: String) -> int;

/// Sets the variable in every cell of the area, or adds to it. Hooks only.
fn assign(area: Area, name: String, value: ?);

/// Sets the variable in every cell of the area, or adds to it. Hooks only.
fn add(area: Area, name: String, amount: int);

// Directions and kinds

/// Such as `"left"`.
fn get name(way: Way) -> String;

/// The change of column or row in one step: -1, 0 or 1.
fn get dx(way: Way) -> int;

/// The change of column or row in one step: -1, 0 or 1.
fn get dy(way: Way) -> int;

/// The direction turned by a half or a quarter.
fn get opposite(way: Way) -> Way;

/// The direction turned by a half or a quarter.
fn get clockwise(way: Way) -> Way;

/// The direction turned by a half or a quarter.
fn get anticlockwise(way: Way) -> Way;

/// The direction of that name.
fn to_way(name: ?) -> Way;

/// Its name in the ruleset.
fn get name(kind: Kind) -> String;

/// Whether it is `nothing`, the kind that `look` and `kind_on` give for an empty place.
fn get is_empty(kind: Kind) -> bool;

/// Whether it is a tile, and not an entity.
fn get is_tile(kind: Kind) -> bool;

/// Whether it is one of those kinds.
fn is_a(kind: Kind, kinds: ?) -> bool;

// Timers

/// Starts a timer, in place of any for the same hook.
fn start_timer(game: Game, hook: String, ticks: int);

/// Drops a timer.
fn stop_timer(game: Game, hook: String);

/// Holds a timer, or lets it run on.
fn pause_timer(game: Game, hook: String);

/// Holds a timer, or lets it run on.
fn resume_timer(game: Game, hook: String);

/// The ticks left, or `()` if there is no such timer.
fn time_left(game: Game, hook: String) -> ?;

/// Starts a timer, in place of any for the same hook.
fn start_timer(me: Entity, hook: String, ticks: int);

/// Drops a timer.
fn stop_timer(me: Entity, hook: String);

/// Holds a timer, or lets it run on.
fn pause_timer(me: Entity, hook: String);

/// Holds a timer, or lets it run on.
fn resume_timer(me: Entity, hook: String);

/// The ticks left, or `()` if there is no such timer.
fn time_left(me: Entity, hook: String) -> ?;

/// That many seconds in ticks. Fractions are allowed.
fn seconds(count: int) -> int;

/// That many seconds in ticks. Fractions are allowed.
fn seconds(count: float) -> int;

// Acts, checks and marks

/// For a decision to return: the engine calls `hook(me, game, a, b)` before the next entity acts. `a` and `b` are what
/// a variable can hold.
fn act(hook: String) -> Act;

/// For a decision to return: the engine calls `hook(me, game, a, b)` before the next entity acts. `a` and `b` are what
/// a variable can hold.
fn act(hook: String, a: ?) -> Act;

/// For a decision to return: the engine calls `hook(me, game, a, b)` before the next entity acts. `a` and `b` are what
/// a variable can hold.
fn act(hook: String, a: ?, b: ?) -> Act;

/// In `validate`: refuses the map, pointing at that cell of its file. The function runs on.
fn refuse(message: String);

/// In `validate`: refuses the map, pointing at that cell of its file. The function runs on.
fn refuse(place: ?, message: String);

/// In `validate`: warns of something in the map.
fn warn(message: String);

/// In `validate`: warns of something in the map.
fn warn(place: ?, message: String);

/// In `validate`: refuses a setting, pointing at where it was set.
fn refuse_setting(name: String, message: String);

/// In a decision or `overlay`: colours a cell, or an area, in the debug overlay.
fn mark_cell(place: ?, colour: String);

/// In a decision or `overlay`: draws a line between two places in the debug overlay.
fn mark_line(from: ?, to: ?, colour: String);

// Any value

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(Way, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(String, Way) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==((), Way) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(Way, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(String, Way) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=((), Way) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(Kind, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(String, Kind) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==((), Kind) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(Kind, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(String, Kind) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=((), Kind) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(Cell, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(String, Cell) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==((), Cell) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(Cell, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(String, Cell) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=((), Cell) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(Entity, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(String, Entity) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==((), Entity) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(Entity, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(String, Entity) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=((), Entity) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(Area, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==(String, Area) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op ==((), Area) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(Area, ?) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=(String, Area) -> bool;

/// Compares directions, kinds, cells, entities or areas with their like or with `()`. A direction or kind also compares
/// with a name, and a misspelt one is an error. `==` on kinds is exact; `is_a` follows `like` and tags.
op !=((), Area) -> bool;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Way) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Way) -> String;

/// The value as text.
fn to_string(value: Way) -> String;

/// The value as text.
fn to_debug(value: Way) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Kind) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Kind) -> String;

/// The value as text.
fn to_string(value: Kind) -> String;

/// The value as text.
fn to_debug(value: Kind) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Cell) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Cell) -> String;

/// The value as text.
fn to_string(value: Cell) -> String;

/// The value as text.
fn to_debug(value: Cell) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Entity) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Entity) -> String;

/// The value as text.
fn to_string(value: Entity) -> String;

/// The value as text.
fn to_debug(value: Entity) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Area) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Area) -> String;

/// The value as text.
fn to_string(value: Area) -> String;

/// The value as text.
fn to_debug(value: Area) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Act) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Act) -> String;

/// The value as text.
fn to_string(value: Act) -> String;

/// The value as text.
fn to_debug(value: Act) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Press) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Press) -> String;

/// The value as text.
fn to_string(value: Press) -> String;

/// The value as text.
fn to_debug(value: Press) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Game) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Game) -> String;

/// The value as text.
fn to_string(value: Game) -> String;

/// The value as text.
fn to_debug(value: Game) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Board) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Board) -> String;

/// The value as text.
fn to_string(value: Board) -> String;

/// The value as text.
fn to_debug(value: Board) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn print(value: Settings) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the place in the script.
fn debug(value: Settings) -> String;

/// The value as text.
fn to_string(value: Settings) -> String;

/// The value as text.
fn to_debug(value: Settings) -> String;

// Helpers

/// The first item with the lowest or highest `key(item)`, or `()` from an empty array.
fn min_by(items: Array, key: FnPtr) -> ?;

/// The first item with the lowest or highest `key(item)`, or `()` from an empty array.
fn max_by(items: Array, key: FnPtr) -> ?;

/// Sorts in place, keeping equal items in order. `compare(a, b)` gives a number (above 0 puts `b` first), or whether
/// `a` may come first.
fn sort(items: Array, compare: FnPtr);

/// Sorts in place, keeping equal items in order. `compare(a, b)` gives a number (above 0 puts `b` first), or whether
/// `a` may come first.
fn sort_by(items: Array, compare: FnPtr);

/// A sorted copy.
fn order(items: Array, compare: FnPtr) -> Array;

/// A sorted copy.
fn order_by(items: Array, compare: FnPtr) -> Array;

/// Drops each item that is the same as the one before.
fn dedup(items: Array, same: FnPtr);

/// Lengthens an array.
fn pad(items: Array, length: int, item: ?);

/// Lengthens text.
fn pad(text: String, length: int, padding: String);

/// Replaces every `old` in place.
fn replace(text: String, old: String, with_text: String);

/// Replaces every `old` in place.
fn replace(text: String, old: char, with_text: String);

/// The value itself, marked as a copy that you [mean to change and then drop](#lists-and-tables).
fn copy(value: ?) -> ?;

/// The text with its braces doubled, so that a HUD function can return it and have it shown as it is.
fn escape_braces(text: String) -> String;

/// The whole number that the text spells.
fn parse_int(text: String) -> int;

/// Makes a number with a fraction whole: towards 0, down, up or to the nearest.
fn to_int(number: float) -> int;

/// Makes a number with a fraction whole: towards 0, down, up or to the nearest.
fn floor(number: float) -> int;

/// Makes a number with a fraction whole: towards 0, down, up or to the nearest.
fn ceiling(number: float) -> int;

/// Makes a number with a fraction whole: towards 0, down, up or to the nearest.
fn round(number: float) -> int;

/// The character's code.
fn to_int(character: char) -> int;

/// A whole number as one that can have a fraction.
fn to_float(number: int) -> float;

/// The square root of a number with a fraction.
fn sqrt(number: float) -> float;
