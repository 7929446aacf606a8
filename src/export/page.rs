//! One HTML file that holds the player, a parcel, and the script that joins them to a browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_quoted_attribute as escape;

use super::licences::OF_PLAYER;
use super::packing::PackedGame;
use crate::source::Diagnostic;

/// The page's scripts share one scope, and the last starts the game.
const SCRIPTS: &[&str] = &[
    "\"use strict\";\n",
    include_str!("../../web/elements.js"),
    include_str!("../../web/storage.js"),
    include_str!("../../web/persistence.js"),
    include_str!("../../web/dialogs.js"),
    include_str!("../../web/download.js"),
    include_str!("../../web/picture.js"),
    include_str!("../../web/sound.js"),
    include_str!("../../web/buttons.js"),
    include_str!("../../web/input.js"),
    include_str!("../../web/files.js"),
    include_str!("../../web/engine.js"),
    include_str!("../../web/main.js"),
];

/// `player` is in the gzip format.
pub fn page_of(game: &PackedGame, player: Vec<u8>) -> Result<String, Diagnostic> {
    let bundle = game.files.to_bytes()?;
    Ok(format!(
        include_str!("../../web/page.html"),
        title = escape(&game.label.title),
        description = escape(&game.description),
        help = escape(&game.help),
        version = env!("CARGO_PKG_VERSION"),
        icon = BASE64_STANDARD.encode(&game.icon),
        licences = escape(&format!("{}{OF_PLAYER}", game.licences)),
        style = include_str!("../../web/page.css"),
        script = SCRIPTS.join("\n"),
        player_bytes = player.len(),
        player = as_text(player),
        bundle_bytes = bundle.len(),
        bundle = as_text(bundle),
    ))
}

/// The parcel that `page_of` has put into a page.
pub(super) fn bundle_of_page(page: &str) -> Option<Vec<u8>> {
    let element =
        page.lines().find_map(|line| line.strip_prefix(r#"<script id="parcel" type="text/plain" data-bytes=""#))?;
    let (length, text) = element.strip_suffix("</script>")?.split_once("\">")?;
    let mut bundle = z85::decode(text.replace('_', "<")).ok()?;
    bundle.truncate(length.parse().ok()?);
    Some(bundle)
}

/// Z85 adds a quarter, where Base64 would add a third. Without `<`, nothing in it can end its element.
fn as_text(mut bytes: Vec<u8>) -> String {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    z85::encode(bytes).replace('<', "_")
}
