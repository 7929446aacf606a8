//! The colours of a page's own buttons and dialogs, which follow those of its game.

use crate::pack::{Colour, WindowStyle};

#[derive(Clone, Copy, PartialEq)]
pub struct PageTheme {
    pub background: Colour,
    text: Colour,
    accent: Colour,
}

impl PageTheme {
    pub fn of(window: &WindowStyle) -> PageTheme {
        PageTheme { background: window.background, text: window.text, accent: window.accent }
    }

    /// The declarations of the custom properties that `web/page.css` uses.
    pub fn css(self) -> String {
        let properties = self.colours().map(|(name, colour)| format!("--{name}: {}; ", css_colour(colour)));
        format!("{}color-scheme: {}", properties.concat(), if self.background.is_dark() { "dark" } else { "light" })
    }

    /// The background as CSS, for the browser's own bars.
    pub fn css_background(self) -> String {
        css_colour(self.background.over(Colour::BLACK))
    }

    /// Each colour by its name in CSS. A name such as `on-raised` is for text on the colour that it names.
    fn colours(self) -> [(&'static str, Colour); 8] {
        let background = self.background.over(Colour::BLACK);
        let text = self.text.readable_on(background);
        let accent = self.accent.readable_on(background);
        let raised = text.faded(0.13).over(background);
        [
            ("background", background),
            ("text", text),
            ("muted", text.faded(0.7).readable_on(background)),
            ("line", text.faded(0.26).over(background)),
            ("raised", raised),
            ("on-raised", text.readable_on(raised)),
            ("accent", accent),
            ("on-accent", background.readable_on(accent)),
        ]
    }
}

fn css_colour(Colour([red, green, blue, _]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn text_is_readable_whatever_the_games_colours() {
        let samples = [0x000000, 0xffffff, 0x777777, 0xff0000, 0xf4ead8].map(Colour::hex);
        for (background, text) in samples.iter().flat_map(|&first| samples.map(|second| (first, second))) {
            let colours = BTreeMap::from(PageTheme { background, text, accent: text.faded(0.5) }.colours());
            let on_background = ["text", "muted", "accent"].map(|name| (name, "background"));
            for (front, back) in on_background.into_iter().chain([("on-raised", "raised"), ("on-accent", "accent")]) {
                assert!(colours[front].contrast_on(colours[back]) >= 4.5, "{front} for {text:?} on {background:?}");
            }
        }
    }

    #[test]
    fn readable_colours_are_kept() {
        let theme = PageTheme { background: Colour::WHITE, text: Colour::hex(0x102030), accent: Colour::hex(0x0000aa) };
        let css = theme.css();
        assert!(css.starts_with("--background: #ffffff; --text: #102030;"), "{css}");
        assert!(css.contains("--accent: #0000aa;") && css.ends_with("color-scheme: light"), "{css}");
    }
}
