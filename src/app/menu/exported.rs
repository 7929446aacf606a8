//! The way into an exported game, past the menu.

use super::listing::GameListing;
use crate::app::game::GameScreen;
use crate::app::screen::AppContext;

/// Where it was left, or else afresh.
pub fn open_exported_game(context: &mut AppContext) -> Option<GameScreen> {
    let mut listing = GameListing::of_bundle(context.exported.as_ref()?, context);
    listing.load(context);
    let saved = if listing.has_save() { listing.resume(None, context) } else { None };
    let Some(game) = saved else { return listing.start(context) };
    // A save in format 1 or 2 does not say where its map came from, so unlike maps may be an update or another choice.
    let setup = game.play().game().setup().clone();
    if setup.map_origin.is_none() && setup.map.is_some() {
        context.tell("Your saved game goes on with its own maps. New game, in the menu, has others.");
    }
    Some(game)
}
