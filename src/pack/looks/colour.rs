//! Colours, and the colours of looks, which may depend on a variable.

use crate::source::{Diagnostic, Fields, Named, Node, NodeData};
use crate::world::Value;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const MUTED: Colour = Colour::hex(0x9aa4c0);
    pub const ERROR: Colour = Colour::hex(0xff8a80);
    pub const GOOD: Colour = Colour::hex(0x7dff8a);
    pub const BLACK: Colour = Colour::hex(0x000000);

    /// The least contrast of any text that the engine draws. It is a little above the 4.5 that WCAG 2 asks for.
    pub const MIN_CONTRAST: f64 = 4.6;
    /// The contrast that a window's text colour needs on a panel to be used there. With less, it was probably chosen
    /// for another kind of background, and white or black replaces it.
    pub const MIN_INHERITED_CONTRAST: f64 = 7.0;

    pub const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub fn parse(text: &str) -> Result<Colour, String> {
        let parsed = csscolorparser::parse(text).map(|colour| Colour(colour.to_rgba8()));
        parsed.map_err(|_| format!("unknown colour `{text}`; write a CSS colour such as \"orange\" or \"#ff8800\""))
    }

    /// This colour with its opacity multiplied by `opacity`.
    pub fn faded(self, opacity: f64) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (f64::from(a) * opacity) as u8])
    }

    /// The opaque colour that results from painting this one on `behind`.
    pub fn over(self, behind: Colour) -> Colour {
        let opacity = u16::from(self.0[3]);
        let mix = |i: usize| ((u16::from(self.0[i]) * opacity + u16::from(behind.0[i]) * (255 - opacity)) / 255) as u8;
        Colour([mix(0), mix(1), mix(2), 255])
    }

    /// The contrast ratio of text in this colour on `behind`, from 1 to 21, as WCAG 2 defines it.
    pub fn contrast_on(self, behind: Colour) -> f64 {
        let [text, behind] = [self.over(behind), behind].map(|colour| colour.luminance() + 0.05);
        text.max(behind) / text.min(behind)
    }

    /// This colour if text in it is easy to read on `behind`, or else the nearest lighter or darker colour that is.
    pub fn readable_on(self, behind: Colour) -> Colour {
        let extreme = if behind.is_dark() { Colour::WHITE } else { Colour::BLACK };
        let mut shades = (0..10).map(|tenths| extreme.faded(f64::from(tenths) / 10.0).over(self.over(behind)));
        shades.find(|shade| shade.contrast_on(behind) >= Colour::MIN_CONTRAST).unwrap_or(extreme)
    }

    /// Whether white text is easier to read on this colour than black text is.
    pub fn is_dark(self) -> bool {
        Colour::WHITE.contrast_on(self) > Colour::BLACK.contrast_on(self)
    }

    fn luminance(self) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(self.0[0]) + 0.7152 * linear(self.0[1]) + 0.0722 * linear(self.0[2])
    }

    /// Blends between `colours`, of which there is at least one. `fraction` runs from 0 at the first to 1 at the last.
    pub fn blend(colours: &[Colour], fraction: f64) -> Colour {
        let position = fraction.clamp(0.0, 1.0) * (colours.len() - 1) as f64;
        let Colour(below) = colours[position.floor() as usize];
        let Colour(above) = colours[position.ceil() as usize];
        let mix = |below: u8, above: u8| f64::from(below) + (f64::from(above) - f64::from(below)) * position.fract();
        Colour(std::array::from_fn(|channel| mix(below[channel], above[channel]).round() as u8))
    }

    pub fn read(node: &Node) -> Result<Colour, Diagnostic> {
        Colour::parse(node.text().map_err(|_| node.expected("a colour in quotes"))?)
            .map_err(|cause| node.span.error(cause))
    }
}

/// The tint or text colour of a look.
#[derive(Debug)]
pub enum LookColour {
    Fixed(Colour),
    /// The CSS colour that a variable holds as text.
    Named(Named),
    /// A gradient through `colours`, as the number in a variable goes from `from` to `to`.
    Scale {
        variable: Named,
        from: i64,
        to: i64,
        colours: Vec<Colour>,
    },
}

impl LookColour {
    pub fn read(look: &mut Fields, key: &'static str) -> Option<LookColour> {
        let node = look.get(key, Ok)?;
        if let NodeData::Table(_) = node.data {
            return look.nested(node, LookColour::read_scale);
        }
        let variable = node.text().ok().and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
        match variable {
            Some(name) => Some(LookColour::Named(Named { name: name.to_owned(), span: node.span.clone() })),
            None => look.report_if_err(Colour::read(node)).map(LookColour::Fixed),
        }
    }

    fn read_scale(fields: &mut Fields) -> Option<LookColour> {
        let variable = fields.required("by", Node::named);
        let colours = fields.required("colours", |node| match node.list(Colour::read)? {
            colours if colours.len() < 2 => Err(node.span.error("a scale needs at least two colours")),
            colours => Ok(colours),
        });
        let from = fields.or_default("from", |node| node.integer(i32::MIN.into()..=i32::MAX.into()));
        let to = fields.get("to", |node| node.integer(from + 1..=i64::MAX));
        let colours = colours?;
        let to = to.unwrap_or(from + colours.len() as i64 - 1);
        Some(LookColour::Scale { variable: variable?, from, to, colours })
    }

    pub fn variable(&self) -> Option<&Named> {
        match self {
            LookColour::Fixed(_) => None,
            LookColour::Named(variable) | LookColour::Scale { variable, .. } => Some(variable),
        }
    }

    /// The colour for the variables' current values. A variable that holds nothing gives white.
    pub fn colour(&self, value_of: impl Fn(&str) -> Value) -> Result<Colour, Diagnostic> {
        let wrong_value = |variable: &Named, cause: &str| {
            variable.span.error(format!("cannot colour this look by the variable `{}`: {cause}", variable.name))
        };
        match self {
            LookColour::Fixed(colour) => Ok(*colour),
            LookColour::Named(variable) => match value_of(&variable.name) {
                Value::Nothing => Ok(Colour::WHITE),
                Value::Text(text) => Colour::parse(&text).map_err(|cause| wrong_value(variable, &cause)),
                _ => Err(wrong_value(variable, "it does not hold text; for a number, write `(by: .., colours: [..])`")),
            },
            LookColour::Scale { variable, from, to, colours } => {
                let number = match value_of(&variable.name) {
                    Value::Nothing => return Ok(Colour::WHITE),
                    Value::Int(number) => number,
                    Value::Bool(flag) => flag.into(),
                    _ => return Err(wrong_value(variable, "it does not hold a number")),
                };
                Ok(Colour::blend(colours, (number as f64 - *from as f64) / (*to as f64 - *from as f64)))
            }
        }
    }
}
