//! What a real app would have behind its API. It lives in the page, so a reload starts it afresh.

use std::{pin::Pin, rc::Rc, time::Duration};

use jiff::{ToSpan, civil};
use leptos::prelude::*;
use leptos_avatar_actions::{Decimal, prelude::*};
use serde::{Deserialize, Serialize};

use crate::payees::{self, Payee};

type Sleep = Rc<dyn Fn(Duration) -> Pin<Box<dyn Future<Output = ()>>>>;

#[derive(ActionChoice, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Account {
    #[choice(alias = "main", alias = "checking")]
    Current,
    Savings,
}

/// How the service that quotes fees behaves, so that a visitor can see what a fault does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quotes {
    Quick,
    Slow,
    Down,
}

/// What a payment will cost. The bank honours it by its id.
#[derive(Clone)]
pub struct Quote {
    pub id: String,
    pub fee: Money,
    /// All that leaves the account, in euros.
    pub total: Money,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Transaction {
    pub day: Date,
    pub account: Account,
    pub party: String,
    pub note: String,
    /// Below zero for what leaves the account.
    pub amount: Money,
}

#[derive(Clone)]
pub struct Card {
    pub id: &'static str,
    pub name: &'static str,
    pub is_frozen: bool,
}

#[derive(Clone)]
pub struct SentInvoice {
    pub number: usize,
    pub customer: String,
    pub work: String,
    pub address: String,
    pub due: Date,
    pub total: Money,
}

#[derive(Clone, Copy)]
pub struct Bank {
    pub today: Date,
    /// The account that is selected on the page.
    pub account: RwSignal<Account>,
    pub quotes: RwSignal<Quotes>,
    pub payees: RwSignal<Vec<Payee>>,
    /// Oldest first, but for payments that are scheduled.
    pub transactions: RwSignal<Vec<Transaction>>,
    pub cards: RwSignal<Vec<Card>>,
    pub invoices: RwSignal<Vec<SentInvoice>>,
    /// The text of each export.
    pub files: RwSignal<Vec<String>>,
    quotes_given: StoredValue<u32>,
    sleep: StoredValue<Sleep, LocalStorage>,
}

pub fn euros(cents: i64) -> Option<Money> {
    Money::from_minor_units(cents, "EUR").ok()
}

impl Bank {
    /// `sleep` stands for the network.
    pub fn new<F: Future<Output = ()> + 'static>(
        today: Date,
        sleep: impl Fn(Duration) -> F + 'static,
    ) -> Self {
        let card = |id, name| Card { id, name, is_frozen: false };
        Self {
            today,
            account: RwSignal::new(Account::Current),
            quotes: RwSignal::new(Quotes::Quick),
            payees: RwSignal::new(payees::known()),
            transactions: RwSignal::new(history(today.into())),
            cards: RwSignal::new(vec![
                card("card-1", "Debit card ending 3005"),
                card("card-2", "Travel card ending 7719"),
            ]),
            invoices: RwSignal::default(),
            files: RwSignal::default(),
            quotes_given: StoredValue::default(),
            sleep: StoredValue::new_local(Rc::new(move |time| Box::pin(sleep(time)))),
        }
    }

    pub async fn wait(self, time: Duration) {
        self.sleep.get_value()(time).await;
    }

    /// In euro cents, with scheduled payments taken off.
    pub fn balance(self, account: Account) -> i64 {
        let transactions = self.transactions.read();
        let changes =
            transactions.iter().filter(|it| it.account == account).map(|it| it.amount.minor_units());
        changes.sum::<i64>() + if account == Account::Savings { 4_200_000 } else { 850_000 }
    }

    pub fn transactions_in(self, account: Account, period: DateRange) -> Vec<Transaction> {
        let all = self.transactions.read_untracked();
        all.iter().filter(|it| it.account == account && period.contains(it.day)).cloned().collect()
    }

    /// Each match's id and name.
    pub fn find_payees(self, words: &str) -> Vec<(String, String)> {
        let payees = self.payees.read_untracked();
        payees
            .iter()
            .filter(|payee| payee.matches(words))
            .map(|it| (it.id.clone(), it.name.clone()))
            .collect()
    }

    /// A payment costs 35 cents, and half a percent more in another currency.
    pub async fn quote(self, amount: Money) -> Result<Quote, ActionError> {
        match self.quotes.get_untracked() {
            Quotes::Quick => self.wait(Duration::from_millis(300)).await,
            Quotes::Slow => self.wait(Duration::from_secs(20)).await,
            Quotes::Down => {
                return Err(ActionError::new("the fee can't be worked out just now, so nothing was paid"));
            }
        }
        let (rate, share) = match amount.currency() {
            "USD" => (Decimal::new(92, 2), Decimal::new(5, 3)),
            "GBP" => (Decimal::new(117, 2), Decimal::new(5, 3)),
            _ => (Decimal::ONE, Decimal::ZERO),
        };
        let in_euros = (amount.amount() * rate).round_dp(2);
        let fee = (in_euros * share).round_dp(2) + Decimal::new(35, 2);
        self.quotes_given.update_value(|given| *given += 1);
        let id = format!("Q-{}", self.quotes_given.get_value());
        Ok(Quote { id, fee: Money::new(fee, "EUR")?, total: Money::new(in_euros + fee, "EUR")? })
    }
}

/// The current account's last year, with one transaction every six days.
fn history(today: civil::Date) -> Vec<Transaction> {
    const REGULARS: [(&str, &str, i64); 5] = [
        ("Cedar Coffee", "Card payment", -4_860),
        ("Harbour Freight", "Deliveries", -61_240),
        ("Willow Design", "Invoice paid", 264_000),
        ("Acme Supplies Ltd", "Stock", -118_075),
        ("Flint Electrics", "Repairs", -32_900),
    ];
    let transaction = |(ago, (party, note, cents)): (i64, (&str, &str, i64))| {
        let day = today.checked_sub((6 * ago).days()).ok()?.into();
        let (party, note) = (party.to_owned(), note.to_owned());
        Some(Transaction { day, account: Account::Current, party, note, amount: euros(cents + 35 * ago)? })
    };
    (1..=60).rev().zip(REGULARS.into_iter().cycle()).filter_map(transaction).collect()
}
