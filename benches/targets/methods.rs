//! The default variant without each of the methods that it uses on a case, which shows their gains.

use gridbench_measure::{Benchmark, Comparison, Fault, Kind};

/// Adds those benchmarks. They take no place in a ranking.
pub fn add(comparison: &mut Comparison) -> Result<(), Fault> {
    let (inputs, level) = (comparison.inputs.clone(), comparison.level);
    let default = inputs[0].problem.default_variant();
    let (answers, steps): (Vec<_>, Vec<_>) =
        inputs.iter().filter_map(|input| default.explain(input, level)).unzip();
    for reduced in &default.reduced {
        if steps.iter().flatten().any(|step| Some(step.method) == reduced.method_off) {
            let own = inputs.iter().filter_map(|input| reduced.solve(input, level));
            if let Some(input) = own.zip(&answers).position(|(own, whole)| own != *whole) {
                let how = format!("gives another answer than {}", default.name);
                return Err(Fault { benchmark: reduced.name.to_owned(), how, input });
            }
            let benchmark = Benchmark::function(reduced, Kind::Exact, &inputs, level);
            comparison.add(benchmark.for_scale(reduced.name.to_owned()));
        }
    }
    Ok(())
}
