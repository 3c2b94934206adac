//! A practice app's answer. Every field may be absent or null, and unknown ones are ignored.

use std::collections::BTreeSet;

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::rules::Side;
use crate::run::Observation;
use crate::scenario::practice::Day;
use crate::target::adapter::Reply;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct View {
    /// Every move since the start, both sides', in USI.
    pub moves: Option<Vec<String>>,
    #[serde(deserialize_with = "text_or_number")]
    pub seed: Option<String>,
    pub url: Option<String>,
    #[serde(deserialize_with = "side")]
    pub side: Option<Side>,
    /// The side whose pieces are nearest.
    #[serde(deserialize_with = "side")]
    pub orientation: Option<Side>,
    pub level: Option<String>,
    pub assisted: Option<bool>,
    pub hint: Option<String>,
    #[serde(deserialize_with = "days")]
    pub history: Option<BTreeSet<Day>>,
    pub streak: Option<usize>,
    /// The site's main Daily state, whatever its shape.
    pub days: Option<Value>,
    /// The fields that every adapter's reply has. They end up in the next two.
    #[serde(flatten)]
    common: Option<Reply>,
    #[serde(skip)]
    pub error: Option<String>,
    #[serde(skip)]
    pub game: Observation,
}

impl View {
    pub fn complete(mut self) -> Result<Self, String> {
        let common = self.common.take().ok_or("`fen`, `check` or `outcome` has the wrong type")?;
        let level = self.level.map(|level| level.to_lowercase());
        Ok(Self { error: common.error(), game: common.into_observation()?, level, ..self })
    }

    pub fn is_unsupported(&self) -> bool {
        self.error.as_deref() == Some("unsupported")
    }
}

fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let value = Option::<Value>::deserialize(deserializer)?;
    Ok(value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
}

fn side<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Side>, D::Error> {
    let name = Option::<String>::deserialize(deserializer)?;
    name.map(|name| Side::named(&name).ok_or_else(|| Error::custom("a side is black or white"))).transpose()
}

fn days<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<BTreeSet<Day>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "`history` is a list of dates, or an object with dates for keys")]
    enum History {
        List(BTreeSet<Day>),
        Results(std::collections::BTreeMap<Day, IgnoredAny>),
    }
    Ok(Option::deserialize(deserializer)?.map(|history| match history {
        History::List(days) => days,
        History::Results(results) => results.into_keys().collect(),
    }))
}
