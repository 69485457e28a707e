use super::FlatKem;
use crate::flat::{exactly, view};
use libcrux_ml_kem::mlkem1024::{decapsulate, encapsulate, generate_key_pair};
use napi::Result;

pub struct MlKem1024;

impl FlatKem for MlKem1024 {
    fn generate(&self, coins: &[u8]) -> Result<Vec<u8>> {
        let keys = generate_key_pair(exactly(coins)?);
        Ok([&keys.pk()[..], keys.sk()].concat())
    }

    fn encapsulate(&self, public_key: &[u8], coins: &[u8]) -> Result<Vec<u8>> {
        let key = exactly::<1568>(public_key)?.into();
        let mut output = Vec::new();
        for message in view::<[u8; 32]>(coins)? {
            let (ciphertext, secret) = encapsulate(&key, *message);
            output.extend(ciphertext.as_slice());
            output.extend(secret);
        }
        Ok(output)
    }

    fn decapsulate(&self, secret_key: &[u8], ciphertexts: &[u8]) -> Result<Vec<u8>> {
        let key = exactly::<3168>(secret_key)?.into();
        let mut output = Vec::new();
        for ciphertext in view::<[u8; 1568]>(ciphertexts)? {
            output.push(1);
            output.extend(decapsulate(&key, &ciphertext.into()));
        }
        Ok(output)
    }
}
