//! Integers modulo the order of a MODP group, on crypto-bigint.

use super::Bytes;
use crate::field::Field;
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{CtLt, Uint};

/// `low + high·R` modulo the modulus, where `R` is 2^(64·WORDS). A Montgomery form is just a multiple of `R`.
pub fn reduce_wide<const WORDS: usize>(
    low: &Uint<WORDS>,
    high: &Uint<WORDS>,
    modulus: &FixedMontyParams<WORDS>,
) -> Uint<WORDS> {
    let low = FixedMontyForm::new(low, modulus).retrieve();
    low.add_mod(FixedMontyForm::new(high, modulus).as_montgomery(), modulus.modulus().as_nz_ref())
}

fn zero_extended<const WORDS: usize>(bytes: &[u8]) -> Uint<WORDS> {
    let mut whole = [[0; 8]; WORDS];
    whole.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
    Uint::from_words(whole.map(u64::from_le_bytes))
}

pub struct Scalars<const WORDS: usize>(pub FixedMontyParams<WORDS>);

impl<const WORDS: usize> Field for Scalars<WORDS> {
    type Scalar = Uint<WORDS>;
    type Bytes = Bytes<WORDS>;

    fn is_canonical(&self, bytes: &Bytes<WORDS>) -> bool {
        self.read(bytes).ct_lt(self.0.modulus()).to_bool()
    }

    fn read(&self, bytes: &Bytes<WORDS>) -> Uint<WORDS> {
        Uint::from_words(bytes.map(u64::from_le_bytes))
    }

    fn write(&self, scalar: &Uint<WORDS>) -> Bytes<WORDS> {
        scalar.to_words().map(u64::to_le_bytes)
    }

    fn reduce(&self, bytes: &[u8]) -> Uint<WORDS> {
        match bytes.split_at_checked(8 * WORDS) {
            Some((low, high)) => reduce_wide(&zero_extended(low), &zero_extended(high), &self.0),
            // The order is only one bit short of its words.
            None => zero_extended(bytes),
        }
    }

    fn add(&self, left: &Uint<WORDS>, right: &Uint<WORDS>) -> Uint<WORDS> {
        left.add_mod(right, self.0.modulus().as_nz_ref())
    }

    fn subtract(&self, left: &Uint<WORDS>, right: &Uint<WORDS>) -> Uint<WORDS> {
        left.sub_mod(right, self.0.modulus().as_nz_ref())
    }

    fn multiply(&self, left: &Uint<WORDS>, right: &Uint<WORDS>) -> Uint<WORDS> {
        // The Montgomery product of `left·R` and `right` is `left·right`.
        FixedMontyForm::new(left, &self.0).mul(&FixedMontyForm::from_montgomery(*right, &self.0)).to_montgomery()
    }
}
