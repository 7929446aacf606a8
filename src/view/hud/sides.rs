//! Arranges a HUD's widgets on the sides of the board, and finds the room that they leave for it.

use super::flex::FlexGroup;
use super::widget::{Widget, WidgetContent};
use crate::pack::{Align, GLYPH_WIDTH, HudPlace, Side};
use crate::view::raster::Rect;
use crate::view::text::TextShaper;

/// The space around the widgets of a side, across and down.
const MARGIN: (i32, i32) = (10, 6);
/// The widgets above and below the board are together at most this many hundredths of the height. So are those beside
/// it of the width.
const MAX_SHARE: i32 = 60;
/// A side's widgets wrap at this width, unless one of them asks for more.
const USUAL_SIDE_WIDTH: i32 = 260;
/// An area that is lower than this has no height to spare for a HUD.
const LOW_HEIGHT: i32 = 440;
const MIN_WIDTH_FOR_SIDES: i32 = 560;

/// The room that the HUD takes up on each side of the board, in the order of `Side::ALL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HudThickness([i32; 4]);

pub struct HudArranger<'a> {
    widgets: &'a [Widget],
    shaper: &'a TextShaper,
    area: Rect,
    /// The group on each side, in the order of `Side::ALL`, with the indices of its widgets.
    groups: [Option<(FlexGroup<'a>, Vec<usize>)>; 4],
    pub thickness: HudThickness,
}

impl<'a> HudArranger<'a> {
    /// Measures the widgets for `area`. No side gets thinner than `at_least`, so that the board does not jump about when
    /// a text wraps or an item comes and goes.
    pub fn new(widgets: &'a [Widget], shaper: &'a TextShaper, area: Rect, at_least: HudThickness) -> HudArranger<'a> {
        let group_on = |side: Side| {
            let is_here =
                |widget: &Widget| matches!(widget.place, HudPlace::Side(usual) if reflowed(usual, area) == side);
            let indices: Vec<usize> = (0..widgets.len()).filter(|&index| is_here(&widgets[index])).collect();
            let members: Vec<&Widget> = indices.iter().map(|&index| &widgets[index]).collect();
            if members.is_empty() { None } else { Some((FlexGroup::new(&members, Some(side), shaper), indices)) }
        };
        let mut arranger = HudArranger { widgets, shaper, area, groups: Side::ALL.map(group_on), thickness: at_least };
        arranger.measure_pair([Side::Top, Side::Bottom], area.height);
        arranger.measure_pair([Side::Left, Side::Right], area.width);
        arranger
    }

    fn measure_pair(&mut self, sides: [Side; 2], length: i32) {
        let wanted = sides.map(|side| self.wanted_thickness(side).max(self.thickness.0[side as usize]));
        let (total, max) = (i64::from(wanted[0] + wanted[1]), i64::from(length * MAX_SHARE / 100));
        for (side, wanted) in sides.into_iter().zip(wanted) {
            self.thickness.0[side as usize] =
                if total > max { (i64::from(wanted) * max / total) as i32 } else { wanted };
        }
    }

    fn wanted_thickness(&mut self, side: Side) -> i32 {
        let Some((group, indices)) = &mut self.groups[side as usize] else { return 0 };
        if side.is_above_or_below() {
            return group.compute(Some(self.area.width - 2 * MARGIN.0), None).1 + 2 * MARGIN.1;
        }
        let members = indices.iter().map(|&index| &self.widgets[index]);
        let unmoved = members.filter(|widget| matches!(widget.place, HudPlace::Side(usual) if usual == side));
        let max =
            unmoved.filter_map(|widget| widget.style.width).fold(USUAL_SIDE_WIDTH.min(self.area.width / 4), i32::max);
        group.compute(None, None).0.min(max) + 2 * MARGIN.0
    }

    /// The part of the area that the HUD leaves for the board.
    pub fn room(&self) -> Rect {
        let [top, bottom, left, right] = self.thickness.0;
        let area = self.area;
        Rect::new(area.x + left, area.y + top, area.width - left - right, area.height - top - bottom)
    }

    /// The area of each widget and then of its descendants, for each of the widgets. Those on a side lie against
    /// `board`, and come with the area that they are kept within. Those that are placed by pixel are in canvas pixels.
    pub fn arrange(
        mut self,
        board: Rect,
        hovered_cell: Option<Rect>,
        canvas_width: i32,
    ) -> Vec<(Vec<Rect>, Option<Rect>)> {
        let mut arranged: Vec<_> =
            self.widgets.iter().map(|widget| (self.on_canvas(widget, canvas_width), None)).collect();
        let (room, [top, bottom, left, right]) = (self.room(), self.thickness.0);
        let mut board = board.overlap(room);
        // Panels beside the board may be higher than it is, and the strips then lie above and below those.
        let side_heights = [Side::Left, Side::Right].map(|side| {
            let width = self.thickness.0[side as usize] - 2 * MARGIN.0;
            self.groups[side as usize].as_mut().map_or(0, |(group, _)| group.compute(Some(width), None).1)
        });
        let height = side_heights.into_iter().fold(board.height, i32::max).min(room.height);
        board = Rect::around(board.centre(), board.width, height).kept_within(room);
        for side in Side::ALL {
            let Some((group, indices)) = &mut self.groups[side as usize] else { continue };
            let (slot, content) = if side.is_above_or_below() {
                let over_all = Rect { x: board.x - left, width: board.width + left + right, ..board };
                let inner_width = (over_all.width - 2 * MARGIN.0).max(group.compute(None, None).0);
                let width = (inner_width + 2 * MARGIN.0).min(self.area.width);
                let (y, height) = if side == Side::Top { (board.y - top, top) } else { (board.bottom(), bottom) };
                let slot = Rect { y, height, ..Rect::around(over_all.centre(), width, 0).kept_within(self.area) };
                let content = slot.inset(MARGIN.0, MARGIN.1);
                group.compute(Some(content.width), None);
                (slot, content)
            } else {
                let (x, width) = if side == Side::Left { (board.x - left, left) } else { (board.right(), right) };
                let slot = Rect { x, width, ..board };
                // A board that touches the edge of the screen must not take the panels there with it.
                let content = slot.inset(MARGIN.0, 0).overlap(self.area.inset(0, MARGIN.1));
                group.compute(Some(content.width), Some(content.height));
                (Rect { y: room.y, height: room.height, ..slot }, content)
            };
            let mut areas = group.areas((content.x, content.y));
            for &index in indices.iter() {
                arranged[index] =
                    (areas.by_ref().take(count_with_descendants(&self.widgets[index])).collect(), Some(slot));
            }
        }
        if let Some(cell) = hovered_cell {
            self.arrange_at_pointer(cell, &mut arranged);
        }
        arranged
    }

    /// Puts the widgets that follow the pointer above `cell`, or below it if there is no room above.
    fn arrange_at_pointer(&self, cell: Rect, arranged: &mut [(Vec<Rect>, Option<Rect>)]) {
        let floating =
            || self.widgets.iter().enumerate().filter(|(_, widget)| matches!(widget.place, HudPlace::Pointer));
        let members: Vec<&Widget> = floating().map(|(_, widget)| widget).collect();
        let bounds = self.area.inset(MARGIN.1, MARGIN.1);
        let mut group = FlexGroup::new(&members, None, self.shaper);
        let width = group.compute(None, None).0.min(USUAL_SIDE_WIDTH).min(bounds.width);
        let (_, height) = group.compute(Some(width), None);
        let above = cell.y - MARGIN.1 - height;
        let y = if above >= bounds.y { above } else { cell.bottom() + MARGIN.1 };
        let area = Rect::new(cell.centre().0 - width / 2, y, width, height).kept_within(bounds);
        let mut areas = group.areas((area.x, area.y));
        for (index, widget) in floating() {
            arranged[index] = (areas.by_ref().take(count_with_descendants(widget)).collect(), Some(self.area));
        }
    }

    /// The areas of a widget that is placed by pixel, and of its descendants. It is empty for any other widget.
    fn on_canvas(&self, widget: &Widget, canvas_width: i32) -> Vec<Rect> {
        let HudPlace::Canvas { x, y } = widget.place else { return Vec::new() };
        let align = widget.text_style.align;
        let width_to_edge = match align {
            Align::Left => canvas_width - x,
            Align::Centre => 2 * x.min(canvas_width - x),
            Align::Right => x,
        };
        let fills_width = matches!(widget.content, WidgetContent::Log { .. }) && widget.style.width.is_none();
        let mut group = FlexGroup::new(&[widget], None, self.shaper);
        let (width, _) = group.compute(if fills_width { Some(width_to_edge - GLYPH_WIDTH) } else { None }, None);
        group.areas((align.start(x, width), y)).collect()
    }
}

/// The side on which a widget goes in `area`. A narrow area has no room beside the board, and a low one none above it.
fn reflowed(side: Side, area: Rect) -> Side {
    let is_wide = area.width >= MIN_WIDTH_FOR_SIDES && 5 * area.width >= 6 * area.height;
    let is_low = is_wide && area.height < LOW_HEIGHT && 2 * area.width >= 3 * area.height;
    match side {
        Side::Left if !is_wide => Side::Top,
        Side::Right if !is_wide => Side::Bottom,
        Side::Top if is_low => Side::Left,
        Side::Bottom if is_low => Side::Right,
        _ => side,
    }
}

fn count_with_descendants(widget: &Widget) -> usize {
    let WidgetContent::Panel(_, children) = &widget.content else { return 1 };
    1 + children.iter().map(count_with_descendants).sum::<usize>()
}
