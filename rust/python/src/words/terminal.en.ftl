### The terminal game's words. They stay ASCII.

## Words that are typed, in either language at any time. The first is the one to suggest.

terminal-word-help = help ?
terminal-word-hint = hint h
terminal-word-undo = undo u
terminal-word-wait = wait w
terminal-word-table = table
terminal-word-save = save
terminal-word-quit = quit q exit
terminal-word-yes = yes y
terminal-word-no = no n

## An example of each of a player's moves

terminal-move-ready = ready
terminal-move-centre = centre 2h
terminal-move-column = column 8s 2
terminal-move-turn = turn
terminal-move-out = out
terminal-move-stake = stake 5
terminal-move-deal = deal
terminal-move-reveal = reveal
terminal-move-lead = lead 7h
terminal-move-beat = beat 9h
terminal-move-undercut = undercut 3h
terminal-move-take = take
terminal-move-follow = follow 9h
terminal-move-pass = pass
terminal-move-discard = discard 4s

## The screen

terminal-person = You
terminal-bot = Bot { $number }
terminal-hidden-seats = (Seats left out: { $count }. Type table.)
terminal-hidden-moves = (Moves left out: { $count }. Type table.)
terminal-commands = Or: hint, undo, save, help, quit.
terminal-enter = Enter: { $action }.
terminal-go-on = Call the prizes
terminal-wait = Wait
terminal-stakes = Type the chips for the { $slot ->
        [0] first
        [1] second
        [2] third
       *[3] fourth
    } prize: { $amounts }.
terminal-only-move = (Your only move.)
terminal-turned = You had nothing to play, so your stock was turned ({ $count }x).
terminal-scores = Scores: { $scores }.
terminal-no-cyrillic = This console cannot show Russian, so the game is in English.

## Answers to commands

terminal-hint = Hint: { $label }
terminal-no-choice = There is nothing to choose now: press Enter.
terminal-no-waiting = No bot can move now.
terminal-undone = Back at your previous decision.
terminal-free-look = That was a free look: you have seen cards that were hidden here.
terminal-no-undo = You have made no decision to take back.

## Mistakes

terminal-no-default = Type a move or its number.
terminal-no-item = There is no move { $text }: the numbers go from 1 to { $count }.
terminal-no-stake = { $text } is not a stake.
terminal-ambiguous = Which one? { $moves }
terminal-unknown = "{ $text }" is not a move or a command.
terminal-suggestion = Did you mean "{ $word }"?
terminal-see-help = Type help for more.
terminal-card-form = A card is a rank (A, 2 to 9, T or 10, J, Q, K) and a suit (c, d, h, s), as in Qh.

## Saving

terminal-autosave = Until you leave, each move is saved to { $path }.
terminal-autosave-found = An unfinished game is kept. To go on with that one:
terminal-autosave-failed = The game cannot be saved as it goes. Type save FILE to keep it.
terminal-offer = Save the game as { $path }? Type yes (or just Enter), no, or save FILE.
terminal-replace = { $path } exists, and is not this game's latest save. Replace it? Type yes or no.
terminal-saved = The game is saved. To go on with it later:
terminal-not-saved = Not saved.
terminal-save-failed = Could not save to { $path }: { $reason }.
terminal-not-a-file = that cannot be a file's name
terminal-no-folder = there is no such folder
terminal-no-permission = writing there is not allowed
terminal-disk-full = the disk is full

## Replays

terminal-game-of-match =
    That was game { $number } of { $games } dealt in a match; --game shows another.
    The match's totals, by seat: { $totals }.

## Help

terminal-help-race = Race to empty your demon. Centre piles go up by suit from the ace, and each card there scores. Columns go down in alternating colours. The top card of a pile is on the right. Each bot makes one move for each of yours.
terminal-help-beating = A card in hand that matches a prize wins its chips. Then be rid of your cards: beat a lead with a higher card of its suit, undercut it with a lower one to send both back, or take it. Cards left in hand are fined.
terminal-help-tricks = A card in hand that matches a prize wins its chips. Then be rid of your cards: follow suit if you can, and the highest card takes the trick and leads. Cards left in hand are fined.
terminal-help-moves = Type a move's number, or just its cards, or the whole move:
terminal-help-hint = suggest a move
terminal-help-undo = go back to your previous decision
terminal-help-wait = let the bots move without you
terminal-help-table = show every seat and every move
terminal-help-save = save the game; a file's name may follow
terminal-help-quit = leave, with an offer to save

## The main catalogue's entries of these names, when they are about the person playing

terminal-you-played-ready = You are ready.
terminal-you-played-centre = You play { $cards } to the { $to_index_th } centre pile.
terminal-you-played-column = You move { $moved } to the { $number_th } column.
terminal-you-played-turn = { $from ->
        [waste] You turn the waste over.
       *[stock] You turn up { $moved }.
    }
terminal-you-played-out = You call "Out!"
terminal-you-played-stake = You stake { chips }.
terminal-you-played-deal = You deal.
terminal-you-played-reveal = You call the next prize.
terminal-you-played-lead = You lead { $cards }.
terminal-you-played-beat = You beat with { $cards }.
terminal-you-played-undercut = You undercut with { $cards }.
terminal-you-played-take = You cannot beat, and take.
terminal-you-played-follow = You follow with { $cards }.
terminal-you-played-pass = You pass.
terminal-you-played-discard = You discard { $cards }.
terminal-you-event-ended = The game is over: { ending }. { $winners_count ->
        [0] You win.
       *[other] You share the win with { $winners }.
    }
terminal-you-event-refilled = You fill the { $column_th } column with { $card } from the demon.
terminal-you-event-turned_up = { $place ->
        [demon] You have { $card } on top of the demon.
       *[waste] You uncover { $card } in the waste.
    }
terminal-you-event-chips_paid = { $reason ->
        [renewal] You pay a renewal of { chips }.
       *[fine] You pay a fine of { chips }.
    }
terminal-you-event-dealt = You are dealt { own-cards }.
terminal-you-event-prize_won = You hold { $card } and win the { $slot_th } prize: { chips }.
terminal-you-event-gathered = You pick { own-cards } back up.
terminal-you-event-picked_up = You pick up { $cards }.
terminal-you-event-trick_won = You take the trick: { $cards }.
terminal-you-event-hand_shown = You are left with { $cards }.
terminal-you-refusal-card_not_available = You do not have { $cards } to play.
terminal-you-refusal-already_ready = You have already said "Ready".
terminal-you-refusal-demon_not_empty = You cannot call "Out!" with cards still in the demon.
terminal-you-refusal-not_your_turn = { $waiting_for } is to move, not you.
terminal-you-refusal-must_beat = "{ $move }" is only for a player who cannot beat, and you can.
terminal-you-refusal-must_follow = You can follow suit to { $against }, and so must.
