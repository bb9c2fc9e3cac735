//! The colour of each variant, which is the same in every chart and picture.

/// Mid-tones, which hold on a light page and on a dark one. Variants share a colour only if no problem
/// has two of them.
const COLOURS: [(&[&str], u32); 10] = [
    (&["naive"], 0x8B8780),
    (&["queue", "astar", "buckets"], 0xC28700),
    (&["bitset"], 0xC75FA5),
    (&["pruned"], 0x0A9B72),
    (&["parallel"], 0x8F6AE0),
    (&["bounded", "indexed", "formula"], 0xE0592A),
    (&["balls", "labels"], 0x179FB8),
    (&["prepared"], 0x7A9E1C),
    (&["tuned"], 0x2F81F7),
    (&["parse", "program"], 0xA86B5A),
];

/// Returns the colour of the variant called `name`, as `0xRRGGBB`. Any other name than the built-in
/// ones gets a hue that depends on the name alone.
pub fn variant_colour(name: &str) -> u32 {
    if let Some(&(_, rgb)) = COLOURS.iter().find(|(names, _)| names.contains(&name)) {
        return rgb;
    }
    // Steps of the golden angle keep names that differ by one letter, such as `v1` and `v2`, far apart.
    let number = name.bytes().fold(0, |sum, byte| (31 * sum + u32::from(byte)) % 10_007);
    let hue = (137.508 * f64::from(number)).to_radians();
    let channel = |offset: f64| (140.0 + 85.0 * (hue - offset.to_radians()).cos()) as u32;
    channel(0.0) << 16 | channel(120.0) << 8 | channel(240.0)
}
