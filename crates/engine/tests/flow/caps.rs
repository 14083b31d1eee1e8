use sourcebound_ports::{FailureKind, Usage};
use sourcebound_report::*;

use super::*;

/// Three documents are judged at once, at a cost of 1.4 cents and 5,000 tokens a call.
fn check_within(caps: Caps) -> (Desk, Report) {
    let mut desk = Desk { has_search: false, ..Desk::with_key() };
    desk.options.preferences.caps = caps;
    desk.model.bill.set(Usage { output_tokens: 5_000, dollars: Some(0.014), ..Usage::default() });
    let documents = [page("history", OPENED), page("minutes", CONFIRMS), page("survey", LENGTH)];
    let report = desk.start(Task::Check { claim: Claim::new(CLAIM) }, documents);
    (desk, report)
}

#[test]
fn at_most_one_call_goes_over_a_cap() {
    let by_cost = Caps { dollars: Some(0.03), ..Caps::default() };
    for caps in [by_cost, Caps { tokens: Some(14_000), ..Caps::default() }] {
        let (_, report) = check_within(caps);
        assert_eq!((report.failure().kind, report.usage.calls), (FailureKind::CapReached, 3));
    }
}

#[test]
fn a_cap_that_is_just_enough_stops_nothing_and_a_distant_one_slows_nothing() {
    let (free, report) = check_within(Caps::default());
    let (_, close) = check_within(Caps { dollars: report.usage.dollars, ..Caps::default() });
    assert_eq!(close.ruled().verdict, Verdict::True);
    let (distant, _) = check_within(Caps { dollars: Some(5.0), ..Caps::default() });
    assert_eq!(distant.model.round_trips_to_verdict(), free.model.round_trips_to_verdict());
}

#[test]
fn a_billed_search_keeps_to_the_cap_too() {
    let mut desk = Desk::without_key();
    desk.search.price.set(Some(0.02));
    desk.options.preferences.caps.dollars = Some(0.01);
    assert_eq!(desk.check(CLAIM).failure().kind, FailureKind::CapReached);
    assert_eq!(desk.search.queries.borrow().len(), 1);
}
