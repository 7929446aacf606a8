//! Places the widgets of a screen in three centred columns: at its top, in its middle and at its bottom.

use super::flex::FlexGroup;
use super::hud_layout::Placement;
use crate::pack::{HudPlace, Side};
use crate::view::hud::widgets::Widget;
use crate::view::raster::{Projection, Rect};
use crate::view::text::TextShaper;

/// The widgets of a screen, measured for one width.
pub struct CentredColumns<'a> {
    /// The columns for the top, the middle and the bottom.
    columns: [Column<'a>; 3],
    width: i32,
    gap: i32,
}

struct Column<'a> {
    /// The indices of the column's widgets among all of the screen's.
    indices: Vec<usize>,
    group: FlexGroup<'a>,
    height: i32,
}

impl<'a> CentredColumns<'a> {
    /// `gap` is the space between two widgets.
    pub fn new(widgets: &'a [Widget], shaper: &'a TextShaper, width: i32, gap: i32) -> CentredColumns<'a> {
        let side_of = |widget: &Widget| if let HudPlace::Side(side) = widget.place { Some(side) } else { None };
        let columns = [Some(Side::Top), None, Some(Side::Bottom)].map(|side| {
            let (indices, members): (Vec<usize>, Vec<&Widget>) =
                widgets.iter().enumerate().filter(|(_, widget)| side_of(widget) == side).unzip();
            let mut group = FlexGroup::centred(&members, gap, shaper);
            let (_, height) = group.compute(Some(width), None);
            Column { indices, group, height }
        });
        CentredColumns { columns, width, gap }
    }

    /// The least height in which the columns do not touch.
    pub fn height(&self) -> i32 {
        self.height_around(&self.columns[0]) + self.columns[1].height + self.height_around(&self.columns[2])
    }

    /// The height that the top or bottom column takes from the middle one.
    fn height_around(&self, column: &Column) -> i32 {
        if column.indices.is_empty() { 0 } else { column.height + self.gap }
    }

    /// The placement of each widget in `area`, with the widget's index. Everything shrinks by the factor `scale`, and
    /// `screen` is the whole surface. Both rectangles are in the pixels of `interface`.
    pub fn place(&self, area: Rect, screen: Rect, interface: Projection, scale: f64) -> Vec<(usize, Placement)> {
        let projection = Projection { scale: interface.scale * scale, ..interface };
        let [area, clip] = [area, screen].map(|rect| projection.unproject(interface.apply(rect)));
        let [top, middle, bottom] = &self.columns;
        let middle_y = area.y + self.height_around(top) + (area.height - self.height()).max(0) / 2;
        let bottom_y = area.y + area.height.max(self.height()) - bottom.height;
        let mut placements = Vec::new();
        for (column, y) in [(top, area.y), (middle, middle_y), (bottom, bottom_y)] {
            let placed = column.group.placements((area.centre().0 - self.width / 2, y), clip, projection);
            placements.extend(column.indices.iter().copied().zip(placed).map(|(i, at)| (i, Placement { scale, ..at })));
        }
        placements
    }
}
