### Labels for drawing a table

label-racing-demon = Racing Demon
label-card-lottery = Card Lottery
label-move = move { $count }
label-name = { $seat }
label-you = you
label-score = score { $count }
label-pile = { $index_th }
label-centre = Centre
label-demon = Demon
label-columns = Columns
label-stock = Stock
label-waste = Waste
label-not-ready = not ready
label-pot = Pot
label-prize = { $index_th } prize
label-chips = { chips }
label-face-down = face down
label-won = Won
label-hand = Hand
label-set-aside = Set aside
label-table = On the table
label-dealer = dealer
label-banker = banker
label-deck = Deck
