//! Which vector instructions this CPU has.

use std::fmt;
use std::str::FromStr;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

use super::rows::RowSimd;
use super::{Portable, Simd};

/// A set of vector instructions that this CPU can run: `portable`, `avx2` or `avx512`.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(Backend);

/// A level's proof that the CPU has its instructions.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    /// Plain Rust, which the compiler vectorizes for the baseline CPU.
    Portable(Portable),
    /// 256-bit vectors, with BMI2.
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    /// 512-bit vectors and mask registers.
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

/// A name that is not a level, or a level that this CPU lacks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU has no SIMD level {asked:?}; it has {available}")]
pub struct SimdError {
    asked: String,
    available: String,
}

impl SimdLevel {
    /// Returns the fastest level of this CPU.
    #[inline]
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Backend::Portable(Portable)))
    }

    /// Returns every level of this CPU, fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> {
        let detectors: &[fn() -> Option<Backend>] = &[
            #[cfg(target_arch = "x86_64")]
            || V4::try_new().map(Backend::Avx512),
            #[cfg(target_arch = "x86_64")]
            || V3::try_new().map(Backend::Avx2),
            || Some(Backend::Portable(Portable)),
        ];
        detectors.iter().filter_map(|detect| detect().map(Self))
    }

    /// Returns the name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self.0 {
            Backend::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => "avx512",
        }
    }

    /// Internal: what `dispatch!` matches on.
    #[doc(hidden)]
    #[inline]
    pub fn backend(self) -> Backend {
        self.0
    }

    /// Internal: returns the level at which to compile scalar code for `popcnt` and BMI2. That is
    /// AVX2 for both x86 levels, and `None` for `portable`.
    #[doc(hidden)]
    #[inline]
    pub fn bit_instructions(self) -> Option<impl Simd + RowSimd> {
        #[cfg(target_arch = "x86_64")]
        match self.0 {
            Backend::Portable(_) => None,
            Backend::Avx2(simd) => Some(simd),
            Backend::Avx512(simd) => Some(*simd),
        }
        #[cfg(not(target_arch = "x86_64"))]
        None::<Portable>
    }
}

impl PartialEq for SimdLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for SimdLevel {}

impl fmt::Display for SimdLevel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = SimdError;

    /// Reads a level's name, or `auto` for the best.
    fn from_str(text: &str) -> Result<Self, SimdError> {
        let name = text.to_ascii_lowercase().replace('-', "");
        Self::available().find(|level| name == "auto" || level.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            SimdError { asked: text.to_owned(), available: names.join(", ") }
        })
    }
}
