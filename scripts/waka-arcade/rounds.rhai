// The endless rounds: which maze comes next, and what the round table says about it.

const GENERATED_WIDTH = 28;
const GENERATED_HEIGHT = 36;
// One of these events follows every other round, in turn.
const INTERMISSIONS = ["intermission_dozy", "intermission_bait", "intermission_eyes"];

// This round's value in a line of the round table. The last value of a line also holds for all later rounds.
fn for_this_round(game, line) {
    let values = game.kind("round_table").lines[line];
    values[min(game.round_number, values.len) - 1]
}

fn start(game) {
    if game.board.number == 1 {
        begin_game(game);
        if game.levels > 1 && game.settings.firstRound > game.level {
            load_next_maze(game);
            return;
        }
    }
    if !game.has_map {
        generate_maze(game);
    }
    game.round_number += 1;
    game.maze_tint = wall_colour(game);
    game.fruit_at_start = game.count("fruit");
    super::start(game);
    line_up_ghosts(game);
    set_speeds(game);
}

// The level picker can start a game in a later maze, and then the game starts with that maze's round.
private fn begin_game(game) {
    game.lives = game.settings.lives;
    game.next_life_at = game.settings.extraLifeAt;
    game.round_number = max(game.settings.firstRound, game.level) - 1;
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

// A map with one maze has that maze in every round. After the mazes of a list come generated ones.
fn load_next_maze(game) {
    let round = game.round_number + 1;
    if game.levels == 1 {
        game.load_level(1);
    } else if round <= game.levels {
        game.load_level(round);
    } else {
        game.new_board(GENERATED_WIDTH, GENERATED_HEIGHT);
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
