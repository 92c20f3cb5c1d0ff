//! The specimens that an app has restyled, and those that really run.

use leptos::prelude::*;
use leptos_avatar_actions::prelude::*;

use super::{Specimen, samples, ticket::Ticket};

#[derive(ActionParams)]
struct Table {
    #[param(range = 1..=12)]
    guests: u8,
}

fn reserve_table() -> ActionDefinition {
    let reserve =
        |table: Table, _| async move { Ok(format!("Your table for {} is reserved.", table.guests)) };
    ActionDefinition::new("reserve_table", "Reserve a table.", reserve).check(
        Table::GUESTS,
        |guests: u8, _| async move {
            Ok(if guests > 8 {
                Check::refuse("our largest table seats eight").suggest([8, 6])
            } else {
                Check::pass()
            })
        },
    )
}

#[derive(ActionParams)]
struct Subscriber {
    email: Email,
}

fn join_list() -> ActionDefinition {
    let join = |Subscriber { email }, _| async move { Ok(format!("{email} is on the list.")) };
    ActionDefinition::new("join_list", "Join the mailing list.", join).title("Join the list")
}

const THEME_CODE: &str = r#"view! { <ReviewCard flow=booking(3) class="forest"/> }

/* In the app's stylesheet */
.forest {
  --ava-accent: light-dark(#0b6b53, #6fe0bd);
  --ava-radius: 2px;
  --ava-font: Georgia, serif;
}"#;

const SLOT_CODE: &str = concat!(
    r#"<ActionCards name="reserve_table">
    <ReviewSlot slot><Ticket name="reserve_table"/></ReviewSlot>
</ActionCards>

"#,
    include_str!("ticket.rs")
);

const PANEL_CODE: &str = r#"<Avatar floating=true>
    <EmptySlot slot><p>"Try “join the list”."</p></EmptySlot>
</Avatar>"#;

pub fn own_looks() -> AnyView {
    view! {
        <Specimen title="Three variables" code=THEME_CODE>
            <ReviewCard flow=samples::booking(3) class="forest"/>
        </Specimen>
        <Specimen title="Built on the hook" code=include_str!("ticket.rs")>
            <ActionCards flow=ActionFlow::preview(&reserve_table(), Args::new().with(Table::GUESTS, 4))>
                <ReviewSlot slot><Ticket name="reserve_table"/></ReviewSlot>
            </ActionCards>
        </Specimen>
    }
    .into_any()
}

pub fn specimens() -> AnyView {
    let avatar = use_avatar();
    use_avatar_action(samples::plan_event());
    use_avatar_action(reserve_table());
    use_avatar_action(join_list());
    use_avatar_action(samples::pay_supplier());
    let pay = use_avatar_action_flow("pay_supplier");
    let list = use_avatar_action_flow("join_list");
    let (event, table) = (use_avatar_action_flow("plan_event"), use_avatar_action_flow("reserve_table"));
    let register_bad_action = move |_| {
        avatar.register_action(ActionDefinition::new("Bad Name", "Is refused.", |(), _| async { Ok(()) }));
    };
    view! {
        <Specimen title="Your card among ours" code=SLOT_CODE>
            <button on:click=move |_| _ = table.input(Args::new())>"Reserve a table"</button>
            <ActionCards name="reserve_table">
                <ReviewSlot slot><Ticket name="reserve_table"/></ReviewSlot>
            </ActionCards>
        </Specimen>
        <Specimen title="Each card alone" code="<InputCard name=\"plan_event\"/>\n<ReviewCard name=\"plan_event\"/>">
            <button on:click=move |_| _ = event.input(Args::new())>"Plan an event"</button>
            <InputCard name="plan_event"/>
            <ReviewCard name="plan_event"/>
        </Specimen>
        <Specimen title="A search, and a fee before the yes" code="<ActionCards name=\"pay_supplier\"/> // A transfer">
            <button on:click=move |_| _ = pay.input(Args::new())>"Pay a supplier"</button>
            <ActionCards name="pay_supplier"/>
        </Specimen>
        <Specimen title="The floating panel, which shows any card that the page does not" code=PANEL_CODE>
            <button on:click=move |_| _ = list.input(Args::new())>"Join the list"</button>
            <Avatar floating=true>
                <EmptySlot slot><p>"Try “join the list”."</p></EmptySlot>
            </Avatar>
        </Specimen>
        <Specimen title="The inspector" code="<ActionInspector/>">
            <button on:click=register_bad_action>"Register a bad action"</button>
            <ActionInspector/>
        </Specimen>
    }
    .into_any()
}
