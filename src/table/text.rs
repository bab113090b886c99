//! People's text: comparing it, and keeping it text on its way out.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// `text` for comparison: trimmed, in lower case, and with full-width and half-width forms made ordinary (NFKC).
pub fn fold(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).collect::<String>().trim().to_owned()
}

/// `text` for a terminal: control characters, which could move its cursor, become spaces.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text` as one cell of a comma-separated file. What a spreadsheet would run as a formula gets a leading apostrophe.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let guarded = if is_formula { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) };
    // Spreadsheets in many countries split at semicolons or tabs as well.
    if text.contains([',', ';', '\t', '"', '\r', '\n']) {
        return Cow::Owned(format!("\"{}\"", guarded.replace('"', "\"\"")));
    }
    guarded
}

/// A cell's text without its padding, or the quotes that padding has hidden from the splitter.
pub(super) fn cell_text(cell: &[u8]) -> Cow<'_, str> {
    fn trimmed(text: &str) -> &str {
        let bare =
            text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'));
        let quoted = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        quoted.filter(|_| text.starts_with(' ')).map_or(bare, str::trim)
    }
    match String::from_utf8_lossy(cell) {
        Cow::Borrowed(text) => Cow::Borrowed(trimmed(text)),
        Cow::Owned(text) => Cow::Owned(trimmed(&text).to_owned()),
    }
}
