//! Events, refusals and views that come as JSON, read so that they can be put into words.

use serde::Deserialize;

use crate::for_kind;
use crate::formats::Json;
use crate::games::GameKind;
use crate::model::{
    Describe, End, Error, Miss, NotationFault, Phase, Phrase, Refusal, Result, SeatReview,
};
use crate::words::Narrator;

/// What a piece of JSON is.
#[derive(Clone, Copy, Debug, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Subject {
    /// An event of either game.
    Event,
    /// A [`Refusal`].
    Refusal,
    /// A [`NotationFault`].
    Notation,
    /// A view of either game, or just its `phase`, `to_move`, `end` and `winners`.
    View,
    /// A [`Miss`].
    Miss,
    /// A [`SeatReview`].
    SeatReview,
    /// Any of those, or a table's `refused` message.
    Any,
}

impl Subject {
    /// What there is to say about the JSON, which must be of this kind.
    pub fn read(self, json: &str) -> Result<Phrase> {
        Json::parse(json).ok().and_then(|json| self.phrase(json)).ok_or(Error::NoWords)
    }

    fn phrase(self, json: Json<'_>) -> Option<Phrase> {
        match self {
            Self::Event => GameKind::ALL.iter().find_map(
                |&kind| for_kind!(kind, P => Some(json.read_event::<P>().ok()??.phrase())),
            ),
            Self::Refusal => Some(json.read_known::<Refusal>().ok()?.phrase()),
            Self::Notation => Some(json.read_known::<NotationFault>().ok()?.phrase()),
            Self::View => view(json),
            Self::Miss => Some(json.read_known::<Miss>().ok()?.phrase()),
            Self::SeatReview => Some(json.read_known::<SeatReview>().ok()?.phrase()),
            // Events and messages say their type. No JSON can be read as two of the others.
            Self::Any => match json.get("type") {
                Some(name) if name.string().ok()? == "refused" => refused(json),
                Some(_) => Self::Event.phrase(json),
                None => [Self::Refusal, Self::Notation, Self::View, Self::Miss, Self::SeatReview]
                    .into_iter()
                    .find_map(|subject| subject.phrase(json)),
            },
        }
    }
}

fn view(json: Json<'_>) -> Option<Phrase> {
    #[derive(Deserialize)]
    struct ViewSummary {
        phase: Phase,
        to_move: Vec<usize>,
        end: Option<End>,
        winners: Vec<usize>,
    }
    let ViewSummary { phase, to_move, end, winners } = json.read_known().ok()?;
    Some(Phrase::of_view(phase, &to_move, end, &winners))
}

/// Details with a code of a later release give way to the table's own sentence.
fn refused(json: Json<'_>) -> Option<Phrase> {
    let details = |key, subject: Subject| subject.phrase(json.get(key)?);
    let text = |key| json.get(key)?.string().ok();
    details("refusal", Subject::Refusal)
        .or_else(|| details("notation", Subject::Notation))
        .or_else(|| Some(Phrase::of_table(&text("code").unwrap_or_default(), &text("message")?)))
}

impl Narrator {
    /// As [`describe`](Self::describe), for the JSON of an event, a refusal, a notation fault, a
    /// view or a table's `refused` message.
    ///
    /// # Errors
    ///
    /// [`Error::NoWords`] for anything else, including an event of a type that this release lacks.
    ///
    /// # Examples
    ///
    /// ```
    /// let event = r#"{"type": "played", "seat": 0, "move": "ready", "move_number": 1, "transfers": []}"#;
    /// assert_eq!(cardrules::Narrator::default().describe_json(event)?, "1st player is ready.");
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn describe_json(&self, json: &str) -> Result<String> {
        self.describe(&Subject::Any.read(json)?)
    }
}
