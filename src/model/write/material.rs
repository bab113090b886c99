//! Materials and textures.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use glam::Vec4;
use gltf::json::texture::{CLAMP_TO_EDGE, LINEAR, LINEAR_MIPMAP_LINEAR, MIRRORED_REPEAT, REPEAT};
use serde_json::json;

use super::buffer::Role;
use super::{Writer, named};
use crate::model::error::{Error, Result};
use crate::scene::{AlphaMode, Material, Shading, Texture, Wrap};

/// The index of each texture written so far, by its address. Holding the texture keeps that address its own.
pub type Textures = HashMap<usize, (Arc<Texture>, usize)>;

impl Writer {
    pub(super) fn material(&mut self, material: &Material) -> Result<usize> {
        let mut pbr = json!({
            "baseColorFactor": material.color.clamp(Vec4::ZERO, Vec4::ONE).to_array(),
            "metallicFactor": 0,
            "roughnessFactor": if material.shading == Shading::Standard { material.roughness.clamp(0.0, 1.0) } else { 1.0 },
        });
        if let Some(map) = &material.map {
            pbr["baseColorTexture"] = json!({ "index": self.texture(map)? });
        }
        let mut entry = named(json!({ "pbrMetallicRoughness": pbr }), &material.name);
        match material.alpha {
            AlphaMode::Opaque => {}
            AlphaMode::Mask(cutoff) => (entry["alphaMode"], entry["alphaCutoff"]) = ("MASK".into(), cutoff.into()),
            AlphaMode::Blend => entry["alphaMode"] = "BLEND".into(),
        }
        if material.double_sided {
            entry["doubleSided"] = true.into();
        }
        if material.shading == Shading::Unlit {
            self.extensions.insert("KHR_materials_unlit");
            entry["extensions"] = json!({ "KHR_materials_unlit": {} });
        }
        Ok(self.share("materials", entry))
    }

    fn texture(&mut self, texture: &Arc<Texture>) -> Result<usize> {
        let address = Arc::as_ptr(texture).addr();
        if let Some(&(_, index)) = self.textures.get(&address) {
            return Ok(index);
        }
        let mut png = Cursor::new(Vec::new());
        let encoded = texture.image.write_to(&mut png, image::ImageFormat::Png);
        encoded.map_err(|cause| Error::Image { index: self.textures.len(), cause })?;
        let view = self.view(png.get_ref(), Role::Other);
        let source = self.share("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let [across, down] = texture.wrap.map(|wrap| match wrap {
            Wrap::Repeat => REPEAT,
            Wrap::Mirror => MIRRORED_REPEAT,
            Wrap::Clamp => CLAMP_TO_EDGE,
        });
        let sampler = json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down });
        let sampler = self.share("samplers", sampler);
        let index = self.share("textures", json!({ "source": source, "sampler": sampler }));
        self.textures.insert(address, (texture.clone(), index));
        Ok(index)
    }
}
