//! A flat bit string that can be read 64 bits at a time from any offset.

/// Bits packed from the low end of each word. Every bit past the end is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bits {
    /// Always `len / 64 + 2` words, so that a window or a push never runs off the end.
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// Returns `len` bits that are all 0.
    pub fn zeros(len: usize) -> Self {
        Self { words: vec![0; len / 64 + 2], len }
    }

    /// Returns the number of bits.
    #[inline]
    pub fn count(&self) -> usize {
        self.len
    }

    /// Returns the number of bits that are 1.
    #[inline]
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns the words, followed by at least one zero word.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Returns the words, to change in place. Bits past the end must stay 0.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Returns the bit at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Sets the bit at `index`.
    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        debug_assert!(index < self.len);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// Returns the 64 bits from `index` on. Those past the end are 0.
    #[inline]
    pub fn window(&self, index: usize) -> u64 {
        let Some(&[low, high]) = self.words.get(index / 64..index / 64 + 2) else { return 0 };
        ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u64
    }

    /// Sets the bit at `index + i` for each bit `i` of `bits`.
    #[inline]
    pub fn insert(&mut self, index: usize, bits: u64) {
        let (words, bits) = (&mut self.words[index / 64..][..2], u128::from(bits) << (index % 64));
        words[0] |= bits as u64;
        words[1] |= (bits >> 64) as u64;
    }

    /// Clears the bit at `index + i` for each bit `i` of `bits`.
    #[inline]
    pub fn remove(&mut self, index: usize, bits: u64) {
        let (words, bits) = (&mut self.words[index / 64..][..2], u128::from(bits) << (index % 64));
        words[0] &= !bits as u64;
        words[1] &= !(bits >> 64) as u64;
    }

    /// Appends the low `count` bits of `bits`.
    #[inline]
    pub fn push(&mut self, bits: u64, count: u32) {
        let shifted = u128::from(bits & low_bits(count)) << (self.len % 64);
        let word = self.len / 64;
        self.words[word] |= shifted as u64;
        self.words[word + 1] = (shifted >> 64) as u64;
        self.len += count as usize;
        if self.len / 64 > word {
            self.words.push(0);
        }
    }

    /// Returns the indices of the bits that are 1, rising.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.words.iter().enumerate();
        words.flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit as usize))
    }
}

/// Finds the *rank* of any 1 bit, which is the number of 1 bits before it, in constant time.
#[derive(Clone)]
pub struct Ranks {
    /// Each word, and the number of 1 bits before it.
    words: Vec<(u64, u32)>,
    /// The number of bits that are 1.
    pub count: usize,
}

impl Ranks {
    /// Returns the ranks of the bits of `words`.
    #[inline(always)]
    pub fn new(words: &[u64]) -> Self {
        let (mut ranked, mut count) = (vec![(0, 0); words.len()], 0);
        for (entry, &word) in ranked.iter_mut().zip(words) {
            *entry = (word, count);
            count += word.count_ones();
        }
        Self { words: ranked, count: count as usize }
    }

    /// Returns the bits from `64 * at` on.
    #[inline(always)]
    pub fn word(&self, at: usize) -> u64 {
        self.words[at].0
    }

    /// Returns the 64 bits from `index` on. Those past the end are 0.
    #[inline(always)]
    pub fn window(&self, index: usize) -> u64 {
        let Some(&[(low, _), (high, _)]) = self.words.get(index / 64..index / 64 + 2) else {
            return 0;
        };
        ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u64
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Returns the rank of the last 1 bit at or before `index`; `u32::MAX` if there is none.
    #[inline(always)]
    pub fn latest(&self, index: u32) -> u32 {
        let (word, before) = self.words[index as usize / 64];
        (before + (word << (63 - index % 64)).count_ones()).wrapping_sub(1)
    }
}

/// Byte `i` of the result is bit `i` of `bits`.
#[inline(always)]
pub fn bits_to_bytes(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7F * ONES) >> 7 & ONES
}

/// Returns a word whose lowest `count` bits are 1. A `count` of 64 or more sets every bit.
#[inline]
pub const fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// Returns the places of the bits of `word` that are 1, rising.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
