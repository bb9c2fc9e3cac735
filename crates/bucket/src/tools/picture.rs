//! The line of cows.

use gridbench_problems::{Bucket, Problem, bucket};

use crate::ink::Ink;
use crate::picture::{Panel, place};
use crate::{Draw, Picture};

impl Draw for Bucket {
    fn picture(&self) -> Picture<'_> {
        let mut panel = Panel::default();
        panel.mark(self.barn(), Ink::Barn);
        panel.mark(self.lake(), Ink::Lake);
        let ends =
            format!("the barn at {} and the lake at {}", place(self.barn()), place(self.lake()));
        let headline = match bucket::route(self) {
            Some(path) => {
                let cows = path.len() - 2;
                panel.lines.push((Ink::Cows, path));
                format!("Answer {cows}: the cows between {ends}")
            }
            None => format!("Answer -1: rocks leave no way between {ends}"),
        };
        Picture::new(headline, self.grid(), [Ink::Field, Ink::Rock], panel)
    }
}
