//! Made-up sales, and the filters on them.

use std::fmt;

use leptos_router::params::ParamsMap;
use serde::{Deserialize, Serialize};

pub const QUARTERS: [&str; 4] = ["Q1", "Q2", "Q3", "Q4"];
pub const REGIONS: [&str; 3] = ["AMER", "APAC", "EMEA"];
const PRODUCTS: [&str; 3] = ["Labels", "Rates", "Returns"];

/// Thousands of dollars, by quarter, region and product.
const REVENUE: [[[u32; 3]; 3]; 4] = [
    [[182, 96, 41], [74, 38, 12], [131, 77, 35]],
    [[197, 104, 48], [88, 45, 19], [142, 81, 44]],
    [[205, 118, 61], [103, 52, 27], [168, 99, 58]],
    [[248, 131, 83], [126, 67, 36], [191, 112, 74]],
];

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Sale {
    pub quarter: &'static str,
    pub region: &'static str,
    pub product: &'static str,
    pub thousands: u32,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub struct Filters {
    pub quarter: Option<String>,
    pub region: Option<String>,
}

impl Filters {
    /// A value that is not known filters nothing.
    pub fn from_query(query: &ParamsMap) -> Self {
        let known = |key, values: &[&str]| {
            query.get(key).map(|value| value.trim().to_uppercase()).filter(|value| values.contains(&&**value))
        };
        Self { quarter: known("quarter", &QUARTERS), region: known("region", &REGIONS) }
    }

    /// These filters, but for those that `changes` has. One that is no quarter or region, such as "all regions", clears.
    pub fn with(self, changes: Self) -> Self {
        let pick = |new: Option<String>, old, values: &[&str]| {
            new.or(old).filter(|value| values.contains(&&**value))
        };
        Self {
            quarter: pick(changes.quarter, self.quarter, &QUARTERS),
            region: pick(changes.region, self.region, &REGIONS),
        }
    }

    pub fn query(&self) -> String {
        let pairs = [("quarter", &self.quarter), ("region", &self.region)].into_iter();
        pairs.filter_map(|(key, value)| Some((key, value.clone()?))).collect::<ParamsMap>().to_query_string()
    }

    pub fn sales(&self) -> Vec<Sale> {
        let passes = |filter: &Option<String>, value| filter.as_deref().is_none_or(|wanted| wanted == value);
        let mut sales = Vec::new();
        for (quarter, by_region) in QUARTERS.into_iter().zip(REVENUE) {
            for (region, by_product) in REGIONS.into_iter().zip(by_region) {
                let products = PRODUCTS.into_iter().zip(by_product);
                sales.extend(products.map(|(product, thousands)| Sale {
                    quarter,
                    region,
                    product,
                    thousands,
                }));
            }
        }
        sales.retain(|sale| passes(&self.quarter, sale.quarter) && passes(&self.region, sale.region));
        sales
    }
}

impl fmt::Display for Filters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (quarter, region) = (self.quarter.as_deref(), self.region.as_deref());
        write!(f, "{} in {}", quarter.unwrap_or("the year"), region.unwrap_or("all regions"))
    }
}
