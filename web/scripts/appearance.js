// Gives the page's own buttons and dialogs the game's colours and the engine's font.

/** @param {string} css The custom properties that `page.css` uses. `src/web/theme.rs` chooses them. */
function setTheme(css) {
  const { style } = document.documentElement;
  style.cssText = css;
  element("theme-colour", HTMLMetaElement).content = style.getPropertyValue("--background").trim();
}

/**
 * Adds one of the fonts that are built into the player, so that the page needs no copy of its own.
 * @param {ArrayBuffer} file
 * @param {boolean} isBold
 */
function addFont(file, isBold) {
  new FontFace("Gridling", file, { weight: isBold ? "700" : "400" }).load().then(
    (font) => document.fonts.add(font),
    // A browser may forbid a page's own fonts. The system's font is then used.
    () => {},
  );
}
