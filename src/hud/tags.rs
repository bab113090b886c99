//! Number tags over the leading horses.
//!
//! They keep no state, yet move smoothly: tags are placed from the lowest on screen up, and each rises over those
//! already placed as it comes near them. A tag that would rise too far fades out.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use glam::DVec3;

use super::badges;
use super::canvas::Canvas;
use super::palette::{GOLD, WHITE};
use crate::broadcast::{Broadcast, Pane, Phase, Picture, Row};
use crate::director::smoothstep;

const TAG: Vec2 = vec2(23.0, 20.0);
const TAGGED_PLACES: f64 = 6.0;
const CAP_HEIGHT_M: f64 = 2.15;
/// From the cap to the middle of a tag that nothing has pushed up.
const STEM: f32 = 22.0;

#[derive(Clone, Copy, Debug)]
struct Tag {
    runner: usize,
    cap: Pos2,
    centre: Pos2,
    opacity: f32,
}

pub(super) fn draw(canvas: &Canvas, broadcast: &Broadcast, pane: &Pane) {
    let (bounds, followed) = (canvas.bounds, broadcast.options().follow);
    // Tags fade out before they would pass under the leaderboard.
    let is_clear = broadcast.picture().is_tall() || broadcast.phase() == Phase::Replay;
    let left = if is_clear { 0.0 } else { Picture::MARGIN + Picture::LEADERBOARD_WIDTH + TAG.x / 2.0 };
    let tag = |row: &Row| {
        let state = &pane.states[row.runner];
        let cap = (state.position + state.heading * 0.35 + DVec3::Y * CAP_HEIGHT_M).as_vec3();
        let seen = pane.camera.project(cap, bounds.aspect_ratio())?;
        let cap = bounds.lerp_inside(vec2(seen.x, seen.y));
        let is_followed = followed == Some(row.runner);
        let opacity = if is_followed { 1.0 } else { smoothstep(TAGGED_PLACES, TAGGED_PLACES - 1.0, row.slot) as f32 };
        let opacity = opacity * smoothstep(0.0, 24.0, f64::from(cap.x - left)) as f32;
        let centre = cap - vec2(0.0, STEM);
        (opacity > 0.0 && bounds.contains(cap)).then_some(Tag { runner: row.runner, cap, centre, opacity })
    };
    let mut tags: Vec<Tag> = broadcast.leaderboard().iter().filter_map(tag).collect();
    spread(&mut tags);
    let colour = |tag: &Tag| if tag.runner == broadcast.subject() { GOLD } else { WHITE };
    for tag in &tags {
        let stem = Rect::from_min_max(tag.centre - vec2(0.5, 0.0), tag.cap + vec2(0.5, -2.0));
        canvas.faded(0.8 * tag.opacity).fill(stem, colour(tag));
    }
    for tag in &tags {
        let canvas = canvas.faded(tag.opacity);
        let rect = Rect::from_center_size(canvas.on_a_pixel(tag.centre), TAG);
        canvas.fill(rect.expand(1.0), colour(tag));
        if tag.runner == broadcast.subject() {
            let foot = pos2(rect.center().x, rect.bottom() + 0.5);
            canvas.polygon([foot - vec2(6.0, 0.0), foot + vec2(6.0, 0.0), foot + vec2(0.0, 7.0)], GOLD);
        }
        badges::tile(&canvas, rect, &broadcast.race().runners[tag.runner]);
    }
}

fn spread(tags: &mut [Tag]) {
    let pitch = TAG + Vec2::splat(4.0);
    tags.sort_by(|a, b| b.cap.y.total_cmp(&a.cap.y));
    for index in 0..tags.len() {
        let (placed, [tag, ..]) = tags.split_at_mut(index) else { continue };
        let rest_y = tag.centre.y;
        for other in placed {
            let apart = f64::from((tag.centre.x - other.centre.x).abs() / pitch.x);
            let nearness = smoothstep(1.6, 1.0, apart) as f32 * (3.0 * other.opacity).min(1.0);
            tag.centre.y = tag.centre.y.min(egui::lerp(rest_y..=other.centre.y - pitch.y, nearness));
        }
        tag.opacity *= smoothstep(4.0, 3.2, f64::from((rest_y - tag.centre.y) / pitch.y)) as f32;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn tags_never_overlap(caps in prop::collection::vec((0.0..120_f32, 0.0..40_f32), 1..8)) {
            let tag = |(x, y)| Tag { runner: 0, cap: pos2(x, y), centre: pos2(x, y - STEM), opacity: 1.0 };
            let mut tags: Vec<Tag> = caps.into_iter().map(tag).collect();
            spread(&mut tags);
            tags.retain(|tag| tag.opacity > 0.34);
            for (index, a) in tags.iter().enumerate() {
                for b in &tags[..index] {
                    let apart = (a.centre - b.centre).abs();
                    prop_assert!(apart.x > TAG.x || apart.y > TAG.y, "{a:?} {b:?}");
                }
            }
        }
    }
}
