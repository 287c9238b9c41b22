//! Each scenario's task as an ordinary function over typed values. The `program` bot runs
//! it, and the judge gets the right answer from it.

pub mod bill;
pub mod trip;
