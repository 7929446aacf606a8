// The HUD and the debug overlay. Both follow `can_eat`, so they stay true under mods.

// Every kind that swims by itself, but for the one penguin.
fn animals_left(game) {
    let counted = game.kinds.filter(|kind| preferences(kind) != () && kind != "penguin");
    counted.reduce(|text, kind| text + icons([kind]) + " {count:" + kind.name + "}   ", "")
}

// Such as "[whale] eats [seal][penguin]", with hunters of the same prey sharing an entry.
fn food_chain(game) {
    let menus = [];
    let hunters = [];
    for kind in game.kinds {
        let menu = icons(menu_of(kind, game));
        if menu == "" {
            continue;
        }
        if menu !in menus {
            menus.push(menu);
            hunters.push([]);
        }
        hunters[menus.index_of(menu)].push(kind);
    }
    let text = "";
    for (menu, place) in menus {
        text = `${icons(hunters[place])} ${if hunters[place].len > 1 { "eat" } else { "eats" }} ${menu}    ` + text;
    }
    text
}

private fn icons(kinds) {
    kinds.reduce(|text, kind| text + "{icon:" + kind.name + "}", "")
}

// The debug overlay marks the cells where a whale could eat next turn.
fn overlay(game) {
    for whale in game.all("whale") {
        for way in WAYS {
            if is_safe(whale, whale.cell.next(way), game) {
                mark_cell(whale.cell.next(way), "#ff8f7a");
            }
        }
    }
}
