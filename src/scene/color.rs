//! The sRGB transfer function (IEC 61966-2-1).

use glam::Vec3;

/// The linear colour of three sRGB bytes.
pub fn linear_from_srgb(srgb: [u8; 3]) -> Vec3 {
    Vec3::from(srgb.map(|byte| {
        let encoded = f32::from(byte) / 255.0;
        if encoded <= 0.04045 { encoded / 12.92 } else { libm::powf((encoded + 0.055) / 1.055, 2.4) }
    }))
}

/// The nearest sRGB bytes to a linear colour.
pub fn srgb_from_linear(linear: Vec3) -> [u8; 3] {
    linear.to_array().map(|value| {
        let encoded = if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * libm::powf(value, 1.0 / 2.4) - 0.055 };
        (encoded * 255.0).round() as u8
    })
}

/// Near black or white in sRGB, whichever reads better on an sRGB background.
pub fn ink_on(background: [u8; 3]) -> [u8; 3] {
    let luminance = linear_from_srgb(background).dot(Vec3::new(0.2126, 0.7152, 0.0722));
    if luminance > 0.22 { [12; 3] } else { [255; 3] }
}
