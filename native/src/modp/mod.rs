//! The squares modulo a safe prime of RFC 3526, and their exponents. `WORDS` is the prime's length in 64-bit words.

#[cfg(target_arch = "x86_64")]
mod adx;
#[cfg(target_arch = "x86_64")]
mod ifma;
mod jacobi;
mod powers;
mod residues;
mod scalars;

use crate::field::{FlatField, REDUCTION_MARGIN};
use crate::flat::Plain;
use crate::group::{FlatGroup, Group};
use crypto_bigint::modular::FixedMontyParams;
use crypto_bigint::{CtEq, CtLt, CtSelect, Odd, Uint};
use residues::{Residues, WordResidues};

#[cfg(not(target_pointer_width = "64"))]
compile_error!("The addon needs a 64-bit processor.");

pub const PRIME_2048: Odd<Uint<32>> = Odd::<Uint<32>>::from_be_hex(concat!(
    "ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd",
    "ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed",
    "ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f",
    "83655d23dca3ad961c62f356208552bb9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b",
    "e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510",
    "15728e5a8aacaa68ffffffffffffffff",
));

pub const PRIME_3072: Odd<Uint<48>> = Odd::<Uint<48>>::from_be_hex(concat!(
    "ffffffffffffffffc90fdaa22168c234c4c6628b80dc1cd129024e088a67cc74020bbea63b139b22514a08798e3404dd",
    "ef9519b3cd3a431b302b0a6df25f14374fe1356d6d51c245e485b576625e7ec6f44c42e9a637ed6b0bff5cb6f406b7ed",
    "ee386bfb5a899fa5ae9f24117c4b1fe649286651ece45b3dc2007cb8a163bf0598da48361c55d39a69163fa8fd24cf5f",
    "83655d23dca3ad961c62f356208552bb9ed529077096966d670c354e4abc9804f1746c08ca18217c32905e462e36ce3b",
    "e39e772c180e86039b2783a2ec07a28fb5c55df06f4c52c9de2bcbf6955817183995497cea956ae515d2261898fa0510",
    "15728e5a8aaac42dad33170d04507a33a85521abdf1cba64ecfb850458dbef0a8aea71575d060c7db3970f85a6e1e4c7",
    "abf5ae8cdb0933d71e8c94e04a25619dcee3d2261ad2ee6bf12ffa06d98a0864d87602733ec86a64521f2b18177b200c",
    "bbe117577a615d6c770988c0bad946e208e24fa074e5ab3143db5bfce0fd108e4b82d120a93ad2caffffffffffffffff",
));

/// An integer as bytes, in either order.
type Bytes<const WORDS: usize> = [[u8; 8]; WORDS];

/// One big-endian integer.
#[repr(C)]
struct Uniform<const WORDS: usize> {
    high: [u8; REDUCTION_MARGIN],
    low: Bytes<WORDS>,
}

// SAFETY: it is nothing but bytes.
unsafe impl<const WORDS: usize> Plain for Uniform<WORDS> {}

struct Squares<R, const WORDS: usize> {
    prime: FixedMontyParams<WORDS>,
    residues: R,
}

/// The ways to multiply that this processor has, the fastest first.
pub fn multipliers() -> Vec<&'static str> {
    let all = [
        #[cfg(target_arch = "x86_64")]
        ("avx512-ifma", ifma::is_available()),
        #[cfg(target_arch = "x86_64")]
        ("adx", adx::is_available()),
        ("plain", true),
    ];
    all.into_iter().filter_map(|(name, available)| available.then_some(name)).collect()
}

/// `None` unless `multiplier` is one of `multipliers`. On AVX-512, a residue fills `VECTORS` vectors.
pub fn group<const WORDS: usize, const VECTORS: usize>(
    prime: Odd<Uint<WORDS>>,
    multiplier: &str,
) -> Option<Box<dyn FlatGroup>> {
    assert_eq!(prime.as_words()[0], u64::MAX, "the multipliers need a prime that is -1 modulo 2^64");
    let prime = FixedMontyParams::new_vartime(prime);
    match multiplier {
        #[cfg(target_arch = "x86_64")]
        "avx512-ifma" => {
            Some(Box::new(Squares { prime, residues: ifma::IfmaResidues::<WORDS, VECTORS>::new(&prime)? }))
        }
        #[cfg(target_arch = "x86_64")]
        "adx" => Some(Box::new(Squares { prime, residues: WordResidues::on_adx(prime)? })),
        "plain" => Some(Box::new(Squares { prime, residues: WordResidues::plain(prime) })),
        _ => None,
    }
}

pub fn field<const WORDS: usize>(prime: Odd<Uint<WORDS>>) -> Box<dyn FlatField> {
    let order = prime.shr_vartime(1).to_odd().expect("a safe prime is 3 modulo 4");
    Box::new(scalars::Scalars(FixedMontyParams::new_vartime(order)))
}

impl<R: Residues<WORDS>, const WORDS: usize> Group for Squares<R, WORDS> {
    type Element = R::Residue;
    type Encoded = Bytes<WORDS>;
    type Uniform = Uniform<WORDS>;
    type Exponent = Bytes<WORDS>;
    type TablePart = R::Residue;

    fn identity(&self) -> R::Residue {
        self.residues.one()
    }

    fn decode(&self, bytes: &Bytes<WORDS>) -> Option<R::Residue> {
        let value = Uint::from_be_slice(bytes.as_flattened());
        let is_member = value.ct_lt(self.prime.modulus()).to_bool() && jacobi::is_square(&value, &self.prime);
        is_member.then(|| self.residues.enter(&value))
    }

    fn encode(&self, element: &R::Residue) -> Bytes<WORDS> {
        let words = self.residues.leave(element).to_words();
        std::array::from_fn(|index| words[WORDS - 1 - index].to_be_bytes())
    }

    fn encode_squares(&self, elements: &[R::Residue]) -> Vec<Bytes<WORDS>> {
        elements.iter().map(|element| Group::encode(self, &self.residues.square(element))).collect()
    }

    fn map_uniform(&self, bytes: &Uniform<WORDS>) -> R::Residue {
        let high = Uint::<{ REDUCTION_MARGIN / 8 }>::from_be_slice(&bytes.high).resize();
        let root = scalars::reduce_wide(&Uint::from_be_slice(bytes.low.as_flattened()), &high, &self.prime);
        let root = self.residues.enter(&root);
        let square = self.residues.leave(&self.residues.square(&root));
        let is_trivial = square.ct_eq(&Uint::<WORDS>::ZERO) | square.ct_eq(&Uint::<WORDS>::ONE);
        self.residues.enter(&square.ct_select(&Uint::from_u8(4), is_trivial))
    }

    fn multiply(&self, left: &R::Residue, right: &R::Residue) -> R::Residue {
        self.residues.multiply(left, right)
    }

    /// Montgomery's trick: one inversion, and three multiplications an element.
    fn invert_all(&self, elements: &[R::Residue]) -> Vec<R::Residue> {
        let residues = &self.residues;
        let mut product = residues.one();
        let mut inverses = Vec::with_capacity(elements.len());
        for element in elements {
            inverses.push(product);
            product = residues.multiply(&product, element);
        }
        let inverse = residues.leave(&product).invert_odd_mod(self.prime.modulus());
        let mut inverse = residues.enter(&inverse.expect("no element is zero"));
        for (before, element) in inverses.iter_mut().zip(elements).rev() {
            *before = residues.multiply(before, &inverse);
            inverse = residues.multiply(&inverse, element);
        }
        inverses
    }

    fn pow(&self, base: &R::Residue, exponent: &Bytes<WORDS>, bits: usize) -> R::Residue {
        powers::interleaved(&self.residues, &[*base], &[*exponent], bits)
    }

    fn pow_vartime(&self, base: &R::Residue, exponent: &Bytes<WORDS>) -> R::Residue {
        powers::multi_exp_vartime(&self.residues, &[*base], &[*exponent])
    }

    fn multi_exp(&self, bases: &[R::Residue], exponents: &[Bytes<WORDS>], bits: usize) -> R::Residue {
        powers::multi_exp(&self.residues, bases, exponents, bits)
    }

    fn multi_exp_vartime(&self, bases: &[R::Residue], exponents: &[Bytes<WORDS>]) -> R::Residue {
        powers::multi_exp_vartime(&self.residues, bases, exponents)
    }

    fn make_table(&self, base: &R::Residue) -> Vec<R::Residue> {
        powers::make_table(&self.residues, base)
    }

    fn pow_table(&self, table: &[R::Residue], exponents: &[Bytes<WORDS>], bits: usize) -> Option<Vec<R::Residue>> {
        powers::pow_table(&self.residues, table, exponents, bits)
    }
}
