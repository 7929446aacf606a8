//! What the tools do to a level, in the bundled games' legends.

use std::sync::Arc;

use proptest::prelude::prop;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::edit::painting::{CanvasCommand, CharGrid, Ink, LevelCanvas, PressedBy, Tool, list_swatches, starter_grid};
use crate::game::Game;
use crate::pack::{Autotile, MapChoice, Rules};
use crate::source::{Report, TextFile};
use crate::testing::{bundled, load, load_report, seeded, toy};
use crate::view::drawn_sides;
use crate::world::{Cell, Way};

const WALLS: Ink = Ink::Brush(0);

struct TestCanvas {
    rules: Arc<Rules>,
    canvas: LevelCanvas,
}

impl TestCanvas {
    fn new(ruleset: &str, rows: &str) -> TestCanvas {
        let grid = CharGrid::from_rows(&Vec::from_iter(rows.split('/').map(str::to_owned)), ' ').unwrap();
        TestCanvas { rules: load(ruleset).setup.rules.clone(), canvas: LevelCanvas::new(grid, Ink::Eraser) }
    }

    /// Executes a command, and returns the level that results.
    fn execute(&mut self, command: CanvasCommand) -> String {
        if let Some(grid) = self.canvas.execute(command, &self.rules).unwrap() {
            self.canvas.set_level(grid);
        }
        self.canvas.grid().rows().join("/")
    }

    fn drag(&mut self, tool: Tool, ink: Ink, points: &[(i32, i32)]) -> String {
        self.canvas.set_ink(ink);
        self.execute(CanvasCommand::ChooseTool(tool));
        self.click_after(&points[..1]);
        if tool == Tool::Pick { String::new() } else { self.click_after(points) }
    }

    fn click_after(&mut self, points: &[(i32, i32)]) -> String {
        points.iter().for_each(|&(x, y)| self.canvas.move_cursor(Cell::new(x, y)));
        self.execute(CanvasCommand::UseTool(PressedBy::Mouse))
    }
}

#[test]
fn layers_combine_as_the_legend_allows_and_come_off_one_at_a_time() {
    let mut painter = TestCanvas::new("sokoban", "#. @*#");
    assert_eq!(painter.drag(Tool::Paint, Ink::Glyph('$'), &[(0, 0), (2, 0)]), "$*$@*#");
    assert_eq!(painter.drag(Tool::Paint, Ink::Glyph('.'), &[(2, 0), (3, 0)]), "$**+*#");
    assert_eq!(painter.drag(Tool::Paint, Ink::Glyph('#'), &[(1, 0)]), "$#*+*#");
    assert_eq!(painter.drag(Tool::Erase, Ink::Eraser, &[(2, 0), (5, 0), (2, 0)]), "$#... ");
}

#[test]
fn a_level_keeps_the_synonyms_that_it_uses() {
    let mut painter = TestCanvas::new("sokoban", "#--b.B#");
    assert_eq!(painter.drag(Tool::Paint, Ink::Glyph('$'), &[(2, 0), (4, 0)]), "#-bbBB#");
    assert_eq!(painter.drag(Tool::Erase, Ink::Eraser, &[(2, 0)]), "#--bBB#");
}

#[test]
fn painting_or_pasting_the_only_one_of_a_kind_moves_it() {
    let mut painter = TestCanvas::new("sokoban", "+  . ");
    painter.execute(CanvasCommand::NextMirror);
    assert_eq!(painter.drag(Tool::Paint, Ink::Glyph('@'), &[(1, 0), (3, 0)]), ".  + ");
    painter.drag(Tool::Select, Ink::Eraser, &[(3, 0)]);
    painter.execute(CanvasCommand::Copy);
    painter.execute(CanvasCommand::Paste);
    assert_eq!(painter.click_after(&[(1, 0)]), ".+ . ");
}

#[test]
fn walls_join_up_as_they_are_drawn_and_erased() {
    let mut painter = TestCanvas::new("waka", "00000/00000/00000/00000");
    assert_eq!(painter.drag(Tool::Line, WALLS, &[(0, 0), (3, 0)]), "11110/00000/00000/00000");
    assert_eq!(painter.drag(Tool::Line, WALLS, &[(3, 0), (3, 2)]), "11150/00020/00020/00000");
    assert_eq!(painter.drag(Tool::Rectangle, WALLS, &[(3, 3), (0, 0)]), "61150/20020/20020/41130");
    assert_eq!(painter.drag(Tool::Erase, Ink::Eraser, &[(1, 0), (2, 0)]), "20020/20020/20020/41130");
}

#[test]
fn a_piece_that_is_chosen_by_itself_stays_and_is_mirrored() {
    let mut painter = TestCanvas::new("waka", "0000/0000");
    // The third setting mirrors along both axes.
    (0..3).for_each(|_| _ = painter.execute(CanvasCommand::NextMirror));
    assert_eq!(painter.drag(Tool::Paint, Ink::Glyph('3'), &[(0, 0)]), "3004/5006");
}

#[test]
fn filling_stops_at_what_is_different() {
    let mut painter = TestCanvas::new("waka", "61150/20020/20p20/41130");
    assert_eq!(painter.drag(Tool::Fill, Ink::Glyph('7'), &[(1, 1)]), "61150/27720/27p20/41130");
    assert_eq!(painter.drag(Tool::Fill, Ink::Glyph('0'), &[(0, 0)]), "00000/07700/07p00/00000");
}

#[test]
fn a_selection_moves_and_stays_on_the_board() {
    let mut painter = TestCanvas::new("sokoban", "@$  /.#  /    ");
    painter.drag(Tool::Select, Ink::Eraser, &[(0, 0), (1, 1)]);
    assert_eq!(painter.drag(Tool::Select, Ink::Eraser, &[(0, 0), (3, 2)]), "    /  @$/  .#");
    assert_eq!(painter.execute(CanvasCommand::Erase(PressedBy::Key)), "    /    /    ");
}

#[test]
fn picking_takes_the_brush_of_a_piece_and_goes_back_to_painting() {
    let mut painter = TestCanvas::new("waka", "47");
    painter.drag(Tool::Pick, Ink::Eraser, &[(1, 0)]);
    assert_eq!((painter.canvas.tool(), painter.canvas.ink()), (Tool::Paint, Ink::Glyph('7')));
    painter.drag(Tool::Pick, Ink::Eraser, &[(0, 0)]);
    assert_eq!(painter.canvas.ink(), WALLS);
}

#[test]
fn the_palette_starts_with_the_player_and_ends_with_the_pieces_of_brushes() {
    let names =
        |ruleset| Vec::from_iter(list_swatches(&load(ruleset).setup.rules).into_iter().map(|swatch| swatch.name));
    assert_eq!(names("waka")[..6], ["Waka", "Ghost", "Fruit", "Wall brush", "Empty", "Wall"]);
    assert_eq!(names("waka-plus")[6..10], ["Fruit", "Superfruit", "Soda", "Wall brush"]);
    assert_eq!(names("sokoban")[..2], ["Keeper", "Box"]);
    assert_eq!(names("sokoban")[4..], ["Keeper on goal", "Box on goal", "Empty"]);
}

#[test]
fn a_new_maze_has_a_border_and_its_player() {
    let rows = starter_grid(&load("waka").setup.rules).rows();
    let row = |ends: &str, middle: &str| format!("{}{}{}", &ends[..1], middle.repeat(23), &ends[1..]);
    assert_eq!([&rows[0], &rows[1], &rows[24]], [&row("65", "1"), &row("22", "0"), &row("43", "1")]);
    assert_eq!(rows[12], "200000000000p000000000002");
}

#[test]
fn clearing_keeps_the_size_and_the_empty_rows_around_a_maze() {
    let mut painter = TestCanvas::new("waka", "00000/61115/2p7g2/41113");
    assert_eq!(painter.execute(CanvasCommand::Clear), "00000/61115/20p02/41113");
    assert_eq!(TestCanvas::new("waka", "000/007/000").execute(CanvasCommand::Clear), "615/2p2/413");
    assert_eq!(TestCanvas::new("waka", "7").execute(CanvasCommand::Clear), "1");
}

#[test]
fn a_whole_border_moves_with_the_edge() {
    let mut painter = TestCanvas::new("waka", "6115/2p72/4113");
    assert_eq!(painter.execute(CanvasCommand::MoveFarEdge(Way::Right)), "61115/2p702/41113");
    assert_eq!(painter.execute(CanvasCommand::MoveNearEdge(Way::Up)), "61115/20002/2p702/41113");
    assert_eq!(painter.execute(CanvasCommand::MoveFarEdge(Way::Left)), "6115/2002/2p72/4113");
    let mut open = TestCanvas::new("waka", "6115/2p77/4113");
    assert_eq!(open.execute(CanvasCommand::MoveFarEdge(Way::Right)), "61150/2p770/41130");
}

#[test]
fn whatever_is_brushed_and_erased_the_outline_of_the_walls_is_drawn_whole() {
    let options = bundled("waka");
    let (files, rules) = options.rules(&mut Report::default()).unwrap();
    let point = || (4..11, 0..7);
    let stroke = (select(vec![Tool::Line, Tool::Rectangle, Tool::FilledRectangle, Tool::Erase]), point(), point());
    let outcome = TestRunner::new(seeded(60)).run(&prop::collection::vec(stroke, 1..8), |strokes| {
        let start = ["61150000000", "2p720000000", "41130000000"].into_iter().chain(["00000000000"; 4]);
        let grid = CharGrid::from_rows(&Vec::from_iter(start.map(str::to_owned)), ' ').unwrap();
        let mut painter = TestCanvas { rules: rules.clone(), canvas: LevelCanvas::new(grid, WALLS) };
        for (tool, from, to) in strokes {
            painter.drag(tool, WALLS, &[from, to]);
        }
        let grid = painter.canvas.grid();
        let map = MapChoice::Text(TextFile::new("map", grid.rows().join("\n")));
        let compiled = options.with_map(map).load_with(&files, &rules, &mut Report::default()).unwrap();
        let game = Game::start(&compiled, 0).result.unwrap();
        let is_wall = |cell: Cell| grid.get(cell).is_some_and(|character| ('1'..='6').contains(&character));
        for (cell, piece) in grid.cells().filter(|&(cell, _)| is_wall(cell)) {
            let (_, own) = *rules.editor.brushes[0].pieces.iter().find(|&&(other, _)| other == piece).unwrap();
            for side in Way::STRAIGHT.into_iter().filter(|side| is_wall(cell.offset(side.delta()))) {
                let ends = [cell, cell.offset(side.delta())];
                let is_inside =
                    [1, 3].iter().all(|&turns| ends.iter().all(|end| is_wall(end.offset(side.turned(turns).delta()))));
                let is_drawn = drawn_sides(&game, cell, own) & Autotile::side_bit(side) != 0;
                assert_eq!(is_drawn, !is_inside, "{cell} {side:?} in {:#?}", grid.rows());
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_ruleset_gives_the_border_and_size_of_a_new_map_or_gets_an_error() {
    let pack =
        toy("turns", "a..", r##"editor: (border: "#", size: (4, 3), single: "a", about: { "ice": "Slippery" })"##, "");
    let (_, rules) = pack.load_options("toy").rules(&mut Report::default()).unwrap();
    assert_eq!(starter_grid(&rules).rows(), ["####", "#.a#", "####"]);
    assert!(list_swatches(&rules).iter().any(|swatch| (&*swatch.name, &*swatch.about) == ("Ice", "Slippery")));
    for (fields, error) in [
        (r#"border: "?""#, "`?` is not in `map.legend`"),
        ("size: 5", "a width and a height"),
        ("size: (100000, 100000)", "limit"),
        (r#"about: { "ic": "Slippery" }"#, "unknown kind `ic`"),
    ] {
        let report = load_report(&toy("turns", "a..", &format!("editor: ({fields})"), "").load_options("toy"));
        assert!(report.contains(error), "{report}");
    }
}
