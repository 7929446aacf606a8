//! Decides when to step the app, so that it gets 60 steps a second at any refresh rate.

use std::time::Duration;

use crate::world::TICKS_PER_SECOND;

const STEP: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// The most steps to run in one frame. Any further lost time is skipped, so that the game does not race ahead.
const MAX_CATCH_UP: u32 = 4;

/// A fixed-timestep clock. Times may be measured from any fixed moment.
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
    fn steps_due_by(&mut self, cutoff: Duration, now: Duration) -> u32 {
        let Some(late) = cutoff.checked_sub(self.next) else { return 0 };
        let due = u32::try_from(late.as_nanos() / STEP.as_nanos()).unwrap_or(u32::MAX).saturating_add(1);
        // A stall tends to end on a frame, so continue half a step out of phase with the frames.
        self.next = if due > MAX_CATCH_UP { now + STEP / 2 } else { self.next + STEP * due };
        due.min(MAX_CATCH_UP)
    }
}

/// A step may run this much early or late, to stay on the same side of a frame as the step before it.
const TOLERANCE: Duration = Duration::from_millis(1);

/// Spreads steps evenly over frames, for a host that can step only when the display draws a frame.
///
/// Frame times jitter. With a plain `Pacer`, steps due close to those times would give some frames two and others none.
#[derive(Default)]
pub struct FramePacer {
    /// `None` until the first frame.
    pacer: Option<Pacer>,
    /// Whether a step that falls due very near a frame runs in that frame, rather than in the next.
    runs_steps_early: bool,
}

impl FramePacer {
    /// How many steps to run for the frame with this timestamp.
    pub fn steps_due(&mut self, frame_time: Duration) -> u32 {
        let Some(pacer) = &mut self.pacer else {
            self.pacer = Some(Pacer::new(frame_time + STEP / 2));
            return 1;
        };
        let cutoff = if self.runs_steps_early { frame_time + TOLERANCE } else { frame_time.saturating_sub(TOLERANCE) };
        let steps = pacer.steps_due_by(cutoff, frame_time);
        // Half a step of offset is not enough: at 120 Hz that is the next frame's time, and at 59.94 Hz it drifts.
        let is_near = |step_time: Duration| step_time.abs_diff(frame_time) < 2 * TOLERANCE;
        if is_near(pacer.next_step()) {
            self.runs_steps_early = false;
        } else if steps > 0 && is_near(pacer.next_step().saturating_sub(STEP)) {
            self.runs_steps_early = true;
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_frame_rate_gives_sixty_steps_a_second() {
        for frames_a_second in [20, 59, 60, 144] {
            let mut pacer = Pacer::new(Duration::ZERO);
            let times = (0..=10 * frames_a_second).map(|frame| Duration::from_secs(frame.into()) / frames_a_second);
            assert_eq!(times.map(|now| pacer.steps_due(now)).sum::<u32>(), 601, "at {frames_a_second}");
        }
    }

    #[test]
    fn time_lost_in_a_stall_is_skipped() {
        let mut pacer = Pacer::new(Duration::ZERO);
        let later = Duration::from_secs(5);
        assert_eq!(pacer.steps_due(later), MAX_CATCH_UP);
        assert_eq!(pacer.next_step(), later + STEP / 2);
        assert_eq!(pacer.steps_due(later + STEP), 1);
    }

    /// The number of steps in each frame, on a display whose timestamps are up to 0.5 ms early or late.
    fn simulate(pacer: &mut FramePacer, start_ms: f64, hertz: f64, seconds: f64) -> Vec<u32> {
        let steps_of_frame = |frame: u64| {
            let noise = xxhash_rust::xxh3::xxh3_64_with_seed(&frame.to_le_bytes(), start_ms.to_bits());
            let time_ms = start_ms + 1000.0 * frame as f64 / hertz + (noise % 1001) as f64 / 1000.0 - 0.5;
            pacer.steps_due(Duration::from_secs_f64(time_ms / 1000.0))
        };
        (0..(seconds * hertz) as u64).map(steps_of_frame).collect()
    }

    /// For each step, the number of frames since the step before it.
    fn gaps(steps: &[u32]) -> Vec<usize> {
        let frames = steps.iter().enumerate().flat_map(|(frame, &count)| std::iter::repeat_n(frame, count as usize));
        frames.collect::<Vec<_>>().windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    fn assert_even(steps: &[u32], hertz: f64, allowed_gaps: &[usize]) {
        // The pacer needs a few frames to settle.
        let settled = &steps[4..];
        let uneven = gaps(settled).iter().filter(|gap| !allowed_gaps.contains(gap)).count();
        assert_eq!(uneven, 0, "at {hertz} Hz");
        let expected = 60.0 * settled.len() as f64 / hertz;
        assert!((f64::from(settled.iter().sum::<u32>()) - expected).abs() < 1.5, "at {hertz} Hz");
    }

    #[test]
    fn steps_are_even_despite_jitter_at_the_start_and_after_any_stall() {
        for (hertz, allowed_gaps) in [(60.0, &[1][..]), (120.0, &[2]), (144.0, &[2, 3]), (240.0, &[4])] {
            for stall_ms in (100..140).chain([5000]).map(f64::from) {
                let mut pacer = FramePacer::default();
                assert_even(&simulate(&mut pacer, stall_ms, hertz, 5.0), hertz, allowed_gaps);
                let after_stall = simulate(&mut pacer, 5000.0 + 2.0 * stall_ms, hertz, 5.0);
                assert_eq!(after_stall[0], MAX_CATCH_UP);
                assert_even(&after_stall, hertz, allowed_gaps);
            }
        }
    }

    #[test]
    fn a_display_that_drifts_gets_only_the_uneven_steps_that_keep_the_speed() {
        // `drift` is how many frames the display gains or loses against the steps in 100 seconds.
        for (hertz, usual_gap, drift) in [(59.94, 1, 6), (60.05, 1, 5), (119.88, 2, 12)] {
            let steps = simulate(&mut FramePacer::default(), 10.0, hertz, 100.0);
            let uneven = gaps(&steps).iter().filter(|&&gap| gap != usual_gap).count();
            assert!(uneven.abs_diff(drift) <= 1, "{uneven} at {hertz} Hz");
            assert!(steps.iter().sum::<u32>().abs_diff(6000) <= 1, "at {hertz} Hz");
        }
    }
}
