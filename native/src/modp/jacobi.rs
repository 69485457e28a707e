//! Membership of the squares, by the Jacobi symbol.
//!
//! The method is Bernstein and Yang's division steps, adding where they subtract, so that both numbers stay positive
//! and reciprocity applies. Every step keeps `±(g | f)`, so the answer is certain once `f` is 1. No bound on the number
//! of steps is proven; a value that needs more than the fixed number goes to crypto-bigint's far slower routine.

use crypto_bigint::modular::{FixedMontyForm, FixedMontyParams};
use crypto_bigint::{CtEq, JacobiSymbol, Uint};

/// Each step uses up one of a word's 64 bits, and the last still needs three.
const STEPS_A_BATCH: u32 = 62;

struct Progress {
    delta: i64,
    /// Its lowest bit says whether the sign has flipped.
    flips: u64,
}

/// The matrix that takes `(f, g)` to 2^62 times what they become. It depends on their lowest words alone.
fn batch_of_steps(progress: &mut Progress, mut f: u64, mut g: u64) -> [[u64; 2]; 2] {
    let (mut to_f, mut to_g) = ([1u64, 0], [0u64, 1]);
    for _ in 0..STEPS_A_BATCH {
        // If g is odd it becomes f + g, and if delta is positive as well, f becomes the old g. Then g is halved.
        let odd = (g & 1).wrapping_neg();
        let swap = odd & (progress.delta.wrapping_neg() >> 63) as u64;
        let step = |f: u64, g: u64| (f ^ ((f ^ g) & swap), g.wrapping_add(f & odd));
        progress.flips ^= (swap & f & g) >> 1;
        progress.delta = (progress.delta ^ swap as i64) - swap as i64 + 1;
        (f, g) = step(f, g);
        g >>= 1;
        progress.flips ^= (f >> 1) ^ (f >> 2);
        for column in 0..2 {
            (to_f[column], to_g[column]) = step(to_f[column], to_g[column]);
            to_f[column] <<= 1;
        }
    }
    [to_f, to_g]
}

/// `(row[0]·f + row[1]·g) / 2^62`. The row sums to 2^62, so this is no larger than the larger of the two.
fn apply<const WORDS: usize>(row: [u64; 2], f: &[u64; WORDS], g: &[u64; WORDS]) -> [u64; WORDS] {
    let term = |index: usize| u128::from(row[0]) * u128::from(f[index]) + u128::from(row[1]) * u128::from(g[index]);
    let mut sum = term(0);
    std::array::from_fn(|index| {
        let low = sum as u64;
        sum = (sum >> 64) + if index + 1 < WORDS { term(index + 1) } else { 0 };
        low >> STEPS_A_BATCH | (sum as u64) << (64 - STEPS_A_BATCH)
    })
}

fn by_division_steps<const WORDS: usize>(value: &Uint<WORDS>, prime: &Uint<WORDS>) -> Option<bool> {
    let (mut f, mut g) = (prime.to_words(), value.to_words());
    let mut progress = Progress { delta: 1, flips: 0 };
    // Random values take about three steps a bit.
    for _ in 0..WORDS * 10 / 3 {
        let [to_f, to_g] = batch_of_steps(&mut progress, f[0], g[0]);
        (f, g) = (apply(to_f, &f, &g), apply(to_g, &f, &g));
    }
    Uint::from_words(f).ct_eq(&Uint::<WORDS>::ONE).to_bool().then_some(progress.flips & 1 == 0)
}

/// False for zero.
pub fn is_square<const WORDS: usize>(value: &Uint<WORDS>, prime: &FixedMontyParams<WORDS>) -> bool {
    // `R` is a square. Multiplying by it twice keeps the symbol, and makes a small value as ordinary as any other.
    let times_r = |value: &Uint<WORDS>| FixedMontyForm::new(value, prime).to_montgomery();
    let value = times_r(&times_r(value));
    by_division_steps(&value, prime.modulus())
        .unwrap_or_else(|| value.jacobi_symbol(prime.modulus()) == JacobiSymbol::One)
}

#[cfg(test)]
mod tests {
    use super::super::{PRIME_2048, PRIME_3072};
    use super::*;
    use crypto_bigint::Odd;

    /// A wrong number of steps would not show in any result, only in the time.
    fn settles_ordinary_values<const WORDS: usize>(prime: Odd<Uint<WORDS>>) {
        let params = FixedMontyParams::new_vartime(prime);
        let mut value = FixedMontyForm::new(params.r2(), &params);
        for _ in 0..500 {
            value = value.square().add(&FixedMontyForm::one(&params));
            let expected = value.as_montgomery().jacobi_symbol_vartime(&prime) == JacobiSymbol::One;
            assert_eq!(by_division_steps(value.as_montgomery(), &prime), Some(expected));
        }
    }

    #[test]
    fn division_steps_settle_ordinary_values() {
        settles_ordinary_values(PRIME_2048);
        settles_ordinary_values(PRIME_3072);
    }
}
