//! The flags that name a time in the broadcast.

use std::ops::Range;

use super::UsageError;
use crate::broadcast::Broadcast;
use crate::race::parse_time;

/// Seconds, or minutes and seconds as the scrub bar has them. Each race's own span is checked once it is known.
pub fn time_s(text: &str) -> Result<f64, &'static str> {
    let time_s = text.trim().parse().ok().or_else(|| parse_time(text));
    time_s.filter(|time_s| time_s.is_finite()).ok_or("expected a time such as 90.5 or 1:30.5")
}

/// A part of the broadcast.
#[derive(clap::Args)]
pub struct SpanArgs {
    /// Where to start, in seconds after the gate opens [default: the line-up]
    #[arg(long, value_name = "S", value_parser = time_s)]
    from: Option<f64>,

    /// Where to stop [default: the end of the result]
    #[arg(long, value_name = "S", value_parser = time_s)]
    to: Option<f64>,
}

impl SpanArgs {
    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    pub fn resolve(&self, broadcast: &Broadcast) -> Result<Range<f64>, UsageError> {
        let whole_s = broadcast.span_s();
        let from_s = within_broadcast("--from", self.from.unwrap_or(whole_s.start), broadcast)?;
        let to_s = within_broadcast("--to", self.to.unwrap_or(whole_s.end), broadcast)?;
        if from_s >= to_s {
            return Err(UsageError(format!("--to ({to_s}) must be later than --from ({from_s})")));
        }
        Ok(from_s..to_s)
    }
}

/// Refuses a time that the broadcast does not have.
pub fn within_broadcast(flag: &str, time_s: f64, broadcast: &Broadcast) -> Result<f64, UsageError> {
    let Range { start, end } = broadcast.span_s();
    if (start..=end).contains(&time_s) {
        return Ok(time_s);
    }
    let end = (end * 10.0).floor() / 10.0;
    Err(UsageError(format!("{flag} {time_s} is outside this broadcast, which runs from {start} to {end} s")))
}
