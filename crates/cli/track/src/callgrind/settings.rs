//! What makes a count. The iai-callgrind bench includes this file, so that it counts the same.

/// The pattern by which callgrind finds the work. It matches a mangled v0 symbol too, since valgrind
/// 3.18 leaves those as they are.
pub(crate) const COUNTED_FUNCTION: &str = "*on_the_clock";

/// A heap for every thread, which counting relies on, with no cache to carry blocks from one to
/// another; limits that do not adapt to earlier cases; and loops for clearing and copying, because
/// valgrind counts every byte of a `rep` instruction.
pub(crate) const STEADY_GLIBC: &str = "glibc.malloc.arena_max=1000:glibc.malloc.tcache_count=0:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x40000000:\
    glibc.cpu.x86_rep_stosb_threshold=0x40000000:glibc.cpu.x86_rep_movsb_threshold=0x40000000";
