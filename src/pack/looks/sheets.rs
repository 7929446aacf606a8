//! The `sheets` of a ruleset: images that hold many frames.

use std::fmt;

use crate::limits;
use crate::pack::load::resource;
use crate::source::{Data, Diagnostic, Fields, Named, Node, unknown};

#[derive(Debug)]
pub struct Sheet {
    pub name: String,
    pub file: Named,
    grid: Option<Grid>,
    pub tile_size: Option<i32>,
    names: Vec<(String, Part)>,
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: i32,
    height: i32,
    /// Around all the frames, and between them.
    margin: i32,
    spacing: i32,
}

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// Where a frame lies on its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// In reading order, from 0.
    Numbered(Grid, i32),
    At {
        grid: Grid,
        column: i32,
        row: i32,
    },
    Region(Region),
}

impl Sheet {
    pub fn read(ruleset: &Fields, name: &str, node: &Node) -> Result<Option<Sheet>, Diagnostic> {
        Ok(ruleset.nested(node, |fields| {
            let file = fields.required("file", |node| resource(node.text()?, node));
            let gap = |node: &Node| Ok(node.whole(0..=limits::IMAGE_SIDE.into())? as i32);
            let margin = fields.or_default("margin", gap);
            let spacing = fields.or_default("spacing", gap);
            let grid = fields.get("grid", |node| match node.list(read_side)?[..] {
                [side] => Ok(Grid { width: side, height: side, margin, spacing }),
                [width, height] => Ok(Grid { width, height, margin, spacing }),
                _ => Err(node.expected("a frame's size in pixels, such as 32 or (16, 24)")),
            });
            let tile_size = fields.get("tile_size", read_side).or(grid.map(|grid| grid.width));
            let names = fields.table("names", limits::IMAGES, |_, name, node| {
                if matches!(node.data, Data::Text(_)) {
                    return Err(node.expected("a number, (column, row) or (x, y, width, height)"));
                }
                let numbers = node.list(|node| Ok(node.whole(0..=i32::MAX.into())? as i32))?;
                Ok((name.to_owned(), Part::of(&numbers, grid).map_err(|cause| node.span.error(cause))?))
            });
            Some(Sheet { name: name.to_owned(), file: file?, grid, tile_size, names })
        }))
    }

    /// For what follows the colon: a name, `5`, `3,1`, `0,64,48,48`, or a run such as `4-7`.
    pub fn parts(&self, written: &str) -> Result<Vec<Part>, String> {
        if let Some(&(_, part)) = self.names.iter().find(|(name, _)| name == written) {
            return Ok(vec![part]);
        }
        let numbers_between = |separator: char| -> Option<Vec<i32>> {
            written.split(separator).map(|number| number.trim().parse().ok().filter(|&number| number >= 0)).collect()
        };
        if let Some(numbers) = numbers_between(',') {
            return Ok(vec![Part::of(&numbers, self.grid)?]);
        }
        match numbers_between('-').as_deref() {
            Some(&[first, last]) if first <= last && ((last - first) as usize) < limits::TABLE_ENTRIES => {
                (first..=last).map(|number| Part::of(&[number], self.grid)).collect()
            }
            Some(_) => Err(format!("a run goes upwards, as `4-7` does, over up to {} frames", limits::TABLE_ENTRIES)),
            None => Err(unknown("frame", written, self.names.iter().map(|(name, _)| name.as_str()))),
        }
    }
}

impl Part {
    fn of(numbers: &[i32], grid: Option<Grid>) -> Result<Part, String> {
        match (numbers, grid) {
            (&[x, y, width, height], _) if width > 0 && height > 0 => Ok(Part::Region(Region { x, y, width, height })),
            (&[number], Some(grid)) => Ok(Part::Numbered(grid, number)),
            (&[column, row], Some(grid)) => Ok(Part::At { grid, column, row }),
            ([_] | [_, _], None) => Err("this sheet has no `grid`, so a frame needs x, y, width and height".to_owned()),
            _ => Err("a frame is a number, a column and a row, or x, y and a width and height above 0".to_owned()),
        }
    }

    /// On a sheet of this size. The error says what the sheet does have.
    pub fn region(self, width: i32, height: i32) -> Result<Region, String> {
        let size = format!("is {width} by {height} pixels");
        let (grid, column, row) = match self {
            Part::Region(region) => {
                let fits = region.x <= width - region.width && region.y <= height - region.height;
                return if fits { Ok(region) } else { Err(size) };
            }
            Part::At { grid, column, row } => (grid, column, row),
            Part::Numbered(grid, number) => {
                let columns = grid.frames_in(width, grid.width).max(1);
                (grid, number % columns, number / columns)
            }
        };
        let columns = grid.frames_in(width, grid.width);
        let rows = grid.frames_in(height, grid.height);
        if column >= columns || row >= rows {
            return Err(format!(
                "{size}: {columns} columns and {rows} rows, or {} frames, counted from 0",
                columns * rows
            ));
        }
        let x = grid.margin + column * (grid.width + grid.spacing);
        let y = grid.margin + row * (grid.height + grid.spacing);
        Ok(Region { x, y, width: grid.width, height: grid.height })
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Numbered(_, number) => write!(f, "number {number}"),
            Part::At { column, row, .. } => write!(f, "column {column} of row {row}"),
            Part::Region(Region { x, y, width, height }) => write!(f, "{width} by {height} pixels from ({x}, {y})"),
        }
    }
}

impl Grid {
    fn frames_in(self, pixels: i32, side: i32) -> i32 {
        (pixels - self.margin + self.spacing).max(0) / (side + self.spacing)
    }
}

pub fn read_side(node: &Node) -> Result<i32, Diagnostic> {
    Ok(node.whole(1..=limits::IMAGE_SIDE.into())? as i32)
}
