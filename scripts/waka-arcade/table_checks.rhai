// What makes a round table playable. A mistake is reported at its place, before the round that needs the value.

// The engine's limit, in pixels a tick.
const TOP_SPEED = 16.0;

// The lowest and highest value for each line of numbers. A mod that adds a line to the table adds its range here.
fn round_table_ranges(game) {
    let top_speed = TOP_SPEED / game.settings.speed;
    #{
        waka_speed: [0.1, top_speed.floor()],
        ghost_speed: [0.1, (top_speed / BY_ANGER_STAGE[-1]).floor()],
        fright: [0, 10000],
        scatter: [0, 10000],
        chase: [0, 10000],
        release: [0, 10000],
        wrong_turns: [0, 100],
        anger: [0, 100],
        bonus_points: [0, 1000000],
    }
}

private fn check_round_table(game) {
    let table = game.kind("round_table");
    check_list(game, table.wall_colours, "wall_colours", "wall_colours");
    if type_of(table.lines) != "map" {
        refuse_data("round_table", "lines", "the round table's lines must be a table, as in (fright: [100, 50])");
        return;
    }
    let known = round_table_ranges(game).keys() + ["bonus"];
    for line in table.lines.keys().filter(|line| line !in known) {
        let message = `the round table has no line "${line}"; its lines are ${in_words(known)}`;
        refuse_data("round_table", `lines.${line}`, message);
    }
    for line in known {
        check_list(game, table.lines[line], line, `lines.${line}`);
    }
}

// `path` says where the list is in the round table's data.
private fn check_list(game, values, line, path) {
    let name = `"${line}" in the round table`;
    if type_of(values) != "array" || values.is_empty {
        let found = if values == () { "missing" } else { values.to_debug() };
        refuse_data("round_table", path, `${name} is ${found}, but must be a list with at least one value`);
        return;
    }
    for (value, index) in values {
        let wanted = wanted_instead(game, line, value);
        if wanted != () {
            refuse_data("round_table", `${path}.${index}`, `${name} has ${value.to_debug()}, but needs ${wanted}`);
        }
    }
}

// Says what a value should be, or gives () for a good one.
private fn wanted_instead(game, line, value) {
    switch line {
        "wall_colours" => if type_of(value) != "string" { "a colour in quotes" },
        "bonus" => wanted_bonus(game, value),
        "bonus_points" if type_of(value) != "i64" => "a whole number",
        _ => wanted_number(game, line, value),
    }
}

private fn wanted_bonus(game, name) {
    let bonuses = game.kinds.filter(|kind| kind.is_a("bonus_fruit")).map(|kind| kind.name);
    if name !in bonuses { `a kind that is like "bonus_fruit": ${in_words(bonuses)}` }
}

private fn wanted_number(game, line, value) {
    let range = round_table_ranges(game)[line];
    if type_of(value) !in ["i64", "f64"] || value < range[0] || value > range[1] {
        let condition = if line.ends_with("speed") { " at this setting of the speed" } else { "" };
        `a number from ${range[0]} to ${range[1]}${condition}`
    }
}

private fn in_words(names) {
    names.reduce(|text, name| if text == () { name } else { `${text}, ${name}` })
}
