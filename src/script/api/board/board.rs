//! The API of `game.board`: its size, and its corners, rows and other parts.

use crate::script::api::declare::{Section, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::value::{BoardHandle, CellRef, ScriptResult};
use crate::world::{Area, Cell, GridSize, Way};

pub fn section() -> Section {
    let declarations = declare!(
        /// The board's width or height, in cells.
        #[api(Getter)]
        fn width(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i32> {
            Ok(context.grid_size().width)
        }

        #[api(Getter)]
        fn height(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i32> {
            Ok(context.grid_size().height)
        }

        /// The cell in this corner of the board.
        #[api(Getter)]
        fn top_left(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.grid_size())[0])
        }

        #[api(Getter)]
        fn top_right(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.grid_size())[1])
        }

        #[api(Getter)]
        fn bottom_left(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.grid_size())[2])
        }

        #[api(Getter)]
        fn bottom_right(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.grid_size())[3])
        }

        /// An array of the board's four corner cells: top left, top right, bottom left, bottom right.
        #[api(Getter)]
        fn corners(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Vec<Cell>> {
            Ok(corners(context.grid_size()).to_vec())
        }

        /// An area with every cell of the board.
        #[api(Getter)]
        fn area(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            let [top_left, .., bottom_right] = corners(context.grid_size());
            Ok(context.grid_size().rectangle(top_left, bottom_right))
        }

        /// An area with the board's first and last rows and columns, even if the board wraps.
        #[api(Getter)]
        fn edge(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            let size = context.grid_size();
            Ok(size.area_where(|cell| Way::STRAIGHT.iter().any(|way| !size.contains(cell.offset(way.delta())))))
        }

        /// An area with one row or column of the board, counted from 0. It is empty for one that is off the board.
        #[api(Method)]
        fn row(context: &mut ScriptContext, board: BoardHandle, y: i64) -> ScriptResult<Area> {
            let left = cell_at(context, 0, y)?;
            rectangle(context, left, Cell::new(context.grid_size().width - 1, left.y))
        }

        #[api(Method)]
        fn column(context: &mut ScriptContext, board: BoardHandle, x: i64) -> ScriptResult<Area> {
            let top = cell_at(context, x, 0)?;
            rectangle(context, top, Cell::new(top.x, context.grid_size().height - 1))
        }

        /// An area with the board's cells in the rectangle that has these opposite corners. It never wraps.
        #[api(Method)]
        fn rectangle(
            context: &mut ScriptContext,
            board: BoardHandle,
            from: CellArgument,
            to: CellArgument,
        ) -> ScriptResult<Area> {
            let from = context.cell_of(from)?;
            let to = context.cell_of(to)?;
            rectangle(context, from, to)
        }

        /// `cell` itself if it is on the board, or else the nearest cell that is.
        #[api(Method)]
        fn clamp(context: &mut ScriptContext, board: BoardHandle, cell: CellRef) -> ScriptResult<Cell> {
            let cell = context.cell(cell)?;
            let grid_size = context.grid_size();
            Ok(Cell::new(cell.x.clamp(0, grid_size.width - 1), cell.y.clamp(0, grid_size.height - 1)))
        }
    );
    Section { title: "The board", introduction: "In this table, `board` stands for `game.board`.", declarations }
}

pub fn cell_at(context: &mut ScriptContext, x: i64, y: i64) -> ScriptResult<Cell> {
    context.cell(context.offset(CellRef::At(Cell::default()), x, y)?)
}

fn rectangle(context: &ScriptContext, from: Cell, to: Cell) -> ScriptResult<Area> {
    context.charge_for_area_operation()?;
    Ok(context.grid_size().rectangle(from, to))
}

/// The top left, top right, bottom left and bottom right cells.
fn corners(grid_size: GridSize) -> [Cell; 4] {
    let (right, bottom) = (grid_size.width - 1, grid_size.height - 1);
    [Cell::new(0, 0), Cell::new(right, 0), Cell::new(0, bottom), Cell::new(right, bottom)]
}
