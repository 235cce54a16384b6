### English. It stays ASCII, so that it prints on any console.
### Seats, columns, piles and prizes count from 0, so they are shown only as ordinals: `_th`.

ordinal = { $number }{ $last_two ->
        [one] st
        [two] nd
        [few] rd
       *[other] th
    }
in = in
seat = { $number_th } player
list-and = { $others } and { $last }
list-or = { $others }; or { $last }
list-or-words = { $others } or { $last }
list-more = { $count } more
chips = { $chips } { $chips ->
        [one] chip
       *[other] chips
    }
count-of-cards = { $count } { $count ->
        [one] card
       *[other] cards
    }
own-cards = { $cards_count ->
        [0] { count-of-cards }
       *[other] { $cards }
    }
ending = { $end ->
        [out] a demon is empty
        [blocked] play is blocked
        [all_played] every card has been played
        [last_holder] only one player has cards left
        [first_out] a player has run out of cards
       *[stopped] the host stopped it
    }

## Labels for moves

move-ready = Ready
move-centre = { $number ->
        [none] { $cards } to the centre
       *[other] { $cards } to the { $number_th } centre pile
    }
move-column = { $cards } to the { $number_th } column
move-turn = Turn the stock
move-out = Call "Out!"
move-stake = Stake { chips }
move-deal = Deal
move-reveal = Call the next prize
move-lead = Lead { $cards }
move-beat = Beat with { $cards }
move-undercut = Undercut with { $cards }
move-take = Take
move-follow = Follow with { $cards }
move-pass = Pass
move-discard = Discard { $cards }
move-stop = Stop the game
move-shift = Shift the stocks

## Moves as they are made

played-ready = { $seat } is ready.
played-centre = { $seat } plays { $cards } to the { $to_index_th } centre pile.
played-column = { $seat } moves { $moved } to the { $number_th } column.
played-turn = { $from ->
        [waste] { $seat } turns the waste over.
       *[stock] { $seat } turns up { $moved }.
    }
played-out = { $seat } calls "Out!"
played-stake = { $seat } stakes { chips }.
played-deal = { $seat } deals.
played-reveal = { $seat } calls the next prize.
played-lead = { $seat } leads { $cards }.
played-beat = { $seat } beats with { $cards }.
played-undercut = { $seat } undercuts with { $cards }.
played-take = { $seat } cannot beat, and takes.
played-follow = { $seat } follows with { $cards }.
played-pass = { $seat } passes.
played-discard = { $seat } discards { $cards }.
played-stop = The host stops the game.
played-shift = The host calls a shift.

## Other events

event-awaiting = { $phase ->
        [ready] Waiting for { $to_move } to be ready.
        [race] The race is on.
        [stake] { $to_move } is to stake.
        [deal] { $to_move } is to deal.
        [reveal] { $to_move } is to call the prizes.
        [lead] { $to_move } is to lead.
        [answer] { $to_move } is to answer.
       *[follow] { $to_move } is to follow.
    }
event-legal_moves_changed = { $legal_moves_count ->
        [0] You have no move for now.
       *[other] Your options: { $legal_moves }
    }
event-ended = The game is over: { ending }. { $winners_count ->
        [1] { $winners } wins.
       *[other] { $winners } share the win.
    }
event-refilled = { $seat } fills the { $column_th } column with { $card } from the demon.
event-turned_up = { $place ->
        [demon] { $seat } has { $card } on top of the demon.
       *[waste] { $seat } uncovers { $card } in the waste.
    }
event-scored = { $seat } now has a score of { $score }.
event-shifted = Everyone returns the waste to the stock and moves the top card to the bottom.
event-chips_paid = { $reason ->
        [stake] The { $target_index_th } prize gets { chips } from the pot.
        [prize] { $target_seat } collects { chips }.
        [renewal] { $source_seat } pays a renewal of { chips }.
        [unwon] The { $source_index_th } prize is unclaimed, and returns { chips } to the pot.
       *[fine] { $source_seat } pays a fine of { chips }.
    }
event-dealt = { $seat } is dealt { own-cards }.
event-prize_called = The { $slot_th } prize is { $card }, for { chips }.{ $set_aside_by ->
        [none] { "" }
       *[other] { " " }You set that card aside, so it pays nothing: only a card in hand wins.
    }
event-prize_won = { $seat } holds { $card } and wins the { $slot_th } prize: { chips }.
event-prize_laid = { $card ->
        [none] A new prize goes face down in the { $slot_th } slot.
       *[other] A new prize goes face down in the { $slot_th } slot. You may look: it is { $card }.
    }
event-set_aside = { $seat } sets aside { own-cards }.
event-gathered = { $seat } picks { own-cards } back up.
event-beaten = { $cards } leave the game.
event-picked_up = { $seat } picks up { $cards }.
event-trick_won = { $seat } takes the trick: { $cards }.
event-hand_shown = { $seat } is left with { $cards }.

## Refusals

refusal-game_over = The game is over.
refusal-wrong_game = "{ $move }" is not a move of this game.
refusal-host_only = Only the host can do that.
refusal-nothing_to_undo = There is no move to undo.
refusal-card_not_available = { $seat } does not have { $cards } to play.
refusal-race_not_started = The race starts when everyone is ready.
refusal-already_ready = { $seat } has already said "Ready".
refusal-card_covered = { $cards } is covered: only the top card of a column can go to the centre.
refusal-no_pile_accepts = No centre pile is waiting for { $cards }.
refusal-no_such_pile = There is no { $number_th } centre pile: { $limit ->
        [0] none has been started.
       *[other] the table has { $limit }.
    }
refusal-pile_mismatch = { $cards } cannot go on { $against }: a centre pile goes up by one, in one suit.
refusal-ace_starts_pile = An ace starts a new pile, so it takes no pile number.
refusal-no_such_column = There is no { $number_th } column: each player has { $limit }.
refusal-column_mismatch = { $against ->
    [none] { $cards } cannot go on a card that is not known yet.
   *[other] { $cards } cannot go on { $against }: a column goes down by one, in alternating colours.
}
refusal-same_column = { $cards } is already { in } the { $number_th } column.
refusal-column_moves_off = At this table, cards do not move between columns.
refusal-whole_columns_only = At this table only an entire column can move, and { $cards } is not at the base of its column.
refusal-whole_column_to_space = An entire column cannot move to a space.
refusal-nothing_to_turn = The stock and the waste are both empty.
refusal-out_is_automatic = At this table nobody calls "Out!": the game ends when a demon is empty.
refusal-demon_not_empty = { $seat } cannot call "Out!" with cards still in the demon.
refusal-lost_race = { $winner } got there first with another { $cards }.
refusal-stale = The game has moved on since that move was chosen.
refusal-not_your_turn = { $waiting_for } is to move, not { $seat }.
refusal-wrong_phase = This is not the moment for "{ $move }".
refusal-wrong_variant = "{ $move }" is not a move of this variant of the lottery.
refusal-stake_out_of_range = A stake is from 1 to { $limit } chips, not { $number }.
refusal-stake_repeated = Another prize already has a stake of { chips }, and all four must differ.
refusal-pot_too_small = A stake of { chips } is more than the pot can spare: the most is { $limit }.
refusal-pairs_off = At this table, pairs cannot be led.
refusal-not_a_pair = { $cards } are not a pair: both must be of one rank.
refusal-neighbour_has_one_card = A pair cannot be led to a neighbour with only one card.
refusal-wrong_card_count = { $limit ->
        [1] One card was led, so the answer is one card.
       *[other] A pair was led, so the answer is two cards.
    }
refusal-wrong_suit = { $against } must be answered in its own suit.
refusal-not_higher = To beat { $against }, play a higher card of its suit.
refusal-not_lower = To undercut { $against }, play a lower card of its suit.
refusal-undercut_off = At this table there are no undercuts.
refusal-must_beat = "{ $move }" is only for a player who cannot beat, and { $seat } can.
refusal-forced_lead = The first lead must be { $against }, the lowest card of the strongest suit.
refusal-must_follow = { $seat } can follow suit to { $against }, and so must.
refusal-must_pass = At this table, a player without the suit passes.
refusal-must_discard = At this table, a player without the suit discards a card.

## The table's own refusals

table-malformed = The message is malformed.
table-too_large = A message may have up to { $limit } bytes.
table-spectator = A spectator can only watch.
table-ahead = The table has not got that far: sync.
table-other_game = That was meant for an earlier game.
table-too_old = That id is too old to tell from a repeat.
table-id_reused = Another request had that id.
table-too_fast = Too many moves have come at once: send it again.
table-too_early = The request before it has not come: send both again.
table-suspended = The table is suspended.
table-wrong_phase = No race is on.
table-stale = The stocks have been shifted since.
table-other_seat = That was meant for another seat or another table.
table-other = The table refused the request.

## Reviews

review-standing = { $seat }: { $place_th } place, score { $score }
review-out = { $went_out ->
        [none] {""}
       *[other] , out at move { $went_out }
    }
review-race = { review-standing } (centre { $centre }, demon { $demon }, bonuses { $bonuses }){ review-out }.
review-lottery = { review-standing } (ante { $ante }, prizes { $prizes }, renewals { $renewals }, fines { $fines }){ review-out }.
miss-time = { $whole ->
        [none] {""}
       *[other] {" "}for { $whole }.{ $tenths } s
    }
miss-turned_past = { $seat } turned past { $cards }, which fitted the centre{ miss-time }.
miss-place_taken = { $seat } could have played { $cards }, which fitted the centre{ miss-time }, but { $played_by } took its place.
miss-better_move = { $seat } chose "{ $played }", but "{ $move }" was better by about { $whole }.{ $tenths } chips.

## Who plays a seat

seat-left = { $seat } has left, and a bot plays on.
seat-timed-out = { $seat } has run out of time, and a bot plays on.
seat-returned = { $seat } is back.
seat-joined = { $seat } takes over from the bot.

## Text that is no card or move

card-form = a card is a rank (A, 2 to 10, J, Q, K) and a suit (c, d, h, s), as in Qh
verb = '{ $verb }'
usage = '{ $verb }' takes { $verb ->
        [centre] a card, and a pile number if you wish, as in 'centre 2h'
        [column] a card and a column number, as in '8s to the 3rd column'
        [stake] a number of chips, as in 'stake 5'
        [lead] one card or two different cards
        [beat] one card or two different cards
        [undercut] one card or two different cards
        [follow] one card
        [discard] one card
       *[other] no card and no number
    }
notation-unknown_verb = '{ $text }' is not a move: it must start with a verb such as { $verbs }{ $suggestion ->
        [none] .
       *[other] { " " }(did you mean '{ $suggestion }'?)
    }
notation-unknown_word = '{ $text }' is not a move: '{ $word }' is not understood, and { usage }.
notation-wrong_parts = '{ $text }' is not a move: { usage }.
notation-bad_card = { $verb ->
        [none] '{ $text }' is not a card: { card-form }.
       *[other] '{ $text }' is not a move: { usage }; { card-form }.
    }
notation-bad_rank = A card's rank must be from 1 (ace) to 13 (king), not { $text }.
notation-bad_suit = A card's suit must be 'c', 'd', 'h' or 's', not '{ $text }'.
notation-bad_number = '{ $text }' is not a move: no number is above 65535, or negative.
notation-ambiguous_card = '{ $text }' is ambiguous, since some Latin and Cyrillic letters look alike. It could mean: { $readings }.
notation-ambiguous_move = { $readings_count ->
        [1] '{ $text }' is not clear enough. In this game it could mean: { $readings }.
       *[other] '{ $text }' is ambiguous. It could mean: { $readings }.
    }
notation-too_long = '{ $text }' is not a move or a card: it is too long.
notation-unreadable = That is not a card or a move.
