//! A list as a table, with a column for each field of its items.

use leptos::prelude::*;

use super::value::Text;
use crate::{Param, ParamType, Value, ui::flag, words::Words};

/// The widths, in characters, at which the stylesheet can change from stacked rows to columns.
const WIDTHS: [usize; 5] = [20, 28, 36, 48, 64];

pub(super) struct Table {
    label: String,
    /// Whether its items are groups. The one column of any other list needs no heading.
    has_fields: bool,
    length: usize,
    columns: Vec<Column>,
}

struct Column {
    label: String,
    is_numeric: bool,
    cells: Vec<String>,
}

impl Column {
    fn of<'a>(words: Words, param: &Param, values: impl Iterator<Item = Option<&'a Value>>) -> Self {
        let text = |value: Option<&Value>| value.map(|value| words.wording(&param.wording(value)));
        Self {
            label: param.label.clone(),
            is_numeric: matches!(param.kind, ParamType::Number | ParamType::Money),
            cells: values.map(|value| text(value).unwrap_or_default()).collect(),
        }
    }

    /// That of its longest word, with the space after it.
    fn width(&self) -> usize {
        let words = self.cells.iter().chain([&self.label]).flat_map(|text| text.split([' ', '\n']));
        words.map(|word| word.chars().count()).max().unwrap_or_default() + 1
    }
}

impl Table {
    pub fn of(words: Words, list: &Param, value: &Value) -> Self {
        let (item, items) = (list.item(), value.as_array().map_or(&[][..], Vec::as_slice));
        let has_fields = item.kind == ParamType::Group;
        let column = |field: &Param| Column::of(words, field, items.iter().map(|item| item.get(&field.name)));
        let mut columns = if has_fields {
            item.fields.iter().map(column).collect()
        } else {
            vec![Column { is_numeric: false, ..Column::of(words, item, items.iter().map(Some)) }]
        };
        columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
        Self { label: list.label.clone(), has_fields, length: items.len(), columns }
    }

    /// `changed` has the places of the rows to mark.
    pub fn view(self, words: Words, changed: &[usize]) -> AnyView {
        let Self { label, has_fields, length, columns } = self;
        let width: usize = columns.iter().map(Column::width).sum();
        let heading = |column: &Column| {
            view! { <th scope="col" data-numeric=flag(column.is_numeric)>{column.label.clone()}</th> }
        };
        let row = |at: usize| {
            let is_changed = changed.contains(&at);
            let cell = |(place, column): (usize, &Column)| {
                let text = column.cells.get(at).filter(|text| !text.is_empty()).cloned();
                let label = (has_fields && text.is_some()).then(|| column.label.clone());
                let badge = (is_changed && place == 0).then(|| words.text("card.changed"));
                view! {
                    <td data-label=label data-numeric=flag(column.is_numeric)>
                        {text.map(|text| view! { <Text text/> })}
                        {badge.map(|badge| view! { " " <span class="ava-badge">{badge}</span> })}
                    </td>
                }
            };
            view! { <tr data-changed=flag(is_changed)>{columns.iter().enumerate().map(cell).collect_view()}</tr> }
        };
        view! {
            <div class="ava-table">
                <table aria-label=label data-width=WIDTHS.into_iter().find(|fit| width <= *fit)>
                    {has_fields.then(|| view! { <thead><tr>{columns.iter().map(heading).collect_view()}</tr></thead> })}
                    <tbody>{(0..length).map(row).collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
    }
}
