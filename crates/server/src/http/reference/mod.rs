//! The API's descriptions, generated from the handlers and the wire types, and the pages that show them.

mod asyncapi;
mod openapi;
mod pages;
mod schemas;

pub use asyncapi::describe_socket;
pub use openapi::describe_routes;
pub use pages::reference_pages;

fn to_yaml(document: &serde_json::Value) -> String {
    // YAML 1.1, which many tools still read, takes a bare `off` for false.
    yaml_serde::to_string(document).expect("the description is plain data").replace("- off\n", "- 'off'\n")
}
