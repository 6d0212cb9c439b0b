//! The plain method: the value of every split of one total.

use crate::theory::sequence::StoredValue;

/// One byte for each value, since setting a byte needs no read. All are 0 between sweeps.
#[derive(Debug, Default)]
pub(super) struct Sweep(Vec<u8>);

impl Sweep {
    pub fn work(total: usize, bands: usize) -> u64 {
        (total * 3 / 10 + 8 * bands) as u64
    }

    /// The values of the pairs of `firsts` with `seconds` reversed, a bit for each, 64 at a time.
    /// They all lie in `bands` bands, which is a power of two.
    pub fn run(
        &mut self,
        firsts: &[StoredValue],
        seconds: &[StoredValue],
        bands: usize,
    ) -> impl Iterator<Item = u64> {
        self.0.resize(64 * bands, 0);
        // Masking changes no value, and spares a bounds check.
        let last = self.0.len() - 1;
        let seen = &mut self.0[..=last];
        let mut mark = |firsts: &[StoredValue], seconds: &[StoredValue]| {
            for (&a, &b) in firsts.iter().zip(seconds.iter().rev()) {
                seen[(usize::from(a) ^ usize::from(b)) & last] = 1;
            }
        };
        let ((fronts, front_rest), (back_rest, backs)) =
            (firsts.as_chunks::<8>(), seconds.as_rchunks::<8>());
        fronts.iter().zip(backs.iter().rev()).for_each(|(front, back)| mark(front, back));
        mark(front_rest, back_rest);
        self.0.as_chunks_mut::<8>().0.as_chunks_mut::<8>().0.iter_mut().map(|band| {
            // The product gathers the low bits of eight bytes in its top byte.
            let gather =
                |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            u64::from_le_bytes(std::mem::take(band).map(gather))
        })
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity()
    }
}
