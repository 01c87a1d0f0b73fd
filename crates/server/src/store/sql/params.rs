//! Values for placeholders, and lists of placeholders.

use uuid::Uuid;

use crate::domain::Timestamp;

/// How many each connection keeps.
pub const PREPARED_STATEMENTS: usize = 256;

/// A value for a `$n` placeholder. Even a null has a type, as PostgreSQL demands.
#[derive(Clone, Copy, Debug)]
pub enum Param<'a> {
    Bool(bool),
    Int(Option<i64>),
    Real(f64),
    Text(Option<&'a str>),
    Bytes(&'a [u8]),
    Id(Option<Uuid>),
}

macro_rules! param_from {
    ($($type:ty => |$value:ident| $param:expr,)*) => {$(
        impl<'a> From<$type> for Param<'a> {
            fn from($value: $type) -> Self {
                $param
            }
        }
    )*};
}

param_from! {
    bool => |value| Self::Bool(value),
    i64 => |value| Self::Int(Some(value)),
    u32 => |value| Self::Int(Some(value.into())),
    Option<i64> => |value| Self::Int(value),
    Timestamp => |value| Self::Int(Some(value.0)),
    Option<Timestamp> => |value| Self::Int(value.map(|at| at.0)),
    f64 => |value| Self::Real(value),
    &'a str => |value| Self::Text(Some(value)),
    Option<&'a str> => |value| Self::Text(value),
    &'a [u8] => |value| Self::Bytes(value),
    Uuid => |value| Self::Id(Some(value)),
    Option<Uuid> => |value| Self::Id(value),
}

/// `params![a, b]` is an array of [`Param`]s.
macro_rules! params {
    ($($value:expr),* $(,)?) => { [$($crate::store::sql::Param::from($value)),*] };
}
pub(crate) use params;

/// `$first, $first+1, …`
pub fn placeholders(first: usize, count: usize) -> String {
    (first..first + count).map(|n| format!("${n}")).collect::<Vec<_>>().join(", ")
}

/// Splits `ids` for `IN (…)` clauses: each item is the placeholders, and their values.
pub fn id_lists(ids: &[Uuid]) -> impl Iterator<Item = (String, Vec<Param<'static>>)> {
    power_of_two_chunks(ids).map(|chunk| (placeholders(1, chunk.len()), chunk.iter().map(|&id| id.into()).collect()))
}

/// Few distinct sizes mean few distinct statements, which all stay prepared.
pub fn power_of_two_chunks<T>(mut items: &[T]) -> impl Iterator<Item = &[T]> {
    const LARGEST: usize = 64;
    std::iter::from_fn(move || {
        let size = 1 << items.len().min(LARGEST).checked_ilog2()?;
        items.split_off(..size)
    })
}
