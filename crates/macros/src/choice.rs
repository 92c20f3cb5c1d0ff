use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Fields, LitStr, Result, Variant, ext::IdentExt};

const MOST_CHOICES: usize = 20;

struct Choice {
    value: String,
    label: Option<String>,
    aliases: Vec<String>,
}

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let Data::Enum(data) = &input.data else { return Err(Error::new_spanned(name, "choices are an enum")) };
    if !(1..=MOST_CHOICES).contains(&data.variants.len()) {
        return Err(Error::new_spanned(
            name,
            "a param has 1 to 20 choices; for more, take a `String` and check it",
        ));
    }
    let mut choices: Vec<Choice> = Vec::new();
    for variant in &data.variants {
        let choice = Choice::read(variant)?;
        if choice.value.trim().is_empty() || choices.iter().any(|earlier| earlier.value == choice.value) {
            return Err(Error::new_spanned(
                variant,
                "each choice needs a value of its own: mend its `rename`",
            ));
        }
        choices.push(choice);
    }

    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let values: Vec<_> = choices.iter().map(|choice| &choice.value).collect();
    let labels = choices.iter().map(|Choice { value, label, .. }| match label {
        Some(label) => quote!(::std::string::String::from(#label)),
        None => quote!(param.label_of(#value)),
    });
    let aliased = choices.iter().filter(|choice| !choice.aliases.is_empty());
    let aliases = aliased.map(|Choice { value, aliases, .. }| quote!(.alias(#value, [#(#aliases),*])));
    Ok(quote! {
        impl ::leptos_avatar_actions::ParamValue for #name {
            fn param(name: &str) -> ::leptos_avatar_actions::Param {
                let param = ::leptos_avatar_actions::Param::choice(name, [#(#values),*]);
                let labels = [#(#labels),*];
                param.labels(labels) #(#aliases)*
            }

            fn from_value(value: &::leptos_avatar_actions::Value) -> ::std::option::Option<Self> {
                match value.as_str()? {
                    #(#values => ::std::option::Option::Some(Self::#variants),)*
                    _ => ::std::option::Option::None,
                }
            }
        }

        impl ::std::convert::From<#name> for ::leptos_avatar_actions::Value {
            fn from(choice: #name) -> Self {
                Self::from(match choice {
                    #(#name::#variants => #values,)*
                })
            }
        }
    })
}

impl Choice {
    fn read(variant: &Variant) -> Result<Self> {
        if !matches!(variant.fields, Fields::Unit) {
            return Err(Error::new_spanned(
                &variant.fields,
                "a choice holds no data: make this a param of its own",
            ));
        }
        let mut choice = Self {
            value: variant.ident.unraw().to_string().to_snake_case(),
            label: None,
            aliases: Vec::new(),
        };
        for attribute in variant.attrs.iter().filter(|attribute| attribute.path().is_ident("choice")) {
            attribute.parse_nested_meta(|meta| {
                let text = || Result::Ok(meta.value()?.parse::<LitStr>()?.value());
                match meta.path.get_ident().map(ToString::to_string).as_deref() {
                    Some("rename") => choice.value = text()?,
                    Some("label") => choice.label = Some(text()?),
                    Some("alias") => choice.aliases.push(text()?),
                    _ => return Err(meta.error("expected `rename`, `label` or `alias`")),
                }
                Ok(())
            })?;
        }
        Ok(choice)
    }
}
