// Laying out the garden and its apples.

fn start(game) {
    if !game.has_map {
        game.create("snake", game.cell(3, game.board.height / 2));
        if game.settings.wall {
            game.fill("wall", game.board.edge);
        }
    }
    let snake = game.first("snake");
    snake.body = [snake.cell] + snake.cell.ray(snake.heading.opposite, "wall");
    snake.body.truncate(snake.length);
    grow_apple(snake, game);
}

// There is always one apple, until the snake leaves no room for it.
fn grow_apple(snake, game) {
    if game.count("apple") > 0 {
        return;
    }
    let free = snake.reach - snake.body;
    if free.is_empty {
        game.win("You filled the garden");
    } else {
        game.create("apple", game.pick(free));
    }
}

fn validate(game) {
    if game.has_map && game.count("snake") != 1 {
        refuse("this map needs exactly one '@' for the snake");
    }
}
