//! Key encapsulation in batches. Public keys are checked in TypeScript, by one rule for all back ends.

mod frodo;
mod ml_kem;
mod peel;
mod x_wing;

pub use peel::peel;

use crate::flat::invalid;
use napi::Result;

pub trait FlatKem {
    /// The public key, then the secret key.
    fn generate(&self, coins: &[u8]) -> Result<Vec<u8>>;
    /// For each piece of `coins`: the ciphertext, then the secret.
    fn encapsulate(&self, public_key: &[u8], coins: &[u8]) -> Result<Vec<u8>>;
    /// For each ciphertext: 1 if it has a secret or else 0, then the secret.
    fn decapsulate(&self, secret_key: &[u8], ciphertexts: &[u8]) -> Result<Vec<u8>>;
}

pub fn named(name: &str) -> Result<Box<dyn FlatKem>> {
    match name {
        "x-wing" => Ok(Box::new(x_wing::XWing)),
        "ml-kem-1024" => Ok(Box::new(ml_kem::MlKem1024)),
        "frodokem-976" => Ok(Box::new(frodo::Frodo976)),
        _ => Err(invalid("No KEM has this name")),
    }
}
