//! The path of an effect that goes from one place to another, as a flying look or as a beam.

use crate::pack::{Beam, Colour, Look};
use crate::view::board::{BoardView, Pose, angle_of};
use crate::view::raster::DrawList;
use crate::world::{Cell, PIXELS_PER_CELL, Way};

/// A position on the board, in cells.
type Point = (f64, f64);

/// The width of a beam's bright core, as a fraction of the beam's.
const CORE_WIDTH: f64 = 0.35;

pub struct Flight<'a> {
    view: BoardView<'a>,
    from: Point,
    to: Point,
    /// How far the effect has got, from 0 to 1.
    progress: f64,
}

impl<'a> Flight<'a> {
    pub fn new(view: BoardView<'a>, from: Point, to: Point, progress: f64) -> Flight<'a> {
        Flight { view, from, to, progress }
    }

    /// Draws a line with a bright core, which thins and fades. A beam from a cell that is out of sight is left out.
    pub fn draw_beam(&self, list: &mut DrawList, beam: Beam) {
        if !self.is_in_sight(self.from) {
            return;
        }
        let (right, down) = (self.line().0 * self.view.layout.cell_size, self.line().1 * self.view.layout.cell_size);
        let half = ((right / 2.0) as i32, (down / 2.0) as i32);
        let (start, end) = (self.view.layout.centre(self.from), self.view.layout.centre(self.to));
        let (from_start, from_end) = ((start.0 + half.0, start.1 + half.1), (end.0 - half.0, end.1 - half.1));
        // A beam that crosses an edge that wraps is drawn twice, once from each of its ends.
        let is_split = f64::from((from_start.0 - from_end.0).abs().max((from_start.1 - from_end.1).abs()))
            > self.view.layout.cell_size;
        let centres = if is_split { &[from_end, from_start][..] } else { &[from_end] };
        let strength = 1.0 - self.progress * self.progress;
        let width = beam.width * strength * self.view.layout.cell_size / f64::from(PIXELS_PER_CELL);
        let core = Colour::WHITE.faded(0.7 * f64::from(beam.colour.0[3]) / 255.0);
        for (width, colour) in [(width, beam.colour), (width * CORE_WIDTH, core)] {
            for &centre in centres {
                list.rotated(
                    None,
                    centre,
                    (width, libm::hypot(right, down)),
                    angle_of((right, down)),
                    colour.faded(strength),
                );
            }
        }
    }

    /// Where a flying look is now, and which way it faces, or `None` while it is out of sight. `at_end` is its pose at
    /// the end of the flight, and `arc` is how many pixels it rises on the way.
    pub fn pose(&self, at_end: Pose, look: &Look, arc: f64) -> Option<Pose> {
        let ((right, down), left_to_go) = (self.line(), 1.0 - self.progress);
        let point = self.wrapped((self.to.0 - right * left_to_go, self.to.1 - down * left_to_go));
        if !self.is_in_sight(point) {
            return None;
        }
        let (right, down) = (right * f64::from(PIXELS_PER_CELL), down * f64::from(PIXELS_PER_CELL));
        let height = 4.0 * arc * self.progress * left_to_go;
        let pose = Pose { centre: self.view.layout.centre(point), ..at_end }.moved((0.0, -height));
        if look.rotate_from.is_some() {
            let climb = 4.0 * arc * (left_to_go - self.progress);
            return Some(pose.pointing(angle_of((right, down - climb)), look));
        }
        let is_across = right.abs() >= down.abs();
        let (forwards, backwards, distance) =
            if is_across { (Way::Right, Way::Left, right) } else { (Way::Down, Way::Up, down) };
        Some(Pose { heading: Some(if distance < 0.0 { backwards } else { forwards }), ..pose })
    }

    /// How many cells right and down the flight goes. It crosses an edge that wraps if that is shorter.
    fn line(&self) -> Point {
        let size = self.view.game.state().grid_size;
        let shortest = |distance: f64, wraps: bool, length: i32| {
            if wraps { distance - (distance / f64::from(length)).round() * f64::from(length) } else { distance }
        };
        (
            shortest(self.to.0 - self.from.0, size.wrap_x, size.width),
            shortest(self.to.1 - self.from.1, size.wrap_y, size.height),
        )
    }

    /// Brings a point that has crossed an edge that wraps back onto the board.
    fn wrapped(&self, (x, y): Point) -> Point {
        let size = self.view.game.state().grid_size;
        let wrap = |position: f64, wraps: bool, length: i32| {
            if wraps { (position + 0.5).rem_euclid(length.into()) - 0.5 } else { position }
        };
        (wrap(x, size.wrap_x, size.width), wrap(y, size.wrap_y, size.height))
    }

    /// Whether the player can see this point. Nothing hides a point that is off the board.
    fn is_in_sight(&self, (x, y): Point) -> bool {
        let index = self.view.game.state().grid_size.index_of(Cell::new(x.round() as i32, y.round() as i32));
        index.is_none_or(|index| self.view.fog.shows_entities_at(index))
    }
}
