//! Counts the earlier games that were deleted to make room, until the player has been told.
//!
//! The count is kept in the store, because a game is also saved as its window closes.

use crate::play::platform::Store;

const DELETED_GAMES_FILE: &str = "deleted-games.txt";

/// What to tell the player, once, if earlier games have been deleted.
pub fn take_deleted_games_notice(store: &dyn Store) -> Option<String> {
    let count = deleted_games(store);
    if count == 0 {
        return None;
    }
    store.remove_now(DELETED_GAMES_FILE);
    let what = if count == 1 { "an earlier game was".to_owned() } else { format!("{count} earlier games were") };
    Some(format!("Storage was full, so {what} deleted to make room for a newer save."))
}

pub fn deleted_games(store: &dyn Store) -> usize {
    let bytes = store.read(DELETED_GAMES_FILE, 100).unwrap_or_default();
    String::from_utf8_lossy(&bytes).parse().unwrap_or(0)
}

pub fn count_deleted_games(store: &dyn Store, change: isize) {
    match deleted_games(store).saturating_add_signed(change) {
        0 => store.remove_now(DELETED_GAMES_FILE),
        count if store.write_if_room(DELETED_GAMES_FILE, &count.to_string()) == Ok(true) => {}
        count => _ = store.write(DELETED_GAMES_FILE, &count.to_string()),
    }
}
