//! Records what a running script reads of the world, which decides when its result can be reused.

use std::ops::Range;

use crate::script::value::{MAX_CACHED_WEIGHT, Query};
use crate::world::{Random, Value};

/// A call with more reads than this is not worth caching.
const MAX_READS: usize = 128;
/// A call is not cached if its random draws together have more outcomes than this, since each needs its own subtree.
const MAX_OUTCOMES: u64 = 32;

/// A query with its answer, or a random draw with its outcome.
#[derive(Clone, Debug)]
pub enum Read {
    Query(Query, Value),
    Draw(RandomDraw, u64),
}

/// A draw of a random number below `bound`.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomDraw {
    pub bound: u64,
    /// Set if the script only learns whether the number is in this range, as with `game.chance(..)`.
    pub within: Option<Range<u64>>,
}

impl RandomDraw {
    /// What the script learns: the number itself, or with `within`, 1 if it is in that range and 0 if not.
    #[inline]
    pub fn outcome(&self, number: u64) -> u64 {
        self.within.as_ref().map_or(number, |range| range.contains(&number).into())
    }

    #[inline]
    pub fn make(&self, random: &mut Random) -> u64 {
        self.outcome(random.below(self.bound))
    }

    pub fn outcomes(&self) -> u64 {
        if self.within.is_some() { 2 } else { self.bound }
    }
}

/// Why a result cannot be cached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UncacheableReason {
    Print,
    WideDraw,
    ManyReads,
    HeavyValue,
    /// The call used this API function, whose answer is too long to compare.
    LongAnswer(&'static str),
}

impl UncacheableReason {
    pub fn describe(self) -> String {
        match self {
            UncacheableReason::Print => "it prints".to_owned(),
            UncacheableReason::WideDraw => format!("its random draws have over {MAX_OUTCOMES} outcomes"),
            UncacheableReason::ManyReads => format!("it reads over {MAX_READS} things"),
            UncacheableReason::HeavyValue => "it reads or returns a long list, text or area".to_owned(),
            UncacheableReason::LongAnswer(function) => format!("it uses {function}"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Logging {
    #[default]
    Off,
    On,
    /// Logging was on, until the script did something that cannot be cached.
    Stopped(UncacheableReason),
}

#[derive(Clone, Default)]
pub struct ReadLog {
    state: Logging,
    reads: Vec<Read>,
    /// The value of `touches` just after the latest draw. While the two are equal, nothing has been read since.
    latest_draw: Option<u64>,
    /// Counts each time that a script reads or changes anything but its local variables, even with logging off.
    touches: u64,
}

impl ReadLog {
    pub fn begin(&mut self, state: Logging) {
        self.state = state;
        self.reads.clear();
        self.latest_draw = None;
    }

    pub fn state(&self) -> Logging {
        self.state
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.state == Logging::On
    }

    /// Everything that was read, or `None` if logging is off or was stopped.
    pub fn reads(&self) -> Option<&[Read]> {
        if self.is_on() { Some(&self.reads) } else { None }
    }

    pub fn touches(&self) -> u64 {
        self.touches
    }

    #[inline]
    pub fn touch(&mut self) {
        self.touches += 1;
    }

    pub fn stop(&mut self, reason: UncacheableReason) {
        self.touch();
        if self.is_on() {
            self.state = Logging::Stopped(reason);
        }
    }

    pub fn note_answer(&mut self, query: &Query, answer: &Value) {
        if !self.is_on() || self.reads.iter().any(|read| matches!(read, Read::Query(earlier, _) if earlier == query)) {
            return;
        }
        if answer.weight() > MAX_CACHED_WEIGHT {
            self.stop(UncacheableReason::HeavyValue);
        } else {
            self.push(Read::Query(query.clone(), answer.clone()));
        }
    }

    pub fn note_draw(&mut self, draw: RandomDraw, number: u64) {
        self.touch();
        if self.is_on() {
            let outcome = draw.outcome(number);
            self.push(Read::Draw(draw, outcome));
            self.check_draw_outcomes();
        }
    }

    /// Records that the script only learns whether the number that it has just drawn is in `range`.
    pub fn narrow_latest_draw(&mut self, range: Range<u64>) {
        if self.latest_draw == Some(self.touches)
            && let Some(Read::Draw(draw @ RandomDraw { within: None, .. }, outcome)) = self.reads.last_mut()
        {
            draw.within = Some(range);
            *outcome = draw.outcome(*outcome);
            self.state = Logging::On;
            self.check_draw_outcomes();
        }
    }

    fn check_draw_outcomes(&mut self) {
        if !self.is_on() {
            return;
        }
        let outcomes = self.reads.iter().map(|read| if let Read::Draw(draw, _) = read { draw.outcomes() } else { 1 });
        if outcomes.fold(1, u64::saturating_mul) > MAX_OUTCOMES {
            self.stop(UncacheableReason::WideDraw);
        }
        self.latest_draw = Some(self.touches);
    }

    fn push(&mut self, read: Read) {
        if self.reads.len() < MAX_READS { self.reads.push(read) } else { self.stop(UncacheableReason::ManyReads) }
    }
}
