//! Reads file names, and prints each file's definitions as a line of JSON.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

#[derive(Default)]
struct Finder {
    path: Vec<String>,
    found: Vec<(String, usize, usize, usize)>,
    values: Vec<(String, usize, usize, usize, bool)>,
}

impl Finder {
    fn enter(&mut self, name: Option<String>, node: &impl ToTokens, visit: impl FnOnce(&mut Self)) {
        let Some(name) = name else { return visit(self) };
        // syn turns a doc comment into an attribute, all of whose tokens span the comment.
        let mut spans = node.to_token_stream().into_iter().map(|token| token.span());
        let first = spans.find(|span| !span.source_text().unwrap_or_default().starts_with('/'));
        let start = first.unwrap_or(node.span()).start();
        self.path.push(name);
        self.found.push((self.path.join("."), start.line, start.column, node.span().end().line));
        visit(self);
        self.path.pop();
    }

    fn value(&mut self, name: Option<&syn::Ident>) {
        let at = |name: &syn::Ident| (name.to_string(), name.span().start().line, 0, name.span().start().line, true);
        self.values.extend(name.filter(|name| *name != "_").map(at));
    }
}

fn type_name(of: &syn::Type) -> Option<String> {
    match of {
        syn::Type::Path(it) => it.path.segments.last().map(|last| last.ident.to_string()),
        syn::Type::Reference(it) => type_name(&it.elem),
        syn::Type::Ptr(it) => type_name(&it.elem),
        syn::Type::TraitObject(it) => type_name(&syn::parse2(it.bounds[0].to_token_stream()).ok()?),
        _ => of.span().source_text(),
    }
}

/// Implements a method of `Visit` from the variants that define a name.
macro_rules! visit_named {
    ($method:ident, $node:ident, $($variant:ident($it:ident) => $name:expr),+) => {
        fn $method(&mut self, node: &syn::$node) {
            let name = match node {
                $(syn::$node::$variant($it) => $name.map(|name| name.to_string()),)+
                _ => None,
            };
            self.enter(name, node, |finder| visit::$method(finder, node));
        }
    };
}

/// Implements the methods of `Visit` for nodes that define a value.
macro_rules! visit_values {
    ($($method:ident($it:ident: $node:ident) => $name:expr),+) => {
        $(fn $method(&mut self, $it: &syn::$node) {
            self.value($name);
            visit::$method(self, $it);
        })+
    };
}

impl Visit<'_> for Finder {
    visit_values!(visit_item_const(it: ItemConst) => Some(&it.ident), visit_item_static(it: ItemStatic) => Some(&it.ident),
        visit_impl_item_const(it: ImplItemConst) => Some(&it.ident), visit_field(it: Field) => it.ident.as_ref(),
        visit_trait_item_const(it: TraitItemConst) => Some(&it.ident), visit_variant(it: Variant) => Some(&it.ident),
        visit_foreign_item_static(it: ForeignItemStatic) => Some(&it.ident),
        visit_item_mod(it: ItemMod) => it.semi.map(|_| &it.ident));
    visit_named!(visit_item, Item,
        Fn(it) => Some(&it.sig.ident), Struct(it) => Some(&it.ident), Enum(it) => Some(&it.ident),
        Union(it) => Some(&it.ident), Trait(it) => Some(&it.ident), Type(it) => Some(&it.ident),
        Mod(it) => it.content.as_ref().map(|_| &it.ident), Macro(it) => it.ident.as_ref(),
        Impl(it) => type_name(&it.self_ty));
    visit_named!(visit_impl_item, ImplItem, Fn(it) => Some(&it.sig.ident), Type(it) => Some(&it.ident));
    visit_named!(visit_trait_item, TraitItem, Fn(it) => Some(&it.sig.ident), Type(it) => Some(&it.ident));
    visit_named!(visit_foreign_item, ForeignItem, Fn(it) => Some(&it.sig.ident));
}

fn main() {
    for path in std::io::stdin().lines().map_while(Result::ok) {
        let file = std::fs::read_to_string(path).ok().and_then(|text| syn::parse_file(&text).ok());
        let found = file.map(|file| {
            let mut finder = Finder::default();
            finder.visit_file(&file);
            let found = finder.found.iter().map(|it| serde_json::json!(it));
            Vec::from_iter(found.chain(finder.values.iter().map(|it| serde_json::json!(it))))
        });
        println!("{}", serde_json::json!(found));
    }
}
