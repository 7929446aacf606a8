//! Evaluates the items of a screen, and lays them out as large as fits a surface.

use super::motion::{animate, image_at};
use crate::game::{Game, Output};
use crate::pack::{Colour, HudContent, HudItem, Image, PackScreen, ScreenPrompt, ScreenTrigger};
use crate::source::Diagnostic;
use crate::view::board::{DrawingScripts, RenderAssets};
use crate::view::hud::{
    CentredColumns, HudEvaluator, HudLayout, HudRecords, RichText, ScaledImage, TextExpander, TextSizes, Widget,
    WidgetContent,
};
use crate::view::raster::{Rect, Surface};
use crate::view::text::{TextShaper, TextStyle};

/// The sizes at which a screen is tried, in percent, the largest first.
const ZOOMS: [i32; 8] = [140, 120, 100, 80, 60, 45, 30, 15];
/// The width and height that a surface needs for a zoom of 100%. Other zooms need more or less, in proportion.
const FULL_SIZE: (i32, i32) = (640, 600);
/// If even the lowest zoom does not fit, everything shrinks, but by no more than this factor.
const MIN_SCALE: f64 = 0.5;
const MARGIN: i32 = 16;
const MAX_COLUMN_WIDTH: i32 = 920;
/// The space between two items, at a zoom of 100%.
const GAP: i32 = 28;
/// An image that has no size of its own is enlarged as far as fits this width and height, at a zoom of 100%.
const DEFAULT_IMAGE_ROOM: (i32, i32) = (640, 128);
const MAX_DEFAULT_IMAGE_SCALE: i32 = 12;
/// Each image in a row of `icons` is enlarged as far as fits this width and height, at a zoom of 100%.
const DEFAULT_ICON_ROOM: (i32, i32) = (128, 64);
/// The space between two `icons` is their width divided by this.
const ICON_GAP_DIVISOR: i32 = 5;
/// How much of the board a message hides, unless it has a `background`.
const MESSAGE_OPACITY: f64 = 0.88;
const MAX_PROMPT_CHARACTERS: usize = 80;

/// What the layout of a screen depends on.
#[derive(Clone, Copy)]
pub struct ScreenRequest<'a> {
    pub screen: &'a PackScreen,
    /// The moment whose values the screen shows.
    pub game: &'a Game,
    pub assets: &'a RenderAssets,
    pub surface: Surface,
    pub records: HudRecords<'a>,
    /// The frames since the screen appeared. `None` asks for a still picture, with every item in its place.
    pub age: Option<u32>,
    /// What passes a screen on the input device in use, such as "Press any key".
    pub instruction: &'a str,
    /// An error from drawing an earlier frame. While it is set, no scripts run.
    pub earlier_error: Option<&'a Diagnostic>,
}

pub struct ScreenLayout {
    pub items: HudLayout,
    pub(super) prompt: Option<PlacedPrompt>,
    /// The size of everything, in percent.
    pub(super) zoom: i32,
}

pub(super) struct PlacedPrompt {
    pub text: RichText,
    pub style: TextStyle,
    /// In interface pixels.
    pub area: Rect,
}

impl ScreenRequest<'_> {
    /// The colour that the screen lays over the board.
    pub(super) fn background(&self) -> Colour {
        let opaque = self.game.rules().presentation.window.background.over(Colour::BLACK);
        let hides_board = self.screen.scenery.is_some()
            || matches!(self.screen.trigger, Some(ScreenTrigger::Title | ScreenTrigger::Ending));
        self.screen.background.unwrap_or(if hides_board { opaque } else { opaque.faded(MESSAGE_OPACITY) })
    }

    /// The opaque colour that the screen's texts must be readable on.
    pub(super) fn behind_text(&self) -> Colour {
        self.background().over(self.game.rules().presentation.window.background.over(Colour::BLACK))
    }

    fn text(&self) -> TextExpander<'_> {
        TextExpander { game: self.game, records: self.records, present: self.game }
    }

    fn sizes(&self, zoom: i32) -> TextSizes {
        TextSizes::Screen { zoom, has_pixel_font: self.screen.has_pixel_font }
    }

    fn skips_end_screen(&self, scripts: &mut DrawingScripts) -> bool {
        let mut evaluator = HudEvaluator { text: self.text(), assets: self.assets, scripts };
        // A win that has lost stars to a hint keeps the end screen, which offers another try.
        let has_lost_stars =
            self.screen.trigger == Some(ScreenTrigger::AfterLevel) && self.records.stars.note().is_some();
        !has_lost_stars && evaluator.is_true(self.screen.skips_end_screen.as_ref(), false)
    }

    fn widgets(&self, zoom: i32, scripts: &mut DrawingScripts) -> Vec<Widget> {
        let mut evaluator = HudEvaluator { text: self.text(), assets: self.assets, scripts };
        evaluator.evaluate_on(self.behind_text(), &self.screen.items, self.sizes(zoom))
    }
}

impl ScreenLayout {
    /// Lays a screen out, whether or not its `when` is true. The output has its scripts' prints and first error.
    pub fn new(request: &ScreenRequest) -> (ScreenLayout, Output<()>) {
        let bounds = request.surface.bounds();
        let max_zoom = (100 * bounds.width / FULL_SIZE.0).min(100 * bounds.height / FULL_SIZE.1);
        let mut layout = ScreenLayout { items: HudLayout::default(), prompt: None, zoom: 0 };
        let output = DrawingScripts::lend(request.game, None, request.earlier_error, |scripts| {
            for zoom in ZOOMS.into_iter().filter(|&zoom| zoom <= max_zoom || is_lowest(zoom)) {
                if let Some(fitted) = ScreenLayout::at_zoom(zoom, request, scripts) {
                    layout = fitted;
                    break;
                }
            }
        });
        animate(&mut layout.items, &request.screen.items, request.age);
        (layout, output)
    }

    /// Returns `None` if the items are too high, and a lower zoom is left to try.
    fn at_zoom(zoom: i32, request: &ScreenRequest, scripts: &mut DrawingScripts) -> Option<ScreenLayout> {
        let (bounds, interface) = (request.surface.bounds(), request.surface.interface());
        let gap = (GAP * zoom / 100).max(6);
        let mut area = bounds.inset(MARGIN, MARGIN.max(gap));
        let prompt = place_prompt(zoom, request, &mut area, scripts);
        let width = area.width.min(MAX_COLUMN_WIDTH);
        let mut widgets = request.widgets(zoom, scripts);
        for widget in &mut widgets {
            fit_widget(widget, zoom, width, request);
        }
        let columns = CentredColumns::new(&widgets, &request.assets.shaper, width, gap);
        if columns.height() > area.height && !is_lowest(zoom) {
            return None;
        }
        let scale = (f64::from(area.height) / f64::from(columns.height().max(1))).clamp(MIN_SCALE, 1.0);
        let placements = columns.place(area, bounds, interface, scale);
        Some(ScreenLayout { items: HudLayout::new(widgets, placements, interface), prompt, zoom })
    }
}

/// What a screen comes to at the moment when it is asked for.
pub struct ScreenSummary {
    /// All its texts, by which two messages can be told apart.
    pub words: String,
    pub skips_end_screen: bool,
}

/// Evaluates a screen without laying it out. The summary is `None` if the screen's `when` is false.
pub fn summarise_screen(request: &ScreenRequest) -> (Option<ScreenSummary>, Output<()>) {
    let mut summary = None;
    let output = DrawingScripts::lend(request.game, None, request.earlier_error, |scripts| {
        let mut evaluator = HudEvaluator { text: request.text(), assets: request.assets, scripts };
        if evaluator.is_true(request.screen.when.as_ref(), true) {
            let skips_end_screen = request.skips_end_screen(scripts);
            summary = Some(ScreenSummary { words: words_of(&request.widgets(ZOOMS[0], scripts)), skips_end_screen });
        }
    });
    (summary, output)
}

fn words_of(widgets: &[Widget]) -> String {
    let words = |widget: &Widget| match &widget.content {
        WidgetContent::Panel(_, children) => words_of(children),
        WidgetContent::Text(text) => format!("{}\n", text.as_str()),
        _ => String::new(),
    };
    widgets.iter().map(words).collect()
}

fn is_lowest(zoom: i32) -> bool {
    ZOOMS.last() == Some(&zoom)
}

/// Cuts the room for the prompt off the bottom of `area`, if the screen has one.
fn place_prompt(
    zoom: i32,
    request: &ScreenRequest,
    area: &mut Rect,
    scripts: &mut DrawingScripts,
) -> Option<PlacedPrompt> {
    let purpose = match request.screen.trigger {
        Some(ScreenTrigger::Title) => "start",
        Some(ScreenTrigger::Lost) if request.skips_end_screen(scripts) => "play again",
        _ => "continue",
    };
    let mut text = match &request.screen.prompt {
        ScreenPrompt::Hidden => return None,
        ScreenPrompt::Standard => RichText::plain(&format!("{} to {purpose}", request.instruction)),
        ScreenPrompt::Text(pieces) => request.text().expand(pieces),
    };
    text.shorten_to(MAX_PROMPT_CHARACTERS);
    let colour = request.game.rules().presentation.window.text.faded(0.75).readable_on(request.behind_text());
    let style = request.sizes(zoom).style(1).coloured(colour).centred();
    let (_, height) = text.size(&request.assets.shaper, style, Some(area.width));
    let spacing = GAP * zoom / 100;
    let area = area.cut_bottom(height + 2 * spacing).inset(0, spacing);
    Some(PlacedPrompt { text, style, area })
}

/// Gives a widget and its descendants their frames and sizes for a column of this width.
fn fit_widget(widget: &mut Widget, zoom: i32, width: i32, request: &ScreenRequest) {
    let item = &request.screen.items.items[widget.item];
    let width = width - 2 * widget.padding().0;
    match &mut widget.content {
        WidgetContent::Panel(_, children) => {
            for child in children.iter_mut() {
                fit_widget(child, zoom, width, request);
            }
        }
        WidgetContent::Text(text) => {
            widget.text_style.size = size_for_whole_words(text, widget.text_style, width, &request.assets.shaper);
        }
        WidgetContent::Image(scaled) => {
            let [first, present] = [0, request.age.unwrap_or(0)].map(|age| image_at(&item.animation, age));
            let (Some(first), Some(present)) = (first, present) else { return };
            let (width, height) = image_size(&request.assets.images.get(first).image, scaled, item, zoom, width);
            *scaled = ScaledImage { image: request.assets.images.get(present).image.clone(), width, height };
        }
        WidgetContent::Icons { image: scaled, count, gap, .. } => {
            let share = width * ICON_GAP_DIVISOR / (ICON_GAP_DIVISOR + 1) / (*count).max(1);
            (scaled.width, scaled.height) = image_size(&scaled.image, scaled, item, zoom, share.max(1));
            *gap = scaled.width / ICON_GAP_DIVISOR;
        }
        _ => {}
    }
}

/// The largest font size, up to that of `style`, at which no word of the text breaks. Small text is left to break.
fn size_for_whole_words(text: &RichText, style: TextStyle, width: i32, shaper: &TextShaper) -> i32 {
    let words = || text.as_str().split_whitespace().take(64);
    let fits = |size: &i32| words().all(|word| shaper.width(word, style.sized(*size)) <= width);
    let smaller = (2..=style.size / 10).rev().map(|tens| 10 * tens);
    std::iter::once(style.size).chain(smaller).find(fits).unwrap_or(style.size.min(20))
}

/// The size at which an item's image is drawn. `written` has the size that the item's `width` and `height` give.
fn image_size(image: &Image, written: &ScaledImage, item: &HudItem, zoom: i32, max_width: i32) -> (i32, i32) {
    let zoomed = |length: i32| (length * zoom + 50) / 100;
    let (width, height) = if item.style.width.is_some() || item.style.height.is_some() {
        // A phone that is upright keeps the written size, as it does in the HUD.
        let length = |written: i32| written * zoom.min(60) / 60;
        (length(written.width), length(written.height))
    } else {
        let room = if let HudContent::Icons { .. } = item.content { DEFAULT_ICON_ROOM } else { DEFAULT_IMAGE_ROOM };
        let fitting = (room.0 / image.width).min(room.1 / image.height);
        let scale = item.animation.scale.unwrap_or(fitting.clamp(1, MAX_DEFAULT_IMAGE_SCALE));
        match zoomed(scale).min(max_width / image.width) {
            0 if scale == 1 && image.height > room.1 => (zoomed(image.width), zoomed(image.height)),
            0 => (image.width, image.height),
            scale => (scale * image.width, scale * image.height),
        }
    };
    let narrowed = width.min(max_width).max(1);
    (narrowed, (i64::from(height) * i64::from(narrowed) / i64::from(width.max(1))).max(1) as i32)
}
