//! Colours, fixed or taken from a variable.

use crate::source::{Data, Diagnostic, Fields, Named, Node};
use crate::world::Value;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const MUTED: Colour = Colour::hex(0x9aa4c0);
    pub const FAULT: Colour = Colour::hex(0xff8a80);
    pub const GOOD: Colour = Colour::hex(0x7dff8a);
    pub const BLACK: Colour = Colour::hex(0x000000);

    pub const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub fn parse(text: &str) -> Result<Colour, String> {
        let parsed = csscolorparser::parse(text).map(|colour| Colour(colour.to_rgba8()));
        parsed.map_err(|_| format!("unknown colour `{text}`; write a CSS colour such as \"orange\" or \"#ff8800\""))
    }

    pub fn faded(self, opacity: f64) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (f64::from(a) * opacity) as u8])
    }

    pub fn read(node: &Node) -> Result<Colour, Diagnostic> {
        Colour::parse(node.text().map_err(|_| node.expected("a colour in quotes"))?)
            .map_err(|cause| node.span.error(cause))
    }
}

/// A colour of a look.
#[derive(Debug)]
pub enum Paint {
    Fixed(Colour),
    /// A variable that holds a colour's name.
    Named(Named),
    /// A variable whose numbers are spread over some colours.
    Scale {
        variable: Named,
        from: i64,
        to: i64,
        colours: Vec<Colour>,
    },
}

impl Paint {
    pub fn read(look: &mut Fields, key: &'static str) -> Option<Paint> {
        let node = look.get(key, Ok)?;
        if let Data::Table(_) = node.data {
            return look.nested(node, Paint::read_scale);
        }
        let variable = node.text().ok().and_then(|text| text.strip_prefix('{')?.strip_suffix('}'));
        match variable {
            Some(name) => Some(Paint::Named(Named { name: name.to_owned(), span: node.span.clone() })),
            None => look.report_if_err(Colour::read(node)).map(Paint::Fixed),
        }
    }

    fn read_scale(fields: &mut Fields) -> Option<Paint> {
        let variable = fields.required("by", Node::named);
        let colours = fields.required("colours", |node| match node.list(Colour::read)? {
            colours if colours.len() < 2 => Err(node.span.error("a scale needs at least two colours")),
            colours => Ok(colours),
        });
        let from = fields.or_default("from", |node| node.whole(i32::MIN.into()..=i32::MAX.into()));
        let to = fields.get("to", |node| node.whole(from + 1..=i64::MAX));
        let colours = colours?;
        let to = to.unwrap_or(from + colours.len() as i64 - 1);
        Some(Paint::Scale { variable: variable?, from, to, colours })
    }

    pub fn variable(&self) -> Option<&Named> {
        match self {
            Paint::Fixed(_) => None,
            Paint::Named(variable) | Paint::Scale { variable, .. } => Some(variable),
        }
    }

    /// A variable that holds nothing gives white.
    pub fn colour(&self, value_of: impl Fn(&str) -> Value) -> Result<Colour, Diagnostic> {
        let unfit = |variable: &Named, cause: &str| {
            variable.span.error(format!("the variable `{}` gives this look no colour: {cause}", variable.name))
        };
        match self {
            Paint::Fixed(colour) => Ok(*colour),
            Paint::Named(variable) => match value_of(&variable.name) {
                Value::Nothing => Ok(Colour::WHITE),
                Value::Text(text) => Colour::parse(&text).map_err(|cause| unfit(variable, &cause)),
                _ => Err(unfit(variable, "it holds no text; for a number, write `(by: .., colours: [..])`")),
            },
            Paint::Scale { variable, from, to, colours } => {
                let number = match value_of(&variable.name) {
                    Value::Nothing => return Ok(Colour::WHITE),
                    Value::Int(number) => number,
                    Value::Bool(switch) => switch.into(),
                    _ => return Err(unfit(variable, "it holds no number")),
                };
                Ok(colour_at((number as f64 - *from as f64) / (*to as f64 - *from as f64), colours))
            }
        }
    }
}

/// `share` runs from 0 at the first colour to 1 at the last.
fn colour_at(share: f64, colours: &[Colour]) -> Colour {
    let place = share.clamp(0.0, 1.0) * (colours.len() - 1) as f64;
    let Colour(below) = colours[place.floor() as usize];
    let Colour(above) = colours[place.ceil() as usize];
    let mix = |below: u8, above: u8| f64::from(below) + (f64::from(above) - f64::from(below)) * place.fract();
    Colour(std::array::from_fn(|channel| mix(below[channel], above[channel]).round() as u8))
}
