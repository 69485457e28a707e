//! The addon's exports, whose types are in addon.ts. It holds primitives only: the protocol is in TypeScript.
//!
//! Every export catches panics, which would otherwise abort Node.

mod ed25519;
mod field;
mod flat;
mod group;
mod kem;
mod look_up;
mod ml_dsa;
mod modp;
mod ristretto;
mod wide_table;

use field::FlatField;
use flat::{Output, invalid};
use group::FlatGroup;
use kem::FlatKem;
use napi::Result;
use napi::bindgen_prelude::Uint8ArraySlice;
use napi_derive::napi;

/// The hash of the sources, which scripts/build-native.mjs passes in.
#[napi(catch_unwind)]
pub fn source_hash() -> &'static str {
    option_env!("TABELLA_SOURCE_HASH").unwrap_or("unknown")
}

#[napi(catch_unwind)]
pub fn verify_ed25519(checks: &[u8], messages: &[u8], lengths: &[u32], coefficients: &[u8]) -> Result<Output> {
    Ok(ed25519::verify(checks, messages, lengths, coefficients)?.into())
}

#[napi(catch_unwind)]
pub fn ml_dsa_public_key(seed: &[u8]) -> Result<Output> {
    Ok(ml_dsa::public_key(seed)?.into())
}

#[napi(catch_unwind)]
pub fn sign_ml_dsa(seed: &[u8], message: &[u8], coins: &[u8]) -> Result<Output> {
    Ok(ml_dsa::sign(seed, message, coins)?.into())
}

#[napi(catch_unwind)]
pub fn verify_ml_dsa(public_key: &[u8], message: &[u8], signature: &[u8]) -> bool {
    ml_dsa::verify(public_key, message, signature)
}

#[napi(catch_unwind)]
pub fn modp_multipliers() -> Vec<&'static str> {
    modp::multipliers()
}

#[napi]
pub struct NativeGroup {
    group: Box<dyn FlatGroup>,
}

#[napi]
impl NativeGroup {
    /// `multiplier` is one of `modp_multipliers`.
    #[napi(constructor, catch_unwind)]
    pub fn new(name: String, multiplier: String) -> Result<Self> {
        let group: Option<Box<dyn FlatGroup>> = match name.as_str() {
            "ristretto255" => Some(Box::new(ristretto::Ristretto)),
            "modp-2048" => modp::group::<32, 5>(modp::PRIME_2048, &multiplier),
            "modp-3072" => modp::group::<48, 8>(modp::PRIME_3072, &multiplier),
            _ => return Err(invalid("No group has this name")),
        };
        Ok(Self { group: group.ok_or_else(|| invalid("This processor lacks that multiplier"))? })
    }

    #[napi(catch_unwind)]
    pub fn element_size(&self) -> u32 {
        self.group.element_size() as u32
    }

    #[napi(catch_unwind)]
    pub fn decode(&self, bytes: &[u8]) -> Option<Output> {
        self.group.decode(bytes)
    }

    #[napi(catch_unwind)]
    pub fn encode(&self, elements: &[u8]) -> Result<Output> {
        self.group.encode(elements)
    }

    #[napi(catch_unwind)]
    pub fn encode_squares(&self, elements: &[u8]) -> Result<Output> {
        self.group.encode_squares(elements)
    }

    #[napi(catch_unwind)]
    pub fn map_uniform(&self, bytes: &[u8]) -> Result<Output> {
        self.group.map_uniform(bytes)
    }

    #[napi(catch_unwind)]
    pub fn select(&self, elements: &[u8], indices: &[u32]) -> Result<Output> {
        self.group.select(elements, indices)
    }

    #[napi(catch_unwind)]
    pub fn multiply(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        self.group.multiply(left, right)
    }

    #[napi(catch_unwind)]
    pub fn divide(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        self.group.divide(left, right)
    }

    #[napi(catch_unwind)]
    pub fn product(&self, elements: &[u8]) -> Result<Output> {
        self.group.product(elements)
    }

    #[napi(catch_unwind)]
    pub fn pow(&self, bases: &[u8], exponents: &[u8], bits: u32) -> Result<Output> {
        self.group.pow(bases, exponents, bits as usize)
    }

    #[napi(catch_unwind)]
    pub fn pow_vartime(&self, bases: &[u8], exponents: &[u8]) -> Result<Output> {
        self.group.pow_vartime(bases, exponents)
    }

    #[napi(catch_unwind)]
    pub fn multi_exp(&self, bases: &[u8], exponents: &[u8], bits: u32) -> Result<Output> {
        self.group.multi_exp(bases, exponents, bits as usize)
    }

    #[napi(catch_unwind)]
    pub fn multi_exp_vartime(&self, bases: &[u8], exponents: &[u8]) -> Result<Output> {
        self.group.multi_exp_vartime(bases, exponents)
    }

    #[napi(catch_unwind)]
    pub fn make_table(&self, base: &[u8]) -> Result<Output> {
        self.group.make_table(base)
    }

    #[napi(catch_unwind)]
    pub fn pow_table(&self, table: &[u8], exponents: &[u8], bits: u32) -> Result<Output> {
        self.group.pow_table(table, exponents, bits as usize)
    }
}

#[napi]
pub struct NativeField {
    field: Box<dyn FlatField>,
}

#[napi]
impl NativeField {
    /// The integers modulo the order of the named group.
    #[napi(constructor, catch_unwind)]
    pub fn new(name: String) -> Result<Self> {
        let field: Box<dyn FlatField> = match name.as_str() {
            "ristretto255" => Box::new(ristretto::RistrettoScalars),
            "modp-2048" => modp::field(modp::PRIME_2048),
            "modp-3072" => modp::field(modp::PRIME_3072),
            _ => return Err(invalid("No group has this name")),
        };
        Ok(Self { field })
    }

    #[napi(catch_unwind)]
    pub fn are_canonical(&self, bytes: &[u8]) -> bool {
        self.field.are_canonical(bytes)
    }

    #[napi(catch_unwind)]
    pub fn reduce(&self, bytes: &[u8], size: u32) -> Result<Output> {
        self.field.reduce(bytes, size as usize)
    }

    #[napi(catch_unwind)]
    pub fn add(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        self.field.add(left, right)
    }

    #[napi(catch_unwind)]
    pub fn subtract(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        self.field.subtract(left, right)
    }

    #[napi(catch_unwind)]
    pub fn multiply(&self, left: &[u8], right: &[u8]) -> Result<Output> {
        self.field.multiply(left, right)
    }

    #[napi(catch_unwind)]
    pub fn sum(&self, values: &[u8]) -> Result<Output> {
        self.field.sum(values)
    }

    #[napi(catch_unwind)]
    pub fn running_products(&self, values: &[u8]) -> Result<Output> {
        self.field.running_products(values)
    }
}

#[napi]
pub struct NativeKem {
    kem: Box<dyn FlatKem>,
}

#[napi]
impl NativeKem {
    #[napi(constructor, catch_unwind)]
    pub fn new(name: String) -> Result<Self> {
        Ok(Self { kem: kem::named(&name)? })
    }

    #[napi(catch_unwind)]
    pub fn generate(&self, coins: &[u8]) -> Result<Output> {
        Ok(self.kem.generate(coins)?.into())
    }

    #[napi(catch_unwind)]
    pub fn encapsulate(&self, public_key: &[u8], coins: &[u8]) -> Result<Output> {
        Ok(self.kem.encapsulate(public_key, coins)?.into())
    }

    #[napi(catch_unwind)]
    pub fn decapsulate(&self, secret_key: &[u8], ciphertexts: &[u8]) -> Result<Output> {
        Ok(self.kem.decapsulate(secret_key, ciphertexts)?.into())
    }

    #[napi(catch_unwind)]
    pub fn peel(
        &self,
        secret_key: &[u8],
        prefix: &[u8],
        mut onions: Uint8ArraySlice,
        length: u32,
        head: u32,
    ) -> Result<u32> {
        let (secret_key, prefix) = (secret_key.to_vec(), prefix.to_vec());
        // SAFETY: no JavaScript runs during this call, and the other arguments, which could overlap, have been copied.
        let onions = unsafe { onions.as_mut() };
        Ok(kem::peel(&*self.kem, &secret_key, &prefix, onions, length as usize, head as usize)? as u32)
    }
}
