// Bonus fruit and extra lives.

// A bonus fruit appears when Waka has eaten each of these percentages of the maze's fruit.
const BONUS_AT_PERCENT = [30, 70];
const BASKET_SIZE = 7;

private fn offer_bonus_if_due(game) {
    let due_at = BONUS_AT_PERCENT.get(game.bonuses_offered);
    let percent_eaten = 100 * (game.fruit_at_start - game.fruit) / game.fruit_at_start;
    if due_at != () && percent_eaten >= due_at {
        game.bonuses_offered += 1;
        offer_bonus(game);
    }
}

// In a maze with no bonus spot, the fruit appears where Waka started.
fn offer_bonus(game) {
    game.board.area.clear("bonus_fruit");
    let spot = game.pick(game.area("bonus_spot")) ?? game.first("waka").home;
    let bonus = game.create(for_this_round(game, "bonus"), spot);
    bonus.seconds_fresh = bonus.kind.shelf_life;
    bonus.start_timer("age_bonus", seconds(1));
    game.emit_at("bonus_offered", spot);
}

private fn age_bonus(me, game) {
    me.seconds_fresh -= 1;
    if me.seconds_fresh > 0 { me.start_timer("age_bonus", seconds(1)); } else { me.remove(); }
}

fn collect_bonus(me, bonus, game) {
    let points = for_this_round(game, "bonus_points");
    game.score += points;
    game.bonus_basket.push(bonus.kind.name);
    game.bonus_basket.chop(BASKET_SIZE);
    game.emit_at("bonus_collected", bonus.cell, points);
    bonus.remove();
}

// Each extra life takes twice the score of the one before.
fn award_extra_life(game) {
    if game.next_life_at > 0 && game.score >= game.next_life_at {
        game.lives += 1;
        game.next_life_at *= 2;
        game.emit("extra_life_won");
    }
}

// The HUD's row of the latest bonus fruit that Waka has collected.
private fn basket_icons(game) {
    game.bonus_basket.reduce(|row, name| `${row} {icon:${name}}`, "")
}
