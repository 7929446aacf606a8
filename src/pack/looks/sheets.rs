//! Reads a ruleset's `sheets`: image files that hold many frames.

use std::fmt;
use std::ops::RangeInclusive;

use crate::limits;
use crate::pack::load::resource_at;
use crate::source::{Diagnostic, Fields, Named, Node, NodeData, unknown_name};

#[derive(Debug)]
pub struct SpriteSheet {
    pub name: String,
    pub file: Named,
    grid: Option<SheetGrid>,
    pub tile_size: Option<i32>,
    names: Vec<(String, SheetFrame)>,
}

/// The layout of a sheet whose frames all have the same size. All lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetGrid {
    width: i32,
    height: i32,
    /// The border around all the frames.
    margin: i32,
    /// The gap between two frames.
    spacing: i32,
}

/// A rectangle in an image, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// Where a frame is on its sheet. Numbers count from 0, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SheetFrame {
    Numbered(SheetGrid, i32),
    At { grid: SheetGrid, column: i32, row: i32 },
    Region(Region),
}

impl SpriteSheet {
    pub fn read(ruleset: &Fields, name: &str, node: &Node) -> Result<Option<SpriteSheet>, Diagnostic> {
        Ok(ruleset.nested(node, |fields| {
            let file = fields.required("file", |node| resource_at(node.text()?, node));
            let gap = |node: &Node| Ok(node.integer(0..=limits::MAX_IMAGE_SIDE_PIXELS.into())? as i32);
            let margin = fields.or_default("margin", gap);
            let spacing = fields.or_default("spacing", gap);
            let grid = fields.get("grid", |node| match node.list(read_pixel_size)?[..] {
                [side] => Ok(SheetGrid { width: side, height: side, margin, spacing }),
                [width, height] => Ok(SheetGrid { width, height, margin, spacing }),
                _ => Err(node.expected("a frame's size in pixels, such as 32 or (16, 24)")),
            });
            let tile_size = fields.get("tile_size", read_pixel_size).or(grid.map(|grid| grid.width));
            let names = fields.table("names", limits::MAX_IMAGES, |_, name, node| {
                if matches!(node.data, NodeData::Text(_)) {
                    return Err(node.expected("a number, (column, row) or (x, y, width, height)"));
                }
                let numbers = node.list(|node| Ok(node.integer(0..=i32::MAX.into())? as i32))?;
                let frame = SheetFrame::new(&numbers, grid).map_err(|cause| node.span.error(cause))?;
                Ok((name.to_owned(), frame))
            });
            Some(SpriteSheet { name: name.to_owned(), file: file?, grid, tile_size, names })
        }))
    }

    /// Parses what follows the colon in `SHEET:FRAME`: a name, `5`, `3,1`, `0,64,48,48`, or a run such as `4-7`.
    pub fn parse_frames(&self, written: &str) -> Result<Vec<SheetFrame>, String> {
        if let Some(&(_, frame)) = self.names.iter().find(|(name, _)| name == written) {
            return Ok(vec![frame]);
        }
        if let Some(numbers) = numbers_between(',', written) {
            return Ok(vec![SheetFrame::new(&numbers, self.grid)?]);
        }
        let unknown = || Err(unknown_name("frame", written, self.names.iter().map(|(name, _)| name.as_str())));
        parse_run(written).unwrap_or_else(unknown)?.map(|number| SheetFrame::new(&[number], self.grid)).collect()
    }
}

/// Parses a run of frame numbers, such as `4-7`. Returns `None` if the text does not look like one.
pub fn parse_run(written: &str) -> Option<Result<RangeInclusive<i32>, String>> {
    let max = limits::MAX_TABLE_ENTRIES;
    Some(match numbers_between('-', written)?[..] {
        [first, last] if first <= last && ((last - first) as usize) < max => Ok(first..=last),
        _ => Err(format!("a run must count up, as in `4-7`, with at most {max} frames")),
    })
}

fn numbers_between(separator: char, written: &str) -> Option<Vec<i32>> {
    written.split(separator).map(|number| number.trim().parse().ok().filter(|&number| number >= 0)).collect()
}

impl SheetFrame {
    fn new(numbers: &[i32], grid: Option<SheetGrid>) -> Result<SheetFrame, String> {
        match (numbers, grid) {
            (&[x, y, width, height], _) if width > 0 && height > 0 => Ok(Self::Region(Region { x, y, width, height })),
            (&[number], Some(grid)) => Ok(Self::Numbered(grid, number)),
            (&[column, row], Some(grid)) => Ok(Self::At { grid, column, row }),
            ([_] | [_, _], None) => Err("this sheet has no `grid`, so a frame needs x, y, width and height".to_owned()),
            _ => Err("a frame is a number, a column and a row, or x, y and a width and height above 0".to_owned()),
        }
    }

    /// The frame's rectangle on a sheet of this size. The error describes the sheet, as in "is 64 by 32 pixels".
    pub fn region(self, width: i32, height: i32) -> Result<Region, String> {
        let size = format!("is {width} by {height} pixels");
        let (grid, column, row) = match self {
            SheetFrame::Region(region) => {
                let fits = region.x <= width - region.width && region.y <= height - region.height;
                return if fits { Ok(region) } else { Err(size) };
            }
            SheetFrame::At { grid, column, row } => (grid, column, row),
            SheetFrame::Numbered(grid, number) => {
                let columns = grid.frames_across(width, grid.width).max(1);
                (grid, number % columns, number / columns)
            }
        };
        let columns = grid.frames_across(width, grid.width);
        let rows = grid.frames_across(height, grid.height);
        if column >= columns || row >= rows {
            let frames = columns * rows;
            return Err(format!("{size}: {columns} columns and {rows} rows, or {frames} frames, counted from 0"));
        }
        let x = grid.margin + column * (grid.width + grid.spacing);
        let y = grid.margin + row * (grid.height + grid.spacing);
        Ok(Region { x, y, width: grid.width, height: grid.height })
    }
}

impl fmt::Display for SheetFrame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Numbered(_, number) => write!(f, "number {number}"),
            Self::At { column, row, .. } => write!(f, "column {column} of row {row}"),
            Self::Region(Region { x, y, width, height }) => write!(f, "{width} by {height} pixels from ({x}, {y})"),
        }
    }
}

impl SheetGrid {
    fn frames_across(self, pixels: i32, side: i32) -> i32 {
        (pixels - self.margin + self.spacing).max(0) / (side + self.spacing)
    }
}

pub fn read_pixel_size(node: &Node) -> Result<i32, Diagnostic> {
    Ok(node.integer(1..=limits::MAX_IMAGE_SIDE_PIXELS.into())? as i32)
}
