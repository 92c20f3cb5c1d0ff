//! What the readers and the built-in assistant make of English. Every sentence here is model-written.

mod amounts;
mod bank_app;
mod clinic;
mod consent;
#[cfg(feature = "project")]
mod dashboard;
mod demo;
mod hotel;
mod kit;
mod payment;
mod properties;
mod records;
mod requests;
mod shop;
mod structures;
mod values;
mod visits;
mod whole_values;
mod witness;
