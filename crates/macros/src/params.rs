use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{
    Data, DataStruct, DeriveInput, Error, Expr, ExprLit, Field, Fields, GenericArgument, Lit, LitStr,
    PathArguments, Result, Type, ext::IdentExt, spanned::Spanned,
};

const MOST_PARAMS: usize = 8;
const MOST_DEPTH: usize = 3;
const NAME_CHARS: usize = 40;
const DESCRIPTION_CHARS: usize = 120;

struct Param<'a> {
    field: &'a Field,
    name: String,
    /// The type inside any `Option`.
    value_type: &'a Type,
    is_optional: bool,
    /// Calls of `Param`'s builder.
    settings: Vec<TokenStream>,
}

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(DataStruct { fields: Fields::Named(fields), .. }) = &input.data else {
        return Err(Error::new_spanned(
            &input.ident,
            "params are a struct with named fields; take `()` for none",
        ));
    };
    if let Some(ninth) = fields.named.iter().nth(MOST_PARAMS) {
        return Err(Error::new_spanned(
            ninth,
            "an action has at most 8 params: remove one, or split the action",
        ));
    }
    let params = fields.named.iter().map(Param::read).collect::<Result<Vec<_>>>()?;
    for (at, param) in params.iter().enumerate() {
        if params[..at].iter().any(|earlier| earlier.name == param.name) {
            return Err(Error::new_spanned(param.field, "another param has this name: rename one"));
        }
    }

    let (name, visibility) = (&input.ident, &input.vis);
    let constants = params.iter().map(|param| {
        let (constant, name, value_type) = (param.constant(), &param.name, param.value_type);
        let doc = format!("The `{name}` param.");
        quote_spanned! {value_type.span()=>
            #[doc = #doc]
            #visibility const #constant: ::leptos_avatar_actions::Field<#value_type> = ::leptos_avatar_actions::Field::new(#name);
        }
    });
    let declarations = params.iter().map(|param| {
        let (constant, settings) = (param.constant(), &param.settings);
        quote! { Self::#constant.param() #(#settings)* }
    });
    let values = params.iter().map(|param| {
        let (field, constant) = (&param.field.ident, param.constant());
        let read = if param.is_optional { quote!(read_optional) } else { quote!(read) };
        quote! { #field: Self::#constant.#read(args)? }
    });
    let types: Vec<_> = params.iter().map(|param| param.value_type).collect();
    let names = params.iter().map(|param| &param.name);
    let value = quote!(::leptos_avatar_actions::ParamValue);
    let too_deep = format!("`{name}` nests structs more than 3 deep");
    Ok(quote! {
        const _: () = ::std::assert!(<#name as #value>::DEPTH <= 1 + #MOST_DEPTH, #too_deep);

        #[allow(dead_code)]
        impl #name {
            #(#constants)*
        }

        impl ::leptos_avatar_actions::ActionParams for #name {
            fn params() -> ::std::vec::Vec<::leptos_avatar_actions::Param> {
                ::std::vec![#(#declarations),*]
            }

            fn from_args(args: &::leptos_avatar_actions::Args) -> ::std::option::Option<Self> {
                ::std::option::Option::Some(Self { #(#values),* })
            }

            fn vets() -> ::std::vec::Vec<(&'static str, ::leptos_avatar_actions::Vet)> {
                let all: &[(bool, &'static str, ::leptos_avatar_actions::Vet)] =
                    &[#((<#types as #value>::IS_VETTED, #names, <#types as #value>::refusal)),*];
                all.iter().filter(|(is_vetted, ..)| *is_vetted).map(|&(_, name, vet)| (name, vet)).collect()
            }
        }

        impl #value for #name {
            const DEPTH: usize = 1 + ::leptos_avatar_actions::deepest(&[#(<#types as #value>::DEPTH),*]);
            const IS_VETTED: bool = false #(|| <#types as #value>::IS_VETTED)*;

            fn param(name: &str) -> ::leptos_avatar_actions::Param {
                ::leptos_avatar_actions::Param::group(name, <Self as ::leptos_avatar_actions::ActionParams>::params())
            }

            fn from_value(value: &::leptos_avatar_actions::Value) -> ::std::option::Option<Self> {
                <Self as ::leptos_avatar_actions::ActionParams>::from_args(&value.as_object()?.clone().into())
            }

            fn refusal(value: &::leptos_avatar_actions::Value) -> ::std::option::Option<&'static str> {
                let vets = <Self as ::leptos_avatar_actions::ActionParams>::vets();
                vets.into_iter().find_map(|(name, vet)| vet(value.get(name)?))
            }
        }
    })
}

impl<'a> Param<'a> {
    fn read(field: &'a Field) -> Result<Self> {
        let inner = inside_option(&field.ty);
        let mut param = Self {
            field,
            name: field_name(field),
            value_type: inner.unwrap_or(&field.ty),
            is_optional: inner.is_some(),
            settings: Vec::from_iter(inner.map(|_| quote!(.optional()))),
        };
        let description = doc_comment(field);
        if description.chars().count() > DESCRIPTION_CHARS {
            let advice =
                "a param's doc comment is its description for the model: shorten it to 120 characters";
            return Err(Error::new_spanned(field, advice));
        }
        param.settings.push(quote!(.description(#description)));
        for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("param")) {
            attribute.parse_nested_meta(|meta| param.set(&meta))?;
        }
        if !is_param_name(&param.name) {
            let advice = "a param's name is an ASCII letter, then up to 39 letters, digits or underscores: \
                          rename the field, or add `#[param(rename = \"...\")]`";
            return Err(Error::new_spanned(&field.ident, advice));
        }
        Ok(param)
    }

    fn set(&mut self, meta: &syn::meta::ParseNestedMeta) -> Result<()> {
        let text = || meta.value()?.parse::<LitStr>();
        let call = |method: &str| -> Result<TokenStream> {
            let (method, text) = (format_ident!("{method}"), text()?);
            Ok(quote!(.#method(#text)))
        };
        match meta.path.get_ident().map(ToString::to_string).as_deref() {
            Some("rename") => self.name = text()?.value(),
            Some(method @ ("label" | "ask" | "autocomplete")) => self.settings.push(call(method)?),
            Some(flag @ ("composed" | "past" | "verbatim")) => {
                let method = format_ident!("{flag}");
                self.settings.push(quote!(.#method()));
            }
            Some("item") => self.settings.push(call("item_label")?),
            Some("currencies") => {
                let codes: syn::ExprArray = meta.value()?.parse()?;
                self.settings.push(quote!(.currencies(#codes)));
            }
            Some(end @ ("min" | "max")) => {
                let (method, bound) = (format_ident!("{end}"), decimal(meta.value()?)?);
                self.settings.push(quote!(.#method(#bound)));
            }
            Some(method @ ("range" | "count")) => match meta.value()?.parse()? {
                syn::ExprRange {
                    start: Some(least),
                    limits: syn::RangeLimits::Closed(_),
                    end: Some(greatest),
                    ..
                } => {
                    let method = format_ident!("{method}");
                    self.settings.push(quote!(.#method(#least..=#greatest)));
                }
                range => return Err(Error::new_spanned(range, "write both ends, as in `range = 1..=12`")),
            },
            _ => {
                return Err(meta.error(
                    "expected `rename`, `label`, `ask`, `autocomplete`, `range`, `min`, `max`, `currencies`, \
                    `item`, `count`, `past`, `verbatim` or `composed`",
                ));
            }
        }
        Ok(())
    }

    fn constant(&self) -> syn::Ident {
        format_ident!("{}", field_name(self.field).to_uppercase())
    }
}

/// A number such as `-0.50`, digit for digit. It never becomes a float.
fn decimal(input: syn::parse::ParseStream) -> Result<TokenStream> {
    let literal: Lit = input.parse()?;
    let digits = match &literal {
        Lit::Int(number) => number.base10_digits(),
        Lit::Float(number) => number.base10_digits(),
        _ => "",
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = [whole, fraction].concat().parse::<i64>().ok().filter(|_| fraction.len() <= 18);
    let mantissa =
        mantissa.ok_or_else(|| Error::new_spanned(&literal, "write a plain number, as in `min = 0.50`"))?;
    let scale = fraction.len() as u32;
    Ok(quote!(::leptos_avatar_actions::Decimal::new(#mantissa, #scale)))
}

fn field_name(field: &Field) -> String {
    field.ident.as_ref().map(|ident| ident.unraw().to_string()).unwrap_or_default()
}

fn is_param_name(name: &str) -> bool {
    name.len() <= NAME_CHARS
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

fn inside_option(field_type: &Type) -> Option<&Type> {
    let Type::Path(path) = field_type else { return None };
    let last = path.path.segments.last().filter(|segment| segment.ident == "Option")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}

fn doc_comment(field: &Field) -> String {
    let lines =
        field.attrs.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(|attribute| {
            match &attribute.meta.require_name_value().ok()?.value {
                Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
                _ => None,
            }
        });
    lines.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}
