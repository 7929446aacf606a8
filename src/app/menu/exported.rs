//! The way into an exported game, past the menu.

use super::listing::GameListing;
use crate::app::context::AppContext;
use crate::app::playing::GameScreen;
use crate::pack::Setup;

/// Where it was left, or else afresh.
pub fn open_exported_game(context: &mut AppContext) -> Option<GameScreen> {
    let mut listing = GameListing::of_parcel(context.exported.as_ref()?, context);
    listing.load(context);
    let saved = if listing.has_save() { listing.resume(None, context) } else { None };
    let Some(game) = saved else { return listing.start(context) };
    // Its maker would otherwise take a new export for the old one.
    if listing.setup().is_some_and(|usual| map_text(usual) != map_text(game.play().game().setup())) {
        context.tell("Your saved game goes on with its own maps. New game, in the menu, has others.");
    }
    Some(game)
}

/// `None` for a list of files, since a save may start at any of them.
fn map_text(setup: &Setup) -> Option<&str> {
    let map = setup.map.as_ref().filter(|_| !setup.atlas.is_list())?;
    Some(map.file.text.trim_end())
}
