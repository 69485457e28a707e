//! Exponentiation. Exponents are little-endian, and are read in digits of `window` bits.

use super::Bytes;
use super::residues::Residues;

/// How many terms share their squarings. Each has a table of its own, and these should stay in the processor's cache.
const INTERLEAVED_TERMS: usize = 64;
const WIDEST_WINDOW: usize = 5;
/// Buckets beat interleaving from about this many terms.
const BUCKETS_FROM: usize = 128;
const WIDEST_BUCKET_WINDOW: usize = 12;

const TABLE_WINDOW: usize = 6;
/// A fixed-base table has a row for every fourth digit only: a quarter of the memory, for 18 squarings a power.
const TABLE_STRIDE: usize = 4;
const TABLE_ROW_BITS: usize = TABLE_WINDOW * TABLE_STRIDE;
/// So many powers use a row while it is in the cache.
const POWERS_AT_ONCE: usize = 32;

fn digit<const WORDS: usize>(exponent: &Bytes<WORDS>, position: usize, window: usize) -> usize {
    let start = position * window;
    let byte = |offset: usize| usize::from(exponent.as_flattened().get(start / 8 + offset).copied().unwrap_or(0));
    (byte(0) | byte(1) << 8 | byte(2) << 16) >> (start % 8) & ((1 << window) - 1)
}

fn bit_length_vartime<const WORDS: usize>(exponent: &Bytes<WORDS>) -> usize {
    let top = exponent.iter().rposition(|word| *word != [0; 8]);
    top.map_or(0, |index| 64 * (index + 1) - u64::from_le_bytes(exponent[index]).leading_zeros() as usize)
}

fn cheapest(widest: usize, cost: impl Fn(usize) -> usize) -> usize {
    (1..=widest).min_by_key(|&window| cost(window)).unwrap_or(1)
}

fn window_for(bits: usize) -> usize {
    cheapest(WIDEST_WINDOW, |window| bits.div_ceil(window) + (1 << window))
}

/// `base` to the exponents below 2^window.
fn first_powers<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    base: &R::Residue,
    window: usize,
) -> Vec<R::Residue> {
    let mut powers = vec![residues.one(), *base];
    for exponent in 2..1 << window {
        powers.push(residues.multiply(&powers[exponent - 1], base));
    }
    powers
}

fn square_repeatedly<R: Residues<WORDS>, const WORDS: usize>(residues: &R, value: &mut R::Residue, times: usize) {
    for _ in 0..times {
        *value = residues.square(value);
    }
}

/// Straus's method, in constant time.
pub fn interleaved<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    bases: &[R::Residue],
    exponents: &[Bytes<WORDS>],
    bits: usize,
) -> R::Residue {
    let window = window_for(bits);
    let tables: Vec<_> = bases.iter().map(|base| first_powers(residues, base, window)).collect();
    let mut product = residues.one();
    for position in (0..bits.div_ceil(window)).rev() {
        for (table, exponent) in tables.iter().zip(exponents) {
            product = residues.multiply(&product, &residues.look_up(table, digit(exponent, position, window)));
        }
        square_repeatedly(residues, &mut product, if position > 0 { window } else { 0 });
    }
    product
}

pub fn multi_exp<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    bases: &[R::Residue],
    exponents: &[Bytes<WORDS>],
    bits: usize,
) -> R::Residue {
    let chunks = bases.chunks(INTERLEAVED_TERMS).zip(exponents.chunks(INTERLEAVED_TERMS));
    chunks.fold(residues.one(), |product, (bases, exponents)| {
        residues.multiply(&product, &interleaved(residues, bases, exponents, bits))
    })
}

/// A product that costs nothing while it is empty.
struct Product<T>(Option<T>);

impl<T: Copy> Product<T> {
    fn include<R: Residues<WORDS, Residue = T>, const WORDS: usize>(&mut self, residues: &R, factor: Option<&T>) {
        if let Some(factor) = factor {
            self.0 = Some(self.0.as_ref().map_or(*factor, |product| residues.multiply(product, factor)));
        }
    }

    fn square<R: Residues<WORDS, Residue = T>, const WORDS: usize>(&mut self, residues: &R, times: usize) {
        if let Some(product) = &mut self.0 {
            square_repeatedly(residues, product, times);
        }
    }
}

/// Straus's method, with a window to suit each exponent's length.
fn interleaved_vartime<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    bases: &[R::Residue],
    exponents: &[Bytes<WORDS>],
    lengths: &[usize],
) -> Product<R::Residue> {
    let windows: Vec<_> = lengths.iter().map(|&bits| window_for(bits)).collect();
    let tables: Vec<_> =
        bases.iter().zip(&windows).map(|(base, &window)| first_powers(residues, base, window)).collect();
    let mut product = Product(None);
    for bit in (0..lengths.iter().copied().max().unwrap_or(0)).rev() {
        product.square(residues, 1);
        for (term, &window) in windows.iter().enumerate() {
            if bit < lengths[term] && bit.is_multiple_of(window) {
                let digit = digit(&exponents[term], bit / window, window);
                product.include(residues, (digit > 0).then(|| &tables[term][digit]));
            }
        }
    }
    product
}

/// Pippenger's method. Its memory is the buckets alone, however many terms there are.
fn in_buckets_vartime<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    bases: &[R::Residue],
    exponents: &[Bytes<WORDS>],
    lengths: &[usize],
) -> Product<R::Residue> {
    let (longest, total) = (lengths.iter().copied().max().unwrap_or(0), lengths.iter().sum::<usize>());
    let window = cheapest(WIDEST_BUCKET_WINDOW, |window| (total + (longest << window)) / window);
    let mut buckets: Vec<_> = (1..1 << window).map(|_| Product(None)).collect();
    let mut product = Product(None);
    for position in (0..longest.div_ceil(window)).rev() {
        product.square(residues, window);
        for (base, exponent) in bases.iter().zip(exponents) {
            if let Some(bucket) = digit(exponent, position, window).checked_sub(1) {
                buckets[bucket].include(residues, Some(base));
            }
        }
        // The bucket of digit d is in d of these running products.
        let mut running = Product(None);
        for bucket in buckets.iter_mut().rev() {
            running.include(residues, bucket.0.take().as_ref());
            product.include(residues, running.0.as_ref());
        }
    }
    product
}

pub fn multi_exp_vartime<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    bases: &[R::Residue],
    exponents: &[Bytes<WORDS>],
) -> R::Residue {
    let lengths: Vec<_> = exponents.iter().map(bit_length_vartime).collect();
    let method = if bases.len() < BUCKETS_FROM { interleaved_vartime } else { in_buckets_vartime };
    method(residues, bases, exponents, &lengths).0.unwrap_or_else(|| residues.one())
}

const fn table_length(words: usize) -> usize {
    (64 * words).div_ceil(TABLE_ROW_BITS) << TABLE_WINDOW
}

/// Row `i` holds the first powers of `base^(2^(24·i))`.
pub fn make_table<R: Residues<WORDS>, const WORDS: usize>(residues: &R, base: &R::Residue) -> Vec<R::Residue> {
    let mut table = Vec::with_capacity(table_length(WORDS));
    let mut base = *base;
    while table.len() < table_length(WORDS) {
        table.extend(first_powers(residues, &base, TABLE_WINDOW));
        square_repeatedly(residues, &mut base, TABLE_ROW_BITS);
    }
    table
}

/// In constant time. `None` if the table has the wrong size.
pub fn pow_table<R: Residues<WORDS>, const WORDS: usize>(
    residues: &R,
    table: &[R::Residue],
    exponents: &[Bytes<WORDS>],
    bits: usize,
) -> Option<Vec<R::Residue>> {
    if table.len() != table_length(WORDS) {
        return None;
    }
    let mut powers = vec![residues.one(); exponents.len()];
    for (powers, exponents) in powers.chunks_mut(POWERS_AT_ONCE).zip(exponents.chunks(POWERS_AT_ONCE)) {
        for pass in (0..TABLE_STRIDE).rev() {
            let positions = (pass..bits.div_ceil(TABLE_WINDOW)).step_by(TABLE_STRIDE);
            for (position, row) in positions.zip(table.chunks(1 << TABLE_WINDOW)) {
                for (power, exponent) in powers.iter_mut().zip(exponents) {
                    *power = residues.multiply(power, &residues.look_up(row, digit(exponent, position, TABLE_WINDOW)));
                }
            }
            for power in powers.iter_mut() {
                square_repeatedly(residues, power, if pass > 0 { TABLE_WINDOW } else { 0 });
            }
        }
    }
    Some(powers)
}
