// What a click does.

fn click(game) {
    let cell = game.pointer;
    if game.pressed("flag") {
        toggle_flag(cell, game);
    } else if cell.has("cover") {
        dig(game.area(cell), game);
    } else if cell.count_around("flag") == cell.near {
        dig(game.area(cell.around), game);
    }
}

fn toggle_flag(cell, game) {
    if cell.has("flag") {
        cell.clear("flag");
        game.emit("unflag");
    } else if cell.has("cover") {
        game.create("flag", cell);
        game.emit("flag");
    }
}

fn dig(cells, game) {
    let dug = (cells & "cover") - "flag";
    if dug.is_empty {
        return;
    }
    if game.count("mine") == 0 {
        lay_mines(dug, game);
    }
    game.digs += 1;
    uncover(dug - "mine", game);
    if !(dug & "mine").is_empty {
        blow_up(dug & "mine", game);
    } else if game.count("cover") == game.count("mine") {
        game.fill("flag", "mine");
        game.win(`You found all ${game.count("mine")} mines`);
    }
}

// A cell with no mine near it uncovers all those around it, and so on.
fn uncover(cells, game) {
    let blanks = (game.area("cover") - "mine" - "flag").having("near", 0);
    let opened = (cells | blanks.connected_around(cells & blanks).grown_around) - "flag";
    opened.clear("cover");
    game.fill("open", opened);
    game.emit(if opened == cells { "dig" } else { "sweep" });
}

fn blow_up(mines, game) {
    (game.area("mine") - "flag").clear("cover");
    game.fill("wrong_flag", game.area("flag") - "mine");
    game.fill("blast", mines);
    game.lose("You dug up a mine");
}
