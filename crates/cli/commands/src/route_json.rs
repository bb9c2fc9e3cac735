//! An answer with its route, as `solve --json` prints it.

use std::io::{self, Write};

use gridbench_definition::route::Detail;
use gridbench_definition::work::Work;
use gridbench_definition::{AnyAnswer, AnyInput, Written};
use gridbench_grid::Pos;
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

const FORMAT: u32 = 1;

pub fn write(out: &mut impl Write, input: &AnyInput, answer: &AnyAnswer) -> io::Result<()> {
    let mut json = serde_json::Serializer::new(&mut *out);
    let mut object = json.serialize_map(None)?;
    object.serialize_entry("format", &FORMAT)?;
    object.serialize_entry("problem", input.problem.name)?;
    match answer {
        AnyAnswer::Number(number) => object.serialize_entry("answer", number),
        AnyAnswer::List(list) => object.serialize_entry("answer", list),
        AnyAnswer::Decimals(list) => {
            // Each as it is printed, so that -1 stays whole.
            let number = |it: &Written| it.to_string().parse::<serde_json::Number>().ok();
            match Vec::from_iter(list.iter().map(number)) {
                list if input.problem.answer_form().is_list => {
                    object.serialize_entry("answer", &list)
                }
                one => object.serialize_entry("answer", &one[0]),
            }
        }
    }?;
    input.route().iter().try_for_each(|(name, it)| object.serialize_entry(name, &Json(it)))?;
    SerializeMap::end(object)?;
    writeln!(out)
}

struct Json<'a>(&'a Detail<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        let from_one = |pos: &Pos| [pos.row + 1, pos.col + 1];
        match self.0 {
            Detail::Null => json.serialize_none(),
            Detail::Number(number) => number.serialize(json),
            Detail::Word(word) => word.serialize(json),
            Detail::Cell(pos) => from_one(pos).serialize(json),
            Detail::Cells(cells) => json.collect_seq(cells.iter().map(from_one)),
            Detail::Fields(fields) => {
                json.collect_map(fields.iter().map(|(name, it)| (name, Json(it))))
            }
            Detail::List(items) => {
                let (mut list, mut written) = (json.serialize_seq(None)?, Ok(()));
                items(&mut |item| {
                    if written.is_ok() {
                        written = list.serialize_element(&Json(&item));
                    }
                });
                written.and_then(|()| list.end())
            }
        }
    }
}

/// The work of a solve, as `compare` and `profile` give it.
pub fn work_json(work: Option<Work>) -> serde_json::Value {
    serde_json::json!(
        work.map(|work| serde_json::json!({"searches": work.searches, "cells": work.cells}))
    )
}
