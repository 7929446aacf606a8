//! Writes one HTML file that holds the player, a bundle, and the JavaScript that connects them to the browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_quoted_attribute as escape;

use super::bundle::{PLAYER_LICENCES, PackedGame};
use crate::source::Diagnostic;

/// The start of the element that holds the bundle. Its id must stay "parcel", by which released pages are recognised.
pub const BUNDLE_ELEMENT: &str = r#"<script id="parcel" type="text/plain" data-bytes=""#;

/// The page's scripts share one scope, and the last starts the game.
const SCRIPTS: &[&str] = &[
    "\"use strict\";\n",
    include_str!("../../web/scripts/elements.js"),
    include_str!("../../web/scripts/storage.js"),
    include_str!("../../web/scripts/persistence.js"),
    include_str!("../../web/scripts/dialogs.js"),
    include_str!("../../web/scripts/download.js"),
    include_str!("../../web/scripts/picture.js"),
    include_str!("../../web/scripts/sound.js"),
    include_str!("../../web/scripts/appearance.js"),
    include_str!("../../web/scripts/direction-pad.js"),
    include_str!("../../web/scripts/buttons.js"),
    include_str!("../../web/scripts/input.js"),
    include_str!("../../web/scripts/files.js"),
    include_str!("../../web/scripts/engine.js"),
    include_str!("../../web/scripts/lzma.js"),
    include_str!("../../web/scripts/main.js"),
];

/// Returns the HTML of the page. `player` must be compressed with LZMA.
pub fn build_page(game: &PackedGame, player: Vec<u8>) -> Result<String, Diagnostic> {
    let bundle = game.files.to_bytes()?;
    Ok(format!(
        include_str!("../../web/page.html"),
        title = escape(&game.label.title),
        description = escape(&game.description),
        theme = game.theme.css(),
        background = game.theme.css_background(),
        version = env!("CARGO_PKG_VERSION"),
        icon = BASE64_STANDARD.encode(&game.icon),
        licences = escape(&format!("{}{PLAYER_LICENCES}", game.licences)),
        style = include_str!("../../web/page.css"),
        script = SCRIPTS.join("\n"),
        player_bytes = player.len(),
        player = encode_z85(player),
        bundle_bytes = bundle.len(),
        bundle = encode_z85(bundle),
    ))
}

/// Extracts the bundle from an exported page.
pub(super) fn bundle_of_page(page: &str) -> Option<Vec<u8>> {
    let element = page.lines().find_map(|line| line.strip_prefix(BUNDLE_ELEMENT))?;
    let (length, text) = element.strip_suffix("</script>")?.split_once("\">")?;
    let mut bundle = z85::decode(text.replace('_', "<")).ok()?;
    bundle.truncate(length.parse().ok()?);
    Some(bundle)
}

/// Encodes bytes as Z85, which adds a quarter where Base64 adds a third. `<` is replaced, as it could end the element.
fn encode_z85(mut bytes: Vec<u8>) -> String {
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    z85::encode(bytes).replace('<', "_")
}
