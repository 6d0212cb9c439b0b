//! Numbering distinct keys as they are met.
//!
//! A proof spends most of its time here. Since the keys are kept in a list anyway, the table needs
//! only their numbers, which makes it smaller and faster than a general map.

#[derive(Default)]
pub(super) struct KeyIndex {
    /// The key with the number k is at k - 1.
    keys: Vec<u64>,
    /// Numbers, or 0 in a free slot. The length is a power of two, and at least half is free.
    slots: Vec<u32>,
}

impl KeyIndex {
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// Forgets all keys, and makes room for this many.
    pub fn reset(&mut self, room: usize) {
        self.keys.clear();
        self.keys.reserve(room);
        self.slots.clear();
        self.slots.resize((2 * room + 2).next_power_of_two(), 0);
    }

    /// From 1 up.
    #[inline(always)]
    pub fn number(&mut self, key: u64) -> u32 {
        if 2 * self.keys.len() >= self.slots.len() {
            self.grow();
        }
        let slot = self.slot_for(key);
        if self.slots[slot] == 0 {
            self.keys.push(key);
            self.slots[slot] = self.keys.len() as u32;
        }
        self.slots[slot]
    }

    #[inline(always)]
    fn slot_for(&self, key: u64) -> usize {
        // Fibonacci hashing: the highest bits of the product depend on every bit of the key.
        let mask = self.slots.len() - 1;
        let mut slot =
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (mask as u64).leading_zeros()) as usize;
        while self.slots[slot] != 0 && self.keys[self.slots[slot] as usize - 1] != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; (4 * self.slots.len()).max(64)];
        self.keys.reserve(self.slots.len() / 2 - self.keys.len());
        for index in 0..self.keys.len() {
            let slot = self.slot_for(self.keys[index]);
            self.slots[slot] = index as u32 + 1;
        }
    }
}
