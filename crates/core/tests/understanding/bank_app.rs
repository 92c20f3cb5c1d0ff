//! A bank, a shop and a hotel, whose details are money, periods, lengths, lists, groups and records.

use avatar_actions_core::{
    Field, Param, ParamType,
    testing::{Conversation, StandIn},
};

const PAYEES: [(&str, &str); 5] = [
    ("p1", "Acme GmbH, DE89 3704 3000"),
    ("p2", "Acme Logistics Ltd, GB29 6016 3005"),
    ("p3", "Birch & Sons"),
    ("p4", "Cedar Energy"),
    ("p5", "Dana Whitfield"),
];

fn chat() -> Conversation {
    Conversation::at("2026-06-02T09:00:00".parse().expect("a real time"))
}

fn done() -> StandIn {
    StandIn::new().answers("Done.")
}

fn text(name: &str) -> Param {
    Param::new(name, ParamType::String)
}

pub fn bank() -> Conversation {
    let find = |words: String| async move {
        let has_all =
            |label: &str| words.to_lowercase().split(' ').all(|it| label.to_lowercase().contains(it));
        Ok(PAYEES.into_iter().filter(|(_, label)| has_all(label)).collect::<Vec<_>>())
    };
    let count = Param::new("quantity", ParamType::Number).range(1..=999);
    let line = Param::group("line", [text("description"), count, Param::money("price", ["EUR"])]);
    let mut chat = chat();
    chat.register_all([
        done()
            .action("pay", "Send money to a payee.")
            .param(text("payee"))
            .param(Param::money("amount", ["EUR", "USD", "GBP"]).max(10_000))
            .param(Param::choice("from", ["current", "savings"]))
            .param(Param::new("date", ParamType::Date).optional())
            .param(text("reference").verbatim().optional())
            .search(Field::new("payee"), find)
            .default(Field::untyped("from"), || "current".to_owned()),
        done()
            .action("write_invoice", "Write an invoice.")
            .param(text("customer"))
            .param(Param::list("lines", line))
            .param(Param::group("address", [text("street"), text("city"), text("postcode")]))
            .param(Param::new("due", ParamType::Date))
            .search(Field::new("customer"), find),
        done()
            .lookup("show_statement", "Show the statement for a period.")
            .param(Param::new("period", ParamType::DateRange).past()),
    ]);
    chat
}

pub fn shop() -> Conversation {
    let count = Param::new("quantity", ParamType::Number).range(1..=99);
    let line = Param::group("line", [Param::choice("product", ["desk", "chair", "lamp"]), count]);
    let topping = Param::choice("topping", ["olives", "ham", "mushrooms", "onion"]);
    let mut chat = chat();
    chat.register_all([
        done().action("order_furniture", "Order furniture.").param(Param::list("lines", line)),
        done().action("order_pizza", "Order a pizza.").param(Param::list("toppings", topping)),
        done().action("tag_photo", "Tag a photo.").param(Param::list("tags", text("tag"))),
        done()
            .action("book_room", "Book a hotel room.")
            .param(Param::new("stay", ParamType::DateRange))
            .param(Param::new("guests", ParamType::Number).max(4)),
        done()
            .action("book_meeting", "Book a meeting.")
            .param(Param::new("length", ParamType::Duration).max(8 * 3600))
            .param(Param::new("start", ParamType::DateTime))
            .param(Param::list("invitees", Param::new("invitee", ParamType::Email))),
    ]);
    chat
}
