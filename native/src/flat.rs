//! Vectors as flat bytes. JavaScript owns every buffer, so its collector sees their size and the addon keeps no state.

use napi::bindgen_prelude::{ToNapiValue, Uint8ArraySlice};
use napi::{Env, Error, JsValue, Result, Status, sys};

/// A type that can live in a JavaScript buffer.
///
/// # Safety
///
/// It has no padding and no pointers, and every bit pattern is a value.
pub unsafe trait Plain: Sized + 'static {}

// SAFETY: true of bytes, of words, and of arrays of anything of which it is true.
unsafe impl Plain for u8 {}
unsafe impl Plain for u64 {}
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

pub fn invalid(reason: &str) -> Error {
    Error::new(Status::InvalidArg, reason)
}

pub fn ensure(condition: bool, reason: &str) -> Result<()> {
    condition.then_some(()).ok_or_else(|| invalid(reason))
}

/// Reads bytes as whole values, without copying.
pub fn view<T: Plain>(bytes: &[u8]) -> Result<&[T]> {
    // SAFETY: every bit pattern is a `T`.
    let (before, values, after) = unsafe { bytes.align_to::<T>() };
    ensure(before.is_empty() && after.is_empty(), "The buffer does not hold whole values")?;
    Ok(values)
}

pub fn exactly<const LENGTH: usize>(bytes: &[u8]) -> Result<[u8; LENGTH]> {
    bytes.try_into().map_err(|_| invalid("The value has another length"))
}

pub fn pieces(bytes: &[u8], size: usize) -> Result<std::slice::ChunksExact<'_, u8>> {
    ensure(size > 0 && bytes.len().is_multiple_of(size), "The buffer does not hold whole values")?;
    Ok(bytes.chunks_exact(size))
}

/// Combines two vectors item by item. One of length 1 stands for itself repeated.
pub fn pointwise<L, R, T>(left: &[L], right: &[R], combine: impl Fn(&L, &R) -> T) -> Result<Vec<T>> {
    match (left, right) {
        ([one], _) => Ok(right.iter().map(|other| combine(one, other)).collect()),
        (_, [other]) => Ok(left.iter().map(|one| combine(one, other)).collect()),
        _ if left.len() == right.len() => Ok(left.iter().zip(right).map(|(one, other)| combine(one, other)).collect()),
        _ => Err(invalid("The vectors' lengths do not match")),
    }
}

trait AsBytes {
    fn as_bytes(&self) -> &[u8];
}

impl<T: Plain> AsBytes for Vec<T> {
    fn as_bytes(&self) -> &[u8] {
        // SAFETY: a `T` has no padding, so all of these bytes are initialised.
        unsafe { std::slice::from_raw_parts(self.as_ptr().cast(), size_of_val(self.as_slice())) }
    }
}

/// A result, which JavaScript receives as a `Uint8Array` of its own.
pub struct Output(Box<dyn AsBytes>);

impl<T: Plain> From<Vec<T>> for Output {
    fn from(values: Vec<T>) -> Self {
        Self(Box::new(values))
    }
}

impl<T: Plain> FromIterator<T> for Output {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Vec::from_iter(values).into()
    }
}

impl ToNapiValue for Output {
    unsafe fn to_napi_value(env: sys::napi_env, output: Self) -> Result<sys::napi_value> {
        Ok(Uint8ArraySlice::copy_from(&Env::from_raw(env), output.0.as_bytes())?.raw())
    }
}
