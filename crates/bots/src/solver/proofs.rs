//! What has been proved about positions. It stays true, so it is kept from one move and game to the next.

use super::board::Value;

/// At 16 bytes each, 16 MiB.
const BUCKET_BITS: u32 = 20;

/// A position's value is from `floor` to `ceiling`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub floor: Value,
    pub ceiling: Value,
}

/// From the top, an entry has the whole key in 49 bits, then 6 for each bound, and 3 for the effort it took.
#[derive(Default)]
pub struct Proofs {
    /// The first entry is the costliest to prove again; the second is the latest.
    buckets: Vec<[u64; 2]>,
}

const KEY_SHIFT: u32 = 15;
const FLOOR_SHIFT: u32 = 9;
const CEILING_SHIFT: u32 = 3;
const EFFORT: u64 = 0b111;
/// Makes every value positive.
const OFFSET: Value = 32;

impl Proofs {
    /// Must come before any other use.
    pub fn allocate(&mut self) {
        if self.buckets.is_empty() {
            self.buckets = vec![[0; 2]; 1 << BUCKET_BITS];
        }
    }

    pub fn get(&self, key: u64) -> Option<Bounds> {
        let entry = self.buckets[bucket_of(key)].into_iter().find(|entry| entry >> KEY_SHIFT == key)?;
        let value = |shift: u32| (entry >> shift & 0b11_1111) as Value - OFFSET;
        Some(Bounds { floor: value(FLOOR_SHIFT), ceiling: value(CEILING_SHIFT) })
    }

    /// `nodes` is how many positions the proof visited.
    pub fn put(&mut self, key: u64, bounds: Bounds, nodes: u64) {
        let effort = u64::from(nodes.max(1).ilog2() / 2).min(EFFORT);
        let bits = |value: Value| (value + OFFSET) as u64;
        let entry =
            key << KEY_SHIFT | bits(bounds.floor) << FLOOR_SHIFT | bits(bounds.ceiling) << CEILING_SHIFT | effort;
        let [costliest, latest] = &mut self.buckets[bucket_of(key)];
        if *costliest >> KEY_SHIFT == key {
            *costliest = entry;
        } else if effort >= *costliest & EFFORT {
            *latest = std::mem::replace(costliest, entry);
        } else {
            *latest = entry;
        }
    }
}

fn bucket_of(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - BUCKET_BITS)) as usize
}
