//! Claims against tables as they are read from files. "+" is borne out, "-" is contradicted, and "?" is left open.
#![cfg(test)]

mod support;

use sourcebound_audit::{Judgement, Support, judge_by_tables};
use sourcebound_documents::extract;
use sourcebound_ports::Document;
use support::file;

fn judge(claim: &str, document: &Document) -> Option<Judgement> {
    judge_by_tables(claim, &[(document, 0..document.text.len())])
}

#[track_caller]
fn assert_settles(name: &str, source: &str, claims: &str) {
    let document = extract(file(name, source)).unwrap();
    let mark = |claim: &str| {
        judge(claim, &document)
            .map_or("?", |found| if found.support == Support::Supported { "+" } else { "-" })
    };
    let claims = claims.lines().filter_map(|line| line.trim().split_once(' '));
    let wrong = claims
        .filter(|(expected, claim)| mark(claim) != *expected)
        .map(|(_, claim)| format!("{} {claim}", mark(claim)));
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

const DOCKS: &str = "Dock,Year,Fires,Cargo thefts\nAsh,2020,50,400\nAsh,2021,61,380\nAsh,2022,40,810\n\
    New Ash,2020,12,90\nNew Ash,2021,24,95\nNew Ash,2022,55,99\nElm,2020,70,n/a\nElm,2021,70,500\nElm,2022,35,405";

#[test]
fn years_down_the_side() {
    let claims = "+ Ash had 61 fires in 2021.
        - Ash had 380 fires in 2021.
        + In 2020 there were 12 fires in New Ash.
        + ash recorded more than 800 cargo thefts in 2022
        + Ash had 50 fires in 2020 and 40 in 2022.
        - Ash had 40 fires in 2020 and 50 in 2022.
        + Fires in Ash fell by 20% between 2020 and 2022.
        - Fires in Ash rose by 20% between 2020 and 2022.
        - Fires in Ash fell by 25% between 2020 and 2022.
        + Fires in Ash were down 20% in 2022 compared with 2020.
        + Fires in Ash fell from 50 in 2020 to 40 in 2022.
        + Fires in Ash rose by 11 in 2021.
        + Fires in New Ash doubled from 2020 to 2021.
        + Cargo thefts in Ash more than doubled between 2020 and 2022.
        - Cargo thefts in New Ash doubled between 2020 and 2022.
        + Fires in Elm halved between 2021 and 2022.
        - Fires in Elm rose between 2020 and 2021.
        + In 2022 New Ash had more fires than Ash.
        - New Ash had fewer fires than Elm in 2022.
        + Ash had 15 fewer fires than New Ash in 2022.
        + Ash had twice as many cargo thefts as Elm in 2022.
        + Elm had fewer fires in 2022 than in 2020.
        + Fires in Ash were highest in 2021.
        - Fires in Ash peaked in 2022.
        + Elm had the most fires in 2021.
        - Ash had the most fires in 2021.
        + In 2022 fires were lowest in Elm.";
    assert_settles("a.csv", DOCKS, claims);
}

#[test]
fn any_doubt_leaves_a_claim_open() {
    let claims = "? Ash had 50 fires.
        ? Ash had 50 fires in 2017.
        ? Oak had 50 fires in 2020.
        ? Ash had 50 floods in 2020.
        ? Ash had 400 thefts in 2020.
        ? Ash had 9 fatal fires in 2020.
        ? Ash did not have 50 fires in 2020.
        ? Ash may have had 50 fires in 2020.
        ? Ash had 60 fires in 2021.
        ? Ash had 9 fires per month in 2020.
        ? Ash and Elm had 120 fires in 2020.
        ? Elm had 7 cargo thefts in 2020.
        ? Fires in Ash rose every year from 2020 to 2022.
        ? Fires in Ash have fallen since 2020.
        ? Fires in Ash rose in 2021/22.
        ? Fires in Ash rose by 5% between 2016 and 2021.
        ? Fires in Ash rose more than in Elm between 2020 and 2021.
        ? Fires in Elm were highest in 2020.
        ? Ash had the most cargo thefts in 2020.
        ? Ash had the second highest number of fires in 2021.
        ? Fires in Ash were the highest in 2021.";
    assert_settles("a.csv", DOCKS, claims);
    assert_settles(
        "a.csv",
        "Year,Quarter,Fires\n2021,Q1,5\n2021,Q2,6\n2022,Q1,7",
        "? There were 30 fires in 2022.\n+ There were 6 fires in Q2 2021.",
    );
    assert_settles("a.csv", "Dock;Ships\nAsh;1.240\nElm;2.100", "? Ash had 1,240 ships.");
    assert_settles("a.csv", "Dock;Ships;Share\nAsh;1.240;2,5\nElm;2.100;4,1", "+ Ash had 1,240 ships.");
    assert_settles(
        "a.md",
        "# Fires per 1,000 homes\n|Dock|2021|\n|-|-|\n|Ash|4|\n|Elm|5|",
        "? Ash had 90 fires in 2021.\n+ Ash had 4 fires per 1,000 homes in 2021.",
    );
    assert_settles(
        "a.md",
        "# Violent crime\n|Dock|2021|\n|-|-|\n|Ash|4|\n|Elm|5|",
        "? Ash had 90 crimes in 2021.",
    );
    assert_settles(
        "a.csv",
        "Club,Year,Rank\nAsh,2020,5\nAsh,2021,2",
        "? Ash's rank rose between 2020 and 2021.",
    );
}

#[test]
fn a_table_as_people_type_and_export_it_settles_the_same() {
    for table in [
        "ASH,2020,50\nAsh.,2021,40",
        "Ash,2020.0,50.0\nAsh,2021.0,40.0",
        "Ash,2020,5.000E+01\nAsh,2021,4.000E+01",
        "Ash,2020,50\n,2021,40",
    ] {
        assert_settles(
            "a.csv",
            &format!("Dock,Year,Fires\n{table}\nElm,2020,7"),
            "+ Fires in Ash fell by 20% in 2021.",
        );
    }
}

#[test]
fn years_along_the_top() {
    let table = "# Library visits\n|Branch|2019|2020|2021|\n|-|-|-|-|\n|Quay|12,400|6,200|9,300|\n|Hill|8,000|8,800|10,120|\n|Total|20,400|15,000|19,420|";
    let claims = "+ Quay had 12,400 library visits in 2019.
        - Hill had 12,400 library visits in 2019.
        + Hill had about 10,000 library visits in 2021.
        + Library visits at Quay fell by half between 2019 and 2020.
        + Library visits at Hill increased by 10 per cent from 2019 to 2020.
        - Library visits at Quay increased from 2019 to 2021.
        + Hill had more library visits than Quay in 2021.
        + Hill had the most library visits in 2020.
        - Library visits at Quay were lowest in 2021.
        + There were 15,000 library visits in total in 2020.
        ? Quay had 12,400 library loans in 2019.";
    assert_settles("a.md", table, claims);
}

#[test]
fn a_caption_names_what_is_counted() {
    let table = "# Council spending\nFigures in £ millions.\n\n|Service|2021/22|2022/23|\n|-|-|-|\n|Parks|8.0|6.0|\n|Roads|9.5|9.9|";
    let claims = "+ The council spent £6 million on parks in 2022/23.
        - Spending on parks rose by 25% between 2021/22 and 2022/23.
        ? The government spent £7 million on parks in 2022/23.
        ? The council spent £7 million on parks in 2022.";
    assert_settles("a.md", table, claims);
}

#[test]
fn accounts_in_thousands_with_losses_in_brackets() {
    let table = "Ferry company (£ in thousands)\n,2022,2023\nRevenue,\"4,200\",\"5,250\"\nCost of sales,\"(3,100)\",\"(3,900)\"\nNet profit (loss),(340),125";
    let claims = "+ Revenue was £4.2 million in 2022.
        - Revenue was £4,200 in 2022.
        - Revenue was £5.25 billion in 2023.
        ? Revenue was $4.2 million in 2022.
        + The ferry company's revenue grew by 25% from 2022 to 2023.
        + Revenue rose by £1.05 million in 2023.
        + The ferry company made a net loss of £340,000 in 2022.
        - The ferry company made a net profit of £340,000 in 2022.
        - The ferry company made a net loss of £125,000 in 2023.
        + Net profit was higher in 2023 than in 2022.
        + Cost of sales was £3.9 million in 2023.
        ? Cost of sales fell between 2022 and 2023.";
    assert_settles("a.csv", table, claims);
}

#[test]
fn rates_months_units_and_grouped_headers() {
    let claims = "+ Unemployment in Ash was 4.5% in March 2023.
        - Unemployment in Ash was 5.4% in March 2023.
        + The unemployment rate in Ash rose by 0.5 percentage points from January 2023 to March 2023.
        ? Unemployment in Ash rose by 0.5% from January 2023 to March 2023.
        - Unemployment in Elm was higher than in Ash in March 2023.";
    assert_settles(
        "a.csv",
        "Town,Month,Unemployment rate (%)\nAsh,2023-01,4.0\nAsh,2023-03,4.5\nElm,2023-01,3.9\nElm,2023-03,3.1",
        claims,
    );
    let claims = "+ The length of Ash Bridge is 1.2 km.
        - The length of Elm Bridge is 900 metres.
        + Elm Bridge opened in 1964.
        - Ash Bridge opened in 1930.";
    assert_settles("a.csv", "Name,Opened,Length (m)\nAsh Bridge,1931,1200\nElm Bridge,1964,450", claims);
    let claims = "+ Ash had 30 arrivals in 2023.
        - Ash had 30 departures in 2023.
        + Departures from Elm fell by 2 between 2022 and 2023.";
    assert_settles(
        "a.csv",
        "Dock,2022,,2023,\n,Arrivals,Departures,Arrivals,Departures\nAsh,10,21,30,44\nElm,5,9,6,7",
        claims,
    );
}

#[test]
fn the_working_gives_the_sum_and_its_cells() {
    let document = extract(file("a.csv", DOCKS)).unwrap();
    let working =
        judge("Fires in Ash rose by 20% between 2020 and 2022.", &document).unwrap().working.unwrap();
    assert_eq!(working.sum, "Ash, Fires: 50 for 2020 and 40 for 2022; (40 − 50) ÷ 50 = −20%");
    assert_eq!(Vec::from_iter(working.cells.into_iter().map(|cell| &document.text[cell])), ["40", "50"]);
    let other_row = document.tables[0].line(&document.text, 4);
    assert!(judge_by_tables("Ash had 50 fires in 2020.", &[(&document, other_row)]).is_none());
}
