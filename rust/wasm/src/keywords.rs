//! The options object that is a call's last argument, where Python has keyword arguments.

use cardrules::internal::arguments::bad_players;
use cardrules::{Error, OptionSpec, Options, Position, Seed};
use serde_json::{Map, Value};

use crate::failure::{Result, camel_case};
use crate::values::{self, natural, show_number};

/// Keywords are taken one by one, and any that is left over is a mistake.
pub struct Keywords {
    left: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Keywords {
    pub fn new(given: Value) -> Result<Self> {
        Ok(Self { left: values::object("options", given)?, known: Vec::new() })
    }

    pub fn parse(text: &str) -> Result<Self> {
        Self::new(values::parse(text)?)
    }

    /// Reads the keywords with `read`, and fails if any is left over.
    pub fn only<T>(text: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut keywords = Self::parse(text)?;
        let value = read(&mut keywords)?;
        keywords.rest_as(&[])?;
        Ok(value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.left.contains_key(name)
    }

    pub fn take(&mut self, name: &'static str) -> Option<Value> {
        self.known.push(name);
        self.left.shift_remove(name)
    }

    /// A keyword for which `null` is the same as leaving it out.
    pub fn optional<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&str, &Value) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.take(name) {
            None | Some(Value::Null) => Ok(None),
            Some(value) => Ok(Some(read(name, &value)?)),
        }
    }

    /// A keyword with a default.
    pub fn or<T>(
        &mut self,
        name: &'static str,
        default: T,
        read: impl FnOnce(&str, &Value) -> Result<T>,
    ) -> Result<T> {
        match self.take(name) {
            None => Ok(default),
            Some(value) => read(name, &value),
        }
    }

    pub fn is_set(&mut self, name: &'static str) -> Result<bool> {
        self.or(name, false, values::flag)
    }

    /// The seed given, or else a random one.
    pub fn seed(&mut self) -> Result<Seed> {
        match self.optional("seed", values::seed)? {
            Some(seed) => Ok(seed),
            None => Ok(Seed::from_entropy()?),
        }
    }

    pub fn players<P: Position>(&mut self) -> Result<Option<usize>> {
        let count = |number| natural(number).ok_or_else(|| bad_players::<P>(&show_number(number)));
        Ok(self.optional("players", values::number)?.map(count).transpose()?)
    }

    /// The remaining keywords, as a game's options. Each may be in camel case or, so that a view's
    /// options can be passed on, in snake case. If both are given, the later one counts.
    pub fn house_rules<P: Position>(self) -> Result<Map<String, Value>> {
        self.rest_as(P::Options::specs())
    }

    fn rest_as(self, specs: &[OptionSpec]) -> Result<Map<String, Value>> {
        let mut options = Map::new();
        for (name, value) in &self.left {
            let is_named =
                |spec: &&OptionSpec| spec.name == *name || camel_case(&spec.name) == *name;
            let spec = specs.iter().find(is_named).ok_or_else(|| self.unknown(name, specs))?;
            OptionSpec { name: name.clone(), ..spec.clone() }.check(value)?;
            options.insert(spec.name.clone(), value.clone());
        }
        Ok(options)
    }

    fn unknown(&self, name: &str, specs: &[OptionSpec]) -> Error {
        let rules = specs.iter().map(|spec| camel_case(&spec.name));
        let known = self.known.iter().map(|&name| name.to_owned()).chain(rules).collect();
        Error::UnknownOption { name: name.into(), known }
    }
}
