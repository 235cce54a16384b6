//! The Python class of a game, written once for both games.
//!
//! It is a macro, not a base class, because CPython takes its fast path for a native method only
//! when the method belongs to the object's exact type.

macro_rules! game_class {
    ($(#[$doc:meta])+ $class:ident = $position:ty as $name:literal { $($own_methods:tt)* }) => {
        $(#[$doc])+
        #[pyclass(name = $name, module = "cardrules", frozen, weakref)]
        pub struct $class(SharedGame<$position>);

        impl $class {
            fn of(game: Game<$position>) -> New<Self> {
                New(Self(SharedGame::new(game)))
            }
        }

        impl Exposed for $position {
            fn class(py: Python<'_>) -> Bound<'_, PyType> {
                py.get_type::<$class>()
            }

            fn object(py: Python<'_>, game: Game<Self>) -> PyResult<Object<'_>> {
                Ok($class::of(game).into_pyobject(py)?.into_any())
            }

            fn shared<'a>(object: &'a Object<'_>) -> Option<&'a SharedGame<Self>> {
                Some(&object.cast_exact::<$class>().ok()?.get().0)
            }
        }

        #[pymethods]
        impl $class {
            $($own_methods)*

            #[new]
            #[pyo3(signature = (players = None, *, seed = None, decks = None, **options))]
            #[pyo3(text_signature = "(players=4, *, seed=None, decks=None, **options)")]
            fn new(
                players: Option<&Object<'_>>,
                seed: Option<&Object<'_>>,
                decks: Option<&Object<'_>>,
                options: Option<&Bound<'_, PyDict>>,
            ) -> Result<New<Self>> {
                setup::new_game(players, seed, decks, options).map(Self::of)
            }

            /// A game that starts from a position set by hand, with the rest filled in from `seed`.
            ///
            /// `players` defaults to the seats listed. An impossible position raises `SetupError`,
            /// whose `faults` lists every reason.
            #[staticmethod]
            #[pyo3(signature = (position, players = None, *, seed = None, **options))]
            fn from_position(
                position: &Object<'_>,
                players: Option<&Object<'_>>,
                seed: Option<&Object<'_>>,
                options: Option<&Bound<'_, PyDict>>,
            ) -> Result<New<Self>> {
                setup::game_from_position(position, players, seed, options).map(Self::of)
            }

            /// Loads a save of this game, or raises `LoadError`.
            #[classmethod]
            fn from_json(_class: &Bound<'_, PyType>, text: &Object<'_>) -> Result<New<Self>> {
                load(text, |text| Stored::from_json(text)?.load()).map(Self::of)
            }

            /// Loads a record of this game, or raises `LoadError`.
            #[classmethod]
            fn from_record(_class: &Bound<'_, PyType>, text: &Object<'_>) -> Result<New<Self>> {
                load(text, |text| Stored::from_record(text)?.load()).map(Self::of)
            }

            /// A key for `sorted`: by rank as this game counts it, from the lowest, and then by suit.
            #[staticmethod]
            #[pyo3(signature = (card, /))]
            fn sort_key(card: &Object<'_>) -> Result<u8> {
                Ok(<$position>::sort_key(crate::convert::card::extract(card)?))
            }

            /// The number of seats.
            #[getter]
            fn players(&self) -> usize {
                self.0.read(Position::players)
            }

            /// Every option, as attributes and as a mapping that `**` can pass to another game.
            #[getter]
            fn options<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                let options = self.0.read(|position| *position.options());
                frozen(py, &options)
            }

            /// The secret decks dealt, as `decks=` takes them; `None` for a position set by hand.
            #[getter]
            fn decks<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
                let decks = self.0.lock().decks();
                decks.map(|decks| frozen(py, &decks.iter().map(|deck| &deck.cards()[..]).collect::<Vec<_>>())).transpose()
            }

            /// The seats that have a legal move, ascending.
            #[getter]
            fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                self.0.to_move(py)
            }

            /// What the game is waiting for.
            #[getter]
            fn phase<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                registry::member(py, "Phase", self.0.read(Position::phase).into())
            }

            /// Whether the game has ended.
            #[getter]
            fn is_over(&self) -> bool {
                self.0.read(Position::end).is_some()
            }

            /// How the game ended, or `None`.
            #[getter]
            fn end<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
                self.0.read(Position::end).map(|end| registry::member(py, "End", end.into())).transpose()
            }

            /// Each seat's score as it stands.
            #[getter]
            fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                tuples::of_scores(py, &self.0.read(Position::scores))
            }

            /// The seats with the highest score; empty until the game is over.
            #[getter]
            fn winners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                tuples::of_seats(py, self.0.read(Position::winners).into_iter())
            }

            /// The number of moves made, the host's included.
            #[getter]
            fn move_count(&self) -> usize {
                self.0.lock().move_count()
            }

            /// Every move made, as `(seat, move)`. The host's `stop` and `shift` have the seat `None`.
            #[getter]
            fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                self.0.history(py)
            }

            /// For each move, the seconds from the deal until it was made; `None` away from a table.
            #[getter]
            fn times<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                let times = self.0.lock().times();
                frozen(py, &times)
            }

            /// For each move, whether a table's bot made it; `None` away from a table.
            #[getter]
            fn by_bot<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                let by_bot = self.0.lock().by_bot();
                frozen(py, &by_bot)
            }

            /// Whether the last move showed anyone a card that was hidden from them just before.
            #[getter]
            fn last_move_revealed(&self) -> bool {
                self.0.lock().last_move_revealed()
            }

            /// The host's own JSON data, kept in saves and records. Assign a dict to change it.
            #[getter]
            fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                self.0.metadata(py)
            }

            #[setter]
            fn set_metadata(&self, value: &Object<'_>) -> Result<()> {
                self.0.set_metadata(value)
            }

            /// A seat's legal moves, in a fixed order.
            fn legal_moves<'py>(&self, seat: &Object<'py>) -> Result<Bound<'py, PyTuple>> {
                self.0.legal_moves(seat)
            }

            /// The move that a seat's text means in this position, which `play` may still refuse.
            ///
            /// Raises `NotationError` if the text means no move, or several legal ones.
            fn parse(&self, seat: &Object<'_>, text: &Object<'_>) -> Result<Py<crate::convert::moves::PyMove>> {
                Ok(crate::convert::moves::object(seat.py(), self.0.parse(seat, text)?)?)
            }

            /// Makes a move, or raises `IllegalMove` and changes nothing.
            ///
            /// `seen` is `move_count` as the sender saw it. It tells `lost_race` from a plain
            /// mistake in the race, and refuses a late move as `stale` in the lottery.
            #[pyo3(signature = (seat, r#move, *, seen = None))]
            fn play(&self, seat: &Object<'_>, r#move: &Object<'_>, seen: Option<&Object<'_>>) -> Result<()> {
                self.0.play(seat, r#move, seen)
            }

            /// Whether `play` would accept the move.
            #[pyo3(signature = (seat, r#move, *, seen = None))]
            fn is_legal(&self, seat: &Object<'_>, r#move: &Object<'_>, seen: Option<&Object<'_>>) -> Result<bool> {
                Ok(self.0.refusal(seat, r#move, seen)?.is_none())
            }

            /// The `IllegalMove` that `play` would raise, or `None`.
            #[pyo3(signature = (seat, r#move, *, seen = None))]
            fn why_illegal<'py>(
                &self,
                seat: &Object<'py>,
                r#move: &Object<'py>,
                seen: Option<&Object<'py>>,
            ) -> Result<Option<Object<'py>>> {
                let refusal = self.0.refusal(seat, r#move, seen)?;
                Ok(refusal.map(|refusal| illegal_move(seat.py(), &refusal)).transpose()?)
            }

            /// Tries moves made at the same moment, in a random order that `seed` decides.
            ///
            /// Returns each seat's `IllegalMove`, or `None` for a move played, in the order tried.
            #[pyo3(signature = (moves, *, seed = None))]
            fn play_together<'py>(&self, moves: &Object<'py>, seed: Option<&Object<'py>>) -> Result<Bound<'py, PyDict>> {
                self.0.play_together(moves, seed)
            }

            /// Ends the game as `stopped`, scored as it stands.
            fn stop(&self) -> Result<()> {
                self.0.play_as_host(Move::Stop)
            }

            /// Takes back the last move, and returns it as `(seat, move)`.
            ///
            /// A `since` or `seen` above the new `move_count` is no longer valid.
            fn undo<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
                let entry = self.0.lock().undo()?;
                Ok(entry_to_python(py, entry)?)
            }

            /// All that a seat sees now, or a spectator for `None`.
            #[pyo3(signature = (seat = None))]
            fn view<'py>(&self, py: Python<'py>, seat: Option<&Object<'py>>) -> Result<Object<'py>> {
                self.0.view(py, seat)
            }

            /// What a seat, or a spectator for `None`, saw happen after the first `since` moves.
            #[pyo3(signature = (seat = None, since = None), text_signature = "($self, seat=None, since=0)")]
            fn events<'py>(
                &self,
                py: Python<'py>,
                seat: Option<&Object<'py>>,
                since: Option<&Object<'py>>,
            ) -> Result<Object<'py>> {
                self.0.events(py, seat, since)
            }

            /// A game that looks the same to a seat, with the cards that it has not seen dealt anew.
            ///
            /// It starts a new history, and depends only on what the seat knows and on `seed`.
            #[pyo3(signature = (seat, *, seed = None))]
            fn sample(&self, seat: &Object<'_>, seed: Option<&Object<'_>>) -> Result<New<Self>> {
                let seat = self.0.seat(seat)?;
                let seed = arguments::seed(seed)?;
                Ok(Self::of(self.0.lock().sample(seat, seed)?))
            }

            /// A copy of the game as it was after its first `n` moves.
            fn at(&self, n: &Object<'_>) -> Result<New<Self>> {
                let count = self.0.move_count("n", Some(n))?.unwrap_or_default();
                Ok(Self::of(self.0.lock().at(count)?))
            }

            /// The game as a save. It includes every hidden card, so keep it from players.
            fn to_json(&self, py: Python<'_>) -> Result<String> {
                self.0.write(py, AnyGame::to_json)
            }

            /// The game as a record. It includes every hidden card, so keep it from players.
            fn to_record(&self, py: Python<'_>) -> Result<String> {
                self.0.write(py, AnyGame::to_record)
            }

            /// The present position, as `from_position` takes it. It includes every hidden card.
            fn to_position<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
                let setup = self.0.read(Position::to_setup);
                plain(py, &setup)
            }

            /// Raises `InvariantError` unless every card is in exactly one place and all else adds up.
            fn check_invariants(&self) -> Result<()> {
                Ok(self.0.lock().check_invariants()?)
            }

            /// An independent game with the same history.
            fn copy(&self) -> New<Self> {
                Self::of(self.0.snapshot())
            }

            fn __copy__(&self) -> New<Self> {
                self.copy()
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(&self, _memo: &Object<'_>) -> New<Self> {
                self.copy()
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
                Ok(cpython::reduce_to_save(&py.get_type::<Self>(), self.to_json(py)?)?)
            }

            fn __eq__(&self, other: &Self) -> bool {
                // One lock at a time, since the two games may be the same.
                let (ours, theirs) = (self.0.snapshot(), other.0.snapshot());
                ours == theirs
            }

            fn __repr__(&self) -> String {
                summary(&self.0.snapshot().into())
            }

            /// The view's own method, for the caller to call: drawing is Python code.
            #[getter(_repr_svg_)]
            fn repr_svg<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
                Ok(cpython::get(&self.view(py, None)?, "to_svg")?)
            }
        }
    };
}
pub(crate) use game_class;
