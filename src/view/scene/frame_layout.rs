//! Divides the screen between the HUD, the board and the line of key hints, for one frame.

use crate::game::{Game, Output};
use crate::pack::{Hud, HudPlace, HudTree, WindowStyle};
use crate::source::Diagnostic;
use crate::view::board::{BoardRoom, Camera, DrawingScripts, RenderAssets, between_hud_strips, max_cell_size};
use crate::view::hud::{
    HudArranger, HudEvaluator, HudLayout, HudRecords, HudThickness, TextExpander, TextSizes, Widget, place_at_pointer,
    place_on_canvas,
};
use crate::view::raster::{Projection, Rect, Surface};
use crate::world::{Cell, PIXELS_PER_CELL};

/// The rows at the bottom of every canvas that a ruleset leaves free for the key hints.
const HINT_ROWS_OF_CANVAS: i32 = 12;
/// The least height of the line of key hints, when it lies over a canvas that fills the screen.
const MIN_FOOTER_HEIGHT: i32 = 16;
/// On a screen with a shorter side than this, the HUD's large texts are a little smaller.
const COMPACT_SIDE: i32 = 520;
/// On a screen of at least this width and height, all of the HUD's texts are a little larger.
const LARGE_SIZE: (i32, i32) = (1100, 700);
/// The height that a game of a fixed size needs besides its canvas, if a mod has added items on the sides.
const ROOM_AROUND_CANVAS: i32 = 64;
/// A canvas is scaled by a whole factor if that is at least this fraction of the factor that would fit.
const MIN_WHOLE_FRACTION: f64 = 0.9;

/// What the layout of a frame depends on, besides the game.
#[derive(Clone, Copy)]
pub struct FrameRequest<'a> {
    pub surface: Surface,
    /// The height to keep free at the bottom for key hints, or 0.
    pub footer_height: i32,
    pub camera: Camera,
    pub records: HudRecords<'a>,
    /// The cell that the player points at, which cues and the HUD's functions can read.
    pub hovered: Option<Cell>,
    /// The room that the HUD took in earlier frames on this surface. The HUD takes at least as much in this frame, so
    /// that the board does not jump about.
    pub earlier_thickness: HudThickness,
    /// An error from drawing an earlier frame. While it is set, no scripts run.
    pub earlier_error: Option<&'a Diagnostic>,
}

impl FrameRequest<'_> {
    /// A request for a still picture, with no key hints.
    pub fn new(surface: Surface) -> FrameRequest<'static> {
        FrameRequest {
            surface,
            footer_height: 0,
            camera: Camera::default(),
            records: HudRecords::default(),
            earlier_thickness: HudThickness::default(),
            hovered: None,
            earlier_error: None,
        }
    }
}

/// Where everything goes in one frame. Its rectangles are in interface pixels.
pub struct FrameLayout {
    pub room: BoardRoom,
    /// The part of the screen that the HUD and the key hints leave. Panels that go over the board belong in it.
    pub stage: Rect,
    /// The line of key hints. It is empty if none was asked for.
    pub footer: Rect,
    pub hovered: Option<Cell>,
    pub hud: HudLayout,
    pub hud_thickness: HudThickness,
    /// The sizes for the pack's own texts, such as banners. They are drawn in the pixels of `text_projection`.
    pub text_sizes: TextSizes,
}

impl FrameLayout {
    /// Lays a frame out for the HUD of `game`. The output has what its scripts printed, and their first error.
    pub fn new(game: &Game, assets: &RenderAssets, request: &FrameRequest) -> (FrameLayout, Output<()>) {
        let (surface, window) = (request.surface, &game.rules().presentation.window);
        let mut area = surface.bounds();
        let sizes = text_sizes_for(area);
        let (_, has_canvas) = choose_hud(&game.rules().presentation.hud, window, area);
        let (widgets, output) = evaluate_hud(game, assets, request);

        let mut footer = area.cut_bottom(request.footer_height);
        let board_size = |stage: Rect| {
            if has_canvas {
                max_cell_size(stage, (window.width, window.height))
            } else {
                BoardRoom::flexible(surface, stage).rating(game, assets)
            }
        };
        let arranger = HudArranger::new(&widgets, &assets.shaper, area, request.earlier_thickness, board_size);
        let (mut stage, hud_thickness) = (arranger.room(), arranger.thickness);
        let interface = surface.interface();
        let (room, board) = if has_canvas {
            let is_alone = stage == area;
            let canvas = fit_canvas(window, surface, stage, if is_alone { footer.height } else { 0 });
            let on_screen = |rect: Rect| interface.unproject(canvas.apply(rect));
            let whole = on_screen(Rect::new(0, 0, window.width, window.height));
            let hint_rows = on_screen(Rect::new(0, window.height - HINT_ROWS_OF_CANVAS, 1, 1));
            footer = footer.cut_bottom((footer.bottom() - hint_rows.y).max(MIN_FOOTER_HEIGHT));
            let between_strips = on_screen(between_hud_strips(window));
            stage = Rect { y: between_strips.y, height: between_strips.height, ..stage }.overlap(stage);
            (BoardRoom::on_canvas(surface, canvas, window), whole)
        } else {
            let room = BoardRoom::flexible(surface, if window.hud_over_board == Some(true) { area } else { stage });
            (room, request.camera.footprint(game, assets, &room))
        };

        let mut placements = arranger.arrange(board, interface);
        placements.extend(place_on_canvas(&widgets, &assets.shaper, &room));
        if let Some(cell) = request.hovered {
            let cell = request.camera.place(game, assets, &room, 1.0).rect(cell);
            placements.extend(place_at_pointer(&widgets, &assets.shaper, cell, area, interface));
        }
        let hud = HudLayout::new(widgets, placements, interface);
        let text_sizes = if has_canvas { TextSizes::Canvas } else { sizes };
        (FrameLayout { room, stage, footer, hovered: request.hovered, hud, hud_thickness, text_sizes }, output)
    }

    /// Calls the same functions as `new`, in a fraction of the time, because it lays nothing out.
    pub fn call_functions(game: &Game, assets: &RenderAssets, request: &FrameRequest) -> Output<()> {
        evaluate_hud(game, assets, request).1
    }

    /// A frame with no HUD, whose board may use the whole surface.
    pub fn bare(surface: Surface) -> FrameLayout {
        FrameLayout {
            room: BoardRoom::flexible(surface, surface.bounds()),
            stage: surface.bounds(),
            footer: surface.bounds().cut_bottom(0),
            hovered: None,
            hud: HudLayout::default(),
            hud_thickness: HudThickness::default(),
            text_sizes: TextSizes::Roomy,
        }
    }

    pub fn surface(&self) -> Surface {
        self.room.surface
    }

    /// The pixels in which the pack's own texts are laid out: those of its canvas, or else interface pixels.
    pub fn text_projection(&self) -> Projection {
        if self.room.is_on_canvas { self.room.projection } else { self.surface().interface() }
    }
}

fn text_sizes_for(screen: Rect) -> TextSizes {
    if screen.width.min(screen.height) < COMPACT_SIDE {
        TextSizes::Compact
    } else if screen.width >= LARGE_SIZE.0 && screen.height >= LARGE_SIZE.1 {
        TextSizes::Large
    } else {
        TextSizes::Roomy
    }
}

/// The form of the HUD to show in `area`, and whether it puts the board on a canvas.
fn choose_hud<'a>(hud: &'a Hud, window: &WindowStyle, area: Rect) -> (&'a HudTree, bool) {
    match hud {
        Hud::Canvas(tree) => (tree, true),
        Hud::Either { canvas, .. } if has_room_for(canvas, window, area) => (canvas, true),
        Hud::Flexible(tree) | Hud::Either { flexible: tree, .. } => (tree, false),
    }
}

/// Whether `area` can show a canvas without shrinking it, together with any items of `tree` that flow around it.
fn has_room_for(tree: &HudTree, window: &WindowStyle, area: Rect) -> bool {
    let has_sides = tree.roots.iter().any(|&root| matches!(tree.items[root].place, HudPlace::Side(_)));
    let spare = if has_sides { ROOM_AROUND_CANVAS } else { 0 };
    area.width >= window.width && area.height >= window.height + spare
}

/// Scales a game's canvas to fit `stage`. It may reach into a footer of this height below, with its rows for key hints.
fn fit_canvas(window: &WindowStyle, surface: Surface, stage: Rect, footer_height: i32) -> Projection {
    let device = |rect: Rect| surface.interface().apply(rect).overlap(surface.device_bounds());
    let (above_footer, with_footer) = (device(stage), device(Rect { height: stage.height + footer_height, ..stage }));
    let fit = |area: Rect, height: i32| {
        (f64::from(area.width) / f64::from(window.width)).min(f64::from(area.height) / f64::from(height))
    };
    let overall = fit(with_footer, window.height);
    let max = overall.min(fit(above_footer, window.height - HINT_ROWS_OF_CANVAS));
    // A scale in sixteenths gives every cell the same size.
    let steps = f64::from(PIXELS_PER_CELL);
    let scale =
        if overall.floor() >= MIN_WHOLE_FRACTION * max { overall.floor() } else { (max * steps).floor() / steps };
    let scale = scale.max(1.0 / steps);
    let scaled = |pixels: i32| (f64::from(pixels) * scale).round() as i32;
    let x = with_footer.x + (with_footer.width - scaled(window.width)) / 2;
    let y = above_footer.y + (above_footer.height - scaled(window.height)).max(0) / 2;
    Projection { x, y, scale }
}

fn evaluate_hud(game: &Game, assets: &RenderAssets, request: &FrameRequest) -> (Vec<Widget>, Output<()>) {
    let (presentation, area) = (&game.rules().presentation, request.surface.bounds());
    let (tree, _) = choose_hud(&presentation.hud, &presentation.window, area);
    let mut widgets = Vec::new();
    let output = DrawingScripts::lend(game, request.hovered, request.earlier_error, |scripts| {
        let text = TextExpander { game, records: request.records, present: game };
        widgets = HudEvaluator { text, assets, scripts }.evaluate(tree, text_sizes_for(area));
    });
    (widgets, output)
}
