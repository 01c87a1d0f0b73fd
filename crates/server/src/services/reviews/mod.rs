//! Reviews of finished matches, and evaluations of single positions.

mod built_in;
mod engine_pool;
mod engines;
mod evaluations;
mod outside;
mod service;
mod worker;

pub use engine_pool::EnginePool;
pub use evaluations::Evaluations;
pub use service::{ReviewSettings, Reviews};
