//! ML-DSA-65 with no prehash and an empty context. A private key is its seed.

use crate::flat::{exactly, invalid};
use libcrux_ml_dsa::ml_dsa_65::{self, MLDSA65Signature, MLDSA65VerificationKey, generate_key_pair};
use napi::Result;

pub fn public_key(seed: &[u8]) -> Result<Vec<u8>> {
    Ok(generate_key_pair(exactly(seed)?).verification_key.as_slice().to_vec())
}

pub fn sign(seed: &[u8], message: &[u8], coins: &[u8]) -> Result<Vec<u8>> {
    let key = generate_key_pair(exactly(seed)?).signing_key;
    let signature = ml_dsa_65::sign(&key, message, &[], exactly(coins)?).map_err(|_| invalid("Signing failed"))?;
    Ok(signature.as_slice().to_vec())
}

pub fn verify(public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let (Ok(key), Ok(signature)) = (public_key.try_into(), signature.try_into()) else { return false };
    ml_dsa_65::verify(&MLDSA65VerificationKey::new(key), message, &[], &MLDSA65Signature::new(signature)).is_ok()
}
