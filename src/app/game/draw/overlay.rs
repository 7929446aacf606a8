//! What the panels and messages over a game are drawn with.

use crate::app::widgets::{Hotspots, KeyNames};
use crate::pack::Colour;
use crate::view::{DrawList, MARGIN, MessageBox, PADDING, Panel, PanelPlacer, Rect, Scene, TextStyle};

/// On a screen that is this much wider than high, a panel that explains the board goes beside it and not under it.
const WIDE_RATIO: f64 = 1.5;
const MIN_SIDE_PANEL_WIDTH: i32 = 380;
/// The least height that a panel which explains the board may have, however much of the board that hides.
const MIN_DETAILS_HEIGHT: i32 = 200;

/// One frame, while things are being drawn over its game.
pub struct Overlay<'a> {
    pub list: &'a mut DrawList,
    pub scene: &'a Scene<'a>,
    pub placer: PanelPlacer,
    pub keys: KeyNames<'a>,
    pub mouse: Option<(i32, i32)>,
    /// The buttons that have been drawn so far.
    pub hotspots: Hotspots,
    /// The area of the panel that has been drawn, if any. A click there does not inspect the board under it.
    pub panel: Option<Rect>,
}

impl Overlay<'_> {
    /// The pack's accent colour, made light enough to be read on a panel.
    pub fn accent(&self) -> Colour {
        self.scene.game.rules().presentation.window.accent.readable_on(Panel::BACKGROUND)
    }

    /// Draws a message near `centre`. `PanelPlacer::place` explains `subjects` and `extras`.
    pub fn draw_message(&mut self, message: &MessageBox, centre: (i32, i32), subjects: &[Rect], extras: &[Rect]) {
        let preferred = message.area_around(centre, &self.list.shaper, self.placer.bounds());
        message.draw(self.list, self.placer.place(preferred, subjects, extras));
    }

    /// Draws a message in the middle of the board, about something that the player has to wait for.
    pub fn draw_progress(&mut self, text: &str) {
        let message = MessageBox::new(text, self.accent());
        self.draw_message(&message, self.scene.frame.stage.centre(), &[], &[]);
    }

    /// The room in which a panel that explains the board should fit, so that about half of the screen stays in view.
    fn room_for_details(&self) -> Rect {
        let bounds = self.placer.bounds();
        if self.is_wide() {
            let width = (bounds.width / 2).max(MIN_SIDE_PANEL_WIDTH).min(bounds.width);
            // The timeline needs some of the height.
            Rect { width, height: bounds.height - 4 * PADDING, ..bounds }
        } else {
            Rect { height: (bounds.height / 2).max(MIN_DETAILS_HEIGHT).min(bounds.height), ..bounds }
        }
    }

    /// The width at which the text of a panel that explains the board wraps.
    pub fn details_text_width(&self) -> i32 {
        Panel::text_width(self.room_for_details())
    }

    /// The longest form of a panel that leaves enough of the board in view. `panel_with` makes the panel with a given
    /// number of its items, from 1 to `max_items`.
    pub fn fit_details(&self, max_items: usize, panel_with: impl Fn(usize) -> Panel) -> Panel {
        let mut panels = (2..=max_items).rev().map(&panel_with);
        panels.find(|panel| panel.fits(&self.list.shaper, self.room_for_details())).unwrap_or_else(|| panel_with(1))
    }

    /// Draws a panel that explains `subjects`, at the edge of the screen that is furthest from the first of them.
    pub fn draw_details(&mut self, panel: &Panel, subjects: &[Rect]) {
        let (bounds, mut room) = (self.placer.bounds(), self.room_for_details());
        if !panel.fits(&self.list.shaper, room) {
            room.height = bounds.height;
        }
        let (width, height) = panel.size(&self.list.shaper, room);
        let (middle, subject) = (bounds.centre(), subjects.first().map_or((0, 0), |subject| subject.centre()));
        let edge = if self.is_wide() {
            (if subject.0 > middle.0 { bounds.x } else { bounds.right() }, middle.1)
        } else {
            (middle.0, if subject.1 > middle.1 { bounds.y } else { bounds.bottom() })
        };
        let subjects: Vec<Rect> = subjects.iter().map(|subject| subject.grown(MARGIN)).collect();
        let area = self.placer.place(Rect::around(edge, width, height), &subjects, &[]);
        panel.draw_in(self.list, area);
        self.panel = Some(area);
    }

    /// Draws a short text on a dark tag beside `subject`, and returns the tag's area.
    pub fn draw_tag(&mut self, text: &str, colour: Colour, subject: Rect) -> Rect {
        let (bounds, style) = (self.placer.bounds(), TextStyle::SMALL.coloured(colour).centred());
        let width = (self.list.shaper.width(text, style) + 2 * MARGIN).min(bounds.width);
        let x = if subject.right() + width < bounds.right() { subject.right() + 1 } else { subject.x - width - 1 };
        let area = Rect { x, ..Rect::around(subject.centre(), width, style.line_height() + 2) }.kept_within(bounds);
        self.list.fill_rounded(area, MARGIN, Panel::BACKGROUND);
        self.list.label(area, style, text);
        area
    }

    fn is_wide(&self) -> bool {
        f64::from(self.placer.bounds().width) >= WIDE_RATIO * f64::from(self.placer.bounds().height)
    }
}
