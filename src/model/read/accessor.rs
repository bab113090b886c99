//! Every number in a model is read here, by one bounds-checked function, whatever its layout: interleaved, sparse,
//! quantized or compressed.

use gltf::json::accessor::ComponentType;
use gltf::json::{self, Index};

use super::document::{item, known};
use super::source::Source;
use crate::model::error::{Limit, Result, invalid};

pub type Accessor = Index<json::Accessor>;

/// How one element is stored.
#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    components: usize,
    normalized: bool,
}

impl Format {
    /// The specification's table of conversions. An `f64` holds every component type exactly.
    fn number(self, element: &[u8], place: usize) -> f64 {
        let b = &element[place * self.component.size()..];
        let (value, largest): (f64, f64) = match self.component {
            ComponentType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
            ComponentType::U8 => (b[0].into(), u8::MAX.into()),
            ComponentType::I8 => (b[0].cast_signed().into(), i8::MAX.into()),
        };
        if self.normalized { (value / largest).max(-1.0) } else { value }
    }
}

impl Source<'_> {
    /// How many elements an accessor claims to have.
    pub fn count(&self, index: Accessor) -> Result<u64> {
        Ok(item(&self.document.accessors, index, "accessor")?.count.0)
    }

    /// Elements of `N` floats, each made into a `T`.
    pub fn floats<const N: usize, T: Clone>(&self, index: Accessor, make: impl Fn([f32; N]) -> T) -> Result<Vec<T>> {
        self.read(index, |numbers: [f64; N]| make(numbers.map(|number| number as f32)))
    }

    /// Elements of `N` numbers, each made into a `T`. A `VEC3` may be read as four numbers, the last being 1, which is
    /// the rule for colours.
    pub fn read<const N: usize, T: Clone>(&self, index: Accessor, make: impl Fn([f64; N]) -> T) -> Result<Vec<T>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let fault = |problem: &str| invalid(format!("accessor {index} {problem}"));
        let format = Format {
            component: known(&accessor.component_type, "component type")?.0,
            components: known(&accessor.type_, "accessor type")?.multiplicity(),
            normalized: accessor.normalized,
        };
        if format.components != N && (format.components, N) != (3, 4) {
            return Err(fault(&format!("has {} numbers in an element where {N} are needed", format.components)));
        }
        let decode = |element: &[u8]| {
            let numbers: [f64; N] =
                std::array::from_fn(
                    |place| if place < format.components { format.number(element, place) } else { 1.0 },
                );
            match numbers.iter().all(|number| number.is_finite()) {
                true => Ok(make(numbers)),
                false => Err(fault("holds a number that is not finite")),
            }
        };
        let elements = |view, offset: u64, count: u64, format: Format| {
            let (bytes, stride) = self.view(view)?;
            strided(bytes, offset, count, stride, format.components * format.component.size())
                .ok_or_else(|| fault("does not fit in its buffer view"))
        };

        Limit::Elements.check(accessor.count.0)?;
        let count = self.reserve(accessor.count.0, size_of::<T>())?;
        let mut values = Vec::new();
        match accessor.buffer_view {
            Some(view) => {
                let elements = elements(view, accessor.byte_offset.unwrap_or_default().0, accessor.count.0, format)?;
                values.reserve_exact(count);
                for element in elements {
                    values.push(decode(element)?);
                }
            }
            None => values.resize(count, make([0.0; N])),
        }
        if let Some(json::accessor::sparse::Sparse { count, indices, values: changes, .. }) = &accessor.sparse {
            if count.0 > accessor.count.0 {
                return Err(fault("has more sparse elements than elements"));
            }
            let component = known(&indices.component_type, "component type")?.0;
            let index_format = Format { component, components: 1, normalized: false };
            let places = elements(indices.buffer_view, indices.byte_offset.0, count.0, index_format)?;
            for (place, change) in places.zip(elements(changes.buffer_view, changes.byte_offset.0, count.0, format)?) {
                let value = values.get_mut(index_format.number(place, 0) as usize);
                *value.ok_or_else(|| fault("has a sparse index that is out of range"))? = decode(change)?;
            }
        }
        Ok(values)
    }
}

/// `count` slices of at least `size` bytes each, if they all lie inside `bytes`.
fn strided(
    bytes: &[u8],
    offset: u64,
    count: u64,
    stride: Option<usize>,
    size: usize,
) -> Option<impl Iterator<Item = &[u8]>> {
    let stride = stride.unwrap_or(size);
    let count = usize::try_from(count).ok()?;
    let length = count.checked_sub(1).map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(size))?;
    let bytes = bytes.get(usize::try_from(offset).ok()?..)?.get(..length)?;
    (stride >= size).then(|| bytes.chunks(stride))
}
