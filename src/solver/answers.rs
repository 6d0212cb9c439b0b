//! The four questions about a position, each from its analyst to its reply.

use std::hash::Hash;

use hashbrown::HashSet;
use xxhash_rust::xxh3::Xxh3;

use super::Options;
use super::analyst::Analyst;
use super::entries::Entries;
use super::opponent;
use super::page::{fill, next_offset};
use super::reply::{Analysis, Entry, Line, MoveList, Played, ValuedEntry};
use crate::engine::{Explanation, Moves, Rules, Session};
use crate::error::{ErrorCode, Result};
use crate::games::{AnyMove, Move, Position};
use crate::theory::{Nimber, Outcome};

/// The answer in a sentence. `action` is the best move's, or `None` when the game is over.
fn summary(position: &Position, outcome: Outcome, action: Option<&str>) -> String {
    let goal = position.info().goals.of(position.play());
    let [left, right] = position.info().players;
    let (mover, aside) = position
        .state()
        .to_move()
        .map_or(("The player to move", " "), |side| (side.pick(left, right), ", who is to move, "));
    let (verb, reason) = match (action, outcome) {
        (Some(action), Outcome::N) => ("wins", action),
        (Some(_), Outcome::P) => ("loses", "no move wins against best play"),
        (Some(action), Outcome::D) => ("draws", action),
        (None, Outcome::N) => ("has won", "the game is over"),
        (None, _) => ("has lost", "the game is over"),
    };
    let end = if outcome == Outcome::D { ". With best play the game never ends." } else { "." };
    [mover, aside, verb, " (", goal, "): ", reason, end].concat()
}

/// Why a finished game has ended as it has.
fn ending(position: &Position, outcome: Outcome) -> String {
    let goal = position.info().goals.of(position.play());
    let [left, right] = position.info().players;
    let winner = match (position.state().to_move(), outcome) {
        (None, Outcome::N) => "the player whose turn it is",
        (None, _) => "the player who moved last",
        (Some(mover), Outcome::N) => mover.pick(left, right),
        (Some(mover), _) => mover.pick(right, left),
    };
    format!("No move is left. The rule is “{goal}”, so {winner} has won.")
}

fn number(value: Option<Nimber>) -> Option<u64> {
    value.map(|Nimber(number)| number)
}

fn explanation(
    analyst: &Analyst<'_>,
    position: &Position,
    options: &Options,
    session: &Session,
) -> Result<Option<Explanation>> {
    if !options.explain {
        return Ok(None);
    }
    session.budget.spend(5 * position.state().move_work())?;
    let mut explanation = analyst.solution.explain(session.numbering)?;
    if analyst.moves.is_over() {
        explanation.sentences = vec![ending(position, analyst.outcome())];
    } else if let Some(rule) = position.state().cheap_rule(position.play(), session)? {
        // After the sentence on where the values come from.
        explanation.sentences.insert(explanation.sentences.len().min(1), rule);
    }
    explanation.sentences.splice(..0, position.state().readings(session)?);
    Ok(Some(explanation))
}

pub(super) fn solve(position: &Position, options: &Options, session: &Session) -> Result<Analysis> {
    solve_within(position, options, session, |analysis| analysis, |analysis| analysis)
}

/// Solves a position for a larger reply, whose size limits the page. `wrap` puts the analysis in that
/// reply, and `find` gives it back.
pub(super) fn solve_within<R: serde::Serialize>(
    position: &Position,
    options: &Options,
    session: &Session,
    wrap: impl FnOnce(Analysis) -> R,
    find: impl FnOnce(&mut R) -> &mut Analysis,
) -> Result<R> {
    let analyst = Analyst::new(position, session)?;
    let (evaluation, outcome) = (analyst.solution.evaluation(), analyst.outcome());
    let left_by_best = analyst.outcome_after_best();
    let (winning_ids, winning_move_count) = analyst.winning_moves(options.offset, options.limit)?;
    let remoteness = analyst.remoteness()?;
    let entries = Entries::new(position, options, session);
    let best = analyst.best_move(remoteness)?;
    let chosen_entry = |skill| {
        let Some(best) = best else { return Ok(None) };
        session.budget.spend(position.state().move_work())?;
        let id = opponent::choose(
            &analyst,
            position,
            best,
            skill,
            options.seed.as_deref().unwrap_or_default(),
        );
        let left = match id == best || outcome == Outcome::P {
            true => left_by_best,
            false => analyst.solution.evaluation_after(id)?.outcome,
        };
        entries.of(analyst.moves.nth(id), left).map(Some)
    };
    let chosen_move = options.skill.map(chosen_entry).transpose()?;
    let best = best.map(|id| analyst.moves.nth(id)).map(|best| (entries.describe(&best), best));
    let mut reply = wrap(Analysis {
        position: position.clone(),
        outcome,
        winner: position.state().to_move().and_then(|mover| match outcome {
            Outcome::N => Some(mover),
            Outcome::P => Some(mover.other()),
            Outcome::D => None,
        }),
        grundy: number(evaluation.grundy),
        normal_grundy: number(evaluation.normal),
        game_over: best.is_none(),
        remoteness,
        summary: summary(position, outcome, best.as_ref().map(|(text, _)| text.action())),
        best_move: best
            .map(|(text, best)| entries.with_text(text, best, left_by_best))
            .transpose()?,
        chosen_move,
        winning_moves: Vec::new(),
        winning_move_count,
        next_offset: None,
        explanation: explanation(&analyst, position, options, session)?,
    });
    let page = fill(
        &reply,
        position,
        options,
        &session.budget,
        winning_ids.iter().map(|&id| entries.of(analyst.moves.nth(id), Outcome::P)),
    )?;
    let analysis = find(&mut reply);
    analysis.next_offset = next_offset(options, page.len(), winning_move_count);
    analysis.winning_moves = page;
    Ok(reply)
}

pub(super) fn moves(position: &Position, options: &Options, session: &Session) -> Result<MoveList> {
    let analyst = Analyst::new(position, session)?;
    let (mut ids, winning_move_count) = analyst.winning_moves(options.offset, options.limit)?;
    let offset_in_others = options.offset.saturating_sub(winning_move_count);
    ids.extend(analyst.other_moves(offset_in_others, options.limit - ids.len())?);
    let mut list = MoveList {
        position: position.clone(),
        moves: Vec::new(),
        move_count: analyst.moves.count(),
        winning_move_count,
        next_offset: None,
        explanation: explanation(&analyst, position, options, session)?,
    };
    let entries = Entries::new(position, options, session);
    let (remoteness_after, stalls) = (analyst.remoteness_after()?, analyst.stalls()?);
    let valued = |id| {
        let (evaluation, remoteness) =
            (analyst.solution.evaluation_after(id)?, remoteness_after(id)?);
        Ok(ValuedEntry {
            entry: entries.of(analyst.moves.nth(id), evaluation.outcome)?,
            grundy: number(evaluation.grundy),
            normal_grundy: number(evaluation.normal),
            remoteness,
            stalls: evaluation.outcome == Outcome::P && stalls(id, remoteness),
        })
    };
    list.moves = fill(&list, position, options, &session.budget, ids.into_iter().map(valued))?;
    list.next_offset = next_offset(options, list.moves.len(), list.move_count);
    Ok(list)
}

pub(super) fn play(
    position: &Position,
    Move(chosen): &Move,
    options: &Options,
    session: &Session,
) -> Result<Played> {
    let chosen = position.legal(chosen, session).map_err(|error| match error.code() {
        ErrorCode::IllegalMove => error.at("move"),
        _ => error.under("position"),
    })?;
    let after = position.after(&chosen);
    let entry = Entries::new(position, options, session).of(chosen, Outcome::N)?;
    let wrap = |analysis: Analysis| {
        let (wins, draws) = (analysis.outcome == Outcome::P, analysis.outcome == Outcome::D);
        Played { played: Entry { wins, draws, ..entry }, analysis }
    };
    solve_within(&after, options, session, wrap, |reply| &mut reply.analysis)
        .map_err(|error| error.under("position"))
}

pub(super) fn line(position: &Position, options: &Options, session: &Session) -> Result<Line> {
    let mut reply = Line {
        position: position.clone(),
        line: Vec::new(),
        complete: false,
        repeats: false,
        next_offset: None,
        explanation: explanation(&Analyst::new(position, session)?, position, options, session)?,
    };
    let mut game = BestPlay { position: position.clone(), drawn: HashSet::new(), session };
    for _ in 0..options.offset {
        if game.step()?.is_none() {
            break;
        }
    }
    let mut moves_made = 0;
    let next_entry = || {
        let step = game.step().transpose()?;
        moves_made += 1;
        Some(step.and_then(|(before, best, left)| {
            Entries::new(&before, options, session).of(best, left)
        }))
    };
    reply.line = fill(
        &reply,
        position,
        options,
        &session.budget,
        std::iter::from_fn(next_entry).take(options.limit),
    )?;
    if moves_made == reply.line.len() {
        reply.complete = game.position.state().moves(session)?.is_over();
        reply.repeats = !game.drawn.is_empty() && game.step()?.is_none();
    }
    let goes_on = !reply.complete && !reply.repeats;
    reply.next_offset = goes_on.then(|| options.offset + reply.line.len() as u128);
    Ok(reply)
}

/// A game in which both sides make their best moves.
struct BestPlay<'a> {
    position: Position,
    /// In a draw, a digest of each position so far. No other game can repeat.
    drawn: HashSet<u128>,
    session: &'a Session,
}

fn digest(position: &Position) -> u128 {
    let mut hasher = Xxh3::new();
    position.hash(&mut hasher);
    hasher.digest128()
}

impl BestPlay<'_> {
    /// Makes the next move, unless there is none or it would bring back a position. Gives the
    /// position before it, the move, and the outcome that it leaves.
    fn step(&mut self) -> Result<Option<(Position, AnyMove, Outcome)>> {
        let analyst = Analyst::new(&self.position, self.session)?;
        let left = analyst.outcome_after_best();
        let best = analyst.best_move(analyst.remoteness()?)?.map(|id| analyst.moves.nth(id));
        drop(analyst);
        let Some(best) = best else { return Ok(None) };
        let after = self.position.after(&best);
        if left == Outcome::D {
            self.drawn.insert(digest(&self.position));
            if self.drawn.contains(&digest(&after)) {
                return Ok(None);
            }
        }
        Ok(Some((std::mem::replace(&mut self.position, after), best, left)))
    }
}
