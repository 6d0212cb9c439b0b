//! The library's entry point.

use std::fmt;
use std::sync::Arc;

use super::finder::PositionSearch;
use super::quotient::{QuotientReply, QuotientRequest};
use super::review::review;
use super::sequence::SequenceRequest;
use super::strategy::{Strategy, StrategyQuestion};
use super::{
    Analysis, BigQuery, Line, MoveList, Options, Played, PositionList, Review, SequenceReply,
    answers,
};
use crate::budget::{Cutoff, Watcher};
use crate::engine::{Caches, Numbering, Session};
use crate::error::Error;
use crate::games::{Move, Position};
use crate::input::{Object, Query, Value, decode};
use crate::limits::Limits;

/// Answers questions about positions, and keeps the tables it builds for the next question.
///
/// Clones share those tables, and may be used from any thread. An answer depends on the question
/// and the [`Limits`] alone, never on what was asked before.
#[derive(Clone)]
pub struct Solver {
    pub(super) caches: Arc<Caches>,
    pub(super) cutoff: Cutoff,
}

impl Solver {
    /// A solver with the default limits.
    pub fn new() -> Self {
        Self::with_limits(Limits::default())
    }

    /// A solver with other limits.
    pub fn with_limits(limits: Limits) -> Self {
        Self { caches: Arc::new(Caches::new(limits)), cutoff: Cutoff::Never }
    }

    /// Its limits.
    pub fn limits(&self) -> &Limits {
        &self.caches.limits
    }

    /// A solver with the same tables, whose calls end with
    /// [`ErrorCode::Interrupted`](crate::ErrorCode::Interrupted) once `should_stop` says so. That is
    /// asked on the calling thread, many times a millisecond. The tables keep what has been built.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use nim_solver::{ErrorCode, Solver};
    ///
    /// let deadline = Instant::now() + Duration::from_millis(1);
    /// let hurried = Solver::new().cancelled_when(move || Instant::now() > deadline);
    /// let refusal = hurried.sequence("game=grundys_game&count=1000000").unwrap_err();
    /// assert_eq!(refusal.code(), ErrorCode::Interrupted);
    /// ```
    pub fn cancelled_when(&self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let cutoff = Cutoff::Watched(Watcher::new(move |_| should_stop()), Box::default());
        Self { caches: Arc::clone(&self.caches), cutoff }
    }

    /// The outcome, values, best move and a page of winning moves.
    ///
    /// # Errors
    ///
    /// If an exact answer would pass a limit.
    ///
    /// ```
    /// use nim_solver::{ErrorCode, Options, Solver};
    ///
    /// let wild = r#"{"game": "grundys_game", "play": "misere", "heaps": [1000]}"#.parse()?;
    /// let refusal = Solver::new().solve(&wild, &Options::default()).unwrap_err();
    /// assert_eq!(refusal.code(), ErrorCode::LimitExceeded);
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn solve(&self, position: &Position, options: &Options) -> Result<Analysis, Error> {
        answers::solve(position, options, &self.session_for(options, self.cutoff.clone())?)
    }

    /// A page of the legal moves, each valued, the winning ones first.
    ///
    /// # Errors
    ///
    /// If an exact answer would pass a limit.
    pub fn moves(&self, position: &Position, options: &Options) -> Result<MoveList, Error> {
        answers::moves(position, options, &self.session_for(options, self.cutoff.clone())?)
    }

    /// Checks a move, makes it, and solves the position after it.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or an exact answer would pass a limit.
    ///
    /// ```
    /// use nim_solver::{Options, Position, Solver};
    ///
    /// let position = Position::from_query("game=twenty_one&total=17")?;
    /// let chosen = position.read_move(r#"{"add": 3}"#)?;
    /// let reply = Solver::new().play(&position, &chosen, &Options::default())?;
    /// assert_eq!((reply.played.say, reply.played.wins), (Some(20), true));
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn play(
        &self,
        position: &Position,
        chosen: &Move,
        options: &Options,
    ) -> Result<Played, Error> {
        answers::play(position, chosen, options, &self.session_for(options, self.cutoff.clone())?)
    }

    /// The best moves of both sides, to the end of the game or of the page.
    ///
    /// # Errors
    ///
    /// If an exact answer would pass a limit.
    pub fn line(&self, position: &Position, options: &Options) -> Result<Line, Error> {
        answers::line(position, options, &self.session_for(options, self.cutoff.clone())?)
    }

    /// Judges each move of a game that starts at `position`, and solves the position after the last.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or an exact answer would pass a limit.
    ///
    /// ```
    /// use nim_solver::{Options, Position, Solver};
    ///
    /// let start = Position::from_query("game=twenty_one&total=17")?;
    /// let moves = [start.read_move(r#"{"say": 18}"#)?, start.read_move(r#"{"say": 20}"#)?];
    /// let review = Solver::new().review(&start, &moves, &Options::default())?;
    /// assert_eq!(review.moves[0].better.as_ref().unwrap().say, Some(20));
    /// assert!(!review.moves[1].mistake);
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn review(
        &self,
        position: &Position,
        moves: &[Move],
        options: &Options,
    ) -> Result<Review, Error> {
        review(position, moves, options, &self.session_for(options, self.cutoff.clone())?)
    }

    /// Finds positions, for the JSON that `/v1/positions` takes.
    ///
    /// # Errors
    ///
    /// If the JSON is not such a request, or an exact answer would pass a limit.
    ///
    /// ```
    /// let lost = r#"{"position": {"game": "21", "total": {"min": 0, "max": 20}},
    ///                "where": {"outcome": "P"}}"#;
    /// let found = nim_solver::Solver::new().positions(lost, &Default::default())?;
    /// assert_eq!(found.count, Some(6));
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn positions(
        &self,
        json: impl AsRef<[u8]>,
        options: &Options,
    ) -> Result<PositionList, Error> {
        let text = decode(json.as_ref())?;
        let search = PositionSearch::read(
            &mut Object::of(Value::parse(&text)?, "a search for positions")?,
            options,
        )?;
        search
            .answer(options, &self.session_for(options, self.cutoff.clone())?.for_many_positions())
    }

    /// Who wins from every heap of the position's game, proved, and the verdict on a `claim`: a
    /// condition that is said to hold of exactly the lost heaps.
    ///
    /// # Errors
    ///
    /// If the claim has a mistake, or if the game is not proved and no claim is found to be false.
    ///
    /// ```
    /// use nim_solver::{HeapCounts, Position, Solver};
    ///
    /// let position = Position::from_query("game=subtraction&takes=1,3,4&heaps=10")?;
    /// let strategy = Solver::new().strategy(&position, Some("n % 2 == 0"))?;
    /// assert_eq!(strategy.lost.unwrap().formula.unwrap(), "n % 7 in (0, 2)");
    /// assert_eq!(strategy.claim.unwrap().counterexample, Some(HeapCounts::One(4)));
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn strategy(&self, position: &Position, claim: Option<&str>) -> Result<Strategy, Error> {
        StrategyQuestion::new(position.clone(), claim).answer(self.session(self.cutoff.clone()))
    }

    /// The values of single heaps, for the query string that `/v1/sequence` takes.
    ///
    /// # Errors
    ///
    /// If the query does not give a heap game's rules, or an exact answer would pass a limit.
    ///
    /// ```
    /// let kayles = nim_solver::Solver::new().sequence("game=kayles&count=6")?;
    /// assert_eq!(kayles.values, [0, 1, 2, 3, 1, 4]);
    /// assert_eq!((kayles.period, kayles.preperiod), (Some(12), Some(71)));
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn sequence(&self, query: &str) -> Result<SequenceReply, Error> {
        self.sequence_of(&read_rules(query, SequenceRequest::read)?)
    }

    /// As [`Solver::sequence`], for a typed request.
    ///
    /// # Errors
    ///
    /// If an exact answer would pass a limit.
    ///
    /// ```
    /// use nim_solver::{Position, SequenceRequest, Solver};
    ///
    /// let position = Position::from_query("game=subtraction&takes=1,3,4&heaps=10")?;
    /// let mut request = SequenceRequest::new(&position)?;
    /// (request.from, request.count) = (7_000, 5);
    /// assert_eq!(Solver::new().sequence_of(&request)?.values, [0, 1, 0, 1, 2]);
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn sequence_of(&self, request: &SequenceRequest) -> Result<SequenceReply, Error> {
        request.answer(&self.session(self.cutoff.clone()))
    }

    /// The misère quotient of a heap game, for the query string that `/v1/quotient` takes.
    ///
    /// # Errors
    ///
    /// If the query does not give a heap game's rules, or its `heap` is past the limits.
    ///
    /// ```
    /// let kayles = nim_solver::Solver::new().quotient("game=kayles")?;
    /// assert_eq!((kayles.order, kayles.p_count), (40, 9));
    /// assert_eq!((kayles.period, kayles.normal_past), (Some(12), Some(25)));
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn quotient(&self, query: &str) -> Result<QuotientReply, Error> {
        self.quotient_of(&read_rules(query, QuotientRequest::read)?)
    }

    /// As [`Solver::quotient`], for a typed request.
    ///
    /// # Errors
    ///
    /// If its `heap` is past the limits.
    ///
    /// ```
    /// use nim_solver::{Position, QuotientRequest, Solver};
    ///
    /// let position = Position::from_query("game=nim&play=normal&heaps=9")?;
    /// let mut request = QuotientRequest::new(&position)?;
    /// request.heap = Some(3);
    /// assert_eq!(Solver::new().quotient_of(&request)?.order, 6);
    /// # Ok::<(), nim_solver::Error>(())
    /// ```
    pub fn quotient_of(&self, request: &QuotientRequest) -> Result<QuotientReply, Error> {
        request.answer(&self.session(self.cutoff.clone()))
    }

    pub(super) fn session(&self, cutoff: Cutoff) -> Session {
        Session::new(&self.caches, cutoff)
    }

    pub(super) fn session_for(&self, options: &Options, cutoff: Cutoff) -> Result<Session, Error> {
        let mut session = self.session(cutoff);
        session.numbering = Numbering(options.checked()?.count_from);
        Ok(session)
    }
}

/// `big` is allowed, as in a link, though it changes nothing in a typed reply.
fn read_rules<T>(query: &str, read: fn(&mut Object<'_>) -> Result<T, Error>) -> Result<T, Error> {
    let query = Query::parse(query);
    let parameters = &mut query.object()?;
    BigQuery::read(parameters)?;
    read(parameters)
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").finish_non_exhaustive()
    }
}
