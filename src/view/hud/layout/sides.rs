//! Arranges a HUD's widgets on the sides of the board, and finds the room that they leave for it.

use super::arrangement::Arrangement;
use super::flex::FlexGroup;
use super::hud_layout::Placement;
use crate::pack::{HudPlace, Side};
use crate::view::hud::widgets::Widget;
use crate::view::raster::{Projection, Rect};
use crate::view::text::TextShaper;

/// The space around the widgets of a side, across and down.
const MARGIN: (i32, i32) = (8, 6);
/// The percentage of the screen's height that the top and bottom sides may take together, and of its width that the
/// left and right sides may take together.
const MAX_SHARE: i32 = 60;
/// The widgets beside the board wrap at a quarter of the screen's width, within this range, unless one asks for more.
const COLUMN_WIDTHS: (i32, i32) = (200, 280);
/// A column's width is rounded up to a multiple of this, so that it seldom has to widen when a number gains a digit.
const COLUMN_WIDTH_STEP: i32 = 20;
/// An area that is narrower than this has no room for anything beside the board.
const MIN_WIDTH_FOR_COLUMNS: i32 = 440;
/// In an area that is lower than this, every pixel of the board counts.
const LOW_HEIGHT: i32 = 500;
/// How many times larger the board must become for a less preferred arrangement to win: in a low area, and in others.
const MIN_GAINS: (f64, f64) = (1.1, 1.2);
/// The scales that are tried in turn for a side that is too full in every arrangement.
const SHRINK_STEPS: [f64; 6] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.5];

/// The room that the HUD takes up on each side of the board. One frame passes it to the next, which keeps to it where
/// it can, so that the board does not jump about when a text wraps or an item comes and goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HudThickness {
    /// In the order of `Side::ALL`.
    sides: [i32; 4],
    /// The arrangement that was measured, or `None` before the first frame.
    arrangement: Option<Arrangement>,
}

/// The widgets on one side of the board.
struct SideGroup<'a> {
    flex: FlexGroup<'a>,
    /// The index of each widget among those of the whole HUD.
    indices: Vec<usize>,
    /// The largest `width` that the ruleset gives to one of the widgets that it put beside the board.
    asked_width: Option<i32>,
    has_table: bool,
    /// The height that the widgets need, without margins.
    height: i32,
}

pub struct HudArranger<'a> {
    area: Rect,
    /// In the order of `Side::ALL`.
    groups: [Option<SideGroup<'a>>; 4],
    /// The room that the fullest side needs, divided by the room that it has. Everything fits if this is at most 1.
    fullness: f64,
    pub thickness: HudThickness,
}

impl<'a> HudArranger<'a> {
    /// Measures the widgets for `area`, in the arrangement of `earlier` while that fits. Otherwise it chooses the one
    /// that fits and leaves the largest board, which `board_size` works out from the room that is left.
    pub fn new(
        widgets: &'a [Widget],
        shaper: &'a TextShaper,
        area: Rect,
        earlier: HudThickness,
        board_size: impl Fn(Rect) -> f64,
    ) -> HudArranger<'a> {
        let measure = |arrangement| {
            let at_least = if earlier.arrangement == Some(arrangement) { earlier.sides } else { [0; 4] };
            HudArranger::measured(widgets, shaper, area, arrangement, at_least)
        };
        let first = earlier.arrangement.unwrap_or(Arrangement::AsWritten);
        let mut best = measure(first);
        if earlier.arrangement.is_some() && best.fits() {
            return best;
        }
        let min_gain = if area.height < LOW_HEIGHT { MIN_GAINS.0 } else { MIN_GAINS.1 };
        for other in Arrangement::ALL.into_iter().filter(|&other| other != first).map(measure) {
            let is_better = match (best.fits(), other.fits()) {
                (true, true) => board_size(other.room()) > min_gain * board_size(best.room()),
                (false, false) => earlier.arrangement.is_none() && other.fullness < best.fullness,
                (_, other_fits) => other_fits,
            };
            if is_better {
                best = other;
            }
        }
        best
    }

    fn measured(
        widgets: &'a [Widget],
        shaper: &'a TextShaper,
        area: Rect,
        arrangement: Arrangement,
        at_least: [i32; 4],
    ) -> HudArranger<'a> {
        let mut arranger = HudArranger {
            area,
            groups: Side::ALL.map(|side| SideGroup::new(widgets, shaper, arrangement, side)),
            fullness: 0.0,
            thickness: HudThickness { sides: at_least, arrangement: Some(arrangement) },
        };
        arranger.measure_pair([Side::Top, Side::Bottom], area.height);
        arranger.measure_pair([Side::Left, Side::Right], area.width);
        for side in [Side::Left, Side::Right] {
            arranger.measure_column_height(side);
        }
        arranger
    }

    fn fits(&self) -> bool {
        self.fullness <= 1.0
    }

    /// Shares `length` out between two opposite sides and the board. Each side is sure of half of what both may take.
    fn measure_pair(&mut self, sides: [Side; 2], length: i32) {
        let wanted = sides.map(|side| self.wanted_thickness(side).max(self.thickness.sides[side as usize]));
        let share = (length * MAX_SHARE / 100).max(1);
        self.fullness = self.fullness.max(f64::from(wanted[0] + wanted[1]) / f64::from(share));
        for (side, own, opposite) in [(sides[0], wanted[0], wanted[1]), (sides[1], wanted[1], wanted[0])] {
            self.thickness.sides[side as usize] = own.min((share - opposite).max(share / 2));
        }
    }

    fn wanted_thickness(&mut self, side: Side) -> i32 {
        let Some(group) = &mut self.groups[side as usize] else { return 0 };
        if side.is_above_or_below() {
            group.height = group.flex.compute(Some(self.area.width - 2 * MARGIN.0), None).1;
            return group.height + 2 * MARGIN.1;
        }
        let width = group.asked_width.unwrap_or_else(|| {
            let natural = (group.flex.compute(None, None).0 / COLUMN_WIDTH_STEP + 1) * COLUMN_WIDTH_STEP;
            natural.min((self.area.width / 4).clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1))
        });
        width + 2 * MARGIN.0
    }

    fn measure_column_height(&mut self, side: Side) {
        let room = (self.room().height - 2 * MARGIN.1).max(1);
        let Some(group) = &mut self.groups[side as usize] else { return };
        group.height = group.flex.compute(Some(self.thickness.sides[side as usize] - 2 * MARGIN.0), None).1;
        let narrowness = f64::from(MIN_WIDTH_FOR_COLUMNS) / f64::from(self.area.width.max(1));
        self.fullness = self.fullness.max(f64::from(group.height) / f64::from(room)).max(narrowness);
    }

    /// The part of the area that the HUD leaves for the board.
    pub fn room(&self) -> Rect {
        let [top, bottom, left, right] = self.thickness.sides;
        let area = self.area;
        Rect::new(area.x + left, area.y + top, area.width - left - right, area.height - top - bottom)
    }

    /// Lays each side against `board`. Returns the placement of each of their widgets, with the widget's index.
    pub fn arrange(mut self, board: Rect, interface: Projection) -> Vec<(usize, Placement)> {
        let (room, board) = (self.room(), board.overlap(self.room()));
        // Columns may be higher than the board is, and the strips then lie above and below those.
        let columns = [Side::Left, Side::Right].into_iter().filter_map(|side| self.groups[side as usize].as_ref());
        let height = columns.map(|group| group.height).fold(board.height, i32::max).min(room.height);
        let board = Rect::around(board.centre(), board.width, height).kept_within(room);
        let mut placements = Vec::new();
        for side in Side::ALL {
            let Some(mut group) = self.groups[side as usize].take() else { continue };
            let content = if side.is_above_or_below() {
                self.strip_area(side, board, &mut group)
            } else {
                self.column_area(side, board, group.height)
            };
            placements.extend(group.place(content, interface));
        }
        placements
    }

    /// A strip spans the board and the columns beside it, and is wider than those if that saves it from wrapping.
    fn strip_area(&self, side: Side, board: Rect, group: &mut SideGroup) -> Rect {
        let [top, bottom, left, right] = self.thickness.sides;
        let [left, right] = [left, right].map(|column| (column - MARGIN.0).max(0));
        let spanned = Rect { x: board.x - left, width: board.width + left + right, ..board };
        let bounds = self.area.inset(MARGIN.0, 0);
        // A table does not wrap, but loses the ends of its cells.
        let least = if group.has_table { group.flex.compute(None, None).0 } else { 0 };
        let mut width = spanned.width.max(least).min(bounds.width);
        if width < bounds.width && group.wraps_more_at(width) {
            let natural = group.flex.compute(None, None).0.max(width);
            let mut wider = [natural, natural * 5 / 4].into_iter().filter(|&wider| wider < bounds.width);
            width = wider.find(|&wider| !group.wraps_more_at(wider)).unwrap_or(bounds.width);
        }
        let (y, height) = if side == Side::Top { (board.y - top, top) } else { (board.bottom(), bottom) };
        Rect { y, height, ..Rect::around(spanned.centre(), width, 0).kept_within(bounds) }.inset(0, MARGIN.1)
    }

    fn column_area(&self, side: Side, board: Rect, wanted_height: i32) -> Rect {
        let width = self.thickness.sides[side as usize];
        let x = if side == Side::Left { board.x - width } else { board.right() };
        // A board that touches the edge of the screen must not take the column there with it.
        let bounds = self.area.inset(0, MARGIN.1).overlap(self.room().grown(width));
        let beside = Rect { x, width, ..board }.overlap(bounds).inset(MARGIN.0, 0);
        let height = beside.height.max(wanted_height).min(board.height).min(bounds.height);
        Rect { height, ..beside }.kept_within(bounds)
    }
}

impl<'a> SideGroup<'a> {
    /// Returns `None` if the arrangement puts nothing on `side`.
    fn new(widgets: &'a [Widget], shaper: &'a TextShaper, arrangement: Arrangement, side: Side) -> Option<Self> {
        let written_side =
            |index: usize| if let HudPlace::Side(written) = widgets[index].place { Some(written) } else { None };
        let is_here = |&index: &usize| written_side(index).is_some_and(|written| arrangement.side_for(written) == side);
        let mut indices: Vec<usize> = (0..widgets.len()).filter(is_here).collect();
        if indices.is_empty() {
            return None;
        }
        // Where sides have merged, the top stays first and the bottom last.
        indices.sort_by_key(|&index| match written_side(index) {
            Some(Side::Top) => 0,
            Some(Side::Bottom) => 2,
            _ => 1,
        });
        let members: Vec<&Widget> = indices.iter().map(|&index| &widgets[index]).collect();
        let on_own_axis = members.iter().filter(|widget| !widget.changes_axis_on(side));
        let asked_widths: Vec<Option<i32>> = on_own_axis.map(|widget| widget.style.width).collect();
        let asked_width = asked_widths.iter().copied().max().flatten();
        // One narrow item must not squeeze the others, which have asked for nothing.
        let is_enough =
            |width: &i32| *width >= COLUMN_WIDTHS.0 || asked_widths.iter().flatten().count() == members.len();
        let flex = FlexGroup::new(&members, Some(side), shaper);
        let has_table = members.iter().any(|widget| widget.has_table());
        Some(SideGroup { flex, indices, has_table, asked_width: asked_width.filter(is_enough), height: 0 })
    }

    /// Whether the widgets need more height at this width than they were measured with.
    fn wraps_more_at(&mut self, width: i32) -> bool {
        self.flex.compute(Some(width), None).1 > self.height
    }

    /// Lays the widgets out in `content`. If they are too high for it they shrink, so that every button can be reached.
    fn place(&mut self, content: Rect, interface: Projection) -> Vec<(usize, Placement)> {
        let unscaled = |pixels: i32, scale: f64| (f64::from(pixels) / scale) as i32;
        let mut scale = 1.0;
        if self.height > content.height {
            for step in SHRINK_STEPS {
                scale = step;
                self.height = self.flex.compute(Some(unscaled(content.width, scale)), None).1;
                if self.height <= unscaled(content.height, scale) {
                    break;
                }
            }
        }
        let height = unscaled(content.height, scale).max(self.height);
        self.flex.compute(Some(unscaled(content.width, scale)), Some(height));
        let clip = content.inset(-MARGIN.0, -MARGIN.1);
        let (corner, clip, projection) = if scale < 1.0 {
            let Rect { x, y, .. } = interface.apply(content);
            let projection = Projection { x, y, scale: interface.scale * scale };
            ((0, 0), projection.unproject(interface.apply(clip)), projection)
        } else {
            ((content.x, content.y), clip, interface)
        };
        let placements = self.flex.placements(corner, clip, projection).into_iter();
        self.indices.iter().copied().zip(placements.map(|placement| Placement { scale, ..placement })).collect()
    }
}
