//! Each mistake gets a message that says how to mend it.

use syn::{DeriveInput, parse_str};

use super::{choice, params};

fn assert_advice(derive: fn(&DeriveInput) -> syn::Result<proc_macro2::TokenStream>, cases: &[(&str, &str)]) {
    for (source, advice) in cases {
        let message =
            derive(&parse_str(source).unwrap()).map_or_else(|error| error.to_string(), |_| String::new());
        assert!(message.contains(advice), "`{source}` gave `{message}`");
    }
}

fn numbered(count: usize, item: &str) -> String {
    (0..count).map(|number| item.replace('#', &number.to_string())).collect()
}

#[test]
fn mistaken_params_are_explained() {
    assert_advice(
        params::derive,
        &[
            ("struct A(u8);", "named fields"),
            (&format!("struct A {{ {} }}", numbered(9, "f#: u8,")), "at most 8 params"),
            ("struct A { größe: u8 }", "rename the field"),
            ("struct A { _size: u8 }", "rename the field"),
            (&format!("struct A {{ {}: u8 }}", "a".repeat(41)), "up to 39"),
            (r#"struct A { a: u8, #[param(rename = "a")] b: u8 }"#, "another param has this name"),
            (&format!("struct A {{ #[doc = \"{}\"] a: u8 }}", "x".repeat(121)), "shorten it to 120"),
            ("struct A { #[param(range = 1..5)] a: u8 }", "1..=12"),
            ("struct A { #[param(lable = \"A\")] a: u8 }", "expected `rename`, `label`"),
        ],
    );
}

#[test]
fn mistaken_choices_are_explained() {
    assert_advice(
        choice::derive,
        &[
            ("struct A;", "are an enum"),
            ("enum A {}", "1 to 20 choices"),
            (&format!("enum A {{ {} }}", numbered(21, "V#,")), "1 to 20 choices"),
            ("enum A { B(u8) }", "holds no data"),
            (r#"enum A { B, #[choice(rename = "b")] C }"#, "a value of its own"),
        ],
    );
}

#[test]
fn the_limits_themselves_are_allowed() {
    let eight = format!("struct A {{ r#type: u8, {} }}", numbered(7, "f#: u8,"));
    assert!(params::derive(&parse_str(&eight).unwrap()).is_ok());
    assert!(choice::derive(&parse_str(&format!("enum A {{ {} }}", numbered(20, "V#,"))).unwrap()).is_ok());
}
