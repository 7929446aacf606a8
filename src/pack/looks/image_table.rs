//! Lists the images that a ruleset uses, each of which is a whole file, or a frame of a sheet or text sprite.

use std::cell::RefCell;
use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::sheets::{SheetFrame, SpriteSheet};
use super::text_sprite::{TextSprite, TextSprites, read_sprites};
use crate::limits;
use crate::pack::load::{Layers, PackFiles, resource_at};
use crate::source::{Diagnostic, Fields, Named, Node, Span, unknown_name};
use crate::world::PIXELS_PER_CELL;

index_vec::define_index_type! {
    /// An index into `Presentation::images`.
    pub struct ImageId = u32;
}

/// How an image is made from its file: which part is cut out, and how it is rotated or flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ImageCut {
    /// `None` for the whole file.
    pub frame: Option<SheetFrame>,
    pub transform: Transform,
    /// How many of the image's pixels span one cell. `None` uses the window's `tile_size`.
    pub tile_size: Option<i32>,
    /// If set, each pixel becomes a square with sides of this length.
    pub zoom: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transform {
    #[default]
    None,
    /// Rotates by this many quarter turns, from 1 to 3.
    Clockwise(usize),
    FlipHorizontal,
    FlipVertical,
}

/// What an image is cut from.
#[derive(Clone, Debug)]
pub enum ImageOrigin {
    File(Named),
    Sprite(Arc<TextSprite>),
}

impl ImageOrigin {
    /// The file's path or the sprite's name. The two cannot be equal, because only a path has a slash.
    pub fn name(&self) -> &Named {
        match self {
            ImageOrigin::File(path) => path,
            ImageOrigin::Sprite(sprite) => &sprite.name,
        }
    }

    pub fn file(&self) -> Option<&Named> {
        if let ImageOrigin::File(path) = self { Some(path) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct ImageSource {
    pub origin: ImageOrigin,
    pub cut: ImageCut,
    /// Where the ruleset first uses the image.
    pub span: Span,
}

/// Collects the distinct images while a ruleset is read, and gives each an `ImageId`.
pub struct ImageTable {
    files: PackFiles,
    sheets: Vec<SpriteSheet>,
    sprites: TextSprites,
    /// The index of the root that each layer comes from.
    layer_roots: Vec<usize>,
    images: RefCell<IndexVec<ImageId, ImageSource>>,
    ids: RefCell<FxHashMap<(String, ImageCut), ImageId>>,
}

impl ImageTable {
    pub fn read(ruleset: &mut Fields, files: &PackFiles, layers: &Layers) -> ImageTable {
        let sheets: Vec<SpriteSheet> =
            ruleset.table("sheets", limits::MAX_TABLE_ENTRIES, SpriteSheet::read).into_iter().flatten().collect();
        let sprites = read_sprites(ruleset, layers);
        for sprite in sheets.iter().filter_map(|sheet| sprites.get(&sheet.name)?.as_ref().ok()) {
            let Named { name, span } = &sprite.name;
            let fix = format!("rename one of them; or, to replace the sheet, write `sheets: {{ {name:?}: None }}`");
            ruleset.report(span.error(format!("`{name}` is the name of both a sprite and a sheet")).note(fix));
        }
        let root_of = |origin: &str| files.roots.iter().rposition(|root| root.origin() == origin).unwrap_or(0);
        let layer_roots = layers.iter().map(|layer| root_of(&layer.origin)).collect();
        let files = files.clone();
        ImageTable { files, sheets, sprites, layer_roots, images: RefCell::default(), ids: RefCell::default() }
    }

    pub fn into_images(self) -> IndexVec<ImageId, ImageSource> {
        self.images.into_inner()
    }

    /// The index of the root that an image comes from. An unchanged copy of a bundled file counts as bundled.
    pub fn root_of(&self, image: ImageId) -> usize {
        match &self.images.borrow()[image].origin {
            ImageOrigin::Sprite(sprite) => self.layer_roots[sprite.layer.index()],
            ImageOrigin::File(path) => {
                let root = self.files.roots.iter().rposition(|root| root.has(&path.name)).unwrap_or(0);
                if root > 0 && self.files.matches_bundled(&path.name) { 0 } else { root }
            }
        }
    }

    /// Adds the single image that `node` names, for a place outside the board, such as the HUD.
    ///
    /// A text sprite's name alone means its first frame. A small text sprite is enlarged to the size of a usual image.
    pub fn image(&self, node: &Node) -> Result<ImageId, Diagnostic> {
        let written = node.text()?;
        let mut sources = self.sources(written, node)?;
        if sources.len() > 1 && written.contains(':') {
            return Err(node.span.error("expected one image, not a run of them"));
        }
        let mut source = sources.swap_remove(0);
        if let ImageOrigin::Sprite(sprite) = &source.origin {
            source.cut.zoom = Some((PIXELS_PER_CELL + sprite.tile_size - 1) / sprite.tile_size);
        }
        self.add(source)
    }

    /// The images that a path, `SHEET:FRAME`, `SPRITE` or `SPRITE:FRAME` stands for, of which there is at least one.
    pub fn sources(&self, written: &str, node: &Node) -> Result<Vec<ImageSource>, Diagnostic> {
        let span = &node.span;
        let cut_from = |origin: ImageOrigin, tile_size, frames: Result<Vec<SheetFrame>, String>| {
            let source = |frame| {
                let cut = ImageCut { frame: Some(frame), tile_size, ..ImageCut::default() };
                ImageSource { origin: origin.clone(), cut, span: span.clone() }
            };
            Ok(frames.map_err(|cause| span.error(cause))?.into_iter().map(source).collect())
        };
        let (name, frame) = written.split_once(':').map_or((written, None), |(name, frame)| (name, Some(frame)));
        if let Some((sheet, frame)) = self.sheets.iter().find(|sheet| sheet.name == name).zip(frame) {
            return cut_from(ImageOrigin::File(sheet.file.clone()), sheet.tile_size, sheet.parse_frames(frame));
        }
        // If the text has slashes, a colon more likely belongs to a drive letter.
        let is_path = written.contains(['/', '\\']) || frame.is_none() && self.names_a_file(written, node);
        if is_path {
            let origin = ImageOrigin::File(resource_at(written, node)?);
            return Ok(vec![ImageSource { origin, cut: ImageCut::default(), span: span.clone() }]);
        }
        let sprite = self.sprites.get(name).ok_or_else(|| self.unknown_image(name, frame.is_some(), span))?.clone()?;
        cut_from(ImageOrigin::Sprite(sprite.clone()), Some(sprite.tile_size), sprite.parse_frames(frame))
    }

    /// Whether a name without a folder means a file. A higher layer's new sprite cannot take the place of a file.
    fn names_a_file(&self, name: &str, node: &Node) -> bool {
        let means_sprite = |sprite: &Result<Arc<TextSprite>, _>| sprite.as_ref().is_ok_and(|s| s.layer <= node.layer);
        let exists = || resource_at(name, node).is_ok_and(|path| self.files.find_in_any_case(&path.name).is_ok());
        name.contains('.') || !self.sprites.get(name).is_some_and(means_sprite) && exists()
    }

    fn unknown_image(&self, name: &str, has_frame: bool, span: &Span) -> Diagnostic {
        let sheets = self.sheets.iter().map(|sheet| sheet.name.as_str());
        let sprites = self.sprites.keys().map(String::as_str);
        if has_frame {
            let what = if self.sprites.is_empty() { "sheet" } else { "sprite or sheet" };
            return span.error(unknown_name(what, name, sheets.chain(sprites)));
        }
        if sheets.clone().any(|sheet| sheet == name) {
            return span.error(format!("`{name}` is a sheet, so name one of its frames, as in `{name}:0`"));
        }
        let hint = "declare it in `sprites`, or name a file with its extension, such as `hero.png`";
        span.error(unknown_name("sprite", name, sprites)).note(hint)
    }

    pub fn add(&self, source: ImageSource) -> Result<ImageId, Diagnostic> {
        let key = (source.origin.name().name.clone(), source.cut);
        if let Some(&known) = self.ids.borrow().get(&key) {
            return Ok(known);
        }
        let mut images = self.images.borrow_mut();
        if images.len() >= limits::MAX_IMAGES {
            return Err(source.span.error(format!("past the limit of {} images", limits::MAX_IMAGES)));
        }
        let id = images.push(source);
        self.ids.borrow_mut().insert(key, id);
        Ok(id)
    }
}
