//! Table look-ups that read every entry, whichever is wanted.

use std::hint::black_box;

/// Gives all ones for the wanted position and zero for any other. The compiler must not see that those are the only
/// two values, or it could branch on them.
#[inline(always)]
pub fn masks(index: usize) -> impl Fn(usize) -> u64 {
    let top_bit = black_box(63u32);
    move |position| (((position ^ index) as u64).wrapping_sub(1) >> top_bit).wrapping_neg()
}

fn scan<const WORDS: usize>(table: &[[u64; WORDS]], index: usize) -> [u64; WORDS] {
    let mask_for = masks(index);
    let mut found = [0; WORDS];
    for (position, entry) in table.iter().enumerate() {
        let mask = mask_for(position);
        for (word, candidate) in found.iter_mut().zip(entry) {
            *word |= candidate & mask;
        }
    }
    found
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn scan_avx2<const WORDS: usize>(table: &[[u64; WORDS]], index: usize) -> [u64; WORDS] {
    use std::arch::x86_64::*;
    const MOST_VECTORS: usize = 12;
    const { assert!(WORDS.is_multiple_of(4) && WORDS <= 4 * MOST_VECTORS) };

    let mask_for = masks(index);
    let mut found = [_mm256_setzero_si256(); MOST_VECTORS];
    for (position, entry) in table.iter().enumerate() {
        let mask = _mm256_set1_epi64x(mask_for(position) as i64);
        for (vector, words) in found.iter_mut().zip(entry.as_chunks::<4>().0) {
            // SAFETY: four words are one vector.
            let candidate = unsafe { _mm256_loadu_si256(words.as_ptr().cast()) };
            *vector = _mm256_or_si256(*vector, _mm256_and_si256(candidate, mask));
        }
    }
    // SAFETY: the vectors are at least as long as an entry, and any bits are words.
    unsafe { std::mem::transmute_copy(&found) }
}

pub fn look_up<const WORDS: usize>(table: &[[u64; WORDS]], index: usize) -> [u64; WORDS] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the instructions.
        return unsafe { scan_avx2(table, index) };
    }
    scan(table, index)
}
