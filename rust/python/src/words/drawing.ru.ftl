### Labels for drawing a table

label-racing-demon = Мчащийся демон
label-card-lottery = Карточная лотерея
label-move = ход { $count }
label-name = { $seat }
label-you = вы
label-score = счёт { $count }
label-pile = { $index_th }-я
label-centre = Центр
label-demon = Демон
label-columns = Колонки
label-stock = Колода
label-waste = Сброс
label-not-ready = готовится
label-pot = Касса
label-prize = { $index_th }-й выигрыш
label-chips = { $chips } { $chips ->
        [one] фишка
        [few] фишки
       *[many] фишек
    }
label-face-down = закрыт
label-won = Выиграно
label-hand = На руках
label-set-aside = Отложено
label-table = На столе
label-dealer = сдатчик
label-banker = банкир
label-deck = Колода
