//! Today's OpenAPI description still offers everything that each release's did.

mod compare_tests;
mod operations;
mod schema;
mod schema_changes;

use serde_json::Value;

fn parse(yaml: &str) -> Value {
    yaml_serde::from_str(yaml).unwrap()
}

#[test]
fn no_released_operation_field_frame_or_value_is_lost() {
    let today = parse(&boardhall::openapi_yaml());

    for (version, released) in super::snapshots("openapi.yaml") {
        let breaks = operations::breaks(&parse(&released), &today);
        assert!(breaks.is_empty(), "broken since {version}:\n{}", breaks.join("\n"));
    }
}
