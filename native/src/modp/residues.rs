//! Multiplication modulo the prime, in constant time.

use crate::flat::Plain;
use crate::look_up::look_up;
use crypto_bigint::Uint;
use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};

pub trait Residues<const WORDS: usize>: Sync + 'static {
    /// In Montgomery form.
    type Residue: Plain + Copy;

    fn one(&self) -> Self::Residue;
    /// From an integer below the prime.
    fn enter(&self, value: &Uint<WORDS>) -> Self::Residue;
    /// To an integer below the prime.
    fn leave(&self, residue: &Self::Residue) -> Uint<WORDS>;
    fn multiply(&self, left: &Self::Residue, right: &Self::Residue) -> Self::Residue;
    /// Reads every entry, whichever is wanted.
    fn look_up(&self, table: &[Self::Residue], index: usize) -> Self::Residue;

    fn square(&self, residue: &Self::Residue) -> Self::Residue {
        self.multiply(residue, residue)
    }
}

/// In 64-bit words, on crypto-bigint, or on faster instructions where the processor has them.
pub struct WordResidues<const WORDS: usize> {
    prime: FixedMontyParams<WORDS>,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    uses_adx: bool,
}

impl<const WORDS: usize> WordResidues<WORDS> {
    pub fn plain(prime: FixedMontyParams<WORDS>) -> Self {
        Self { prime, uses_adx: false }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn on_adx(prime: FixedMontyParams<WORDS>) -> Option<Self> {
        super::adx::is_available().then_some(Self { prime, uses_adx: true })
    }

    fn form(&self, residue: &[u64; WORDS]) -> FixedMontyForm<WORDS> {
        FixedMontyForm::from_montgomery(Uint::from_words(*residue), &self.prime)
    }
}

impl<const WORDS: usize> Residues<WORDS> for WordResidues<WORDS> {
    type Residue = [u64; WORDS];

    fn one(&self) -> [u64; WORDS] {
        self.prime.one().to_words()
    }

    fn enter(&self, value: &Uint<WORDS>) -> [u64; WORDS] {
        FixedMontyForm::new(value, &self.prime).as_montgomery().to_words()
    }

    fn leave(&self, residue: &[u64; WORDS]) -> Uint<WORDS> {
        self.form(residue).retrieve()
    }

    fn multiply(&self, left: &[u64; WORDS], right: &[u64; WORDS]) -> [u64; WORDS] {
        #[cfg(target_arch = "x86_64")]
        if self.uses_adx {
            // SAFETY: `on_adx` found the instructions.
            return unsafe { super::adx::product(left, right, self.prime.modulus()) };
        }
        self.form(left).mul(&self.form(right)).as_montgomery().to_words()
    }

    fn look_up(&self, table: &[[u64; WORDS]], index: usize) -> [u64; WORDS] {
        look_up(table, index)
    }
}
