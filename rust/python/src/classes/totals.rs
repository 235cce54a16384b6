//! What a batch of games adds up to, in a form that can pass between processes.

use cardrules_toolkit::{FuzzReport, Tally};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::convert::builder::plain;
use crate::convert::errors::{Failure, Result};
use crate::cpython::{New, Object, Reduced};

#[derive(Clone, Serialize, Deserialize)]
pub enum Counts {
    Simulation(Tally),
    Fuzz(FuzzReport),
}

#[pyclass(module = "cardrules._native", frozen)]
pub struct Totals(pub Counts);

#[pymethods]
impl Totals {
    #[new]
    fn new(text: &str) -> Result<New<Self>> {
        let refuse = |error| Failure::setup(format!("a worker's totals are damaged: {error}"));
        Ok(New(Self(serde_json::from_str(text).map_err(refuse)?)))
    }

    #[getter]
    fn games(&self) -> u64 {
        match &self.0 {
            Counts::Simulation(tally) => tally.games,
            Counts::Fuzz(report) => report.games,
        }
    }

    #[getter]
    fn has_fault(&self) -> bool {
        matches!(&self.0, Counts::Fuzz(report) if report.fault.is_some())
    }

    /// The figures, as plain data.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match &self.0 {
            Counts::Simulation(tally) => plain(py, &tally.summary()),
            Counts::Fuzz(report) => plain(py, report),
        }
    }

    fn merge(&self, other: &Self) -> Result<New<Self>> {
        Ok(New(Self(match (self.0.clone(), other.0.clone()) {
            (Counts::Simulation(ours), Counts::Simulation(theirs)) => {
                Counts::Simulation(ours.merge(theirs))
            }
            (Counts::Fuzz(ours), Counts::Fuzz(theirs)) => Counts::Fuzz(ours.merge(theirs)),
            _ => return Err(Failure::of_type("only totals of one kind add up")),
        })))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let text = serde_json::to_string(&self.0).expect("totals have plain keys");
        New((py.get_type::<Self>().into_any(), (text,)))
    }
}
