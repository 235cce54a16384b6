//! Writing JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Escapes all but printable ASCII, so that no encoding can damage the text.
struct Ascii;

impl Formatter for Ascii {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        const DELETE: u8 = 0x7f;
        if text.bytes().all(|byte| byte < DELETE) {
            return to.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(byte @ ..DELETE) => to.write_all(&[byte]),
            _ => write!(to, "\\u{unit:04x}"),
        })
    }
}

fn write(to: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    value.serialize(&mut Serializer::with_formatter(to, Ascii)).expect("our types have plain keys");
}

/// One line of JSON, in ASCII.
pub(crate) fn to_ascii(value: &impl Serialize) -> String {
    let mut text = Vec::new();
    write(&mut text, value);
    String::from_utf8(text).expect("it is ASCII")
}

/// Writes an object field by field, so that a field can be JSON that was written earlier.
///
/// serde_json's `RawValue` would do that too, but its feature changes how every crate in the
/// program reads one key.
#[derive(Default)]
pub(crate) struct ObjectWriter(Vec<u8>);

impl ObjectWriter {
    fn key(&mut self, key: &str) {
        self.0.push(if self.0.is_empty() { b'{' } else { b',' });
        write(&mut self.0, key);
        self.0.push(b':');
    }

    pub fn field(&mut self, key: &str, value: &(impl Serialize + ?Sized)) {
        self.key(key);
        write(&mut self.0, value);
    }

    /// Adds a field whose value is JSON already.
    pub fn json(&mut self, key: &str, json: &str) {
        self.key(key);
        self.0.extend(json.as_bytes());
    }

    /// Adds a field whose value is a list of items that are JSON already.
    pub fn json_list<'a>(&mut self, key: &str, items: impl Iterator<Item = &'a str>) {
        self.json(key, "[");
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.0.push(b',');
            }
            self.0.extend(item.as_bytes());
        }
        self.0.push(b']');
    }

    /// The object, which must have a field.
    pub fn finish(mut self) -> String {
        self.0.push(b'}');
        String::from_utf8(self.0).expect("it is ASCII")
    }
}
