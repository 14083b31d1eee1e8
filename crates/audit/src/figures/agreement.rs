//! When a figure in a sentence is a fair rendering of one in a source.

use super::{Bound, Figure, Unit};

/// Rounding may move a figure this far with no warning: 1,183,000 is "1.2 million", but 14% is not "10%".
const SILENT_ROUNDING: f64 = 0.035;
/// After "about" or "nearly", it may move this far.
const STATED_ROUNDING: f64 = 0.1;
/// "More than 1,000" renders 1,400. A far larger figure is more likely to count something else.
const BOUND_REACH: f64 = 3.0;

impl Figure {
    /// The value of `source` in this figure's unit, where the two can be compared.
    fn value_of(&self, source: &Figure) -> Option<f64> {
        match (self.unit, source.unit) {
            (ours, theirs) if ours == theirs => Some(source.value * source.unit_size / self.unit_size),
            (Unit::Celsius, Unit::Fahrenheit) => Some((source.value - 32.0) / 1.8),
            (Unit::Fahrenheit, Unit::Celsius) => Some(source.value * 1.8 + 32.0),
            // "Pounds" is read as a weight, and may be money.
            (Unit::Money('£'), Unit::Mass) | (Unit::Mass, Unit::Money('£')) => Some(source.value),
            // Tables and ages leave the unit out: "aged 54" is "54 years old".
            (Unit::Plain, _) | (_, Unit::Plain) => Some(source.value).filter(|value| *value == self.value),
            _ => None,
        }
    }

    /// Whether `source` has the same value, rounding and bounds aside.
    pub(crate) fn equals(&self, source: &Figure) -> bool {
        self.value_of(source).is_some_and(|value| (value - self.value).abs() <= 1e-9 * value.abs())
    }

    /// Whether a writer who read `source` could fairly write this figure.
    pub(crate) fn renders(&self, source: &Figure) -> bool {
        use Bound::{About, Above, AtLeast, AtMost, Below, Exact, Nearly};
        let Some(value) = self.value_of(source) else { return false };
        if self.equals(source) {
            return !matches!(
                (self.bound, source.bound),
                (Above | AtLeast, Below | AtMost | Nearly)
                    | (Below | Nearly, Above | AtLeast)
                    | (AtMost, Above)
            );
        }
        let gap = (value - self.value).abs();
        let relative_gap = gap / value.abs();
        let rounds = gap <= self.step * 0.5001;
        let is_close = relative_gap <= STATED_ROUNDING && (rounds || relative_gap <= SILENT_ROUNDING);
        match self.bound {
            _ if self.unit == Unit::Ordinal => false,
            Exact => rounds && relative_gap <= SILENT_ROUNDING,
            About => is_close,
            Nearly => is_close && value < self.value,
            Above | AtLeast => {
                value > self.value
                    && value <= self.value * BOUND_REACH
                    && !matches!(source.bound, Below | AtMost)
            }
            Below | AtMost => {
                value < self.value
                    && value >= self.value / BOUND_REACH
                    && !matches!(source.bound, Above | AtLeast)
            }
        }
    }

    /// Whether `source` is the kind of figure that could stand in this one's place.
    pub(crate) fn is_like(&self, source: &Figure) -> bool {
        let has_unit = |figure: &Figure| !matches!(figure.unit, Unit::Plain | Unit::Ordinal);
        let swaps_unit = self.value == source.value && has_unit(self) && has_unit(source);
        swaps_unit || self.value_of(source).is_some()
    }

    /// Whether both could be true of one thing, as "more than 500" and "800" can.
    pub(crate) fn is_compatible_with(&self, source: &Figure) -> bool {
        let Some(value) = self.value_of(source) else { return false };
        let opens_up = |figure: &Figure| matches!(figure.bound, Bound::Above | Bound::AtLeast);
        let opens_down = |figure: &Figure| matches!(figure.bound, Bound::Below | Bound::AtMost);
        if self.equals(source) {
            return self.renders(source);
        }
        source.renders(self)
            || (value > self.value && (opens_up(self) || opens_down(source)))
            || (value < self.value && (opens_down(self) || opens_up(source)))
    }
}

#[cfg(test)]
mod tests {
    use crate::figures;

    fn renders(sentence: &str, source: &str) -> bool {
        figures(sentence)[0].renders(&figures(source)[0])
    }

    #[test]
    fn fair_renderings_pass() {
        for (sentence, source) in [
            ("1.2 million", "1,183,000"),
            ("about 500", "487"),
            ("nearly half of them", "48 per cent"),
            ("more than $3bn", "3.4 billion dollars"),
            ("two years", "24 months"),
            ("about 62 miles", "100 km"),
            ("a year and a half", "eighteen months"),
            ("500 megawatts", "0.5 GW"),
            ("one in four", "25%"),
            ("86°F", "30 degrees Celsius"),
        ] {
            assert!(renders(sentence, source), "{sentence} for {source}");
        }
    }

    #[test]
    fn unfair_renderings_fail() {
        for (sentence, source) in [
            ("1.2 billion", "1,200,000"),
            ("10%", "14%"),
            ("nearly 500", "520"),
            ("more than half of them", "48%"),
            ("more than 300", "fewer than 300"),
            ("3%", "3 percentage points"),
            ("40 miles", "40 km"),
            ("€5m", "$5m"),
            ("213", "212"),
        ] {
            assert!(!renders(sentence, source), "{sentence} for {source}");
        }
    }
}
