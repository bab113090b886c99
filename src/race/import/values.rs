//! The values that race files hold, however they are spelt. Each parser gives `None` for what it cannot read.

use crate::race::{LENGTH_M, Margin};
use crate::table::{fold, printable};

/// The longest name that the graphics have any hope of showing.
const LONGEST_NAME: usize = 60;
/// Twice as many as the longest race has on the shortest lap.
const MOST_CORNERS: usize = 40;

/// Seconds from `1:34.5`, `1.34.5`, `94.5`, `1:34,5`, `0:01:34.5`, `1'34"5` or `1分34秒5`.
pub fn parse_time(text: &str) -> Option<f64> {
    let text = fold(text).replace(['\'', '分'], ":").replace([',', '"', '秒'], ".");
    let text = text.trim_end_matches(['.', 's', ' ']);
    let text = if text.matches('.').count() == 2 { text.replacen('.', ":", 1) } else { text.into() };
    let parts: Vec<&str> = text.split(':').collect();
    parts.iter().enumerate().try_fold(0.0, |total, (index, part)| {
        let value = decimal(part).filter(|&value| index == 0 || value < 60.0)?;
        (index < 3 && (index + 1 == parts.len() || !part.contains('.'))).then_some(60.0 * total + value)
    })
}

/// Seconds from `12.1-11.0-11.9`.
pub fn parse_laps(text: &str) -> Option<Vec<f64>> {
    let laps_s: Option<Vec<f64>> = list(&fold(text)).map(parse_time).collect();
    laps_s.filter(|laps_s| !laps_s.is_empty() && laps_s.iter().all(|&lap_s| lap_s > 0.0))
}

/// Ranks from `9-13-13-11`.
pub fn ranks(text: &str) -> Option<Vec<usize>> {
    let ranks: Option<Vec<usize>> =
        list(&fold(text)).map(|rank| count(rank).filter(|rank| crate::race::RUNNERS.contains(rank))).collect();
    ranks.filter(|ranks| ranks.len() <= MOST_CORNERS)
}

/// A whole number from 1 up, which a spreadsheet may have written as `3.0`.
pub fn count(text: &str) -> Option<usize> {
    decimal(&fold(text).replace(',', "."))
        .filter(|value| value.fract() == 0.0 && (1.0..1e6).contains(value))
        .map(|value| value as usize)
}

/// A saddlecloth's number: up to three letters and digits.
pub fn number(text: &str) -> Option<String> {
    let number = count(text).map_or_else(|| fold(text).to_uppercase(), |count| count.to_string());
    ((1..=3).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_alphanumeric())).then_some(number)
}

/// What to say of a number that is not one.
pub const NUMBER_REMEDY: &str = "a runner's number is up to three digits or letters, such as 7 or 1A";

/// What to say of a name that is not one.
pub const NAME_REMEDY: &str = "a name has from 1 to 60 letters";

/// A name with single spaces, or `None` if it is blank or too long.
pub fn name(text: &str) -> Option<String> {
    let name = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    (1..=LONGEST_NAME).contains(&name.chars().count()).then_some(name)
}

/// What became of a runner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Placed(usize),
    /// Put back to this place, from somewhere better.
    Demoted(usize),
    Disqualified,
    DidNotFinish,
    DidNotStart,
}

/// A place, or the word that stands instead of one.
pub fn outcome(text: &str) -> Option<Outcome> {
    let text = fold(text);
    match text.as_str() {
        "失格" | "失" | "dq" | "dsq" | "disq" => Some(Outcome::Disqualified),
        "中止" | "中" | "競走中止" | "dnf" | "pu" | "f" | "fe" | "ur" => Some(Outcome::DidNotFinish),
        "取消" | "取" | "除外" | "除" | "dns" | "scr" | "nr" | "wv" | "wx" => Some(Outcome::DidNotStart),
        _ => {
            let place = count(text.trim_matches(|letter: char| !letter.is_ascii_digit()))?;
            Some(if text.contains('降') { Outcome::Demoted(place) } else { Outcome::Placed(place) })
        }
    }
}

/// What a table's margin says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gap {
    /// In metres. There are two where a runner that lost its place came between: `3/4+ハナ`.
    pub parts_m: Vec<f64>,
    /// The 1 of `1位降着`: where a demoted runner crossed the line.
    pub demoted_from: Option<usize>,
}

/// A margin in Japanese or English.
pub fn gap(text: &str) -> Option<Gap> {
    let text = fold(text);
    if let Some((place, _)) = text.split_once("位降着") {
        return Some(Gap { parts_m: Vec::new(), demoted_from: Some(count(place.trim_start_matches('('))?) });
    }
    Some(Gap { parts_m: text.split('+').map(|part| margin_m(part.trim())).collect::<Option<_>>()?, demoted_from: None })
}

fn margin_m(text: &str) -> Option<f64> {
    let word = match text {
        "同着" | "dh" => "dead heat",
        "ハナ" | "nse" | "short head" | "shd" | "sh" => "nose",
        "アタマ" | "hd" => "head",
        "クビ" | "nk" => "neck",
        "大" | "大差" | "dist" => "distance",
        other => other,
    };
    let lengths = || {
        // `1.1/4`, `1 1/4`, and `11⁄4`, which is what `1¼` folds to.
        let Some((left, below)) = text.split_once(['/', '⁄']) else { return decimal(&text.replace(',', ".")) };
        let (whole, above) = left.split_at_checked(left.len().checked_sub(1)?)?;
        let whole = match whole.trim_end_matches(['.', ',', ' ', '-']) {
            "" => 0.0,
            whole => decimal(whole)?,
        };
        Some(whole + decimal(above)? / decimal(below).filter(|below| [2.0, 4.0].contains(below))?)
    };
    Margin::labelled(word).map(Margin::metres).or_else(|| Some(lengths()? * LENGTH_M))
}

/// A number of a sensible size that starts with a digit: no sign or `inf`.
fn decimal(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&value| value < 1e9 && text.starts_with(|first: char| first.is_ascii_digit()))
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-', '‐', '–', '−', 'ー', ' ']).filter(|item| !item.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_the_same_however_it_is_spelt() {
        for text in
            ["1:34.5", "1.34.5", "94.5", "94,50", "01:34,5", "0:01:34.500", "１：３４．５", "1'34\"5", "1分34秒5"]
        {
            assert_eq!(parse_time(text), Some(94.5), "{text}");
        }
        for text in ["", "fast", "1:61.0", "-3", "1e99", "inf", "1.5:20", "1:2:3:4"] {
            assert_eq!(parse_time(text), None, "{text}");
        }
    }

    #[test]
    fn margins_are_lengths_of_two_point_four_metres() {
        let cases =
            [("1.1/4", 3.0), ("1 1/4", 3.0), ("1¼", 3.0), ("1,25", 3.0), ("1/2", 1.2), ("ｸﾋﾞ", 0.8), ("Nose", 0.2)];
        for (text, gap_m) in cases {
            assert_eq!(gap(text).map(|gap| gap.parts_m), Some(vec![gap_m]), "{text}");
        }
        assert_eq!(gap("1/2+ハナ").map(|gap| gap.parts_m), Some(vec![1.2, 0.2]));
        assert_eq!(gap("3月4日"), None);
    }
}
