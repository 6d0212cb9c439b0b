//! The games that have a strategy: their rules in the language of custom rules, by which they are
//! proved, and the words in which a summary speaks of them.

use super::custom::{StrategyBasis, StrategySubject};
use super::list::AnyGame;
use crate::engine::Session;
use crate::error::{Error, Result};
use crate::language::{Constant, Heap, RuleSource, RuleText};
use crate::theory::Play;

const WYTHOFF: &str = "(m, b) for m in range(a); (a, m) for m in range(b); \
                       (a - k, b - k) for k in range(1, min(a, b) + 1)";

const NIM: &str = "m for m in range(n)";
const FIBONACCI_NIM: &str = "(n - k, 2 * k) for k in range(1, min(n, max_take) + 1)";

const POKER_NIM_NOTE: &str = "The caches do not matter. If the loser adds beans to a heap, the \
                              winner takes the same beans away again, and never needs to add any.";

const NORTHCOTT_NOTE: &str = "The room behind the checkers does not matter. If the loser slides \
                              back, the winner follows by the same distance, and never needs to \
                              slide back.";

/// To leave the opponent with no move, a player must slide up to a checker that is at its edge. On
/// 4 squares or more that player's checker could have gone to another square.
const MISERE_NORTHCOTT_NOTE: &str = "In misère play the gaps do not decide who wins. On a board that \
                                     is at least 4 squares wide, nobody can be forced to make the \
                                     last move: a player who has no move has won, and every other \
                                     position is a draw. On a narrower board, `solve` tells who wins.";

/// How a summary speaks of one game.
#[derive(Default)]
pub(crate) struct StrategyWording {
    /// What it calls one heap of the written rules, if not a heap.
    pub noun: Option<&'static str>,
    /// Whether a position is always just one such heap.
    pub is_one_heap: bool,
    /// What the names of `state` stand for, to follow "where".
    pub meaning: Option<&'static str>,
    /// When the player to move loses, if the rule language cannot say it.
    pub lost_when: Option<&'static str>,
    /// Sentences on several heaps, in the place of the rule that their values give.
    pub several: Option<String>,
    /// What else is known, in sentences.
    pub note: Option<&'static str>,
}

/// An explanation shows how the rules were read for so many parts of a sum.
const MAX_READINGS: usize = 3;

impl AnyGame {
    pub fn strategy_subject(
        &self,
        play: Play,
        session: &Session,
    ) -> Result<(StrategySubject, StrategyWording)> {
        let (mut state, mut constants) = ("n", Vec::new());
        let (mut basis, mut wording) = (StrategyBasis::Proof, StrategyWording::default());
        let rules = match self {
            Self::Custom(custom) => return Ok((custom.strategy_subject(session)?, wording)),
            Self::Nim(nim) => nim.written_rules(),
            Self::TwentyOne(game) => {
                wording.meaning = Some("n is the distance to the target");
                wording.is_one_heap = true;
                game.written_rules()
            }
            Self::Octal(octal) => octal.written_rules(),
            Self::Subtraction(game) => {
                let takes = game.takes().iter().map(|&take| Constant::Number(take.into()));
                constants.push(("takes".to_owned(), Constant::List(takes.collect())));
                "n - k for k in takes".to_owned()
            }
            Self::Wythoff(_) => {
                (state, wording.is_one_heap) = ("a, b", true);
                WYTHOFF.to_owned()
            }
            Self::FibonacciNim(_) => {
                (state, wording.is_one_heap) = ("n, max_take", true);
                wording.lost_when = Some(match play {
                    Play::Normal => "n is 0, or max_take is less than the smallest term of n",
                    Play::Misere => {
                        "there is a move, and either n is 1 or max_take is less than the smallest \
                         term of n - 1"
                    }
                });
                wording.meaning = Some("n is the tokens in the heap");
                wording.note = Some(
                    "The terms of a number come from taking away the largest Fibonacci number again \
                     and again, as in 20 = 13 + 5 + 2. To win, take that smallest term.",
                );
                FIBONACCI_NIM.to_owned()
            }
            // A move that enlarges a heap or a gap can be undone, so these two have Nim's values.
            Self::PokerNim(_) => {
                wording.note = Some(POKER_NIM_NOTE);
                NIM.to_owned()
            }
            Self::Northcott(_) => {
                (wording.noun, wording.note) = (Some("row"), Some(NORTHCOTT_NOTE));
                wording.meaning = Some("n is the number of empty squares between its checkers");
                if play == Play::Misere {
                    (basis, wording.note) = (StrategyBasis::Absent, Some(MISERE_NORTHCOTT_NOTE));
                }
                NIM.to_owned()
            }
            Self::CircularNim(game) => {
                let circles = game.intact_circles(play, session)?;
                basis = StrategyBasis::Theorem(circles.values, circles.normal_values);
                (wording.noun, wording.several) =
                    (Some("intact circle"), Some(circles.beside_rows));
                game.written_cuts()
            }
            _ => {
                let detail = "A strategy is found for `custom`, `nim`, `circular_nim`, `poker_nim`, \
                              `northcott`, `twenty_one`, `subtraction`, `wythoff`, `fibonacci_nim`, \
                              and `octal` with its presets. For another game, write its rules as \
                              `custom`.";
                return Err(Error::unsupported(detail).at("game"));
            }
        };
        let zero = if state == "n" { Heap::Count(0) } else { Heap::Tuple([0, 0].into()) };
        let (state, constants) = (state.to_owned(), constants.into_iter().collect());
        let rules = RuleText::new(RuleSource { state, rules, constants, ..RuleSource::default() });
        let has_several_heaps = self.heap_count() > 1;
        Ok((StrategySubject { rules, zero, has_several_heaps, basis }, wording))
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
