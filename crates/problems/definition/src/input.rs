//! An input of any problem.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use gridbench_core::Size;

use crate::edit::Edit;
use crate::picture::Picture;
use crate::route::Fields;
use crate::stress::Weight;
use crate::{AnyAnswer, AnyProblem, Scope};

/// A type that can be a problem's input. `Display` must write text that reads back the same.
pub trait Input: Any + fmt::Display + Send + Sync {}

impl<T: Any + fmt::Display + Send + Sync> Input for T {}

/// A valid input, with its problem. A clone shares it.
#[derive(Clone)]
pub struct AnyInput {
    /// Whose it is.
    pub problem: &'static AnyProblem,
    value: Arc<dyn Input>,
}

impl AnyInput {
    pub(crate) fn new(problem: &'static AnyProblem, value: Arc<dyn Input>) -> Self {
        Self { problem, value }
    }

    /// The input in its own type.
    ///
    /// # Panics
    /// If that is not `I`.
    pub fn typed<I: Input>(&self) -> &I {
        (&*self.value as &dyn Any).downcast_ref().expect("the input's own type")
    }

    /// As [`typed`](Self::typed), to keep.
    pub(crate) fn shared<I: Input>(&self) -> Arc<I> {
        let value: Arc<dyn Any + Send + Sync> = self.value.clone();
        value.downcast().expect("the input's own type")
    }

    /// The shape of its map.
    pub fn size(&self) -> Size {
        (self.problem.size)(self)
    }

    /// Whether it keeps to the limits and guarantees of the problem's statement.
    pub fn suits_judge(&self) -> bool {
        (self.problem.suits_judge)(self)
    }

    /// The map, with whatever explains the answer.
    pub fn picture(&self) -> Picture<'_> {
        (self.problem.picture)(self)
    }

    /// The route behind the answer. A problem need not have one.
    pub fn route(&self) -> Fields<'_> {
        (self.problem.route)(self)
    }

    /// `answer` as its file asks for it: with -1 for each pair that was left out.
    pub fn answer_for_file(&self, answer: AnyAnswer) -> AnyAnswer {
        let (gaps @ [_, ..], count) = (self.left_out(), answer.len()) else { return answer };
        let place = |at| gaps.binary_search(&at).err().map(|gaps_before| at - gaps_before);
        answer.picked((0..count + gaps.len()).map(|at| place(at).filter(|&it| it < count)))
    }

    /// The answer to this input, from one to its whole file.
    pub fn answer_from_file(&self, answer: AnyAnswer) -> AnyAnswer {
        let kept = (0..answer.len()).filter(|at| self.left_out().binary_search(at).is_err());
        answer.picked(kept.map(Some))
    }

    fn left_out(&self) -> &[usize] {
        self.problem.scenarios.map_or(&[], |scenarios| (scenarios.left_out)(self))
    }

    /// Two answers that differ, in words. Of lists, the first item that differs is named.
    pub fn contrast(&self, answer: &AnyAnswer, expected: &AnyAnswer) -> [String; 2] {
        match answer.first_difference(expected) {
            _ if !self.problem.answer_form().is_list => [answer.brief(), expected.brief()],
            Some(at) => [
                format!("{} for {}", answer.number(at), (self.problem.item)(self, at)),
                expected.number(at).to_string(),
            ],
            None => [answer, expected].map(|list| format!("a list of {}", list.len())),
        }
    }

    /// Whether a solution must get it right. Nothing else is ever sent to one.
    pub fn is_within(&self, scope: &Scope) -> bool {
        scope.has_room_for(self.size())
            && (!scope.has_guarantees || self.problem.stress.is_within(self, scope))
            && scope.guarantee.is_none_or(|guarantee| (guarantee.holds)(self))
    }

    /// This input, mended if the scope's judge promises more, unless it is still outside `scope`.
    pub fn fitted(self, scope: &Scope) -> Option<Self> {
        let mended = scope.guarantee.map(|guarantee| (guarantee.mend)(&self));
        Some(mended.unwrap_or(self)).filter(|input| input.is_within(scope))
    }

    /// How hard it is to trace by hand.
    pub fn weight(&self) -> Weight {
        self.problem.stress.weight(self)
    }

    /// Whether a smaller input is not worth a wait.
    pub fn is_small(&self) -> bool {
        self.problem.stress.is_small(self)
    }

    /// The input after `edit`, if that is a valid one.
    pub fn edited(&self, edit: &Edit, scope: &Scope) -> Option<Self> {
        self.problem.stress.edited(self, edit, scope)
    }
}

impl fmt::Display for AnyInput {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)
    }
}

impl fmt::Debug for AnyInput {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a {} input:\n{self}", self.problem.name)
    }
}

/// Inputs are equal if their texts are.
impl PartialEq for AnyInput {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}
