//! The tree of nodes, and the meshes that the scene shows. Nothing here recurses, since a file sets the depth.

use gltf::json::{self, Index};
use serde::Deserialize;

use super::document::{Document, item};
use crate::model::LEVEL_SIZES;
use crate::model::error::{Result, invalid};

pub struct Hierarchy {
    pub parents: Vec<Option<usize>>,
    /// Every node, in the file's order except that a parent comes before its children.
    pub order: Vec<usize>,
}

/// One use of a mesh.
pub struct Instance {
    /// The node that places it and owns its morph weights.
    pub node: usize,
    pub mesh: Index<json::Mesh>,
    pub skin: Option<Index<json::Skin>>,
    pub level: usize,
    pub min_px_per_m: f32,
}

impl Hierarchy {
    pub fn new(document: &Document) -> Result<Self> {
        let count = document.nodes.len();
        let mut parents = vec![None; count];
        for (parent, node) in document.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                item(&document.nodes, child, "node")?;
                if parents[child.value()].replace(parent).is_some() {
                    return Err(invalid(format!("node {child} has two parents")));
                }
            }
        }
        let (mut order, mut is_listed) = (Vec::with_capacity(count), vec![false; count]);
        for node in 0..count {
            let first = order.len();
            let lineage = std::iter::successors(Some(node), |&node| parents[node]);
            order.extend(lineage.take_while(|&node| !is_listed[node]).take(count + 1));
            if order.len() > count {
                return Err(invalid(format!("the ancestors of node {node} form a loop")));
            }
            order[first..].reverse();
            order[first..].iter().for_each(|&node| is_listed[node] = true);
        }
        Ok(Self { parents, order })
    }

    /// The meshes of the default scene, or of the first, or of every node if there is no scene.
    pub fn instances(&self, document: &Document) -> Result<Vec<Instance>> {
        let mut is_shown = vec![document.scenes.is_empty(); self.order.len()];
        if !document.scenes.is_empty() {
            for &root in &item(&document.scenes, document.scene.unwrap_or(Index::new(0)), "scene")?.nodes {
                item(&document.nodes, root, "node")?;
                is_shown[root.value()] = true;
            }
        }
        let mut instances = Vec::new();
        for &node in &self.order {
            is_shown[node] |= self.parents[node].is_some_and(|parent| is_shown[parent]);
            if !is_shown[node] {
                continue;
            }
            let (coarser, sizes) = levels_of(&document.nodes[node]).unwrap_or((Vec::new(), vec![0.0]));
            let alternatives = [Index::new(node as u32)].into_iter().chain(coarser);
            for (level, (alternative, min_px_per_m)) in alternatives.zip(sizes).enumerate() {
                let &json::Node { mesh, skin, .. } = item(&document.nodes, alternative, "node")?;
                instances.extend(mesh.map(|mesh| Instance { node, mesh, skin, level, min_px_per_m }));
            }
        }
        Ok(instances)
    }
}

/// The nodes of the coarser levels, and the size at which each level is used. `MSFT_lod` from elsewhere has no such
/// sizes, and shows its finest level.
fn levels_of(node: &json::Node) -> Option<(Vec<Index<json::Node>>, Vec<f32>)> {
    let coarser = Vec::deserialize(node.extensions.as_ref()?.others.get("MSFT_lod")?.get("ids")?).ok()?;
    let extras: serde_json::Value = serde_json::from_str(node.extras.as_ref()?.get()).ok()?;
    Some((coarser, Vec::deserialize(extras.get(LEVEL_SIZES)?).ok()?))
}
