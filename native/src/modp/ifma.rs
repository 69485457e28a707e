//! Montgomery multiplication on AVX-512 IFMA, in limbs of 52 bits, with no branch and no address that depends on a value.
//!
//! `R` is more than four times the prime, so factors below twice the prime give a product below twice the prime, and
//! only `leave` has to subtract.

use super::residues::Residues;
use crate::look_up::masks;
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{CtLt, CtSelect, Uint};
use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

const LIMB_BITS: usize = 52;
const LIMB_MASK: u64 = (1 << LIMB_BITS) - 1;

type Limbs<const VECTORS: usize> = [[u64; 8]; VECTORS];

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512ifma")
}

fn to_limbs<const WORDS: usize, const VECTORS: usize>(value: &Uint<WORDS>) -> Limbs<VECTORS> {
    let word = |index: usize| u128::from(value.as_words().get(index).copied().unwrap_or(0));
    let limb = |start: usize| ((word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64)) as u64 & LIMB_MASK;
    from_fn(|vector| from_fn(|lane| limb((8 * vector + lane) * LIMB_BITS)))
}

fn from_limbs<const WORDS: usize, const VECTORS: usize>(limbs: &Limbs<VECTORS>) -> Uint<WORDS> {
    let mut words = [0; WORDS];
    for (index, &limb) in limbs.as_flattened().iter().enumerate() {
        let start = index * LIMB_BITS;
        let shifted = u128::from(limb) << (start % 64);
        for (word, half) in words.iter_mut().skip(start / 64).zip([shifted as u64, (shifted >> 64) as u64]) {
            *word |= half;
        }
    }
    Uint::from_words(words)
}

fn load(lanes: [u64; 8]) -> __m512i {
    // SAFETY: both types are 64 bytes, of which any pattern is valid.
    unsafe { transmute(lanes) }
}

fn store(vector: __m512i) -> [u64; 8] {
    // SAFETY: as in `load`.
    unsafe { transmute(vector) }
}

/// Brings every lane below 2^52 without changing the number, which must fit.
#[inline]
#[target_feature(enable = "avx512f")]
fn propagate_carries<const VECTORS: usize>(mut sum: [__m512i; VECTORS]) -> Limbs<VECTORS> {
    let mask = _mm512_set1_epi64(LIMB_MASK as i64);
    let mut below = _mm512_setzero_si512();
    // After one round a lane can overflow by one bit at most. Those carries ripple through full lanes just as they do
    // through the ones of a binary sum, so one addition with a bit for each lane finds them all.
    let (mut overflowing, mut full) = (0u64, 0u64);
    for (index, vector) in sum.iter_mut().enumerate() {
        let carries = _mm512_srli_epi64::<52>(*vector);
        *vector = _mm512_add_epi64(_mm512_and_si512(*vector, mask), _mm512_alignr_epi64::<7>(carries, below));
        below = carries;
        overflowing |= u64::from(_mm512_cmpgt_epu64_mask(*vector, mask)) << (8 * index);
        full |= u64::from(_mm512_cmpeq_epu64_mask(*vector, mask)) << (8 * index);
    }
    let receiving = (overflowing << 1).wrapping_add(full) ^ full;
    let mut limbs = [[0; 8]; VECTORS];
    for (index, vector) in sum.into_iter().enumerate() {
        let raised = _mm512_mask_add_epi64(vector, (receiving >> (8 * index)) as u8, vector, _mm512_set1_epi64(1));
        limbs[index] = store(_mm512_and_si512(raised, mask));
    }
    limbs
}

#[target_feature(enable = "avx512f")]
fn look_up<const VECTORS: usize>(table: &[Limbs<VECTORS>], index: usize) -> Limbs<VECTORS> {
    let mask_for = masks(index);
    let mut found = [_mm512_setzero_si512(); VECTORS];
    for (position, entry) in table.iter().enumerate() {
        let mask = _mm512_set1_epi64(mask_for(position) as i64);
        for (vector, candidate) in found.iter_mut().zip(entry) {
            *vector = _mm512_or_si512(*vector, _mm512_and_si512(load(*candidate), mask));
        }
    }
    found.map(store)
}

/// Exists only on a processor that has the instructions.
pub struct IfmaResidues<const WORDS: usize, const VECTORS: usize> {
    prime: Uint<WORDS>,
    prime_limbs: Limbs<VECTORS>,
    r: Limbs<VECTORS>,
    r_squared: Limbs<VECTORS>,
}

impl<const WORDS: usize, const VECTORS: usize> IfmaResidues<WORDS, VECTORS> {
    /// `R` is 2^(52·LIMBS).
    const LIMBS: usize = (64 * WORDS + 2).div_ceil(LIMB_BITS);

    pub fn new(prime: &FixedMontyParams<WORDS>) -> Option<Self> {
        const { assert!(Self::LIMBS <= 8 * VECTORS && VECTORS <= 8) };
        let small = |bits: usize| FixedMontyForm::new(&Uint::ONE.shl_vartime(bits as u32), prime);
        let r = small(Self::LIMBS * LIMB_BITS / 2).square();
        is_available().then(|| Self {
            prime: **prime.modulus(),
            prime_limbs: to_limbs(prime.modulus()),
            r: to_limbs(&r.retrieve()),
            r_squared: to_limbs(&r.square().retrieve()),
        })
    }

    /// Each round adds `left` times one limb of `right`, then the multiple of the prime that clears the lowest limb,
    /// and drops that limb. A lane gains less than 2^55 a round, so it cannot overflow.
    #[target_feature(enable = "avx512f,avx512ifma")]
    fn product(&self, left: &Limbs<VECTORS>, right: &Limbs<VECTORS>) -> Limbs<VECTORS> {
        let zero = _mm512_setzero_si512();
        let (left, prime) = (left.map(load), self.prime_limbs.map(load));
        let right = &right.as_flattened()[..Self::LIMBS];

        let mut limb = _mm512_set1_epi64(right[0] as i64);
        let mut sum = [zero; VECTORS];
        for index in 0..VECTORS {
            sum[index] = _mm512_madd52lo_epu64(zero, left[index], limb);
        }
        for round in 1..=Self::LIMBS {
            let next_limb = _mm512_set1_epi64(right.get(round).copied().unwrap_or(0) as i64);
            // The prime is -1 modulo 2^52, so the multiple is the lowest limb itself.
            let multiple = _mm512_broadcastq_epi64(_mm512_castsi512_si128(sum[0]));
            // What belongs one limb up is gathered apart, where it need not wait for the previous round.
            let mut upper = [zero; VECTORS];
            for index in 0..VECTORS {
                let from_left =
                    _mm512_madd52lo_epu64(_mm512_madd52hi_epu64(zero, left[index], limb), left[index], next_limb);
                upper[index] = _mm512_madd52hi_epu64(from_left, prime[index], multiple);
                sum[index] = _mm512_madd52lo_epu64(sum[index], prime[index], multiple);
            }
            upper[0] = _mm512_add_epi64(upper[0], _mm512_maskz_srli_epi64::<52>(1, sum[0]));
            for index in 0..VECTORS {
                let above = sum.get(index + 1).copied().unwrap_or(zero);
                sum[index] = _mm512_add_epi64(_mm512_alignr_epi64::<1>(above, sum[index]), upper[index]);
            }
            limb = next_limb;
        }
        propagate_carries(sum)
    }
}

impl<const WORDS: usize, const VECTORS: usize> Residues<WORDS> for IfmaResidues<WORDS, VECTORS> {
    type Residue = Limbs<VECTORS>;

    fn one(&self) -> Limbs<VECTORS> {
        self.r
    }

    fn enter(&self, value: &Uint<WORDS>) -> Limbs<VECTORS> {
        self.multiply(&to_limbs(value), &self.r_squared)
    }

    fn leave(&self, residue: &Limbs<VECTORS>) -> Uint<WORDS> {
        // A product with 1 is at most the prime.
        let value: Uint<WORDS> = from_limbs(&self.multiply(residue, &to_limbs(&Uint::<WORDS>::ONE)));
        Uint::ZERO.ct_select(&value, value.ct_lt(&self.prime))
    }

    fn multiply(&self, left: &Limbs<VECTORS>, right: &Limbs<VECTORS>) -> Limbs<VECTORS> {
        // SAFETY: `new` found the instructions.
        unsafe { self.product(left, right) }
    }

    fn look_up(&self, table: &[Limbs<VECTORS>], index: usize) -> Limbs<VECTORS> {
        // SAFETY: `new` found the instructions.
        unsafe { look_up(table, index) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random products almost never have a full lane.
    #[test]
    fn carries_ripple_through_full_lanes() {
        if !is_x86_feature_detected!("avx512f") {
            return;
        }
        for (start, end) in [(0, 1), (0, 63), (5, 9), (7, 8), (6, 40)] {
            let mut sum: Limbs<8> = [[0; 8]; 8];
            sum.as_flattened_mut()[start] = 3 << LIMB_BITS;
            sum.as_flattened_mut()[start + 1..end].fill(LIMB_MASK);
            let (mut expected, mut carry) = (sum, 0);
            for lane in expected.as_flattened_mut() {
                (*lane, carry) = ((*lane + carry) & LIMB_MASK, (*lane + carry) >> LIMB_BITS);
            }
            // SAFETY: checked above.
            assert_eq!(unsafe { propagate_carries(sum.map(load)) }, expected);
        }
    }
}
