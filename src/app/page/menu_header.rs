//! The bar at the top of a menu page: its heading, and the buttons for going back, help and sound.

use std::sync::{Arc, LazyLock};

use super::menu_layout::MenuLayout;
use crate::app::screen::AppContext;
use crate::app::widgets::{ACCENT, BACKGROUND, Hotspots, RAISED, TextButton, control_height};
use crate::pack::{Colour, Command, Image};
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

const GAP: i32 = 12;
const BUTTON_GAP: i32 = 6;
const BACK_LABEL: &str = "← Back";
const SPEAKER_SIDE: i32 = 24;

#[derive(Default)]
pub struct MenuHeader<'a> {
    pub heading: &'a str,
    /// A short remark, such as "3 of 10 solved". It follows the heading, or goes under it on a narrow screen.
    pub aside: &'a str,
    /// The shaper with the fonts of the pack that the heading comes from.
    pub shaper: Option<&'a TextShaper>,
    /// The icon that the main menu has instead of a Back button.
    pub icon: Option<&'a Arc<Image>>,
    /// A game's own accent, in place of the menu's.
    pub accent: Option<Colour>,
}

/// The header's areas from left to right: the strip for the heading, the help button and the mute button.
fn divide(layout: &MenuLayout) -> [Rect; 3] {
    let side = control_height(layout.device);
    let mut strip = Rect::new(layout.body.x, (layout.header.height - side) / 2, layout.body.width, side);
    let mute = strip.cut_right(side);
    strip.cut_right(BUTTON_GAP);
    let help = strip.cut_right(side);
    [strip, help, mute]
}

impl MenuHeader<'_> {
    /// The part of the header that the heading starts in. A page with a short heading can put buttons at its right.
    pub fn heading_strip(layout: &MenuLayout) -> Rect {
        divide(layout)[0]
    }

    /// Draws the header, and returns where its buttons can be clicked.
    pub fn draw(&self, list: &mut DrawList, layout: &MenuLayout, context: &AppContext) -> Hotspots {
        let accent = self.accent.unwrap_or(ACCENT);
        list.fill(layout.header, RAISED);
        list.fill({ layout.header }.cut_bottom(1), accent.faded(0.6));
        let side = control_height(layout.device);
        let [mut strip, help, mute] = divide(layout);
        let mut buttons = Hotspots::default();
        buttons.add(mute, Command::Mute);
        buttons.add(help, Command::Help);
        match self.icon {
            Some(icon) => {
                let side = layout.header.height - 12;
                list.sprite(icon, Rect::around(strip.cut_left(side).centre(), side, side), Colour::WHITE);
            }
            None => {
                let (label, width) = if layout.is_wide {
                    (BACK_LABEL, TextButton::width_for(BACK_LABEL, &list.shaper))
                } else {
                    ("←", side)
                };
                let back = strip.cut_left(width);
                let style = if layout.is_wide { TextStyle::BODY } else { TextStyle::HEADING }.centred();
                TextButton { style, accent, ..TextButton::new(back, label) }.draw(list, context.mouse);
                buttons.add(back, Command::Menu);
            }
        }
        self.draw_heading(list, strip.inset(GAP, 0), layout, accent);
        TextButton { style: TextStyle::HEADING.centred(), accent, ..TextButton::new(help, "?") }
            .draw(list, context.mouse);
        TextButton { accent, ..TextButton::new(mute, "") }.draw(list, context.mouse);
        let is_hovered = context.mouse.is_some_and(|point| mute.contains(point));
        let speaker = Rect::around(mute.centre(), SPEAKER_SIDE, SPEAKER_SIDE);
        let colour = if is_hovered { BACKGROUND } else { Colour::WHITE };
        list.sprite(&SPEAKERS[usize::from(context.preferences.muted)], speaker, colour);
        buttons
    }

    fn draw_heading(&self, list: &mut DrawList, mut area: Rect, layout: &MenuLayout, accent: Colour) {
        let shaper = self.shaper.unwrap_or(&list.shaper).clone();
        let mut style = if layout.is_wide && !layout.is_low { TextStyle::TITLE.sized(26) } else { TextStyle::HEADING };
        let aside_style = TextStyle::BODY.coloured(accent);
        let aside_width = list.shaper.width(self.aside, aside_style) + 1;
        if shaper.width(self.heading, style) + GAP + aside_width <= area.width {
            list.label(area.cut_right(aside_width), aside_style, self.aside);
        } else if self.aside.is_empty() {
            style = style.sized(if shaper.width(self.heading, style) > area.width { 17 } else { style.size });
        } else {
            style = style.sized(17);
            area = Rect::around(area.centre(), area.width, 40);
            list.label(area.cut_bottom(18), TextStyle::SMALL.coloured(accent), self.aside);
        }
        list.with_shaper(&shaper, |list| {
            list.label(area, style, self.heading);
        });
    }
}

/// The white icon of a speaker, with sound and muted.
static SPEAKERS: LazyLock<[Arc<Image>; 2]> = LazyLock::new(|| [false, true].map(|muted| Arc::new(speaker(muted))));

/// Paints a speaker with sound waves or a cross. The image is larger than it is shown, so that its edges are smooth.
fn speaker(is_muted: bool) -> Image {
    const SIDE: i32 = 6 * SPEAKER_SIDE;
    // `x` runs from 0 to 24, and `y` is the distance from the middle row.
    let is_inside = |x: f32, y: f32| {
        let is_in_body = (2.0..12.0).contains(&x) && y < (x - 3.0).max(3.5);
        let is_in_cross = (15.0..23.0).contains(&x) && ((x - 19.0).abs() - y).abs() < 1.3 && y < 4.0;
        let is_in_wave =
            x - 11.0 > 0.85 * y && [5.5, 10.0].iter().any(|radius| ((x - 11.0).hypot(y) - radius).abs() < 1.0);
        is_in_body || if is_muted { is_in_cross } else { is_in_wave }
    };
    let position = |pixel: i32| (pixel as f32 + 0.5) / 6.0;
    let pixel = |index: i32| {
        let is_opaque = is_inside(position(index % SIDE), (position(index / SIDE) - 12.0).abs());
        [255, 255, 255, if is_opaque { 255 } else { 0 }]
    };
    Image::new(SIDE, SIDE, (0..SIDE * SIDE).map(pixel).collect())
}
