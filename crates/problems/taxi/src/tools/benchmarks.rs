//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{AT_JUDGE_SIZE, AT_MEDIUM_SIZE, Group, Scale};
use gridbench_definition::targets::{Figure, Target};

const DEPOT: &str = "every approach starts from another cell of one corner, over cleared ground";

pub(super) const GROUPS: &[Group] = &[
    Group::new(20, Scale::Judge, AT_JUDGE_SIZE).pool(64, 8),
    Group::new(20, Scale::Judge, "the judge's most work: a passenger on every road")
        .only(&["open", "noise:land=90", "noise:land=80", "noise:land=70"])
        .flags(&[("passengers", "full")], ",full")
        .pool(16, 4),
    Group::new(20, Scale::Judge, "a full city whose taxi soon runs dry")
        .only(&["noise:land=90"])
        .flags(&[("passengers", "200"), ("layout", "short-first"), ("fuel", "1")], ",dry")
        .pool(8, 8),
    Group::new(128, Scale::Medium, AT_MEDIUM_SIZE).by_default(&["noise", "maze", "rooms"]),
    Group::new(512, Scale::Large, "2,000 long rides, with short approaches between")
        .flags(&[("passengers", "2000")], ""),
    Group::new(256, Scale::Large, "the tank runs dry on trip five, so work done ahead is lost")
        .only(&["loops"])
        .flags(&[("passengers", "2000"), ("layout", "short-first"), ("fuel", "1")], ",dry"),
    Group::new(256, Scale::Large, "rides too short to repay any preparation")
        .only(&["serpentine"])
        .flags(&[("passengers", "2000"), ("layout", "relay")], ",relay"),
    Group::new(256, Scale::Large, "long corridors, in which the gaps between passengers grow long")
        .only(&["maze:loops=1"])
        .flags(&[("passengers", "2000")], ""),
    Group::new(
        256,
        Scale::Large,
        "every approach starts from one place, over ground that is cleared",
    )
    .only(&["open", "noise"])
    .flags(&[("passengers", "2000"), ("layout", "one-destination")], ",one-destination"),
    Group::new(324, Scale::Large, DEPOT)
        .only(&["open", "rooms"])
        .flags(&[("passengers", "2100"), ("layout", "depot")], ",depot"),
    Group::on_map_files("200 random passengers on the maps of games and cities")
        .flags(&[("passengers", "200")], ""),
];

pub(super) const TARGETS: &[Target] = &[
    Target::new("taxi-judge", "taxi/.*,full/20", Figure::SpeedUpOver("naive"))
        .about("taxi 20, a passenger on every road: tuned over naive")
        .mean(50.0),
    Target::new("taxi-large", "taxi/.*/512", Figure::SpeedUpOver("queue"))
        .about("taxi 512: tuned over queue")
        .each(1.0),
    Target::new("taxi-layouts", "taxi/.*/(256|324)", Figure::SpeedUpOver("queue"))
        .about("taxi 256 and 324, layouts that are made to be hard: tuned over queue")
        .each(0.4),
    Target::new("taxi-peer", "taxi/[^,]*/512", Figure::SpeedUpOverPeers)
        .about("taxi 512, 2,000 passengers: tuned over pathfinding")
        .mean(20.0),
    Target::new("taxi-threads", "taxi/.*/128", Figure::TwoThreads("parallel"))
        .about("taxi 128: parallel, two threads over one")
        .mean(1.6),
    Target::new("taxi-choice", "taxi/.*/map", Figure::OverAnyOther)
        .about("taxi, real maps: tuned's time over the best other way")
        .each(2.5),
    Target::new("taxi-methods", "taxi/.*/(20|128|256|324)", Figure::OverReduced)
        .about("taxi 20 to 324: tuned's time over its best without one method")
        .each(2.0),
];
