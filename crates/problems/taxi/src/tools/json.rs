//! The route as data.

use gridbench_definition::route::{Detail, Fields};

use crate::{Ending, Route, Taxi, route};

pub(super) fn fields(input: &Taxi) -> Fields<'_> {
    let Route { trips, ending } = route(input, drop);
    let (ending, stopped_at) = match ending {
        Ending::Delivered(_) => ("delivered", Detail::Null),
        Ending::OutOfFuel { at } => ("out-of-fuel", Detail::Cell(at)),
        Ending::PassengerCutOff => ("passenger-cut-off", Detail::Null),
        Ending::DestinationCutOff => ("destination-cut-off", Detail::Null),
    };
    // The route is driven again, so that only one trip's legs are held at a time.
    let trips = move |item: &mut dyn FnMut(Detail<'_>)| {
        let mut trips = trips.iter();
        route(input, |legs| {
            let trip = trips.next().expect("the same trips as before");
            item(Detail::Fields(vec![
                ("passenger", Detail::Number(trip.passenger as u64 + 1)),
                ("approach", Detail::Number(trip.approach.into())),
                ("ride", Detail::number(trip.ride)),
                ("fuel", Detail::number(trip.fuel_after)),
                ("approach_path", Detail::path(legs.approach)),
                ("ride_path", Detail::path(legs.ride)),
            ]));
        });
    };
    vec![
        ("ending", Detail::Word(ending)),
        ("stopped_at", stopped_at),
        ("trips", Detail::List(Box::new(trips))),
    ]
}
