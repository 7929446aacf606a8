//! Finds the shortest win in a small puzzle by breadth-first search, and draws the winning position.
//!
//! ```sh
//! cargo run --release --no-default-features --example breadth_first -- sokoban won.png
//! ```

use std::collections::{HashSet, VecDeque};

use gridling::{Error, Game, Options, Outcome};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let ruleset = arguments.next().unwrap_or_else(|| "sokoban".to_owned());
    let mut game = Options::new(&ruleset).load()?.start(0)?;
    match gridling::with_script_stack(|| shortest_win(&mut game))? {
        Some(words) => println!("{}\n{game}", words.join(" ")),
        None => println!("no win was found"),
    }
    if let Some(path) = arguments.next() {
        std::fs::write(path, game.draw()?.to_png()?)?;
    }
    Ok(())
}

/// Returns the names of the actions in a shortest win, and leaves `game` at that win.
///
/// Two positions count as the same if their boards print the same, which is enough for simple puzzles.
pub fn shortest_win(game: &mut Game) -> Result<Option<Vec<String>>, Error> {
    const MAX_POSITIONS: usize = 100_000;
    let mut seen = HashSet::from([game.to_string()]);
    let mut queue = VecDeque::from([(game.state(), Vec::new())]);
    while let Some((state, words)) = queue.pop_front() {
        game.restore(&state)?;
        for action in Vec::from_iter(game.actions()) {
            game.restore(&state)?;
            game.step(action)?;
            let words = [words.clone(), vec![game.name_of(action)?]].concat();
            if game.outcome() == Outcome::Won {
                return Ok(Some(words));
            }
            if seen.len() < MAX_POSITIONS && seen.insert(game.to_string()) {
                queue.push_back((game.state(), words));
            }
        }
    }
    Ok(None)
}
