//! What a running script has learnt of the world, which says when its result can be used again.

use std::ops::Range;

use crate::script::value::Query;
use crate::world::{Random, Value};

/// A decision that reads more than this is not worth remembering.
const MAX_READS: usize = 128;
/// Nor is one that reads or passes on a heavier value, which would have to be kept with it.
pub const MAX_REMEMBERED_WEIGHT: usize = 8;
/// Nor one whose draws can fall in more ways than this, each of which would need all that follows it learnt anew.
const MAX_OUTCOMES: u64 = 32;

#[derive(Clone, Debug)]
pub enum Read {
    Asked(Query, Value),
    Drawn(RandomDraw, u64),
}

/// A random number below `bound`.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomDraw {
    pub bound: u64,
    /// Set when the script only learns whether the number lies in here.
    pub within: Option<Range<u64>>,
}

impl RandomDraw {
    /// What the script learns of the number.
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

/// Why a result cannot be used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UncacheableReason {
    Print,
    WideDraw,
    ManyReads,
    HeavyValue,
    /// The function of the API whose answer is too long to compare.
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
    /// It was on, until the script did this.
    Stopped(UncacheableReason),
}

#[derive(Clone, Default)]
pub struct ReadLog {
    state: Logging,
    reads: Vec<Read>,
    /// `touches` after the latest draw, if that is the last of `reads`.
    latest_draw: Option<u64>,
    /// Goes up whenever a script reads or changes anything but its own variables, logged or not.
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

    /// All that was read, unless something stood in the way.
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

    pub fn stop(&mut self, obstacle: UncacheableReason) {
        self.touch();
        if self.is_on() {
            self.state = Logging::Stopped(obstacle);
        }
    }

    pub fn note_answer(&mut self, question: &Query, answer: &Value) {
        if !self.is_on() || self.reads.iter().any(|read| matches!(read, Read::Asked(earlier, _) if earlier == question))
        {
            return;
        }
        if answer.weight() > MAX_REMEMBERED_WEIGHT {
            return self.stop(UncacheableReason::HeavyValue);
        }
        self.push(Read::Asked(question.clone(), answer.clone()));
    }

    pub fn note_draw(&mut self, draw: RandomDraw, number: u64) {
        self.touch();
        if self.is_on() {
            let outcome = draw.outcome(number);
            self.push(Read::Drawn(draw, outcome));
            self.judge_draws();
        }
    }

    /// Notes that all the script learns of the number that it has just drawn is whether it lies in this range.
    pub fn narrow_latest_draw(&mut self, range: Range<u64>) {
        if self.latest_draw == Some(self.touches)
            && let Some(Read::Drawn(draw @ RandomDraw { within: None, .. }, outcome)) = self.reads.last_mut()
        {
            draw.within = Some(range);
            *outcome = draw.outcome(*outcome);
            self.state = Logging::On;
            self.judge_draws();
        }
    }

    fn judge_draws(&mut self) {
        if !self.is_on() {
            return;
        }
        let outcomes = self.reads.iter().map(|read| if let Read::Drawn(draw, _) = read { draw.outcomes() } else { 1 });
        if outcomes.fold(1, u64::saturating_mul) > MAX_OUTCOMES {
            self.stop(UncacheableReason::WideDraw);
        }
        self.latest_draw = Some(self.touches);
    }

    fn push(&mut self, read: Read) {
        if self.reads.len() < MAX_READS { self.reads.push(read) } else { self.stop(UncacheableReason::ManyReads) }
    }
}
