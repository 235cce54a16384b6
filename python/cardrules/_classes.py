# Generated from the Rust types by tools/generate.py.
"""The slots of the classes that `views` and `events` complete."""

from cardrules._shapes import EventBase as _EventBase
from cardrules._shapes import OptionsBase as _OptionsBase
from cardrules._shapes import Shape as _Shape
from cardrules._shapes import ViewBase as _ViewBase
from cardrules._shapes import declare

declare(
    "views",
    "RacingDemonOptions",
    _OptionsBase,
    "demon_size columns turn_size penalty out_bonus king_bonus column_moves refill call_out "
    "on_stall handicaps teams hidden_start",
)
declare("views", "OwnedCard", _Shape, "card owner")
declare("views", "Place", _Shape, "area seat index")
declare("views", "Target", _Shape, "place move")
declare("views", "LegalMove", _Shape, "move kind number cards source targets")
declare(
    "views",
    "RacingDemonSeat",
    _Shape,
    "is_ready demon_top demon_size columns stock_size waste waste_size",
)
declare(
    "views",
    "RacingDemonView",
    _ViewBase,
    "game seat players options move_count phase to_move legal_moves scores is_over end winners "
    "seats centre",
    "racing-demon",
)
declare(
    "views",
    "CardLotteryOptions",
    _OptionsBase,
    "variant dealer banker ante pot max_stake rounds tickets renewal renewal_by pairs undercut "
    "stall_limit strongest_suit void play_until fine",
)
declare("views", "CardLotterySeat", _Shape, "hand_size set_aside_size shown played won")
declare("views", "Prize", _Shape, "card is_face_up chips")
declare(
    "views",
    "CardLotteryView",
    _ViewBase,
    "game seat players options move_count phase to_move legal_moves scores is_over end winners "
    "seats hand set_aside pot prizes may_look next_slot deals bankers_deck_size "
    "dealers_deck_size leader discards unbeaten",
    "card-lottery",
)
declare("events", "Transfer", _Shape, "source target count cards")
declare("events", "Played", _EventBase, "seat move move_number transfers", "played")
declare("events", "Awaiting", _EventBase, "phase to_move move_number transfers", "awaiting")
declare(
    "events",
    "LegalMovesChanged",
    _EventBase,
    "legal_moves move_number transfers",
    "legal_moves_changed",
)
declare("events", "Ended", _EventBase, "end scores winners move_number transfers", "ended")
declare("events", "Refilled", _EventBase, "seat column card move_number transfers", "refilled")
declare("events", "TurnedUp", _EventBase, "seat card place move_number transfers", "turned_up")
declare("events", "Scored", _EventBase, "seat points score move_number transfers", "scored")
declare("events", "Shifted", _EventBase, "move_number transfers", "shifted")
declare(
    "events",
    "ChipsPaid",
    _EventBase,
    "reason chips source target move_number transfers",
    "chips_paid",
)
declare("events", "Dealt", _EventBase, "seat count cards move_number transfers", "dealt")
declare(
    "events",
    "PrizeCalled",
    _EventBase,
    "slot card chips set_aside_by move_number transfers",
    "prize_called",
)
declare("events", "PrizeWon", _EventBase, "seat slot card chips move_number transfers", "prize_won")
declare("events", "PrizeLaid", _EventBase, "slot card lookers move_number transfers", "prize_laid")
declare("events", "SetAside", _EventBase, "seat count cards move_number transfers", "set_aside")
declare("events", "Gathered", _EventBase, "seat count cards move_number transfers", "gathered")
declare("events", "Beaten", _EventBase, "seat cards move_number transfers", "beaten")
declare("events", "PickedUp", _EventBase, "seat cards move_number transfers", "picked_up")
declare("events", "TrickWon", _EventBase, "seat cards move_number transfers", "trick_won")
declare("events", "HandShown", _EventBase, "seat cards move_number transfers", "hand_shown")
