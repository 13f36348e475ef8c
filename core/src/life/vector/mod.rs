//! The widest vectors that the processor has, chosen at run time.

#[cfg(test)]
pub(super) mod emulated;
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use lanes::{Job, LANE_WORDS, Lane, MAX_LANES, Runner, Slot, Vector};

/// Whether the target has vectors at all. A board has none.
pub(crate) const AVAILABLE: bool =
    cfg!(any(target_pointer_width = "64", target_feature = "simd128"));

/// The job's code for each kind of vector that this processor has, fastest first.
pub(crate) fn runners<J: Job>() -> impl Iterator<Item = Runner<J>> {
    #[cfg(target_arch = "x86_64")]
    let wide = [x86::avx512::runner(), x86::avx2::runner()];
    #[cfg(not(target_arch = "x86_64"))]
    let wide: [Option<Runner<J>>; 0] = [];
    wide.into_iter().flatten().chain([portable::runner()])
}

/// Runs `job` with the widest vectors.
pub(crate) fn dispatch<J: Job>(job: J) -> J::Output {
    runners().next().unwrap_or(portable::runner())(job)
}

/// The width of the vectors that the kernels use on this processor.
pub fn vector_bits() -> u32 {
    struct Width;

    impl Job for Width {
        type Output = u32;

        fn run<V: Vector<N>, const N: usize>(self) -> u32 {
            N as u32 * u64::BITS
        }
    }

    dispatch(Width)
}

/// Holds the whole process to vectors of at most `bits`, so that one benchmark can measure them all.
pub fn limit_vector_bits(bits: u32) {
    cfg_select! {
        target_arch = "x86_64" => x86::WIDEST.store(bits, core::sync::atomic::Ordering::Relaxed),
        // There is only one kind here.
        _ => _ = bits,
    }
}
