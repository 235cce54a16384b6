//! Views and lists of moves as a run of numbers, which `js/value-buffer.ts` reads in place. That is several
//! times quicker than JSON, and each distinct string crosses only once.
//!
//! Strings are kept for good, so this is not for data that can hold a caller's own text.

use std::cell::RefCell;

use cardrules::internal::{MoveSink, Rules, move_index};
use cardrules::{AnyGame, Move, NotationFault, for_game};
use rustc_hash::FxHashMap;
use serde::ser::{self, Error as _, Impossible, Serialize, Serializer};
use serde_json::{Error, Result};

/// What comes next. Any other number in the buffer is the index of a string.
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
pub struct ValueBuffer {
    numbers: Vec<f64>,
    /// Each string that has been sent, with its parsed move once it has been played.
    strings: Vec<(Box<str>, Option<Move>)>,
    indexes: FxHashMap<Box<str>, u32>,
    /// For each `Move::index`, the index of that move's string.
    moves: Vec<Option<u32>>,
}

thread_local!(static BUFFER: RefCell<ValueBuffer> = RefCell::default());

/// The address of the buffer, which is good until the next call.
pub type Address = usize;

fn record(write: impl FnOnce(&mut ValueBuffer)) -> Address {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.numbers.clear();
        write(buffer);
        buffer.numbers.as_ptr().addr()
    })
}

pub fn value(value: &impl Serialize) -> Address {
    record(|buffer| value.serialize(buffer).expect("a view has only what the buffer can hold"))
}

pub fn to_move(game: &AnyGame) -> Address {
    record(|buffer| {
        buffer.mark(Mark::Array);
        for seat in 0..game.players() {
            if for_game!(game, game => game.position().has_move(seat)) {
                buffer.number(seat as f64);
            }
        }
        buffer.mark(Mark::End);
    })
}

/// The seat must exist.
pub fn legal_moves(game: &AnyGame, seat: usize) -> Address {
    record(|buffer| {
        buffer.mark(Mark::Array);
        for_game!(game, game => game.position().generate(seat, buffer));
        buffer.mark(Mark::End);
    })
}

/// The move that one of the strings names, which is parsed only the first time.
pub fn move_at(index: usize) -> std::result::Result<Move, Box<NotationFault>> {
    BUFFER.with_borrow_mut(|buffer| {
        let (text, known) = &mut buffer.strings[index];
        match *known {
            Some(mv) => Ok(mv),
            None => Ok(*known.insert(text.parse()?)),
        }
    })
}

pub fn string_at(index: usize) -> String {
    BUFFER.with_borrow(|buffer| buffer.strings[index].0.to_string())
}

impl ValueBuffer {
    fn mark(&mut self, mark: Mark) {
        self.numbers.push((mark as i32).into());
    }

    fn number(&mut self, number: f64) {
        self.mark(Mark::Number);
        self.numbers.push(number);
    }

    fn index_of(&mut self, text: &str) -> u32 {
        match self.indexes.get(text) {
            Some(&index) => index,
            None => self.add_string(text),
        }
    }

    #[cold]
    fn add_string(&mut self, text: &str) -> u32 {
        let index = self.strings.len() as u32;
        self.strings.push((text.into(), None));
        self.indexes.insert(text.into(), index);
        index
    }
}

impl MoveSink for ValueBuffer {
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

impl Serializer for &mut ValueBuffer {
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
        self.number(number);
        Ok(())
    }

    fn serialize_bool(self, flag: bool) -> Result<()> {
        self.mark(if flag { Mark::True } else { Mark::False });
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        let index = self.index_of(text);
        self.numbers.push(index.into());
        Ok(())
    }

    fn serialize_none(self) -> Result<()> {
        self.mark(Mark::Null);
        Ok(())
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
        self.mark(Mark::Array);
        Ok(self)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.mark(Mark::Object);
        Ok(self)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self> {
        self.mark(Mark::Object);
        Ok(self)
    }
}

/// The parts of an array or an object follow one another, keys and values alike.
macro_rules! compound {
    ($trait:ident: $($method:ident($($key:ident)?)),+) => {
        impl ser::$trait for &mut ValueBuffer {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? part: &T) -> Result<()> {
                $(self.serialize_str($key)?;)?
                part.serialize(&mut **self)
            })+

            fn end(self) -> Result<()> {
                self.mark(Mark::End);
                Ok(())
            }
        }
    };
}
compound!(SerializeSeq: serialize_element());
compound!(SerializeMap: serialize_key(), serialize_value());
compound!(SerializeStruct: serialize_field(key));
