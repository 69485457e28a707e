//! ristretto255 (RFC 9496) and its scalars, on curve25519-dalek.

use crate::field::Field;
use crate::flat::Plain;
use crate::group::Group;
use crate::wide_table;
use curve25519_dalek::Scalar;
use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoBasepointTable, RistrettoPoint};
use curve25519_dalek::traits::{Identity, MultiscalarMul, VartimeMultiscalarMul};

/// Each term has a table of its own, and these should stay in the processor's cache.
const CONSTANT_TIME_CHUNK: usize = 128;
const VARIABLE_TIME_CHUNK: usize = 16_384;
/// So many encodings share one inversion.
const ENCODING_CHUNK: usize = 256;
const WIDE_TABLE_FROM: usize = 192;

// SAFETY: a point is four field elements, and a table is 256 entries of three. A field element is an array of
// integers in 40 bytes, so with these sizes there is no room for anything else.
unsafe impl Plain for RistrettoPoint {}
unsafe impl Plain for RistrettoBasepointTable {}
const _: () = assert!(size_of::<RistrettoPoint>() == 4 * 40 && size_of::<RistrettoBasepointTable>() == 256 * 3 * 40);

fn scalar(bytes: &[u8; 32]) -> Scalar {
    Scalar::from_bytes_mod_order(*bytes)
}

fn in_chunks(
    bases: &[RistrettoPoint],
    exponents: &[[u8; 32]],
    size: usize,
    multi_exp: impl Fn(&[RistrettoPoint], &[[u8; 32]]) -> RistrettoPoint,
) -> RistrettoPoint {
    let chunks = bases.chunks(size).zip(exponents.chunks(size));
    chunks.map(|(bases, exponents)| multi_exp(bases, exponents)).sum()
}

pub struct Ristretto;

impl Group for Ristretto {
    type Element = RistrettoPoint;
    type Encoded = [u8; 32];
    type Uniform = [u8; 64];
    type Exponent = [u8; 32];
    type TablePart = RistrettoBasepointTable;

    fn identity(&self) -> RistrettoPoint {
        RistrettoPoint::identity()
    }

    fn decode(&self, bytes: &[u8; 32]) -> Option<RistrettoPoint> {
        CompressedRistretto(*bytes).decompress()
    }

    fn encode(&self, element: &RistrettoPoint) -> [u8; 32] {
        element.compress().0
    }

    fn encode_squares(&self, elements: &[RistrettoPoint]) -> Vec<[u8; 32]> {
        let batches = elements.chunks(ENCODING_CHUNK).flat_map(RistrettoPoint::double_and_compress_batch);
        batches.map(|encoded| encoded.0).collect()
    }

    fn map_uniform(&self, bytes: &[u8; 64]) -> RistrettoPoint {
        RistrettoPoint::from_uniform_bytes(bytes)
    }

    fn multiply(&self, left: &RistrettoPoint, right: &RistrettoPoint) -> RistrettoPoint {
        left + right
    }

    fn invert_all(&self, elements: &[RistrettoPoint]) -> Vec<RistrettoPoint> {
        elements.iter().map(|element| -element).collect()
    }

    fn pow(&self, base: &RistrettoPoint, exponent: &[u8; 32], _bits: usize) -> RistrettoPoint {
        base * scalar(exponent)
    }

    fn pow_vartime(&self, base: &RistrettoPoint, exponent: &[u8; 32]) -> RistrettoPoint {
        match exponent {
            // Lagrange weights are this small, and not worth a table of multiples.
            [small @ 1..16, rest @ ..] if *rest == [0; 31] => (0..small.ilog2()).rev().fold(*base, |power, bit| {
                let doubled = power + power;
                if small >> bit & 1 == 1 { doubled + base } else { doubled }
            }),
            // Unlike dalek's other multiplications, this one skips leading zeros.
            _ => RistrettoPoint::vartime_double_scalar_mul_basepoint(&scalar(exponent), base, &Scalar::ZERO),
        }
    }

    fn multi_exp(&self, bases: &[RistrettoPoint], exponents: &[[u8; 32]], _bits: usize) -> RistrettoPoint {
        in_chunks(bases, exponents, CONSTANT_TIME_CHUNK, |bases, exponents| {
            RistrettoPoint::multiscalar_mul(exponents.iter().map(scalar), bases)
        })
    }

    fn multi_exp_vartime(&self, bases: &[RistrettoPoint], exponents: &[[u8; 32]]) -> RistrettoPoint {
        in_chunks(bases, exponents, VARIABLE_TIME_CHUNK, |bases, exponents| {
            RistrettoPoint::vartime_multiscalar_mul(exponents.iter().map(scalar), bases)
        })
    }

    fn make_table(&self, base: &RistrettoPoint) -> Vec<RistrettoBasepointTable> {
        vec![RistrettoBasepointTable::create(base)]
    }

    fn pow_table(
        &self,
        table: &[RistrettoBasepointTable],
        exponents: &[[u8; 32]],
        _bits: usize,
    ) -> Option<Vec<RistrettoPoint>> {
        let [table] = table else { return None };
        if exponents.len() >= WIDE_TABLE_FROM {
            return Some(wide_table::powers(table.basepoint(), exponents));
        }
        Some(exponents.iter().map(|exponent| table * &scalar(exponent)).collect())
    }
}

pub struct RistrettoScalars;

impl Field for RistrettoScalars {
    type Scalar = Scalar;
    type Bytes = [u8; 32];

    fn is_canonical(&self, bytes: &[u8; 32]) -> bool {
        Scalar::from_canonical_bytes(*bytes).is_some().into()
    }

    fn read(&self, bytes: &[u8; 32]) -> Scalar {
        scalar(bytes)
    }

    fn write(&self, scalar: &Scalar) -> [u8; 32] {
        scalar.to_bytes()
    }

    fn reduce(&self, bytes: &[u8]) -> Scalar {
        let mut wide = [0; 64];
        wide[..bytes.len()].copy_from_slice(bytes);
        Scalar::from_bytes_mod_order_wide(&wide)
    }

    fn add(&self, left: &Scalar, right: &Scalar) -> Scalar {
        left + right
    }

    fn subtract(&self, left: &Scalar, right: &Scalar) -> Scalar {
        left - right
    }

    fn multiply(&self, left: &Scalar, right: &Scalar) -> Scalar {
        left * right
    }
}
