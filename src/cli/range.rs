//! Value parsers whose one complaint names the range. clap adds the flag.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A number in `range`, which NaN never is.
pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone + Send + Sync {
    within("a number", range)
}

/// A whole number in `range`.
pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync,
{
    within("a whole number", range)
}

/// One of `all`, by its name. The names also go into the help and the completions.
pub fn named<T>(all: impl IntoIterator<Item = T>, name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let all: Vec<T> = all.into_iter().collect();
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(move |chosen| all.iter().copied().find(|&value| name(value) == chosen).ok_or("no such name"))
}

fn within<T>(kind: &'static str, range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone + Send + Sync
where
    T: FromStr + PartialOrd + Display + Clone + Send + Sync,
{
    move |text| {
        let value = text.trim().parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("expected {kind} from {} to {}", range.start(), range.end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::FPS;

    #[test]
    fn only_numbers_in_the_range_pass() {
        assert_eq!(number(FPS)("59.94"), Ok(59.94));
        for bad in ["0.99", "1001", "NaN", "inf", "-inf", "", "sixty"] {
            assert_eq!(number(FPS)(bad), Err("expected a number from 1 to 1000".into()), "{bad}");
        }
        assert_eq!(whole(1..=40_usize)("1.5"), Err("expected a whole number from 1 to 40".into()));
    }
}
