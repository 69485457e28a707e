//! FrodoKEM-976-SHAKE, the salted variant. Matrices are stored by row, and 16-bit words reduce modulo q by themselves.

use super::FlatKem;
use crate::flat::{ensure, exactly, pieces};
use crypto_bigint::ctutils::{CtAssign, CtEq};
use libcrux_sha3::{shake128, shake256, shake256_ema};
use napi::Result;
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

const N: usize = 976;
const N_BAR: usize = 8;
const STRIP: usize = N * N_BAR;
const SQUARE: usize = N_BAR * N_BAR;
const MESSAGE_BITS: usize = 3;
const MESSAGE_SHIFT: usize = 16 - MESSAGE_BITS;

const SECRET: usize = 24;
const NOISE_SEED: usize = 48;
const SALT: usize = 48;
const MATRIX_SEED: usize = 16;
const PUBLIC_KEY: usize = MATRIX_SEED + 2 * STRIP;
const SECRET_KEY: usize = SECRET + PUBLIC_KEY + 2 * STRIP + SECRET;
const CIPHERTEXT: usize = 2 * (STRIP + SQUARE) + SALT;

const KEY_NOISE: u8 = 0x5f;
const CIPHERTEXT_NOISE: u8 = 0x96;
/// The noise's cumulative distribution, without its last step, which no sample passes.
const THRESHOLDS: [u16; 10] = [5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766];

fn words(bytes: &[u8], read: impl Fn([u8; 2]) -> u16) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&pair| read(pair)).collect()
}

fn pack(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// A matrix is public, takes 2 MB, and costs more to expand than a batch of large onions does to peel.
const MOST_KEPT_MATRICES: usize = 12;
type KeptMatrix = (Vec<u8>, Rc<[u16]>);
thread_local!(static MATRICES: RefCell<VecDeque<KeptMatrix>> = RefCell::default());

fn public_matrix(seed: &[u8]) -> Rc<[u16]> {
    MATRICES.with_borrow_mut(|kept| {
        if let Some((_, matrix)) = kept.iter().find(|(known, _)| known == seed) {
            return matrix.clone();
        }
        let row = |row: u16| words(&shake128::<{ 2 * N }>(&[&row.to_le_bytes(), seed].concat()), u16::from_le_bytes);
        let matrix: Rc<[u16]> = (0..N as u16).flat_map(row).collect();
        kept.truncate(MOST_KEPT_MATRICES - 1);
        kept.push_front((seed.to_vec(), matrix.clone()));
        matrix
    })
}

/// No branch and no index depends on a sample.
fn noise(purpose: u8, seed: &[u8], count: usize) -> Vec<u16> {
    let mut bytes = vec![0; 2 * count];
    shake256_ema(&mut bytes, &[&[purpose], seed].concat());
    words(&bytes, |pair| {
        let word = u16::from_le_bytes(pair);
        let size: u16 = THRESHOLDS.iter().map(|threshold| threshold.wrapping_sub(word >> 1) >> 15).sum();
        (size ^ (word & 1).wrapping_neg()).wrapping_add(word & 1)
    })
}

/// `left · right + addend`, where `left` has `N` columns and `right` has `N` rows.
fn multiply_add<const COLUMNS: usize>(left: &[u16], right: &[u16], addend: &[u16]) -> Vec<u16> {
    // Several rows of `right` at a time, so that a sum is stored once for all of them.
    const ROWS: usize = 8;
    let mut sum = addend.to_vec();
    for (block, rows) in right.as_chunks::<COLUMNS>().0.as_chunks::<ROWS>().0.iter().enumerate() {
        for (sums, factors) in sum.as_chunks_mut::<COLUMNS>().0.iter_mut().zip(left.as_chunks::<N>().0) {
            let factors = factors.as_chunks::<ROWS>().0[block];
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum = (0..ROWS).fold(*sum, |sum, row| sum.wrapping_add(factors[row].wrapping_mul(rows[row][column])));
            }
        }
    }
    sum
}

fn transposed(wide: &[u16]) -> Vec<u16> {
    (0..STRIP).map(|index| wide[index % N_BAR * N + index / N_BAR]).collect()
}

fn add_message(words: &mut [u16], message: &[u8]) {
    for bit in 0..8 * SECRET {
        let value = u16::from((message[bit / 8] >> (bit % 8)) & 1) << (MESSAGE_SHIFT + bit % MESSAGE_BITS);
        words[bit / MESSAGE_BITS] = words[bit / MESSAGE_BITS].wrapping_add(value);
    }
}

fn round_to_message(words: &[u16]) -> [u8; SECRET] {
    let mut message = [0; SECRET];
    for bit in 0..8 * SECRET {
        let rounded = words[bit / MESSAGE_BITS].wrapping_add(1 << (MESSAGE_SHIFT - 1)) >> MESSAGE_SHIFT;
        message[bit / 8] |= ((rounded >> (bit % MESSAGE_BITS)) as u8 & 1) << (bit % 8);
    }
    message
}

fn shared_secret(ciphertext: &[u8], key: &[u8]) -> [u8; SECRET] {
    shake256(&[ciphertext, key].concat())
}

struct Encrypter {
    a: Rc<[u16]>,
    b: Vec<u16>,
    key_hash: [u8; SECRET],
}

impl Encrypter {
    fn new(public_key: &[u8]) -> Self {
        let (seed, packed) = public_key.split_at(MATRIX_SEED);
        Self { a: public_matrix(seed), b: words(packed, u16::from_be_bytes), key_hash: shake256(public_key) }
    }

    /// The ciphertext, and the key from which its secret is hashed.
    fn encrypt(&self, message: &[u8], salt: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let derived = shake256::<{ NOISE_SEED + SECRET }>(&[&self.key_hash, message, salt].concat());
        let (noise_seed, key) = derived.split_at(NOISE_SEED);
        let drawn = noise(CIPHERTEXT_NOISE, noise_seed, 2 * STRIP + SQUARE);
        let first = multiply_add::<N>(&drawn[..STRIP], &self.a, &drawn[STRIP..2 * STRIP]);
        let mut second = multiply_add::<N_BAR>(&drawn[..STRIP], &self.b, &drawn[2 * STRIP..]);
        add_message(&mut second, message);
        ([&pack(&first), &pack(&second), salt].concat(), key.to_vec())
    }
}

pub struct Frodo976;

impl FlatKem for Frodo976 {
    fn generate(&self, coins: &[u8]) -> Result<Vec<u8>> {
        let coins = exactly::<{ SECRET + NOISE_SEED + MATRIX_SEED }>(coins)?;
        let (rejection_key, rest) = coins.split_at(SECRET);
        let seed = shake256::<MATRIX_SEED>(&rest[NOISE_SEED..]);
        let drawn = noise(KEY_NOISE, &rest[..NOISE_SEED], 2 * STRIP);
        let (s, e) = drawn.split_at(STRIP);
        let b = multiply_add::<N_BAR>(&public_matrix(&seed), &transposed(s), e);
        let public_key = [&seed[..], &pack(&b)].concat();
        let s: Vec<u8> = s.iter().flat_map(|word| word.to_le_bytes()).collect();
        Ok([&public_key, rejection_key, &public_key, &s, &shake256::<SECRET>(&public_key)].concat())
    }

    fn encapsulate(&self, public_key: &[u8], coins: &[u8]) -> Result<Vec<u8>> {
        let encrypter = Encrypter::new(&exactly::<PUBLIC_KEY>(public_key)?);
        let mut output = Vec::new();
        for coins in pieces(coins, SECRET + SALT)? {
            let (ciphertext, key) = encrypter.encrypt(&coins[..SECRET], &coins[SECRET..]);
            output.extend(&ciphertext);
            output.extend(shared_secret(&ciphertext, &key));
        }
        Ok(output)
    }

    fn decapsulate(&self, secret_key: &[u8], ciphertexts: &[u8]) -> Result<Vec<u8>> {
        ensure(secret_key.len() == SECRET_KEY, "The value has another length")?;
        let (rejection_key, rest) = secret_key.split_at(SECRET);
        let encrypter = Encrypter::new(&rest[..PUBLIC_KEY]);
        let minus_s = words(&rest[PUBLIC_KEY..][..2 * STRIP], |pair| u16::from_le_bytes(pair).wrapping_neg());
        let minus_s = transposed(&minus_s);
        let mut output = Vec::new();
        for ciphertext in pieces(ciphertexts, CIPHERTEXT)? {
            let (packed, salt) = ciphertext.split_at(CIPHERTEXT - SALT);
            let both = words(packed, u16::from_be_bytes);
            let message = round_to_message(&multiply_add::<N_BAR>(&both[..STRIP], &minus_s, &both[STRIP..]));
            let (again, mut key) = encrypter.encrypt(&message, salt);
            key.as_mut_slice().ct_assign(rejection_key, again.as_slice().ct_ne(ciphertext));
            output.push(1);
            output.extend(shared_secret(ciphertext, &key));
        }
        Ok(output)
    }
}
