//! The description of a body that is a file. Client generators take no other media type for one than `octet-stream`.

use utoipa::ToSchema;

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it describes a body that is read as bytes")]
pub struct AnyFile(Vec<u8>);
