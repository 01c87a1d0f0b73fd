//! Builds a `WHERE` clause from optional filters.

use super::params::Param;

/// Conditions that number their own placeholders.
#[derive(Default)]
pub struct Conditions<'a> {
    clauses: Vec<String>,
    pub values: Vec<Param<'a>>,
}

impl<'a> Conditions<'a> {
    /// Adds `clause`, with `?` standing for `value`, if there is a value.
    pub fn and(&mut self, clause: &str, value: Option<impl Into<Param<'a>>>) {
        if let Some(value) = value {
            let placeholder = self.placeholder(value);
            self.clauses.push(clause.replace('?', &placeholder));
        }
    }

    pub fn always(&mut self, clause: &str) {
        self.clauses.push(clause.to_owned());
    }

    pub fn placeholder(&mut self, value: impl Into<Param<'a>>) -> String {
        self.values.push(value.into());
        format!("${}", self.values.len())
    }

    pub fn sql(&self) -> String {
        if self.clauses.is_empty() { "TRUE".to_owned() } else { self.clauses.join(" AND ") }
    }
}
