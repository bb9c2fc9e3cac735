//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{AT_MEDIUM_SIZE, Group, Scale};
use gridbench_definition::targets::{Figure, Target};

pub(super) const GROUPS: &[Group] = &[
    Group::new(10, Scale::Judge, "the judge's size; `open` has the judge's one rock")
        .pool(1024, 64),
    Group::new(128, Scale::Medium, AT_MEDIUM_SIZE).pool(8, 8),
    Group::new(1024, Scale::Large, "random pairs, near and far, where set-up counts")
        .pool(8, 8)
        .by_default(&["noise", "maze"]),
    Group::new(4096, Scale::Huge, "a file that takes longer to read than to solve").only(&["open"]),
    Group::on_map_files("random pairs on the maps of games and cities").pool(8, 8),
];

pub(super) const TARGETS: &[Target] = &[
    Target::new("bucket-judge", "bucket/open/10", Figure::SpeedUpOver("naive"))
        .about("bucket 10, one rock: tuned over naive")
        .mean(20.0),
    Target::new("bucket-large", "bucket/.*/1024", Figure::SpeedUpOverPeers)
        .about("bucket 1024: tuned over pathfinding")
        .mean(10.0)
        .each(1.0),
    Target::new("whole-solve", "bucket/open/4096", Figure::OverWc)
        .about("bucket 4096: a whole solve's time over wc -l's")
        .each(5.0),
    Target::new("bucket-choice", "bucket/.*/map", Figure::OverAnyOther)
        .about("bucket, real maps: tuned's time over the best other way")
        .each(2.5),
    Target::new("bucket-methods", "bucket/.*/(10|128|1024)", Figure::OverReduced)
        .about("bucket 10 to 1024: tuned's time over its best without one method")
        .each(2.0),
];
