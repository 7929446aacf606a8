//! Draws the tools' icons from strokes, so that they are sharp at every size and density.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::app::editor::commands::EditorCommand;
use crate::edit::{CanvasCommand, Tool};
use crate::pack::{Colour, Image};
use crate::view::{DrawList, Projection, Rect};

/// The width and height of an icon in interface pixels, which are also the unit of its strokes.
pub const ICON_SIZE: i32 = 24;
const STROKE_WIDTH: f32 = 1.9;

/// An icon's strokes, each of which is a line through several points.
type Strokes = &'static [&'static [(i8, i8)]];

const PENCIL: Strokes = &[&[(3, 21), (4, 16), (17, 3), (21, 7), (8, 20), (3, 21)], &[(14, 6), (18, 10)]];
const ERASER: Strokes = &[&[(21, 20), (8, 20), (3, 15), (14, 4), (21, 11), (12, 20)], &[(8, 10), (15, 17)]];
const BUCKET: Strokes = &[
    &[(7, 2), (18, 12), (10, 20), (2, 12), (10, 5)],
    &[(3, 12), (17, 12)],
    &[(21, 16), (20, 20), (21, 21), (22, 20), (21, 16)],
];
const LINE: Strokes = &[
    &[(5, 19), (19, 5)],
    &[(3, 19), (5, 19), (5, 21), (3, 21), (3, 19)],
    &[(19, 3), (21, 3), (21, 5), (19, 5), (19, 3)],
];
const FRAME: &[(i8, i8)] = &[(3, 5), (21, 5), (21, 19), (3, 19), (3, 5)];
const DASHED_FRAME: Strokes = &[
    &[(3, 7), (3, 4), (6, 4)],
    &[(11, 4), (13, 4)],
    &[(18, 4), (21, 4), (21, 7)],
    &[(21, 11), (21, 13)],
    &[(21, 17), (21, 20), (18, 20)],
    &[(11, 20), (13, 20)],
    &[(6, 20), (3, 20), (3, 17)],
    &[(3, 11), (3, 13)],
];
const PIPETTE: Strokes = &[
    &[(13, 7), (4, 16), (3, 21), (8, 20), (17, 11)],
    &[(11, 5), (19, 13)],
    &[(14, 7), (18, 3), (20, 3), (21, 4), (21, 6), (17, 10)],
    &[(16, 8), (19, 5)],
];
const MIRROR: Strokes =
    &[&[(12, 2), (12, 22)], &[(8, 7), (8, 18), (2, 18), (8, 7)], &[(16, 7), (16, 18), (22, 18), (16, 7)]];

/// Keeps each icon's image for each size, in device pixels, at which it has been drawn.
#[derive(Default)]
pub struct ToolIcons(RefCell<FxHashMap<(Strokes, i32), Arc<Image>>>);

impl ToolIcons {
    /// Draws the icon of a tool's or the mirror's button around a point.
    pub fn draw(&self, list: &mut DrawList, command: EditorCommand, centre: (i32, i32), colour: Colour) {
        let EditorCommand::Canvas(command) = command else { return };
        let strokes: Strokes = match command {
            CanvasCommand::ChooseTool(Tool::Paint) => PENCIL,
            CanvasCommand::ChooseTool(Tool::Erase) => ERASER,
            CanvasCommand::ChooseTool(Tool::Fill) => BUCKET,
            CanvasCommand::ChooseTool(Tool::Line) => LINE,
            CanvasCommand::ChooseTool(Tool::Rectangle | Tool::FilledRectangle) => &[FRAME],
            CanvasCommand::ChooseTool(Tool::Select) => DASHED_FRAME,
            CanvasCommand::ChooseTool(Tool::Pick) => PIPETTE,
            CanvasCommand::NextMirror => MIRROR,
            _ => return,
        };
        let area = Rect::around(centre, ICON_SIZE, ICON_SIZE);
        if command == CanvasCommand::ChooseTool(Tool::FilledRectangle) {
            list.fill(area.inset(FRAME[0].0.into(), FRAME[0].1.into()), colour);
        }
        let area = list.projection().apply(area);
        let side = list.projection().thickness(ICON_SIZE);
        let mut images = self.0.borrow_mut();
        let image = images.entry((strokes, side)).or_insert_with(|| Arc::new(rasterise(strokes, side)));
        list.projected(Projection::DEVICE, |list| {
            list.sprite(image, Rect { width: side, height: side, ..area }, colour)
        });
    }
}

/// Paints strokes in white on a transparent square of `side` pixels.
fn rasterise(strokes: Strokes, side: i32) -> Image {
    let scale = side as f32 / ICON_SIZE as f32;
    let pixel = |index: i32| {
        let point = (((index % side) as f32 + 0.5) / scale, ((index / side) as f32 + 0.5) / scale);
        let segments = strokes.iter().flat_map(|stroke| stroke.windows(2));
        let distance = segments.map(|ends| distance_to_segment(point, ends[0], ends[1])).fold(f32::MAX, f32::min);
        let coverage = ((STROKE_WIDTH / 2.0 - distance) * scale + 0.5).clamp(0.0, 1.0);
        [255, 255, 255, (coverage * 255.0) as u8]
    };
    Image::new(side, side, (0..side * side).map(pixel).collect())
}

fn distance_to_segment(point: (f32, f32), from: (i8, i8), to: (i8, i8)) -> f32 {
    let (x, y) = (point.0 - f32::from(from.0), point.1 - f32::from(from.1));
    let (dx, dy) = (f32::from(to.0 - from.0), f32::from(to.1 - from.1));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}
