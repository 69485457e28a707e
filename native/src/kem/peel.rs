//! Removes a layer from many onions in one call. In JavaScript, the cipher's objects and copies would add half again to
//! the decapsulation. shared/onion/layers.ts is the definition, and a test holds this to it.

use super::FlatKem;
use crate::flat::{ensure, pieces};
use aes_gcm::{AeadInOut, Aes256Gcm, KeyInit, Nonce};
use napi::Result;
use sha2::{Digest, Sha256};

const TAG: usize = 16;
const BYTES_ITEM: u8 = 1;

fn layer_key(prefix: &Sha256, secret: &[u8], ciphertext: &[u8]) -> [u8; 32] {
    let mut hash = prefix.clone();
    for item in [secret, ciphertext] {
        hash.update([BYTES_ITEM]);
        hash.update((item.len() as u32).to_be_bytes());
        hash.update(item);
    }
    hash.finalize().into()
}

/// Overwrites the start of `onions` with the insides of those that decrypt, and says how many bytes they take. Each onion
/// has `length` bytes, and begins with `head` of the KEM's.
pub fn peel(
    kem: &dyn FlatKem,
    secret_key: &[u8],
    prefix: &[u8],
    onions: &mut [u8],
    length: usize,
    head: usize,
) -> Result<usize> {
    ensure(length >= head + TAG, "An onion is too short to have a layer")?;
    let heads: Vec<_> = pieces(onions, length)?.map(|onion| &onion[..head]).collect();
    let secrets = kem.decapsulate(secret_key, &heads.concat())?;
    let rows = secrets.chunks(secrets.len().checked_div(heads.len()).unwrap_or(1));
    let prefix = Sha256::new_with_prefix(prefix);
    let mut filled = 0;
    for (start, row) in (0..).step_by(length).zip(rows).filter(|(_, row)| row[0] == 1) {
        let (ciphertext, sealed) = onions[start..][..length].split_at_mut(head);
        let (body, tag) = sealed.split_last_chunk_mut::<TAG>().expect("the length was checked");
        let cipher = Aes256Gcm::new(&layer_key(&prefix, &row[1..], ciphertext).into());
        if cipher.decrypt_inout_detached(&Nonce::default(), &[], body.into(), &(*tag).into()).is_ok() {
            onions.copy_within(start + head..start + length - TAG, filled);
            filled += length - head - TAG;
        }
    }
    Ok(filled)
}
