//! Estimates from a sample of games, with their 95% intervals.

/// The normal distribution's bound for 95%.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub low: f64,
    pub value: f64,
    pub high: f64,
}

impl Estimate {
    /// With Wilson's interval, which stays sound near 0 and 1.
    pub fn of_share(count: u64, games: u64) -> Estimate {
        let games = games.max(1) as f64;
        let rate = count as f64 / games;
        let middle = rate + Z * Z / (2.0 * games);
        let scale = 1.0 + Z * Z / games;
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        let low = ((middle - spread) / scale).clamp(0.0, rate);
        Estimate { low, value: rate, high: ((middle + spread) / scale).clamp(rate, 1.0) }
    }
}

/// A running mean, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    count: f64,
    mean: f64,
    squared_deviations: f64,
}

impl Mean {
    pub fn add(&mut self, number: f64) {
        self.count += 1.0;
        let deviation = number - self.mean;
        self.mean += deviation / self.count;
        self.squared_deviations += deviation * (number - self.mean);
    }

    /// With the normal interval, which is too narrow for a handful of games. `None` without any.
    pub fn estimate(&self) -> Option<Estimate> {
        if self.count == 0.0 {
            return None;
        }
        let variance = self.squared_deviations / (self.count - 1.0).max(1.0);
        let spread = Z * (variance / self.count).sqrt();
        Some(Estimate { low: self.mean - spread, value: self.mean, high: self.mean + spread })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(Estimate { low, value, high }: Estimate) -> String {
        format!("{low:.3} {value:.3} {high:.3}")
    }

    #[test]
    fn intervals_are_the_textbook_ones() {
        let mut mean = Mean::default();
        assert_eq!(mean.estimate(), None);
        for number in [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0] {
            mean.add(number);
        }
        assert_eq!(rounded(mean.estimate().unwrap()), "3.518 5.000 6.482");
        assert_eq!(rounded(Estimate::of_share(0, 10)), "0.000 0.000 0.278");
        assert_eq!(rounded(Estimate::of_share(50, 100)), "0.404 0.500 0.596");
    }
}
