//! Views and lists of moves as a run of numbers, which `js/tape.ts` reads in place. That is several
//! times quicker than JSON, and each distinct string crosses only once.
//!
//! Strings are kept for good, so this is not for data that can hold a caller's own text.

use std::cell::RefCell;

use cardrules::internal::{MoveSink, move_index};
use cardrules::{Move, NotationFault, Position};
use rustc_hash::FxHashMap;
use serde::ser::{self, Error as _, Impossible, Serialize, Serializer};
use serde_json::{Error, Result};
use wasm_bindgen::prelude::*;

/// What comes next. Any other number on the tape is the index of a string.
#[derive(Clone, Copy)]
enum Mark {
    Null = -1,
    False = -2,
    True = -3,
    Number = -4,
    Array = -5,
    Object = -6,
    End = -7,
}

#[derive(Default)]
pub struct Tape {
    numbers: Vec<f64>,
    /// Each string that has been sent, with its parsed move once it has been played.
    strings: Vec<(Box<str>, Option<Move>)>,
    indexes: FxHashMap<Box<str>, u32>,
    /// For each `Move::index`, the index of that move's string.
    moves: Vec<Option<u32>>,
}

thread_local!(static TAPE: RefCell<Tape> = RefCell::default());

/// The address of the tape, which is good until the next call.
pub type Address = usize;

fn record(write: impl FnOnce(&mut Tape)) -> Address {
    TAPE.with_borrow_mut(|tape| {
        tape.numbers.clear();
        write(tape);
        tape.numbers.as_ptr().addr()
    })
}

pub fn value(value: &impl Serialize) -> Address {
    record(|tape| value.serialize(tape).expect("a view has only what a tape can hold"))
}

pub fn legal_moves(position: &impl Position, seat: usize) -> Address {
    record(|tape| {
        position.generate(seat, tape.mark(Mark::Array));
        tape.mark(Mark::End);
    })
}

/// The move that one of the strings names, which is parsed only the first time.
pub fn move_at(index: usize) -> std::result::Result<Move, Box<NotationFault>> {
    TAPE.with_borrow_mut(|tape| {
        let (text, known) = &mut tape.strings[index];
        let mv = known.map_or_else(|| text.parse::<Move>(), Ok)?;
        Ok(*known.insert(mv))
    })
}

#[wasm_bindgen(js_name = stringAt)]
pub fn string_at(index: usize) -> String {
    TAPE.with_borrow(|tape| tape.strings[index].0.to_string())
}

impl Tape {
    fn mark(&mut self, mark: Mark) -> &mut Self {
        self.numbers.push((mark as i32).into());
        self
    }

    fn only(&mut self, mark: Mark) -> Result<()> {
        self.mark(mark);
        Ok(())
    }

    fn index_of(&mut self, text: &str) -> u32 {
        self.indexes.get(text).copied().unwrap_or_else(|| {
            let index = self.strings.len() as u32;
            self.strings.push((text.into(), None));
            self.indexes.insert(text.into(), index);
            index
        })
    }
}

impl MoveSink for Tape {
    #[inline(never)]
    fn one(&mut self, mv: Move) {
        let at = move_index(mv).expect("a legal move has an index");
        if at >= self.moves.len() {
            self.moves.resize(at + 1, None);
        }
        let index = self.moves[at].unwrap_or_else(|| self.index_of(&mv.to_string()));
        self.moves[at] = Some(index);
        self.numbers.push(index.into());
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty)),+) => {$(
        fn $method(self, number: $type) -> Result<()> {
            self.serialize_f64(number as f64)
        }
    )+};
}

macro_rules! unsupported {
    ($($method:ident$(<$value:ident>)?($($argument:ty),*) -> $result:ty;)+) => {$(
        fn $method$(<$value: Serialize + ?Sized>)?(self, $(_: $argument),*) -> Result<$result> {
            Err(Error::custom(stringify!($method)))
        }
    )+};
}

type Never = Impossible<(), Error>;
type Name = &'static str;

impl Serializer for &mut Tape {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    numbers!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    numbers!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));
    numbers!(serialize_f32(f32));

    unsupported! {
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(Name) -> ();
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }

    fn serialize_f64(self, number: f64) -> Result<()> {
        self.mark(Mark::Number).numbers.push(number);
        Ok(())
    }

    fn serialize_bool(self, flag: bool) -> Result<()> {
        self.only(if flag { Mark::True } else { Mark::False })
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        let index = self.index_of(text);
        self.numbers.push(index.into());
        Ok(())
    }

    fn serialize_none(self) -> Result<()> {
        self.only(Mark::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: Name, _: u32, word: Name) -> Result<()> {
        self.serialize_str(word)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self> {
        Ok(self.mark(Mark::Array))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        Ok(self.mark(Mark::Object))
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self> {
        Ok(self.mark(Mark::Object))
    }
}

/// The parts of an array or an object follow one another, keys and values alike.
macro_rules! compound {
    ($trait:ident: $($method:ident($($key:ident)?)),+) => {
        impl ser::$trait for &mut Tape {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? part: &T) -> Result<()> {
                $(self.serialize_str($key)?;)?
                part.serialize(&mut **self)
            })+

            fn end(self) -> Result<()> {
                self.only(Mark::End)
            }
        }
    };
}
compound!(SerializeSeq: serialize_element());
compound!(SerializeMap: serialize_key(), serialize_value());
compound!(SerializeStruct: serialize_field(key));
