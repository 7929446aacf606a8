//! Sixty steps a second, whatever the display does.

use std::time::Duration;

use crate::world::TICKS_PER_SECOND;

pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a longer stall the lost time is given up, so that the game does not race ahead of the player.
pub const MAX_CATCH_UP: u32 = 4;

/// A pacer's times are since any fixed moment.
pub struct Pacer {
    next: Duration,
}

impl Pacer {
    pub fn new(now: Duration) -> Pacer {
        Pacer { next: now }
    }

    pub fn next_step(&self) -> Duration {
        self.next
    }

    /// How many steps to run for a frame at `now`.
    pub fn steps_due(&mut self, now: Duration) -> u32 {
        self.steps_due_by(now, now)
    }

    /// How many steps to run for a frame at `now`, counting those that fall due by `cutoff`.
    pub fn steps_due_by(&mut self, cutoff: Duration, now: Duration) -> u32 {
        let Some(late) = cutoff.checked_sub(self.next) else { return 0 };
        let due = u32::try_from(late.as_nanos() / STEP.as_nanos()).unwrap_or(u32::MAX).saturating_add(1);
        // A stall tends to end on a frame, so the steps go on half a step out of phase with the frames.
        self.next = if due > MAX_CATCH_UP { now + STEP / 2 } else { self.next + STEP * due };
        due.min(MAX_CATCH_UP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_frame_rate_gives_sixty_steps_a_second() {
        for frames_a_second in [20, 59, 60, 144] {
            let start = Duration::ZERO;
            let mut pacer = Pacer::new(start);
            let times =
                (0..=10 * frames_a_second).map(|frame| start + Duration::from_secs(frame.into()) / frames_a_second);
            assert_eq!(times.map(|now| pacer.steps_due(now)).sum::<u32>(), 601, "at {frames_a_second}");
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let start = Duration::ZERO;
        let mut pacer = Pacer::new(start);
        let later = start + Duration::from_secs(5);
        assert_eq!(pacer.steps_due(later), MAX_CATCH_UP);
        assert_eq!(pacer.next_step(), later + STEP / 2);
        assert_eq!(pacer.steps_due(later + STEP), 1);
    }
}
