//! Tests of turning draw lists into pixels, in whole and in part.

use std::sync::Arc;

use proptest::prelude::{Strategy, any, prop};
use proptest::test_runner::TestRunner;

use crate::pack::{Colour, Font, Image};
use crate::testing::seeded;
use crate::view::raster::{DrawItem, DrawList, Framebuffer, Projection, Rasteriser, Rect, Surface};
use crate::view::text::{TextShaper, TextStyle};
use crate::world::GridSize;

const RED: Colour = Colour::hex(0xff0000);
const GLASS: Colour = Colour([0, 200, 100, 90]);

fn empty_list(width: i32, height: i32) -> DrawList {
    DrawList::new(Surface::of_picture(width, height, 1), Colour::BLACK, &TextShaper::bundled())
}

fn paint(list: &DrawList) -> Image {
    Rasteriser::default().paint(list)
}

fn colour_at(image: &Image, x: i32, y: i32) -> Colour {
    Colour(image.pixels[(y * image.width + x) as usize])
}

/// A square image in which every pixel differs from its neighbours. Its columns take turns to have these opacities.
fn image(side: i32, opacities: &[u8]) -> Arc<Image> {
    let pixel = |index: i32| {
        [(index * 37) as u8, (index * 11) as u8, 200, opacities[(index % side) as usize % opacities.len()]]
    };
    Arc::new(Image::new(side, side, (0..side * side).map(pixel).collect()))
}

fn grid(width: i32, height: i32) -> GridSize {
    GridSize { width, height, ..GridSize::default() }
}

/// The numbers from which a random item is drawn.
#[derive(Clone, Copy, Debug)]
struct Sketch {
    kind: u8,
    rect: Rect,
    colour: Colour,
    variant: usize,
    scale: f64,
}

fn sketches() -> impl Strategy<Value = Sketch> {
    let rect = (-30..150, -30..110, 0..130, 0..130).prop_map(|(x, y, width, height)| Rect::new(x, y, width, height));
    let colour = (any::<[u8; 3]>(), prop::sample::select(&[0, 90, 255, 255][..]));
    let scale = prop::sample::select(&[1.0, 1.0, 2.0, 0.6875, 1.3125][..]);
    (0..12u8, rect, colour, 0..60usize, scale).prop_map(|(kind, rect, ([r, g, b], a), variant, scale)| Sketch {
        kind,
        rect,
        colour: Colour([r, g, b, a]),
        variant,
        scale,
    })
}

fn draw_sketch(list: &mut DrawList, sketch: Sketch, images: &[Arc<Image>]) {
    let Sketch { kind, rect, colour, variant, scale } = sketch;
    let (image, small, first) = (&images[variant % images.len()], variant as i32, list.items.len());
    list.projected(Projection { x: 3, y: -2, scale }, |list| match kind {
        0 => list.fill(rect, colour),
        1 => list.outline_rounded(rect, small, small % 4, colour),
        2 => list.line((rect.x, rect.y), (rect.width * (small % 7 - 2), rect.height * (small % 5 - 1)), colour),
        3 => list.sprite(image, rect, colour),
        4 => list.sprite(image, Rect { width: small, height: small, ..rect }, Colour::WHITE),
        5 => {
            list.sprite(image, rect, Colour::WHITE);
            list.flash_items(first, Some(colour));
        }
        6 => _ = list.text((rect.x, rect.y), TextStyle::BODY.sized(10 + small).coloured(colour), "Wavy jig"),
        7 => _ = list.text((rect.x, rect.y), TextStyle::pixel(1 + small % 3).coloured(colour), "É 12"),
        8 => list.items.push(DrawItem::Clip(rect.grown(small))),
        9 => list.items.push(DrawItem::Clip(list.surface.device_bounds())),
        10 => (0..small).for_each(|layer| list.fill(rect.grown(40 - layer), Colour::hex(layer as u32 * 0x030507))),
        _ => {
            let cell = Rect { width: 3 + small % 20, height: 3 + small % 20, ..rect };
            list.sprite(image, cell, Colour::WHITE);
            list.fill(cell.inset(small % 3, 1), colour);
            list.repeat_items(first, grid(7, 5), f64::from(cell.width) - [0.0, 0.3, 2.0, -1.0][variant % 4]);
        }
    });
}

#[test]
fn repainting_what_changed_gives_the_same_pixels_as_painting_everything() {
    let images = [image(4, &[255]), image(16, &[0, 255, 255, 255, 90]), image(70, &[255, 255, 0]), image(1, &[128])];
    let changes = prop::collection::vec((0..16usize, 0..5u8, sketches()), 6);
    let cases = (prop::collection::vec(sketches(), 1..12), changes, any::<bool>());
    let outcome = TestRunner::new(seeded(120)).run(&cases, |(mut sketches, changes, has_least_budget)| {
        let mut framebuffer = if has_least_budget { Framebuffer::with_least_budget() } else { Framebuffer::default() };
        let mut width = 150;
        for (index, change, other) in changes {
            let index = index % sketches.len();
            match change {
                0 => sketches.insert(index, other),
                1 => sketches[index].rect.x += 1,
                2 => sketches[index] = Sketch { variant: other.variant, ..sketches[index] },
                3 => sketches.swap(0, index),
                _ if index == 0 => width += 7,
                _ => sketches[index].colour = other.colour,
            }
            let mut list = empty_list(width, 110);
            sketches.iter().for_each(|&sketch| draw_sketch(&mut list, sketch, &images));
            let mut rasteriser = if has_least_budget { Rasteriser::with_least_budget() } else { Rasteriser::default() };
            framebuffer.assert_updates_to(list.clone(), &rasteriser.paint(&list));
            assert_eq!(framebuffer.update(list), []);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn only_the_tiles_round_a_change_are_reported_and_never_in_many_rectangles() {
    let frame = |dots: &[(i32, i32)], outline: Colour| {
        let mut list = empty_list(1000, 1000);
        list.outline_rounded(list.bounds(), 8, 2, outline);
        dots.iter().for_each(|&(x, y)| list.fill(Rect::new(x, y, 4, 4), RED));
        list
    };
    let mut framebuffer = Framebuffer::default();
    assert_eq!(framebuffer.update(frame(&[(100, 100)], RED)), [Rect::new(0, 0, 1000, 1000)]);
    assert_eq!(framebuffer.update(frame(&[(500, 510)], RED)), [Rect::new(96, 96, 32, 32), Rect::new(480, 480, 32, 64)]);
    let edges = framebuffer.update(frame(&[(500, 510)], GLASS));
    assert!(edges.len() == 4 && !edges.iter().any(|edge| edge.contains((40, 40))), "{edges:?}");

    let scattered = frame(&Vec::from_iter((0..100).map(|index| (index % 10 * 96, index / 10 * 96))), GLASS);
    assert!(framebuffer.assert_updates_to(scattered.clone(), &paint(&scattered)).len() <= 48);
}

#[test]
fn a_sprite_is_stretched_by_its_nearest_pixels_however_large_it_is() {
    let image = image(16, &[0, 255, 255, 90]);
    for rect in [Rect::new(-5, 3, 48, 48), Rect::new(2, -7, 37, 90), Rect::new(-499_990, -3, 1_000_000, 70)] {
        let mut list = empty_list(60, 60);
        list.sprite(&image, rect, Colour::WHITE);
        let painted = paint(&list);
        for (x, y) in (0..3600).map(|index| (index % 60, index / 60)).filter(|&point| rect.contains(point)) {
            let source = colour_at(&image, (x - rect.x) * 16 / rect.width, (y - rect.y) * 16 / rect.height);
            assert_eq!(colour_at(&painted, x, y), source.over(Colour::BLACK), "{rect:?} at {x}, {y}");
        }
    }
}

#[test]
fn a_repeated_cell_looks_like_cells_that_are_drawn_one_by_one() {
    // Each case is a scale, a step and a sprite's side. The fractional scales would show any seam between the cells.
    let cases = [(1.0, 16.0, 16), (2.0, 16.0, 20), (1.0, 2.7, 3), (1.1875, 19.0, 19), (2.4375, 17.0, 17)];
    for (scale, step, side) in cases {
        for (image, under) in [(image(3, &[255]), Colour::BLACK), (image(3, &[90, 255]), RED), (image(3, &[90]), GLASS)]
        {
            let draw = |draw_cells: &dyn Fn(&mut DrawList)| {
                let mut list = empty_list(130, 100);
                list.fill(list.bounds(), under);
                list.narrow_clip(Rect::new(4, 6, 120, 90));
                list.projected(Projection { x: 7, y: 2, scale }, draw_cells);
                paint(&list)
            };
            let draw_cell = |list: &mut DrawList, index: i32| {
                let [x, y] = [index % 9, index / 9].map(|cells| (f64::from(cells) * step) as i32 - 11);
                list.sprite(&image, Rect::new(x, y, side, side), Colour::WHITE);
            };
            let repeated = draw(&|list| {
                let first = list.items.len();
                draw_cell(list, 0);
                list.repeat_items(first, grid(9, 6), step);
            });
            assert!(repeated == draw(&|list| (0..54).for_each(|index| draw_cell(list, index))), "{scale} {step}");
        }
    }
}

#[test]
fn a_translucent_box_paints_each_pixel_once() {
    for (radius, border) in [(0, 0), (6, 0), (0, 1), (6, 2), (3, 5), (4, 30)] {
        let mut list = empty_list(41, 30);
        list.outline_rounded(list.bounds(), radius, border, GLASS);
        let painted = paint(&list);
        for (x, y) in (0..41 * 30).map(|index| (index % 41, index / 41)) {
            let (across, down) = (x.min(40 - x), y.min(29 - y));
            let is_painted = border == 0 || across.min(down) < border;
            let expected = match (across, down) {
                (0, 0) if radius > 0 => Colour::BLACK,
                _ if across < radius && down < radius => colour_at(&painted, across, down),
                _ if is_painted => GLASS.over(Colour::BLACK),
                _ => Colour::BLACK,
            };
            assert_eq!(colour_at(&painted, x, y), expected, "radius {radius}, border {border}, at {x}, {y}");
        }
    }
}

#[test]
fn a_line_crosses_the_widest_screen_from_far_outside_it() {
    for (from, to) in [(-200_000, 200_000), (i32::MAX, i32::MIN)] {
        let mut list = empty_list(8192, 3);
        list.line((from, 1), (to, 1), RED);
        let painted = paint(&list);
        assert_eq!(painted.pixels.iter().position(|&pixel| pixel == RED.0), Some(8192));
        assert_eq!(painted.pixels.iter().filter(|&&pixel| pixel == RED.0).count(), 8192);
    }
}

#[test]
fn a_pile_that_is_over_the_budget_loses_its_middle_but_outlines_cost_only_their_edges() {
    let picture = |draw_one: &dyn Fn(&mut DrawList)| {
        let mut list = empty_list(200, 200);
        for x in [10, 20] {
            list.fill(Rect::new(x, 5, 1, 1), RED);
            (0..20).for_each(|_| draw_one(&mut list));
        }
        list.fill(Rect::new(30, 5, 1, 1), RED);
        let painted = Rasteriser::with_least_budget().paint(&list);
        [10, 20, 30].map(|x| colour_at(&painted, x, 5) == RED)
    };
    let pile = Rect::new(0, 10, 200, 190);
    assert_eq!(picture(&|list| list.fill(pile, Colour::WHITE)), [true, false, true]);
    assert_eq!(picture(&|list| list.outline_rounded(pile, 4, 1, Colour::WHITE)), [true; 3]);
}

#[test]
fn a_framebuffer_keeps_no_image_that_the_latest_frame_does_not_show() {
    let (sprite, font) = (image(16, &[255]), Font { ascii: image(128, &[255]), ..Font::bundled() });
    let mut list = DrawList::new(Surface::of_picture(60, 60, 1), Colour::BLACK, &TextShaper::new(&font));
    for side in [8, 32] {
        list.sprite(&sprite, Rect::new(0, 0, side, side), RED);
    }
    list.text((0, 40), TextStyle::pixel(1), "Text");
    let mut framebuffer = Framebuffer::default();
    framebuffer.update(list);
    framebuffer.update(empty_list(60, 60));
    assert_eq!([Arc::strong_count(&sprite), Arc::strong_count(&font.ascii)], [1, 1]);
}
