// A cave from start to end: its gems, its clock, its exit and the lives that it costs.

const GEM_POINTS = 10;
const SPARE_GEM_POINTS = 25;
const POINTS_A_SECOND = 5;
const HURRY_SECONDS = 10;
const GEMS_IN_A_MOTH = 9;
const SPARKLE_TICKS = 12;
const MOURNING_TICKS = 90;
// These are the defaults of the settings `quotas` and `times`.
const DEFAULT_QUOTAS = [20, 22, 35, 26, 25, 80];
const DEFAULT_TIMES = [120, 150, 100, 150, 150, 300];

fn validate(game) {
    if game.count("digger") != 1 {
        refuse("this cave needs exactly one '@' for the digger");
    }
    if game.count("exit") == 0 {
        refuse("this cave needs one 'X' for the exit");
    }
    let gems = game.count("gem") + game.count("moth") * GEMS_IN_A_MOTH;
    let quota = quota_of_cave(game);
    if gems < quota {
        refuse(`this cave has too few gems: it can give ${gems}, and its quota is ${quota}`);
    }
    if game.level_data.quota < 0 || game.level_data.seconds < 0 {
        refuse("a cave's quota and seconds cannot be negative");
    }
}

private fn quota_of_cave(game) {
    for_this_cave(game.level_data.quota, game.settings.quotas, DEFAULT_QUOTAS, game)
}

// The cave's own number, unless it sets none or the setting is changed. A list's last number serves all further caves.
private fn for_this_cave(own, setting, usual, game) {
    if own > 0 && setting == usual { own } else { setting.get(game.level - 1) ?? setting.get(-1) ?? 1 }
}

fn start(game) {
    if game.board.number == 1 {
        game.lives = game.settings.lives;
    }
    game.quota = quota_of_cave(game);
    game.time = for_this_cave(game.level_data.seconds, game.settings.times, DEFAULT_TIMES, game);
    game.start_timer("count_down", seconds(1));
    for creature in game.all("creature") {
        find_wall(creature);
    }
}

fn count_down(game) {
    game.time -= 1;
    if game.time == 0 {
        explode(game.first("digger"), game);
        return;
    }
    if game.time <= HURRY_SECONDS {
        game.emit("hurry");
    }
    game.start_timer("count_down", seconds(1));
}

fn take_gem(cell, game) {
    let gem = cell.entity("gem");
    if gem == () {
        return;
    }
    destroy(gem, game);
    game.create("sparkle", cell).start_timer("fade", SPARKLE_TICKS);
    game.score += if game.gems < game.quota { GEM_POINTS } else { SPARE_GEM_POINTS };
    game.gems += 1;
    game.emit("gem");
    if game.gems == game.quota {
        open_exits(game);
    }
}

private fn fade(me, game) {
    me.remove();
}

fn open_exits(game) {
    game.fill("open_exit", game.area("shut_exit"));
    game.emit("open");
}

// On any cave but the last, a win leads on to the next.
fn escape(me, game) {
    game.score += game.time * POINTS_A_SECOND;
    game.win("You dug your way out");
}

// The cave runs on for a moment, to show what happened.
fn lose_life(game) {
    game.lives -= 1;
    game.stop_timer("count_down");
    game.start_timer("try_again", MOURNING_TICKS);
    game.emit("died");
}

fn try_again(game) {
    if game.lives > 0 {
        game.load_level(game.level);
    } else {
        game.lose("No lives left");
    }
}
