//! Draws eight moments of any glTF model's animation: `cargo run --example animate -- MODEL OUT.png [CLIP]`.

use std::sync::Arc;

use anyhow::Context;
use furlong::animation::Mixer;
use furlong::render::{Gpu, Offscreen, Renderer, Settings};
use furlong::scene::{Node, PerspectiveCamera, Scene};
use glam::{UVec2, Vec3};

fn main() -> anyhow::Result<()> {
    let arg = |place| std::env::args().nth(place).context("usage: animate MODEL OUT.png [CLIP]");
    let (model, out) = (furlong::model::load(arg(1)?)?, arg(2)?);
    let clip = arg(3).map_or(Ok(model.clips.first()), |name| model.clip(&name).map(Some).context("no such clip"))?;
    let mut mixer = Mixer::new(model.mesh.skeleton.clone());
    let duration_s = clip.map(|clip| mixer.play(clip.clone())).map_or(0.0, |action| mixer[action].clip.duration_s());

    // Models come in any unit, so this one is made 3 m across and stood on the ground.
    let (bounds, mut scene) = (model.mesh.bounds, Scene::default());
    let node = scene.add(Node::new("model", Arc::new(model.mesh.clone())));
    let scale = 3.0 / bounds.size().length();
    scene[node].transform.scale = Vec3::splat(scale);
    scene[node].transform.translation = -scale * bounds.center().with_y(bounds.min.y);
    let middle = Vec3::Y * scale * bounds.size().y / 2.0;
    let camera = PerspectiveCamera::looking_at(middle + Vec3::new(5.0, 1.5, 3.0), middle, 0.5);

    let gpu = Gpu::headless()?;
    let mut renderer = Renderer::new(&gpu, Offscreen::FORMAT, Settings::default());
    let mut offscreen = Offscreen::new(&gpu, UVec2::splat(320), Offscreen::FORMAT)?;
    let mut sheet = image::RgbaImage::new(4 * 320, 2 * 320);
    for frame in 0..8 {
        mixer.pose(&mut scene[node].pose);
        let picture = offscreen.picture(&mut renderer, &scene, &camera)?;
        image::imageops::replace(&mut sheet, &picture, frame % 4 * 320, frame / 4 * 320);
        mixer.update(duration_s / 8.0);
    }
    Ok(sheet.save(out)?)
}
