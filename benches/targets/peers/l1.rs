//! The npm package l1-path-finder: a visibility graph of corners, with landmarks.

use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use gridbench_measure::{Comparison, tool};

use super::{Peer, Presence, Run, indexes};

pub const PEER: Peer =
    Peer { name: "l1-path-finder", problem: "routes", extra: "", run: Run::Own(add) };

static VERSION: LazyLock<Option<String>> = LazyLock::new(|| tool::output(&mut node()).ok());

fn node() -> Command {
    let mut node = Command::new("node");
    node.args(["--eval", include_str!("l1.js")]);
    node
}

fn add(comparison: &mut Comparison) -> Result<Presence> {
    let Some(version) = VERSION.clone() else {
        let cure =
            "`npm install l1-path-finder ndarray`, with that node_modules in NODE_PATH, gets it";
        return Ok(Presence::Missing(format!("node does not have it; {cure}")));
    };
    indexes::add(comparison, PEER.name, &mut node()).map(|()| Presence::Installed(version))
}
