// What makes a level playable, and laying its floor.

// Level files write the floor and the outside alike, so the floor is wherever the keeper could walk.
fn start(game) {
    game.fill("floor", game.first("keeper").reach);
}

fn validate(game) {
    check_keeper(game);
    check_boxes(game);
    if game.count("keeper") == 1 {
        check_walls(game);
    }
}

// Some levels are closed in by boxes on goals.
private fn check_walls(game) {
    let floor = game.board.area - "wall" - (game.area("box") & "goal");
    let gap = (floor.connected_to(game.first("keeper")) & game.board.edge).first;
    if gap != () {
        warn(gap, "this level is open here; is a row missing, or taken for a comment?");
    }
}

private fn check_keeper(game) {
    let keepers = game.all("keeper");
    if keepers.is_empty {
        refuse("this level has no keeper: it needs one `@` or `+`");
    } else if keepers.len > 1 {
        refuse(keepers[1], "this level has more than one keeper: it needs exactly one `@` or `+`");
    }
}

private fn check_boxes(game) {
    let boxes = game.count("box");
    let goals = game.count("goal");
    if boxes != goals {
        refuse(`the boxes (${boxes}) and goals (${goals}) of this level differ in number`);
    } else if boxes == 0 {
        refuse("this level has no boxes: it needs at least one `$` and one `.`");
    }
}
