//! `game.board`.

use crate::script::api::declare::{Section, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::value::{BoardHandle, CellRef, ScriptResult};
use crate::world::{Area, Cell, GridSize, Way};

pub fn reading() -> Section {
    let declarations = declare!(
        /// Its size in cells.
        #[api(Getter)]
        fn width(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i32> {
            Ok(context.grid_size().width)
        }

        #[api(Getter)]
        fn height(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i32> {
            Ok(context.grid_size().height)
        }

        /// A corner cell.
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

        /// The corners: top left, top right, bottom left, bottom right.
        #[api(Getter)]
        fn corners(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Vec<Cell>> {
            Ok(corners(context.grid_size()).to_vec())
        }

        /// Every cell.
        #[api(Getter)]
        fn area(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            let [top_left, .., bottom_right] = corners(context.grid_size());
            Ok(context.grid_size().rectangle(top_left, bottom_right))
        }

        /// The first and last rows and columns, even where the board wraps.
        #[api(Getter)]
        fn edge(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Area> {
            let grid_size = context.grid_size();
            context.charge_for_board()?;
            Ok(grid_size
                .area_where(|cell| Way::STRAIGHT.iter().any(|way| !grid_size.contains(cell.offset(way.delta())))))
        }

        /// One row or column, from 0. It is empty off the board.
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

        /// The rectangle with these opposite corners, as far as it lies on the board. It never crosses an edge.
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

        /// The nearest cell on the board.
        #[api(Method)]
        fn clamp(context: &mut ScriptContext, board: BoardHandle, cell: CellRef) -> ScriptResult<Cell> {
            let cell = context.cell(cell)?;
            let grid_size = context.grid_size();
            Ok(Cell::new(cell.x.clamp(0, grid_size.width - 1), cell.y.clamp(0, grid_size.height - 1)))
        }
    );
    Section { title: "The board", introduction: "`board` is `game.board`.", declarations }
}

fn cell_at(context: &mut ScriptContext, x: i64, y: i64) -> ScriptResult<Cell> {
    context.cell(context.offset(CellRef::At(Cell::default()), x, y)?)
}

fn rectangle(context: &ScriptContext, from: Cell, to: Cell) -> ScriptResult<Area> {
    context.charge_for_words()?;
    Ok(context.grid_size().rectangle(from, to))
}

/// In reading order.
fn corners(grid_size: GridSize) -> [Cell; 4] {
    let right = grid_size.width - 1;
    let bottom = grid_size.height - 1;
    [Cell::new(0, 0), Cell::new(right, 0), Cell::new(0, bottom), Cell::new(right, bottom)]
}
