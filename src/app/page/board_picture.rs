//! A picture of a game's board for the menu, and the view that paints it at the size at which it is shown.

use std::rc::Rc;
use std::sync::Arc;

use crate::app::screen::AppContext;
use crate::app::widgets::{draw_picture, picture_size};
use crate::game::Game;
use crate::pack::Image;
use crate::view::{Camera, DrawList, FrameLayout, Rasteriser, Rect, RenderAssets, Scene, Surface};

/// The space between the edge of the picture's box and the board.
const BOARD_PADDING: i32 = 6;

/// One moment of a game, which can be painted at any size.
pub struct BoardPicture {
    game: Game,
    assets: RenderAssets,
}

impl BoardPicture {
    pub fn new(game: &Game, assets: RenderAssets) -> BoardPicture {
        BoardPicture { game: Game::resume(game.compiled(), game.state().clone()), assets }
    }

    /// Paints the board as the player would see it, but without the HUD, whose text would be too small to read.
    fn paint(&self, surface: Surface) -> Image {
        let frame = FrameLayout::bare(surface);
        let camera = Camera::for_small_picture(&self.game, &self.assets, &frame.room);
        let (list, _) = Scene::new(&self.game, &self.assets, &frame, &camera, 1.0).draw();
        Rasteriser::default().paint(&list)
    }
}

/// Draws a `BoardPicture`, and keeps the painted image until the picture or its size changes.
#[derive(Default)]
pub struct BoardView {
    painted: Option<(Rc<BoardPicture>, Arc<Image>)>,
}

impl BoardView {
    pub fn draw(&mut self, list: &mut DrawList, board: &Rc<BoardPicture>, area: Rect, context: &AppContext) {
        let (width, height) = picture_size(list.surface, area, BOARD_PADDING);
        // While the window is being resized, the old image is stretched instead of painted for every size.
        let is_usable = |(painted, image): &(Rc<BoardPicture>, Arc<Image>)| {
            Rc::ptr_eq(painted, board) && (context.is_resizing() || (image.width, image.height) == (width, height))
        };
        let paint = || (board.clone(), Arc::new(board.paint(Surface::new(width, height, list.surface.scale()))));
        let painted = self.painted.take().filter(is_usable).unwrap_or_else(paint);
        draw_picture(list, &painted.1, area, BOARD_PADDING);
        self.painted = Some(painted);
    }
}
