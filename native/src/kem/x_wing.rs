//! X-Wing, with the expanded secret key: ML-KEM-768's, then X25519's.

use super::FlatKem;
use crate::flat::{exactly, view};
use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::edwards::EdwardsBasepointTable;
use curve25519_dalek::traits::{BasepointTable, IsIdentity};
use libcrux_ml_kem::mlkem768::{decapsulate, encapsulate, generate_key_pair};
use napi::Result;

const LABEL: &[u8] = br"\.//^\";
const TABLE_WORTHWHILE_FROM: usize = 32;

/// The lattice's part, and the curve's 32 bytes after it.
fn halves<const LATTICE: usize>(bytes: &[u8]) -> Result<([u8; LATTICE], [u8; 32])> {
    let (lattice, curve) = bytes.split_at(LATTICE.min(bytes.len()));
    Ok((exactly(lattice)?, exactly(curve)?))
}

fn combine(lattice_secret: &[u8], [agreed, ephemeral, recipient]: [MontgomeryPoint; 3]) -> [u8; 32] {
    libcrux_sha3::sha256(&[lattice_secret, &agreed.0, &ephemeral.0, &recipient.0, LABEL].concat())
}

pub struct XWing;

impl FlatKem for XWing {
    fn generate(&self, coins: &[u8]) -> Result<Vec<u8>> {
        let (seed, scalar) = halves(coins)?;
        let keys = generate_key_pair(seed);
        Ok([&keys.pk()[..], &MontgomeryPoint::mul_base_clamped(scalar).0, keys.sk(), &scalar].concat())
    }

    fn encapsulate(&self, public_key: &[u8], coins: &[u8]) -> Result<Vec<u8>> {
        let (key, point) = halves::<1184>(public_key)?;
        let (key, recipient) = (key.into(), MontgomeryPoint(point));
        let coins = view::<[[u8; 32]; 2]>(coins)?;
        // A point of the twist has no Edwards form, and takes the ladder.
        let table = (recipient.to_edwards(0))
            .filter(|_| coins.len() >= TABLE_WORTHWHILE_FROM)
            .map(|base| EdwardsBasepointTable::create(&base));
        let mut output = Vec::new();
        for &[message, scalar] in coins {
            let (ciphertext, secret) = encapsulate(&key, message);
            let ephemeral = MontgomeryPoint::mul_base_clamped(scalar);
            let agreed = match &table {
                Some(table) => table.mul_base_clamped(scalar).to_montgomery(),
                None => recipient.mul_clamped(scalar),
            };
            output.extend(ciphertext.as_slice());
            output.extend(ephemeral.0);
            output.extend(combine(&secret, [agreed, ephemeral, recipient]));
        }
        Ok(output)
    }

    fn decapsulate(&self, secret_key: &[u8], ciphertexts: &[u8]) -> Result<Vec<u8>> {
        let (key, scalar) = halves::<2400>(secret_key)?;
        let (key, recipient) = (key.into(), MontgomeryPoint::mul_base_clamped(scalar));
        let mut output = Vec::new();
        for both in view::<[u8; 1120]>(ciphertexts)? {
            let (ciphertext, point) = halves::<1088>(both)?;
            let ephemeral = MontgomeryPoint(point);
            let agreed = ephemeral.mul_clamped(scalar);
            output.push(u8::from(!agreed.is_identity()));
            output.extend(combine(&decapsulate(&key, &ciphertext.into()), [agreed, ephemeral, recipient]));
        }
        Ok(output)
    }
}
