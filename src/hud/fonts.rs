//! The typefaces: Inter, and a system font for whatever a race's names need that Inter lacks.

use std::collections::BTreeSet;
use std::sync::Arc;

use ab_glyph::{Font, FontRef};
use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontTweak};

/// A weight and slant of Inter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Face {
    /// For sentences.
    Plain,
    /// For names and labels.
    Bold,
    /// A heavy italic, for headlines and large figures.
    Display,
}

impl Face {
    const ALL: [Self; 3] = [Self::Plain, Self::Bold, Self::Display];

    pub fn family(self) -> FontFamily {
        match self {
            Self::Plain => FontFamily::Proportional,
            Self::Bold => FontFamily::Name("bold".into()),
            Self::Display => FontFamily::Name("display".into()),
        }
    }

    fn data(self) -> FontData {
        let (bytes, weight, optical_size) = match self {
            Self::Plain => (INTER_VARIABLE, 520.0, 14.0),
            Self::Bold => (INTER_VARIABLE, 720.0, 18.0),
            Self::Display => (INTER_VARIABLE_ITALIC, 850.0, 28.0),
        };
        let coords = VariationCoords::new([(b"wght", weight), (b"opsz", optical_size)]);
        FontData::from_static(bytes).tweak(FontTweak { coords, hinting: Some(false), ..FontTweak::default() })
    }
}

pub(super) fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for face in Face::ALL {
        let name = format!("Inter {face:?}");
        fonts.font_data.insert(name.clone(), Arc::new(face.data()));
        fonts.families.insert(face.family(), vec![name]);
    }
    context.set_fonts(fonts);
}

/// The system fonts that have been added behind Inter.
#[derive(Default)]
pub(super) struct Fallbacks(Vec<FontData>);

impl Fallbacks {
    /// Adds system fonts until every character of `text` can be drawn, or says what to install.
    pub fn cover(&mut self, context: &Context, text: impl Iterator<Item = char>) -> Option<String> {
        let mut missing: BTreeSet<char> = text.filter(|c| !c.is_whitespace() && !c.is_control()).collect();
        strike_off(&mut missing, INTER_VARIABLE, 0);
        for font in &self.0 {
            strike_off(&mut missing, font.bytes(), font.index);
        }
        if !missing.is_empty() {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            self.add_from(&system, context, &mut missing);
        }
        missing.first().map(|&example| advice(example))
    }

    fn add_from(&mut self, system: &fontdb::Database, context: &Context, missing: &mut BTreeSet<char>) {
        let mut faces: Vec<_> = system.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        faces.sort_by_key(|face| {
            // A bold sans serif matches Inter. Han characters take their Japanese forms, as in the result tables.
            let is = |words: &[&str]| words.iter().any(|word| face.post_script_name.contains(word));
            let sans = is(&["Sans", "Gothic", "Meiryo"]) && !is(&["Mono"]);
            (!sans, face.weight.0.abs_diff(700), !is(&["jp", "JP"]), &face.post_script_name)
        });
        for face in faces {
            let useful = |bytes: &[u8], index| {
                strike_off(missing, bytes, index).then(|| FontData::from_blob(Arc::new(bytes.to_vec()), index))
            };
            if let Some(font) = system.with_face_data(face.id, useful).flatten() {
                let families =
                    Face::ALL.map(|face| InsertFontFamily { family: face.family(), priority: FontPriority::Lowest });
                context.add_font(FontInsert::new(&face.post_script_name, font.clone(), families.into()));
                self.0.push(font);
            }
            if missing.is_empty() {
                return;
            }
        }
    }
}

/// Takes the characters that a font has outlines for out of `missing`, and says whether there were any.
fn strike_off(missing: &mut BTreeSet<char>, font: &[u8], index: u32) -> bool {
    let before = missing.len();
    if let Ok(font) = FontRef::try_from_slice_and_index(font, index) {
        missing.retain(|&c| font.glyph_id(c).0 == 0 || font.outline(font.glyph_id(c)).is_none());
    }
    missing.len() < before
}

fn advice(example: char) -> String {
    let package = match example {
        '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}' => {
            "fonts-noto-cjk"
        }
        '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}' => "fonts-symbola",
        _ => "fonts-noto-core",
    };
    let code = u32::from(example);
    format!("No font has U+{code:04X}, which a name needs. Install {package} (its name on Debian and Ubuntu).")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accented_names_need_no_system_font() {
        let mut fallbacks = Fallbacks::default();
        assert_eq!(fallbacks.cover(&Context::default(), "Étoile d’Øresund Łódź 1½".chars()), None);
        assert!(fallbacks.0.is_empty());
    }

    #[test]
    fn a_system_without_the_glyphs_names_the_package() {
        let mut missing = "カゼ".chars().collect();
        strike_off(&mut missing, INTER_VARIABLE, 0);
        Fallbacks::default().add_from(&fontdb::Database::new(), &Context::default(), &mut missing);
        assert!(advice(*missing.first().unwrap()).contains("fonts-noto-cjk"));
    }
}
