// The siren. Each of its tunes is the `music` of an event, so it follows rewinding and saved games.

// The siren takes the next of these each time that Waka has eaten another quarter of the fruit.
const HUNT_SIRENS = ["siren_calm", "siren_brisk", "siren_urgent", "siren_frantic"];

private fn play_siren(game) {
    let event = choose_siren(game);
    if event != game.siren_event {
        game.siren_event = event;
        game.emit(event);
    }
}

fn choose_siren(game) {
    let ghosts = game.all("ghost");
    if ghosts.some(|ghost| ghost.errand == "returning") {
        return "siren_eyes";
    }
    if ghosts.some(|ghost| ghost.is_fleeing) {
        return "siren_fright";
    }
    let eaten = max(0, game.fruit_at_start - game.fruit);
    HUNT_SIRENS.get(HUNT_SIRENS.len * eaten / game.fruit_at_start) ?? HUNT_SIRENS[-1]
}
