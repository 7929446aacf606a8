//! Decides which layers can see each other: a layer sees only those below it that it was written for.

use std::sync::Arc;

use crate::pack::{Rules, Setup};
use crate::source::{LayerId, TextFile};

/// Which layers each layer builds on. A bot's script counts as one more layer, on top of those of the rules.
pub struct Visibility {
    rules: Arc<Rules>,
    visible_to_bot: Vec<LayerId>,
}

impl Visibility {
    pub fn new(setup: &Setup, bot: Option<&Arc<TextFile>>) -> Visibility {
        let visible_to_bot = bot.map(|bot| setup.files.layers_known_to_bot(bot, &setup.rules.layers));
        Visibility { rules: setup.rules.clone(), visible_to_bot: visible_to_bot.unwrap_or_default() }
    }

    pub fn bot_layer(&self) -> LayerId {
        self.rules.layers.next_idx()
    }

    /// All layers from the lowest up, including the bot's.
    pub fn layers(&self) -> impl Iterator<Item = LayerId> {
        self.rules.layers.indices().chain([self.bot_layer()])
    }

    /// Whether `other` is `layer` itself, or a lower layer that it was written for.
    pub fn can_see(&self, layer: LayerId, other: LayerId) -> bool {
        match self.rules.layers.get(layer) {
            Some(rules_layer) => other <= layer && rules_layer.builds_on(&self.rules.layers[other]),
            None => other == layer || self.visible_to_bot.contains(&other),
        }
    }

    /// Whether both layers come from the same mod or folder.
    pub fn have_one_author(&self, one: LayerId, other: LayerId) -> bool {
        let origin = |layer: LayerId| self.rules.layers.get(layer).map(|layer| &layer.origin);
        origin(one) == origin(other)
    }

    /// The name of the layer's mod, or else of its ruleset, for messages.
    pub fn owner(&self, layer: LayerId) -> &str {
        self.rules.layers.get(layer).map_or("bot", |layer| layer.mod_name.as_ref().unwrap_or(&layer.ruleset))
    }
}
