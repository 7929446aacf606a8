// The endless rounds: which maze comes next, and what the round table says about it.

// In the level data `next`, this name stands for a generated maze.
const GENERATED = "generated";
const GENERATED_WIDTH = 28;
const GENERATED_HEIGHT = 36;
// One of these events follows every other round, in turn.
const INTERMISSIONS = ["intermission_dozy", "intermission_bait", "intermission_eyes"];

// This round's value in a line of the round table. The last value of a line also holds for all later rounds.
fn for_this_round(game, line) {
    nth_or_last(game.kind("round_table").lines[line], game.round_number)
}

// `n` counts from 1.
private fn nth_or_last(values, n) {
    values[min(n, values.len) - 1]
}

fn start(game) {
    if game.board.number == 1 {
        begin_game(game);
        if game.settings.firstRound > 1 && !game.later_mazes.is_empty {
            load_next_maze(game);
            return;
        }
    }
    if !game.has_map {
        generate_maze(game);
    }
    game.round_number += 1;
    prepare_maze(game);
    game.maze_tint = wall_colour(game);
    game.fruit_at_start = game.count("fruit");
    super::start(game);
    line_up_ghosts(game);
    set_speeds(game);
}

// A mod can add ghosts or items here. Every maze, drawn or generated, is complete by now, and nothing has been counted.
fn prepare_maze(game) {}

private fn begin_game(game) {
    game.lives = game.settings.lives;
    game.next_life_at = game.settings.extraLifeAt;
    game.round_number = game.settings.firstRound - 1;
    game.later_mazes = next_mazes(game);
}

// The names in this maze's level data `next`.
private fn next_mazes(game) {
    game.level_data.next.split(",").map(|name| { name.trim(); name }).filter(|name| name != "")
}

// Unlike the lines of the round table, the colours start again after the last.
private fn wall_colour(game) {
    let colours = game.kind("round_table").wall_colours;
    colours[(game.round_number - 1) % colours.len]
}

// These rules follow from the state of the game, whatever has changed it.
fn end_tick(game) {
    super::end_tick(game);
    track_waka(game.first("waka"));
    anger_chaser(game);
    set_speeds(game);
    award_extra_life(game);
    play_siren(game);
}

// A change of board replaces the win that the last fruit brings, so the game goes on.
private fn finish_round(game) {
    award_extra_life(game);
    if game.round_number % 2 == 1 {
        game.emit(INTERMISSIONS[game.round_number / 2 % INTERMISSIONS.len]);
    }
    load_next_maze(game);
}

// The last of the later mazes also holds for all further rounds. Without any, the chosen map repeats.
fn load_next_maze(game) {
    if game.later_mazes.is_empty {
        game.load_level(game.level % game.levels + 1);
        return;
    }
    let maze = nth_or_last(game.later_mazes, game.round_number);
    if maze == GENERATED { game.new_board(GENERATED_WIDTH, GENERATED_HEIGHT); } else { game.load_map(maze); }
}

private fn check_next_mazes(game) {
    let known = game.maps + [GENERATED];
    for name in next_mazes(game).filter(|name| name !in known) {
        refuse(`the level data "next" names the maze "${name}", which is not one of ${in_words(known)}`);
    }
}

// Each round shortens the schedule's phases of scatter, and lengthens those of chase.
fn begin_phase(game, phase) {
    super::begin_phase(game, phase);
    let ticks = game.time_left("next_phase") * for_this_round(game, game.mode) / 100.0;
    game.start_timer("next_phase", max(1, ticks.round()));
}

// The ghosts turn around when their mode changes, which warns the player.
fn next_phase(game) {
    let old_mode = game.mode;
    super::next_phase(game);
    if game.mode != old_mode {
        turn_ghosts_around(game);
    }
}
