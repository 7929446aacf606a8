//! The date and time of a save or a score. The host supplies it, and it never enters a game's state.

use std::fmt;

use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// A moment, with the player's time zone at that moment. A later timestamp is the greater one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp {
    pub unix_seconds: i64,
    /// How far local time is ahead of UTC.
    pub offset_seconds: i32,
}

impl Timestamp {
    /// A short form for a list: "Today, 09:15" on the same day as `now`, and otherwise the date, as in "2 Jan 2027".
    pub fn short_text(self, now: Timestamp) -> String {
        if self.local().date() == now.local().date() {
            format!("Today, {}", self.time_text())
        } else {
            self.date_text()
        }
    }

    fn date_text(self) -> String {
        let local = self.local();
        format!("{} {} {}", local.day(), MONTHS[local.month() as usize - 1], local.year())
    }

    fn time_text(self) -> String {
        format!("{:02}:{:02}", self.local().hour(), self.local().minute())
    }

    /// The local date and time. A number that is out of range, as in an edited file, counts as 0.
    fn local(self) -> DateTime {
        let offset = Offset::from_seconds(self.offset_seconds).unwrap_or(Offset::UTC);
        offset.to_datetime(jiff::Timestamp::from_second(self.unix_seconds).unwrap_or_default())
    }
}

/// Writes the local date and time, as in "2 Jan 2027, 09:15".
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.date_text(), self.time_text())
    }
}

#[cfg(test)]
mod tests {
    use super::Timestamp;

    #[test]
    fn a_timestamp_reads_in_local_time_and_survives_absurd_numbers() {
        let new_year = |offset_seconds| Timestamp { unix_seconds: 1_798_761_600, offset_seconds };
        assert_eq!(new_year(19_800).to_string(), "1 Jan 2027, 05:30");
        assert_eq!(new_year(-3600).to_string(), "31 Dec 2026, 23:00");
        assert_eq!(new_year(3600).short_text(new_year(0)), "Today, 01:00");
        assert_eq!(new_year(-3600).short_text(new_year(0)), "31 Dec 2026");
        assert_eq!(Timestamp { unix_seconds: i64::MAX, offset_seconds: i32::MIN }.to_string(), "1 Jan 1970, 00:00");
    }
}
