//! Many powers of one ristretto255 base, in constant time. dalek's table takes 64 additions a power and this one 37,
//! but it is twelve times the size, so it is made for one long vector and then dropped.

use crate::look_up::look_up;
use curve25519_dalek::traits::Identity;
use curve25519_dalek::{RistrettoPoint, Scalar};
use std::mem::transmute;

const WINDOW: usize = 7;
const HALF: i16 = 1 << (WINDOW - 1);
/// Scalars have 253 bits, so the last digit has room for a carry.
const DIGITS: usize = 37;
/// So many powers use a row while it is in the processor's cache.
const POWERS_AT_ONCE: usize = 64;

type Words = [u64; 20];

fn to_words(point: RistrettoPoint) -> Words {
    // SAFETY: a point is `Plain`.
    unsafe { transmute(point) }
}

fn from_words(words: Words) -> RistrettoPoint {
    // SAFETY: a point is `Plain`.
    unsafe { transmute(words) }
}

/// Digits from -64 to 63, the lowest first.
fn signed_digits(scalar: &Scalar) -> [i16; DIGITS] {
    let byte = |index: usize| u16::from(scalar.as_bytes().get(index).copied().unwrap_or(0));
    let mut carry = 0;
    std::array::from_fn(|position| {
        let start = position * WINDOW;
        let bits = (byte(start / 8) | byte(start / 8 + 1) << 8) >> (start % 8);
        let digit = (bits % (1 << WINDOW)) as i16 + carry;
        carry = (digit + HALF) >> WINDOW;
        digit - (carry << WINDOW)
    })
}

/// Row `i` holds 0 to 64 times `2^(7·i)·base`.
fn make_rows(mut base: RistrettoPoint) -> Vec<Vec<Words>> {
    let make_row = |_| {
        let mut multiple = RistrettoPoint::identity();
        let mut row = vec![to_words(multiple)];
        for _ in 0..HALF {
            multiple += base;
            row.push(to_words(multiple));
        }
        base = multiple + multiple;
        row
    };
    (0..DIGITS).map(make_row).collect()
}

fn multiple(row: &[Words], digit: i16) -> RistrettoPoint {
    let sign = digit >> 15;
    let positive = look_up(row, ((digit ^ sign) - sign) as usize);
    from_words(look_up(&[positive, to_words(-from_words(positive))], (sign & 1) as usize))
}

pub fn powers(base: RistrettoPoint, exponents: &[[u8; 32]]) -> Vec<RistrettoPoint> {
    let rows = make_rows(base);
    let mut powers = Vec::with_capacity(exponents.len());
    for exponents in exponents.chunks(POWERS_AT_ONCE) {
        let digits: Vec<_> =
            exponents.iter().map(|bytes| signed_digits(&Scalar::from_bytes_mod_order(*bytes))).collect();
        let done = powers.len();
        powers.extend(digits.iter().map(|digits| multiple(&rows[0], digits[0])));
        for (position, row) in rows.iter().enumerate().skip(1) {
            for (power, digits) in powers[done..].iter_mut().zip(&digits) {
                *power += multiple(row, digits[position]);
            }
        }
    }
    powers
}
