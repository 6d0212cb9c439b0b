//! The games whose rules can be written in the language of custom rules, and so be proved.

use super::custom::StrategySubject;
use super::list::AnyGame;
use crate::engine::{Context, Session};
use crate::error::{Error, Result};
use crate::language::{Constant, Heap, RuleSource, RuleText};
use crate::theory::Play;

const WYTHOFF: &str = "(m, b) for m in range(a); (a, m) for m in range(b); \
                       (a - k, b - k) for k in range(1, min(a, b) + 1)";

/// An explanation shows how the rules were read for so many parts of a sum.
const MAX_READINGS: usize = 3;

impl AnyGame {
    pub fn strategy_subject(&self, context: &Context) -> Result<StrategySubject> {
        let (mut state, mut zero, mut constants) = ("n", Heap::Count(0), Vec::new());
        let rules = match self {
            Self::Custom(custom) => return custom.strategy_subject(context),
            Self::Nim(nim) => nim.written_rules(),
            Self::TwentyOne(game) => game.written_rules(),
            Self::Octal(octal) => octal.written_rules(),
            Self::Subtraction(game) => {
                let takes = game.takes().iter().map(|&take| Constant::Number(take.into()));
                constants.push(("takes".to_owned(), Constant::List(takes.collect())));
                "n - k for k in takes".to_owned()
            }
            Self::Wythoff(_) => {
                (state, zero) = ("a, b", Heap::Tuple([0, 0].into()));
                WYTHOFF.to_owned()
            }
            _ => {
                let detail = "A strategy is found for `custom`, `nim`, `twenty_one`, `subtraction`, \
                              `wythoff`, and `octal` with its presets. For another game, write its \
                              rules as `custom`.";
                return Err(Error::unsupported(detail).at("game"));
            }
        };
        let (state, constants) = (state.to_owned(), constants.into_iter().collect());
        let rules = RuleText::new(RuleSource { state, rules, constants, ..RuleSource::default() });
        Ok(StrategySubject { rules, zero, has_several_heaps: self.heap_count() > 1 })
    }

    /// For an explanation: how the first few typed rules in the position were understood.
    pub fn readings(&self, session: &Session) -> Result<Vec<String>> {
        let games = match self {
            Self::Sum(sum) => {
                Vec::from_iter(sum.states().enumerate().map(|(at, it)| (Some(at), it)))
            }
            alone => vec![(None, alone)],
        };
        let typed = games.into_iter().filter_map(|(part, game)| match game {
            Self::Custom(custom) => Some((part, custom)),
            _ => None,
        });
        let mut sentences = Vec::new();
        for (part, custom) in typed.take(MAX_READINGS) {
            let whose = part.map(|part| format!(" of part {}", session.numbering.of(part)));
            let sentence =
                |moves| format!("As the rules{} were read, {moves}.", whose.unwrap_or_default());
            sentences.extend(custom.reading(session)?.map(sentence));
            let note = custom.own_counts_note().map(str::to_owned);
            sentences.extend(note.filter(|note| !sentences.contains(note)));
        }
        Ok(sentences)
    }

    /// For an explanation: the winning rule of custom rules in a sentence, if that is cheap to find.
    pub fn cheap_rule(&self, play: Play, session: &Session) -> Result<Option<String>> {
        let Self::Custom(custom) = self else { return Ok(None) };
        custom.cheap_rule(play, session)
    }
}
