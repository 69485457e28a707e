//! Ed25519 by the rule of shared/crypto/ed25519.ts: canonical `A`, `R` and `S`, an `A` that is not of small order, and
//! the cofactored equation. Only that equation gives the same verdict for a signature alone and in a batch.

use crate::flat::{ensure, invalid, view};
use curve25519_dalek::constants::ED25519_BASEPOINT_POINT;
use curve25519_dalek::edwards::CompressedEdwardsY;
use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::{EdwardsPoint, Scalar};
use napi::Result;
use sha2::{Digest, Sha512};
use std::collections::HashMap;

/// A batch that fails is checked one signature at a time, so bad signatures cost at most one wasted batch each.
const BATCH_SIZE: usize = 128;

type Coefficient = [u8; 16];

/// `8·(s·B - k·A - R)` is zero if the signature is good.
struct Equation<'a> {
    index: usize,
    key: &'a [u8; 32],
    a: EdwardsPoint,
    r: EdwardsPoint,
    s: Scalar,
    k: Scalar,
}

fn decode_point(bytes: &[u8; 32]) -> Option<EdwardsPoint> {
    CompressedEdwardsY(*bytes).decompress_rfc8032()
}

fn holds(equation: &Equation) -> bool {
    let Equation { a, r, s, k, .. } = equation;
    (EdwardsPoint::vartime_double_scalar_mul_basepoint(k, &-a, s) - r).is_small_order()
}

fn all_hold(equations: &[Equation], coefficients: &[Coefficient]) -> bool {
    let mut on_base = Scalar::ZERO;
    let mut on_keys = HashMap::new();
    let mut terms = Vec::with_capacity(2 * equations.len() + 1);
    for equation in equations {
        let coefficient = Scalar::from(u128::from_le_bytes(coefficients[equation.index]));
        on_base -= coefficient * equation.s;
        on_keys.entry(equation.key).or_insert((Scalar::ZERO, equation.a)).0 += coefficient * equation.k;
        terms.push((coefficient, equation.r));
    }
    terms.extend(on_keys.into_values());
    terms.push((on_base, ED25519_BASEPOINT_POINT));
    EdwardsPoint::vartime_multiscalar_mul(terms.iter().map(|term| term.0), terms.iter().map(|term| term.1))
        .is_small_order()
}

/// One byte for each check: 1 if it passes. `checks` holds `A`, `R` and `S` of each; `messages` holds the messages
/// one after another, with the given lengths; `coefficients` holds 16 secret random bytes for each check.
pub fn verify(checks: &[u8], mut messages: &[u8], lengths: &[u32], coefficients: &[u8]) -> Result<Vec<u8>> {
    let checks = view::<[[u8; 32]; 3]>(checks)?;
    let coefficients = view::<Coefficient>(coefficients)?;
    ensure(
        lengths.len() == checks.len() && coefficients.len() == checks.len(),
        "Each check needs one message and one coefficient",
    )?;

    let mut keys = HashMap::new();
    let mut equations = Vec::with_capacity(checks.len());
    for (index, ([key, r, s], &length)) in checks.iter().zip(lengths).enumerate() {
        let message = messages.split_off(..length as usize);
        let message = message.ok_or_else(|| invalid("The messages are shorter than their lengths"))?;
        let a = *keys.entry(key).or_insert_with(|| decode_point(key).filter(|a| !a.is_small_order()));
        let digest = Sha512::new().chain_update(r).chain_update(key).chain_update(message).finalize();
        let k = Scalar::from_bytes_mod_order_wide(&digest.into());
        if let (Some(a), Some(r), Some(s)) = (a, decode_point(r), Scalar::from_canonical_bytes(*s).into()) {
            equations.push(Equation { index, key, a, r, s, k });
        }
    }
    ensure(messages.is_empty(), "The messages are longer than their lengths")?;

    let mut verdicts = vec![0; checks.len()];
    for batch in equations.chunks(BATCH_SIZE) {
        let all_good = batch.len() > 1 && all_hold(batch, coefficients);
        for equation in batch {
            verdicts[equation.index] = u8::from(all_good || holds(equation));
        }
    }
    Ok(verdicts)
}
