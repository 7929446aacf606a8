//! `game.board`.

use super::declaration::{Section, declare};
use crate::script::context::ScriptContext;
use crate::script::convert::Place;
use crate::script::error::ScriptResult;
use crate::script::reads::CellRef;
use crate::script::types::BoardHandle;
use crate::world::{Area, Cell, Shape, Way};

pub fn reading() -> Section {
    let declarations = declare!(
        /// Its size in cells.
        #[api(Getter)]
        fn width(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i32> {
            Ok(context.shape().width)
        }

        #[api(Getter)]
        fn height(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<i32> {
            Ok(context.shape().height)
        }

        /// A corner cell.
        #[api(Getter)]
        fn top_left(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.shape())[0])
        }

        #[api(Getter)]
        fn top_right(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.shape())[1])
        }

        #[api(Getter)]
        fn bottom_left(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.shape())[2])
        }

        #[api(Getter)]
        fn bottom_right(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Cell> {
            Ok(corners(context.shape())[3])
        }

        /// The corners: top left, top right, bottom left, bottom right.
        #[api(Getter)]
        fn corners(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Vec<Cell>> {
            Ok(corners(context.shape()).to_vec())
        }

        /// Every cell.
        #[api(Getter)]
        fn area(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Area> {
            context.charge_for_board()?;
            let [top_left, .., bottom_right] = corners(context.shape());
            Ok(context.shape().rectangle(top_left, bottom_right))
        }

        /// The first and last rows and columns, even where the board wraps.
        #[api(Getter)]
        fn edge(context: &mut ScriptContext, board: BoardHandle) -> ScriptResult<Area> {
            let shape = context.shape();
            context.charge_for_board()?;
            Ok(shape.area_where(|cell| Way::STRAIGHT.iter().any(|way| !shape.contains(cell.offset(way.delta())))))
        }

        /// One row or column, from 0. It is empty off the board.
        #[api(Method)]
        fn row(context: &mut ScriptContext, board: BoardHandle, y: i64) -> ScriptResult<Area> {
            let left = cell_at(context, 0, y)?;
            rectangle(context, left, Cell::new(context.shape().width - 1, left.y))
        }

        #[api(Method)]
        fn column(context: &mut ScriptContext, board: BoardHandle, x: i64) -> ScriptResult<Area> {
            let top = cell_at(context, x, 0)?;
            rectangle(context, top, Cell::new(top.x, context.shape().height - 1))
        }

        /// The rectangle with these opposite corners, as far as it lies on the board. It never crosses an edge.
        #[api(Method)]
        fn rectangle(context: &mut ScriptContext, board: BoardHandle, from: Place, to: Place) -> ScriptResult<Area> {
            let from = context.cell_of(from)?;
            let to = context.cell_of(to)?;
            rectangle(context, from, to)
        }

        /// The nearest cell on the board.
        #[api(Method)]
        fn clamp(context: &mut ScriptContext, board: BoardHandle, cell: CellRef) -> ScriptResult<Cell> {
            let cell = context.cell(cell)?;
            let shape = context.shape();
            Ok(Cell::new(cell.x.clamp(0, shape.width - 1), cell.y.clamp(0, shape.height - 1)))
        }
    );
    Section { title: "The board", introduction: "`board` is `game.board`.", declarations }
}

fn cell_at(context: &mut ScriptContext, x: i64, y: i64) -> ScriptResult<Cell> {
    context.cell(context.offset(CellRef::At(Cell::default()), x, y)?)
}

fn rectangle(context: &ScriptContext, from: Cell, to: Cell) -> ScriptResult<Area> {
    context.charge_for_words()?;
    Ok(context.shape().rectangle(from, to))
}

/// In reading order.
fn corners(shape: Shape) -> [Cell; 4] {
    let right = shape.width - 1;
    let bottom = shape.height - 1;
    [Cell::new(0, 0), Cell::new(right, 0), Cell::new(0, bottom), Cell::new(right, bottom)]
}
