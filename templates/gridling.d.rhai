/// Gridling's script API, for editor completion. The game does not load this file.
/// A ruleset's own variables, settings and data are further properties of these types.
module static;

/// The direction `"left"`: one step changes `(x, y)` by (-1, 0).
const LEFT: Way;

/// The direction `"up"`: one step changes `(x, y)` by (0, -1).
const UP: Way;

/// The direction `"right"`: one step changes `(x, y)` by (1, 0).
const RIGHT: Way;

/// The direction `"down"`: one step changes `(x, y)` by (0, 1).
const DOWN: Way;

/// The direction `"up_left"`: one step changes `(x, y)` by (-1, -1).
const UP_LEFT: Way;

/// The direction `"up_right"`: one step changes `(x, y)` by (1, -1).
const UP_RIGHT: Way;

/// The direction `"down_right"`: one step changes `(x, y)` by (1, 1).
const DOWN_RIGHT: Way;

/// The direction `"down_left"`: one step changes `(x, y)` by (-1, 1).
const DOWN_LEFT: Way;

/// The four straight directions: `[LEFT, UP, RIGHT, DOWN]`.
const WAYS: Array;

/// The eight directions: `[LEFT, UP, RIGHT, DOWN, UP_LEFT, UP_RIGHT, DOWN_RIGHT, DOWN_LEFT]`.
const ALL_WAYS: Array;

// The game

/// The number of the current tick, counted from 1. It is 0 before the first tick, as in `start`.
fn get tick(game: Game) -> int;

/// The game's settings, each as a property: `game.settings.speed`.
fn get settings(game: Game) -> Settings;

/// The current board, for its size and its parts: `game.board.width`, `game.board.edge`.
fn get board(game: Game) -> Board;

/// Whether the current board was loaded from a map, and did not start empty.
fn get has_map(game: Game) -> bool;

/// An array of all the ruleset's kinds, in the order in which they act.
fn get kinds(game: Game) -> Array;

/// An array of the names of the ruleset's `actions`.
fn get actions(game: Game) -> Array;

/// The kind with this name: `game.kind("wall")`.
fn kind(game: Game, name: ?) -> Kind;

/// The cell in column `x` and row `y`, counted from 0 at the top left.
fn cell(game: Game, x: int, y: int) -> Cell;

/// The first entity of `kinds` on the board, or `()`: `game.first("hero")`. Naming only tiles is an error.
fn first(game: Game, kinds: ?) -> ?;

/// An array of the entities of `kinds` on the board, in acting order. Naming only tiles is an error.
fn all(game: Game, kinds: ?) -> Array;

/// An array of the entities of `kinds` that `me.bench()` has taken off the board.
fn benched(game: Game, kinds: ?) -> Array;

/// The number of tiles and entities of `kinds` on the board: `game.count("coin")`.
fn count(game: Game, kinds: ?) -> int;

/// Makes an area from `cells`. For example, `game.area("wall")` has every cell with a wall.
fn area(game: Game, cells: ?) -> Area;

// Chance

/// A random whole number from 0 to `bound - 1`. `game.random(6) + 1` rolls a die.
fn random(game: Game, bound: int) -> int;

/// Returns `true` with this probability, from 0 to 1 and to nine decimal places: `game.chance(0.25)`.
fn chance(game: Game, probability: ?) -> bool;

/// A random item of the array or cell of the area, or `()` if it is empty: `game.pick(me.open_ways)`.
fn pick(game: Game, items: Array) -> ?;

/// A random item of the array or cell of the area, or `()` if it is empty: `game.pick(me.open_ways)`.
fn pick(game: Game, area: Area) -> ?;

/// A copy of the array in a random order: `game.deck = game.shuffle(game.deck)`.
fn shuffle(game: Game, items: Array) -> Array;

// Changing the game

/// Creates an entity of `kind` at `place`, and returns it. If `kind` is a tile, it replaces any tile on the same layer
/// there, and the result is `()`. Hooks only.
fn create(game: Game, kind: ?, place: ?) -> ?;

/// Creates `count` tiles or entities of `kind` on random free cells, chosen from `cells` if you give that. A cell is
/// free if it is empty on the kind's layer and does not block the kind. Too few free cells is an error. Hooks only.
fn scatter(game: Game, kind: ?, count: int);

/// Creates `count` tiles or entities of `kind` on random free cells, chosen from `cells` if you give that. A cell is
/// free if it is empty on the kind's layer and does not block the kind. Too few free cells is an error. Hooks only.
fn scatter(game: Game, kind: ?, count: int, cells: ?);

/// Creates a tile or entity of `kind` on each of `cells`. Cells off the board are ignored. Hooks only.
fn fill(game: Game, kind: ?, cells: ?);

/// Ends the game as a win, a loss or a draw for the first player. If it has already ended, nothing changes. Hooks only.
fn win(game: Game, reason: String);

/// Ends the game as a win, a loss or a draw for the first player. If it has already ended, nothing changes. Hooks only.
fn lose(game: Game, reason: String);

/// Ends the game as a win, a loss or a draw for the first player. If it has already ended, nothing changes. Hooks only.
fn draw(game: Game, reason: String);

/// Announces one of the ruleset's `events`, which can play a sound or show an effect: `game.emit("hit")`. Hooks only.
fn emit(game: Game, event: String);

/// Announces one of the ruleset's `events`, and shows its [effect](art.md#effects) at `place`. If you give `text`,
/// which is a number or text with the HUD's placeholders, the effect shows that in place of its own. Hooks only.
fn emit_at(game: Game, event: String, place: ?);

/// Announces one of the ruleset's `events`, and shows its [effect](art.md#effects) at `place`. If you give `text`,
/// which is a number or text with the HUD's placeholders, the effect shows that in place of its own. Hooks only.
fn emit_at(game: Game, event: String, place: ?, text: ?);

/// Announces one of the ruleset's `events`, whose effect goes from one cell or entity to another, as [a shot or a
/// beam](art.md#shots-and-beams) does: `game.emit_between("arrow", me, target)`. Hooks only.
fn emit_between(game: Game, event: String, from: ?, to: ?);

/// Skips the rest of this tick, such as the monsters' turn after a key that did nothing. The current hook still runs to
/// its end. Timers that were due wait for the next tick. Hooks only.
fn stop_tick(game: Game);

/// Adds another [step to this turn](ticks.md#staged-turns), without waiting for a key. In that step the entities act
/// and `end_tick` runs. If you name a `hook`, only `hook(game)` runs. Hooks only.
fn again(game: Game);

/// Adds another [step to this turn](ticks.md#staged-turns), without waiting for a key. In that step the entities act
/// and `end_tick` runs. If you name a `hook`, only `hook(game)` runs. Hooks only.
fn again(game: Game, hook: String);

/// Removes the tiles and entities of `kinds` from the cell or area: `me.cell.clear("coin")`. Hooks only.
fn clear(cell: Cell, kinds: ?);

/// Removes the tiles and entities of `kinds` from the cell or area: `me.cell.clear("coin")`. Hooks only.
fn clear(area: Area, kinds: ?);

// The board

/// The board's width or height, in cells.
fn get width(board: Board) -> int;

/// The board's width or height, in cells.
fn get height(board: Board) -> int;

/// The cell in this corner of the board.
fn get top_left(board: Board) -> Cell;

/// The cell in this corner of the board.
fn get top_right(board: Board) -> Cell;

/// The cell in this corner of the board.
fn get bottom_left(board: Board) -> Cell;

/// The cell in this corner of the board.
fn get bottom_right(board: Board) -> Cell;

/// An array of the board's four corner cells: top left, top right, bottom left, bottom right.
fn get corners(board: Board) -> Array;

/// An area with every cell of the board.
fn get area(board: Board) -> Area;

/// An area with the board's first and last rows and columns, even if the board wraps.
fn get edge(board: Board) -> Area;

/// An area with one row or column of the board, counted from 0. It is empty for one that is off the board.
fn row(board: Board, y: int) -> Area;

/// An area with one row or column of the board, counted from 0. It is empty for one that is off the board.
fn column(board: Board, x: int) -> Area;

/// An area with the board's cells in the rectangle that has these opposite corners. It never wraps.
fn rectangle(board: Board, from: ?, to: ?) -> Area;

/// `cell` itself if it is on the board, or else the nearest cell that is.
fn clamp(board: Board, cell: Cell) -> Cell;

// Levels and boards

/// The number of the level that was loaded last, counted from 1 (`level`), or the number of levels (`levels`).
fn get level(game: Game) -> int;

/// The number of the level that was loaded last, counted from 1 (`level`), or the number of levels (`levels`).
fn get levels(game: Game) -> int;

/// The [level data](maps.md#level-data) of the current board's map, each as a property: `game.level_data.par`.
fn get level_data(game: Game) -> LevelData;

/// An array of the names that `load_map` takes: those in the ruleset's `maps` that are not lists.
fn get maps(game: Game) -> Array;

/// How many boards the game has had: 1 on the first board, and one more after each change of board.
fn get number(board: Board) -> int;

/// Changes to the level with this number. `game.load_level(game.level)` lays out the current level again.
fn load_level(game: Game, level: int);

/// Changes to the level with this number. `game.load_level(game.level)` lays out the current level again.
fn load_level(game: Game, level: int, keep: ?);

/// Gives the variables in `carry` the values that they had when this board began, at once, and lays the board out
/// again. A change after the call is kept: `game.restart_level(); game.lives -= 1;`.
fn restart_level(game: Game);

/// Gives the variables in `carry` the values that they had when this board began, at once, and lays the board out
/// again. A change after the call is kept: `game.restart_level(); game.lives -= 1;`.
fn restart_level(game: Game, keep: ?);

/// Changes to the map that has this name in the ruleset's `maps`: `game.load_map("shop", me)`.
fn load_map(game: Game, name: String);

/// Changes to the map that has this name in the ruleset's `maps`: `game.load_map("shop", me)`.
fn load_map(game: Game, name: String, keep: ?);

/// Changes to an empty board of `width` by `height` cells.
fn new_board(game: Game, width: int, height: int);

/// Changes to an empty board of `width` by `height` cells.
fn new_board(game: Game, width: int, height: int, keep: ?);

// Choices

/// In a hook: shows the player a list of texts, and makes the game [wait for the answer](ticks.md#choices). The answer
/// calls `hook(game, index)` with the index of the chosen option, counted from 0. `way_out` is the index of the option
/// that Esc picks.
fn offer(game: Game, title: String, options: Array, hook: String);

/// In a hook: shows the player a list of texts, and makes the game [wait for the answer](ticks.md#choices). The answer
/// calls `hook(game, index)` with the index of the chosen option, counted from 0. `way_out` is the index of the option
/// that Esc picks.
fn offer(game: Game, title: String, options: Array, hook: String, way_out: int);

/// An array of the options that the player is being offered. It is empty if no offer is waiting.
fn offered(game: Game) -> Array;

/// A result for a bot: picks the offered option with this `index`, counted from 0.
fn answer(index: int) -> Press;

// Entities

/// The entity's id, a number that no other entity in this game ever has.
fn get id(me: Entity) -> int;

/// The entity's kind.
fn get kind(me: Entity) -> Kind;

/// Whether the entity is of one of `kinds`. A name also covers the kinds that are `like` it or tagged with it.
fn is_a(me: Entity, kinds: ?) -> bool;

/// The cell that the entity occupies. Between two cells, that is the one under its centre.
fn get cell(me: Entity) -> Cell;

/// The cell where the entity was created.
fn get home(me: Entity) -> Cell;

/// The direction that the entity faces, or `()`. A hook can set it, but between cells only to turn it around.
fn get heading(me: Entity) -> ?;

/// The direction that the entity faces, or `()`. A hook can set it, but between cells only to turn it around.
fn set heading(me: Entity, way: ?);

/// The entity's speed in pixels per tick. A hook can set it from 0 to 16, or to `()` for its kind's speed.
fn get speed(me: Entity) -> float;

/// The entity's speed in pixels per tick. A hook can set it from 0 to 16, or to `()` for its kind's speed.
fn set speed(me: Entity, pixels: ?);

/// Whether the entity is neither benched nor removed. Most other uses of a removed entity are errors.
fn get in_play(me: Entity) -> bool;

/// Whether the entity stands exactly on a cell, and is not between two.
fn get is_aligned(me: Entity) -> bool;

/// The kind in the next cell in the direction `way`, on the entity's own layer: `me.look(UP) == "crate"`.
fn look(me: Entity, way: ?) -> Kind;

/// Whether the entity can step in the direction `way`: the next cell is on the board, and holds nothing that is in its
/// kind's `blocked_by`. It is false if `way` is `()`.
fn can_step(me: Entity, way: ?) -> bool;

/// An array of the directions in which the entity can step.
fn get open_ways(me: Entity) -> Array;

/// An area with every cell that the entity could walk to.
fn get reach(me: Entity) -> Area;

/// The direction of the first step on a shortest walk to any of `cells` that never enters `avoid`: `me.way_to("coin",
/// "trap")`. It is `()` if there is no such walk, or the entity is already there. The walk may end in a cell that
/// blocks the entity, unless `cells` is an area.
fn way_to(me: Entity, cells: ?) -> ?;

/// The direction of the first step on a shortest walk to any of `cells` that never enters `avoid`: `me.way_to("coin",
/// "trap")`. It is `()` if there is no such walk, or the entity is already there. The walk may end in a cell that
/// blocks the entity, unless `cells` is an area.
fn way_to(me: Entity, cells: ?, avoid: ?) -> ?;

/// The number of steps in a shortest walk to any of `cells` that never enters `avoid`, or else `()`.
fn walk_length(me: Entity, cells: ?) -> ?;

/// The number of steps in a shortest walk to any of `cells` that never enters `avoid`, or else `()`.
fn walk_length(me: Entity, cells: ?, avoid: ?) -> ?;

// Keys

/// Whether the action's key went down in this tick: `me.pressed("fire")`.
fn pressed(me: Entity, action: String) -> bool;

/// Whether the action's key is being held down.
fn holds(me: Entity, action: String) -> bool;

/// The direction whose key went down in this tick, or `()`.
fn get pressed_way(me: Entity) -> ?;

/// An array of the directions whose keys are held down, in the order of the ruleset's `actions`.
fn get held_ways(me: Entity) -> Array;

/// Whether the action's key went down in this tick: `me.pressed("fire")`.
fn pressed(game: Game, action: String) -> bool;

/// Whether the action's key is being held down.
fn holds(game: Game, action: String) -> bool;

/// The direction whose key went down in this tick, or `()`.
fn get pressed_way(game: Game) -> ?;

/// An array of the directions whose keys are held down, in the order of the ruleset's `actions`.
fn get held_ways(game: Game) -> Array;

// The pointer

/// The cell at which an action that points is pressed or held, or `()` if there is none.
fn get pointer(game: Game) -> ?;

/// For a `"drag"`, the cell where it began, which is never `game.pointer`. For another gesture, the cell that the
/// pointer was on a tick ago, or `game.pointer` on the gesture's first tick.
fn get dragged_from(game: Game) -> ?;

/// An area with the line of cells from `game.dragged_from` to `game.pointer`, so a quick stroke has no gaps.
fn get stroke(game: Game) -> Area;

/// The cell that the player points at without pressing, or `()`. Only the functions of cues and HUD items can read it,
/// so it never affects the game. The ruleset needs no action that points.
fn get hovered(game: Game) -> ?;

/// Whether the ruleset has an action that points at a cell.
fn get has_pointer(game: Game) -> bool;

/// The action's gesture: `"click"`, `"paint"` or `"drag"`, or `()` if the action does not point at a cell.
fn gesture_of(game: Game, action: String) -> ?;

/// A result for a bot: presses the action at `place`, or drags it from one cell to another.
fn press_at(action: String, place: ?) -> Press;

/// A result for a bot: presses the action at `place`, or drags it from one cell to another.
fn press_at(action: String, from: ?, to: ?) -> Press;

// Changing an entity

/// Turns the entity to `way`, starts a step, and returns whether the way was open. In a game of turns it moves at once.
/// In real time it moves when it next acts, if the way is still open. Between cells, nothing happens. Hooks only.
fn step(me: Entity, way: ?) -> bool;

/// Moves the entity straight to `place`, even from the bench. This calls neither `on_enter` nor `on_contact`, though
/// `"after_all_moves"` then finds a shared cell as usual. `me.place(me)` cuts a step short. Hooks only.
fn place(me: Entity, place: ?);

/// Moves the entity to exactly where `other` is, even between cells, and gives it the same heading. If the two have the
/// same speed, it then rides along. Hooks only.
fn place_on(me: Entity, other: Entity);

/// Takes the entity off the board, until `place` or a similar method brings it back. It keeps its variables and its
/// position in the acting order, but does not act or get `on_press`. Hooks only.
fn bench(me: Entity);

/// Puts the entity back on its `home` cell with its first heading, speed and variables, and stops its timers. Hooks
/// only.
fn reset(me: Entity);

/// Removes the entity and its timers from the game for good. Hooks only.
fn remove(me: Entity);

// Cells

/// The cell's column (`x`) or row (`y`), counted from 0 at the top left.
fn get x(cell: Cell) -> int;

/// The cell's column (`x`) or row (`y`), counted from 0 at the top left.
fn get y(cell: Cell) -> int;

/// Whether the cell is on the board.
fn get on_board(cell: Cell) -> bool;

/// The neighbouring cell in the direction `way`: `me.cell.next(UP)`.
fn next(cell: Cell, way: ?) -> Cell;

/// An array of the cell's four neighbours, in the order of `WAYS`.
fn get neighbours(cell: Cell) -> Array;

/// An array of the eight cells around the cell, row by row from the top left.
fn get around(cell: Cell) -> Array;

/// The cell that is `steps` steps away in the direction `way`. If `way` is `()`, it is the cell itself.
fn ahead(cell: Cell, way: ?, steps: int) -> Cell;

/// The cell that is `dx` columns to the right and `dy` rows down. Negative numbers go left and up.
fn offset(cell: Cell, dx: int, dy: int) -> Cell;

/// An array of the cells beyond this one in the direction `way`, nearest first. It ends at the edge, after one lap of a
/// board that wraps, or before the first cell that holds one of `kinds`: `cell.ray(UP, "wall")`.
fn ray(cell: Cell, way: ?) -> Array;

/// An array of the cells beyond this one in the direction `way`, nearest first. It ends at the edge, after one lap of a
/// board that wraps, or before the first cell that holds one of `kinds`: `cell.ray(UP, "wall")`.
fn ray(cell: Cell, way: ?, kinds: ?) -> Array;

/// The main direction from the cell to `place`, across a wrapping edge if that is shorter, or `()` for the same cell. A
/// tie gives left or right. With `diagonals`, it is diagonal unless they share a row or column.
fn way_towards(cell: Cell, place: ?) -> ?;

/// The straight-line distance from the cell to `place`, in cells. It ignores wrapping.
fn distance(cell: Cell, place: ?) -> float;

/// The number of steps from the cell to `place`, ignoring obstacles, and across a wrapping edge if that is shorter. It
/// is the columns plus the rows between them or, with `diagonals`, the larger of the two.
fn steps_to(cell: Cell, place: ?) -> int;

/// The cell or entity in `places` that is nearest by `distance` (the first on a tie), or `()` if there is none.
fn nearest(cell: Cell, places: Array) -> ?;

/// Whether the cell holds a tile or entity of one of `kinds`: `cell.has("wall")`.
fn has(cell: Cell, kinds: ?) -> bool;

/// Whether one of the cell's four neighbours holds a tile or entity of one of `kinds`.
fn is_next_to(cell: Cell, kinds: ?) -> bool;

/// The kind that the cell holds on this layer of the board, or the kind `nothing`.
fn kind_on(cell: Cell, layer: String) -> Kind;

/// The first entity of one of `kinds` in the cell, or `()`. Naming only tiles is an error.
fn entity(cell: Cell, kinds: ?) -> ?;

/// An array of the entities of `kinds` in the cell, in the order in which they act.
fn entities(cell: Cell, kinds: ?) -> Array;

// Areas

/// An area with the cells that are in both `area` and `cells`: `me.reach & "coin"`.
op &(Area, ?) -> Area;

/// An area with the cells that are in `area`, in `cells` or in both.
op |(Area, ?) -> Area;

/// An area with the cells of `area` that are not in `cells`: `game.board.area - "wall"`.
op -(Area, ?) -> Area;

/// An area with the cells that are in `area` or in `cells`, but not in both.
op ^(Area, ?) -> Area;

/// Whether the area includes the cell of `place`. You can also write `place in area`.
fn contains(area: Area, place: ?) -> bool;

/// The number of cells in the area.
fn get len(area: Area) -> int;

/// Whether the area has no cells.
fn get is_empty(area: Area) -> bool;

/// The leftmost cell of the area's top row, or `()` if the area is empty.
fn get first(area: Area) -> ?;

/// An array of the area's cells, row by row from the top left. `for cell in area` goes in the same order.
fn get cells(area: Area) -> Array;

/// The area, enlarged by each cell's four neighbours (`grown`) or the eight cells around it (`grown_around`).
fn get grown(area: Area) -> Area;

/// The area, enlarged by each cell's four neighbours (`grown`) or the eight cells around it (`grown_around`).
fn get grown_around(area: Area) -> Area;

/// A flood fill: the part of the area that can be reached from any of `cells` without leaving the area. `connected_to`
/// steps in four directions, and `connected_around` also diagonally.
fn connected_to(area: Area, cells: ?) -> Area;

/// A flood fill: the part of the area that can be reached from any of `cells` without leaving the area. `connected_to`
/// steps in four directions, and `connected_around` also diagonally.
fn connected_around(area: Area, cells: ?) -> Area;

/// The area, moved one step in the direction `way`, or `dx` columns right and `dy` rows down. Cells that leave the
/// board are dropped, unless the board wraps.
fn shifted(area: Area, way: ?) -> Area;

/// The area, moved one step in the direction `way`, or `dx` columns right and `dy` rows down. Cells that leave the
/// board are dropped, unless the board wraps.
fn shifted(area: Area, dx: int, dy: int) -> Area;

// Counting neighbours

/// How many of the eight cells around the cell (`count_around`), or of its four neighbours, are among `cells`.
fn count_around(cell: Cell, cells: ?) -> int;

/// How many of the eight cells around the cell (`count_around`), or of its four neighbours, are among `cells`.
fn count_neighbours(cell: Cell, cells: ?) -> int;

/// The part of the area where `count_around(cells)`, or `count_neighbours(cells)`, is one of `counts`, which is a
/// number, an array or a range.
fn with_around(area: Area, cells: ?, counts: ?) -> Area;

/// The part of the area where `count_around(cells)`, or `count_neighbours(cells)`, is one of `counts`, which is a
/// number, an array or a range.
fn with_neighbours(area: Area, cells: ?, counts: ?) -> Area;

// Sight

/// An area with the cells that can be seen from here, up to `radius` cells away. A cell with one of `kinds` is visible,
/// but hides what is behind it. Between two cells without `kinds`, sight is always mutual.
fn visible(me: Entity, radius: int, kinds: ?) -> Area;

/// An area with the cells that can be seen from here, up to `radius` cells away. A cell with one of `kinds` is visible,
/// but hides what is behind it. Between two cells without `kinds`, sight is always mutual.
fn visible(cell: Cell, radius: int, kinds: ?) -> Area;

// Cell variables

/// The part of the area where the cell variable has one of `values`, which is `true`, `false`, a number, an array or a
/// range: `area.having("heat", 1..5)`.
fn having(area: Area, name: String, values: ?) -> Area;

/// The total of the cell variable over the area. `true` counts as 1.
fn sum(area: Area, name: String) -> int;

/// Sets the cell variable in every cell of the area (`assign`), or adds `amount` to it (`add`). Hooks only.
fn assign(area: Area, name: String, value: ?);

/// Sets the cell variable in every cell of the area (`assign`), or adds `amount` to it (`add`). Hooks only.
fn add(area: Area, name: String, amount: int);

// Directions and kinds

/// The direction's name, such as `"left"`.
fn get name(way: Way) -> String;

/// How one step in the direction changes the column (`dx`) or the row (`dy`): -1, 0 or 1. `UP.dy` is -1.
fn get dx(way: Way) -> int;

/// How one step in the direction changes the column (`dx`) or the row (`dy`): -1, 0 or 1. `UP.dy` is -1.
fn get dy(way: Way) -> int;

/// The direction after a half turn or a quarter turn. `UP.opposite` is `DOWN`, and `UP.clockwise` is `RIGHT`.
fn get opposite(way: Way) -> Way;

/// The direction after a half turn or a quarter turn. `UP.opposite` is `DOWN`, and `UP.clockwise` is `RIGHT`.
fn get clockwise(way: Way) -> Way;

/// The direction after a half turn or a quarter turn. `UP.opposite` is `DOWN`, and `UP.clockwise` is `RIGHT`.
fn get anticlockwise(way: Way) -> Way;

/// The direction with this name: `to_way("left")` is `LEFT`.
fn to_way(name: ?) -> Way;

/// The kind's name in the ruleset.
fn get name(kind: Kind) -> String;

/// Whether the kind is `nothing`, which `me.look` and `cell.kind_on` return for an empty cell.
fn get is_empty(kind: Kind) -> bool;

/// Whether the kind is a tile, and not an entity.
fn get is_tile(kind: Kind) -> bool;

/// Whether the kind is one of `kinds`. A name also covers the kinds that are `like` it or tagged with it.
fn is_a(kind: Kind, kinds: ?) -> bool;

// Timers

/// Starts or restarts the timer that calls `hook` after `ticks` ticks: `me.start_timer("wake", seconds(2))`.
fn start_timer(game: Game, hook: String, ticks: int);

/// Cancels the timer that would call `hook`, if there is one.
fn stop_timer(game: Game, hook: String);

/// Pauses the timer that will call `hook`, or lets it continue.
fn pause_timer(game: Game, hook: String);

/// Pauses the timer that will call `hook`, or lets it continue.
fn resume_timer(game: Game, hook: String);

/// The number of ticks until the timer calls `hook`, or `()` if there is no such timer.
fn time_left(game: Game, hook: String) -> ?;

/// Starts or restarts the timer that calls `hook` after `ticks` ticks: `me.start_timer("wake", seconds(2))`.
fn start_timer(me: Entity, hook: String, ticks: int);

/// Cancels the timer that would call `hook`, if there is one.
fn stop_timer(me: Entity, hook: String);

/// Pauses the timer that will call `hook`, or lets it continue.
fn pause_timer(me: Entity, hook: String);

/// Pauses the timer that will call `hook`, or lets it continue.
fn resume_timer(me: Entity, hook: String);

/// The number of ticks until the timer calls `hook`, or `()` if there is no such timer.
fn time_left(me: Entity, hook: String) -> ?;

/// Converts seconds to ticks: `seconds(1.5)` is 90.
fn seconds(count: int) -> int;

/// Converts seconds to ticks: `seconds(1.5)` is 90.
fn seconds(count: float) -> int;

// Acts, checks and marks

/// A result for a decision that wants to change the game: `act("dig", me.cell)`. The engine then calls `hook(me, game,
/// a, b)` before the next entity acts. `a` and `b` can be anything that a variable can hold.
fn act(hook: String) -> Act;

/// A result for a decision that wants to change the game: `act("dig", me.cell)`. The engine then calls `hook(me, game,
/// a, b)` before the next entity acts. `a` and `b` can be anything that a variable can hold.
fn act(hook: String, a: ?) -> Act;

/// A result for a decision that wants to change the game: `act("dig", me.cell)`. The engine then calls `hook(me, game,
/// a, b)` before the next entity acts. `a` and `b` can be anything that a variable can hold.
fn act(hook: String, a: ?, b: ?) -> Act;

/// In `validate`: rejects the map, with an error that points at `place` in the map's file. `validate` goes on. `place`
/// is a cell, an entity or an area, and the editor marks all of it.
fn refuse(message: String);

/// In `validate`: rejects the map, with an error that points at `place` in the map's file. `validate` goes on. `place`
/// is a cell, an entity or an area, and the editor marks all of it.
fn refuse(place: ?, message: String);

/// In `validate`: gives a warning that points at `place` in the map's file. The map can still be played.
fn warn(message: String);

/// In `validate`: gives a warning that points at `place` in the map's file. The map can still be played.
fn warn(place: ?, message: String);

/// In `validate`: rejects the value of the setting `name`, with an error that points at where it was set.
fn refuse_setting(name: String, message: String);

/// In `validate`: rejects a value in a kind's `data`, with an error that points at it in the ruleset. `path` has dots
/// between names and list indices: `refuse_data("shop", "prices.0", "a price cannot be 0")`.
fn refuse_data(kind: ?, path: String, message: String);

/// In a decision or `overlay`: colours a cell or an area in the debug overlay: `mark_cell(goal, "red")`.
fn mark_cell(place: ?, colour: String);

/// In a decision or `overlay`: draws a line between two cells or entities in the debug overlay.
fn mark_line(from: ?, to: ?, colour: String);

// Any value

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(Way, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(String, Way) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==((), Way) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(Way, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(String, Way) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=((), Way) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(Kind, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(String, Kind) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==((), Kind) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(Kind, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(String, Kind) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=((), Kind) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(Cell, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(String, Cell) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==((), Cell) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(Cell, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(String, Cell) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=((), Cell) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(Entity, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(String, Entity) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==((), Entity) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(Entity, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(String, Entity) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=((), Entity) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(Area, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==(String, Area) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op ==((), Area) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(Area, ?) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=(String, Area) -> bool;

/// Compares a direction, kind, cell, entity or area with another of its type, or with `()`. A direction or kind can
/// also be compared with a name, as in `me.heading == "left"`, and a misspelt name is an error. `==` matches only the
/// exact kind; use `is_a` to follow `like` and tags.
op !=((), Area) -> bool;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Way) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Way) -> String;

/// The value as text.
fn to_string(value: Way) -> String;

/// The value as text.
fn to_debug(value: Way) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Kind) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Kind) -> String;

/// The value as text.
fn to_string(value: Kind) -> String;

/// The value as text.
fn to_debug(value: Kind) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Cell) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Cell) -> String;

/// The value as text.
fn to_string(value: Cell) -> String;

/// The value as text.
fn to_debug(value: Cell) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Entity) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Entity) -> String;

/// The value as text.
fn to_string(value: Entity) -> String;

/// The value as text.
fn to_debug(value: Entity) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Area) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Area) -> String;

/// The value as text.
fn to_string(value: Area) -> String;

/// The value as text.
fn to_debug(value: Area) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Act) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Act) -> String;

/// The value as text.
fn to_string(value: Act) -> String;

/// The value as text.
fn to_debug(value: Act) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Press) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Press) -> String;

/// The value as text.
fn to_string(value: Press) -> String;

/// The value as text.
fn to_debug(value: Press) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Game) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Game) -> String;

/// The value as text.
fn to_string(value: Game) -> String;

/// The value as text.
fn to_debug(value: Game) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Board) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Board) -> String;

/// The value as text.
fn to_string(value: Board) -> String;

/// The value as text.
fn to_debug(value: Board) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: LevelData) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: LevelData) -> String;

/// The value as text.
fn to_string(value: LevelData) -> String;

/// The value as text.
fn to_debug(value: LevelData) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn print(value: Settings) -> String;

/// Writes a line to standard error and the debug overlay. `debug` adds the location in the script.
fn debug(value: Settings) -> String;

/// The value as text.
fn to_string(value: Settings) -> String;

/// The value as text.
fn to_debug(value: Settings) -> String;

// Helpers

/// Returns the item for which `key(item)` is lowest or highest, as in `cells.min_by(|cell| cell.x)`. A tie goes to the
/// first such item, and an empty array gives `()`.
fn min_by(items: Array, key: FnPtr) -> ?;

/// Returns the item for which `key(item)` is lowest or highest, as in `cells.min_by(|cell| cell.x)`. A tie goes to the
/// first such item, and an empty array gives `()`.
fn max_by(items: Array, key: FnPtr) -> ?;

/// Sorts the array in place, and keeps equal items in their order. `compare(a, b)` returns a number, where above 0 puts
/// `b` first, or else `true` if `a` may come first. For example, `items.sort(|a, b| a - b)` puts the lowest number
/// first.
fn sort(items: Array, compare: FnPtr);

/// Sorts the array in place, and keeps equal items in their order. `compare(a, b)` returns a number, where above 0 puts
/// `b` first, or else `true` if `a` may come first. For example, `items.sort(|a, b| a - b)` puts the lowest number
/// first.
fn sort_by(items: Array, compare: FnPtr);

/// Returns a sorted copy of the array. `compare` works as in `sort`.
fn order(items: Array, compare: FnPtr) -> Array;

/// Returns a sorted copy of the array. `compare` works as in `sort`.
fn order_by(items: Array, compare: FnPtr) -> Array;

/// Removes repeats that stand next to each other: each item for which `same(previous, item)` is `true`.
fn dedup(items: Array, same: FnPtr);

/// Adds copies of `item` to the end of the array until it has `length` items.
fn pad(items: Array, length: int, item: ?);

/// Repeats `padding` at the end of the text until it has `length` characters.
fn pad(text: String, length: int, padding: String);

/// Replaces every `old` in the text with `with_text`. It changes the text in place, and returns nothing.
fn replace(text: String, old: String, with_text: String);

/// Replaces every `old` in the text with `with_text`. It changes the text in place, and returns nothing.
fn replace(text: String, old: char, with_text: String);

/// Returns the value unchanged. It tells the engine that you [mean to change only a copy](#lists-and-tables), as in
/// `let deck = copy(game.deck);`.
fn copy(value: ?) -> ?;

/// Doubles each `{` and `}`, so that the HUD shows the text as it is, and does not look for placeholders.
fn escape_braces(text: String) -> String;

/// Converts text such as `"42"` to a whole number. Any other text is an error.
fn parse_int(text: String) -> int;

/// Converts a number with a fraction to a whole number. `to_int` rounds towards 0, `floor` down, `ceiling` up, and
/// `round` to the nearest.
fn to_int(number: float) -> int;

/// Converts a number with a fraction to a whole number. `to_int` rounds towards 0, `floor` down, `ceiling` up, and
/// `round` to the nearest.
fn floor(number: float) -> int;

/// Converts a number with a fraction to a whole number. `to_int` rounds towards 0, `floor` down, `ceiling` up, and
/// `round` to the nearest.
fn ceiling(number: float) -> int;

/// Converts a number with a fraction to a whole number. `to_int` rounds towards 0, `floor` down, `ceiling` up, and
/// `round` to the nearest.
fn round(number: float) -> int;

/// The character's Unicode number, such as 65 for `'A'`.
fn to_int(character: char) -> int;

/// Converts a whole number to a number with a fraction, such as 3 to 3.0.
fn to_float(number: int) -> float;

/// The square root of a number with a fraction.
fn sqrt(number: float) -> float;
