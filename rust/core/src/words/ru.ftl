### Russian. Names cannot be declined and have no known gender, so each stands in the
### nominative, with a verb in the present tense. Counts are in the accusative.
### An ordinal, `_th`, comes with no ending, so each sentence adds the one that it needs.

ordinal = { $number }
# The preposition before `$number_th`: «в 1-ю», but «во 2-ю».
in = { $number ->
        [1] во
       *[other] в
    }
seat = { $number_th }-й игрок
list-and = { $others } и { $last }
list-or = { $others }; или { $last }
list-or-words = { $others } или { $last }
list-more = ещё { $count }
chips = { $chips } { $chips ->
        [one] фишку
        [few] фишки
       *[many] фишек
    }
count-of-cards = { $count } { $count ->
        [one] карту
        [few] карты
       *[many] карт
    }
own-cards = { $cards_count ->
        [0] { count-of-cards }
       *[other] { $cards }
    }
ending = { $end ->
        [out] один из демонов разобран
        [blocked] продолжения нет
        [all_played] все карты разыграны
        [last_holder] карты остались только у одного игрока
        [first_out] у одного из игроков кончились карты
       *[stopped] её остановил ведущий
    }

## Labels for moves

move-ready = Готов
move-centre = { $number ->
        [none] { $cards } в центр
       *[other] { $cards } в центр, на { $number_th }-ю стопку
    }
move-column = { $cards } { in } { $number_th }-ю колонку
move-turn = Листать колоду
move-out = Объявить «Вышел!»
move-stake = Поставить { chips }
move-deal = Сдать карты
move-reveal = Открыть следующий выигрыш
move-lead = Зайти с { $cards }
move-beat = Побить: { $cards }
move-undercut = Положить младшую: { $cards }
move-take = Принять
move-follow = Ответить в масть: { $cards }
move-pass = Пас
move-discard = Сбросить { $cards }
move-stop = Остановить игру
move-shift = Сдвинуть колоды

## Moves as they are made

played-ready = { $seat } объявляет о готовности.
played-centre = { $seat } кладёт { $cards } в центр, на { $to_index_th }-ю стопку.
played-column = { $seat } перекладывает { $moved } { in } { $number_th }-ю колонку.
played-turn = { $from ->
        [waste] { $seat } переворачивает сброс.
       *[stock] { $seat } открывает { $moved }.
    }
played-out = { $seat } объявляет: «Вышел!»
played-stake = { $seat } ставит { chips }.
played-deal = { $seat } сдаёт карты.
played-reveal = { $seat } открывает следующий выигрыш.
played-lead = { $seat } заходит с { $cards }.
played-beat = { $seat } отбивается: { $cards }.
played-undercut = { $seat } кладёт на заход младшую: { $cards }.
played-take = { $seat } не может побить и принимает.
played-follow = { $seat } отвечает в масть: { $cards }.
played-pass = { $seat } пасует.
played-discard = { $seat } сбрасывает { $cards }.
played-stop = Ведущий останавливает игру.
played-shift = Ведущий объявляет сдвиг.

## Other events

event-awaiting = { $phase ->
        [ready] Ещё { $to_move_count ->
            [1] готовится
           *[other] готовятся
        } { $to_move }.
        [race] Идёт гонка.
        [stake] Ставки делает { $to_move }.
        [deal] Сдаёт { $to_move }.
        [reveal] Выигрыши открывает { $to_move }.
        [lead] Заходит { $to_move }.
        [answer] Отвечает { $to_move }.
       *[follow] Ходит { $to_move }.
    }
event-legal_moves_changed = { $legal_moves_count ->
        [0] У вас пока нет хода.
       *[other] Ваши ходы: { $legal_moves }
    }
event-ended = Игра окончена: { ending }. { $winners_count ->
        [1] Побеждает { $winners }.
       *[other] Победу делят { $winners }.
    }
event-refilled = { $seat } кладёт { $card } из демона в пустую { $column_th }-ю колонку.
event-turned_up = { $place ->
        [demon] { $seat } открывает в демоне { $card }.
       *[waste] { $seat } открывает в сбросе { $card }.
    }
event-scored = { $seat }: теперь на счету { $score }.
event-shifted = Все возвращают сброс в колоду и перекладывают верхнюю карту вниз.
event-chips_paid = { $reason ->
        [stake] На { $target_index_th }-й выигрыш из кассы кладут { chips }.
        [prize] { $target_seat } забирает { chips }.
        [renewal] { $source_seat } возобновляет взнос и платит { chips }.
        [unwon] { $source_index ->
            [1] Со
           *[other] С
        } { $source_index_th }-го выигрыша в кассу возвращают { chips }.
       *[fine] { $source_seat } платит { chips } штрафа.
    }
event-dealt = { $seat } получает { own-cards }.
event-prize_called = { $slot_th }-й выигрыш — { $card }, за него дают { chips }.{ $set_aside_by ->
        [none] { "" }
       *[other] { " " }Эта карта у вас отложена и ничего не приносит: банкир оплатит только то, что имеется на руках.
    }
event-prize_won = { $seat } показывает { $card } и получает { $slot_th }-й выигрыш: { chips }.
event-prize_laid = { $card ->
        [none] На { $slot_th }-е место рубашкой вверх ложится новый выигрыш.
       *[other] На { $slot_th }-е место рубашкой вверх ложится новый выигрыш. Вам можно заглянуть: это { $card }.
    }
event-set_aside = { $seat } откладывает { own-cards }.
event-gathered = { $seat } снова берёт на руки { own-cards }.
event-beaten = { $cards } выходят из игры.
event-picked_up = { $seat } принимает { $cards }.
event-trick_won = { $seat } берёт взятку: { $cards }.
event-hand_shown = { $seat } остаётся с { $cards } на руках.

## Refusals

refusal-game_over = Игра окончена.
refusal-wrong_game = В этой игре нет хода «{ $move }».
refusal-host_only = Это может сделать только ведущий.
refusal-nothing_to_undo = Отменять нечего: ходов ещё не было.
refusal-card_not_available = { $seat } не может сыграть { $cards }: ходить можно только своими доступными картами.
refusal-race_not_started = Гонка начнётся, когда все будут готовы.
refusal-already_ready = О готовности объявляют только один раз.
refusal-card_covered = Карта { $cards } накрыта: в центр идёт только верхняя карта колонки.
refusal-no_pile_accepts = В центре нет стопки, на которую подходит { $cards }.
refusal-no_such_pile = В центре нет { $number_th }-й стопки: { $limit ->
        [0] ни одна ещё не начата.
       *[other] всего их { $limit }.
    }
refusal-pile_mismatch = { $cards } нельзя положить на { $against }: стопку в центре собирают в масть, по возрастанию.
refusal-ace_starts_pile = Туз начинает новую стопку, номер ему не нужен.
refusal-no_such_column = { $number_th }-й колонки нет: всего их { $limit }.
refusal-column_mismatch = { $against ->
    [none] { $cards } нельзя положить на карту, которая ещё не известна.
   *[other] { $cards } нельзя положить на { $against }: колонку собирают по убыванию, чередуя цвета.
}
refusal-same_column = Карта { $cards } уже лежит { in } { $number_th }-й колонке.
refusal-column_moves_off = За этим столом карты между колонками не перекладывают.
refusal-whole_columns_only = За этим столом колонку перекладывают только целиком, а { $cards } лежит не в её основании.
refusal-whole_column_to_space = Нельзя переложить всю колонку на пустое место.
refusal-nothing_to_turn = И колода, и сброс пусты.
refusal-out_is_automatic = За этим столом «Вышел» не объявляют: игра кончается, как только разобран демон.
refusal-demon_not_empty = { $seat } не может выйти: в демоне ещё есть карты.
refusal-lost_race = { $winner } успевает положить { $cards } раньше.
refusal-stale = Этот ход опоздал: игра уже ушла вперёд.
refusal-not_your_turn = Сейчас ходит { $waiting_for }, а не { $seat }.
refusal-wrong_phase = Сейчас не время для хода «{ $move }».
refusal-wrong_variant = В этом варианте лотереи нет хода «{ $move }».
refusal-stake_out_of_range = Ставка должна быть от 1 до { $limit }, а не { $number }.
refusal-stake_repeated = Ставка в { chips } уже сделана, а все четыре должны быть разными.
refusal-pot_too_small = Поставить { chips } нельзя, в кассе не хватит: можно не больше { $limit }.
refusal-pairs_off = За этим столом парными картами не ходят.
refusal-not_a_pair = { $cards } — не пара: карты должны быть одного достоинства.
refusal-neighbour_has_one_card = Нельзя зайти парой к соседу, у которого одна карта.
refusal-wrong_card_count = { $limit ->
        [1] На одну карту отвечают одной.
       *[other] На пару отвечают двумя картами.
    }
refusal-wrong_suit = На { $against } нужно отвечать в масть.
refusal-not_higher = Чтобы побить { $against }, нужна старшая карта той же масти.
refusal-not_lower = Чтобы вернуть заход, на { $against } нужно положить младшую карту той же масти.
refusal-undercut_off = За этим столом нельзя положить на предложенную карту младшую.
refusal-must_beat = Ход «{ $move }» разрешён, только когда нечем крыть, а { $seat } может побить.
refusal-forced_lead = Первый заход — только с { $against }, младшей карты самой сильной масти.
refusal-must_follow = На { $against } нужно ответить в масть: такая карта на руках есть.
refusal-must_pass = За этим столом игрок без нужной масти пасует.
refusal-must_discard = За этим столом игрок без нужной масти сбрасывает карту.

## The table's own refusals

table-malformed = Сообщение составлено неверно.
table-too_large = Сообщение слишком длинное.
table-spectator = Зритель может только смотреть.
table-ahead = Игра за столом до этого ещё не дошла: обновите её у себя.
table-other_game = Это относилось к прошлой игре.
table-too_old = Запрос слишком стар: его не отличить от повтора.
table-id_reused = Запрос с таким номером уже был.
table-too_fast = Слишком много ходов сразу: отправьте этот ещё раз.
table-too_early = Предыдущий запрос ещё не дошёл: отправьте оба ещё раз.
table-suspended = Игра за столом приостановлена.
table-wrong_phase = Сейчас гонка не идёт.
table-stale = С тех пор колоды уже сдвинули.
table-other_seat = Это относилось к другому месту или другому столу.
table-other = Стол отклонил запрос.

## Reviews

review-standing = { $seat }: { $place_th }-е место, счёт { $score }
review-out = { $went_out ->
        [none] {""}
       *[other] , выход на { $went_out }-м ходу
    }
review-race = { review-standing } (центр { $centre }, демон { $demon }, премии { $bonuses }){ review-out }.
review-lottery = { review-standing } (взнос { $ante }, призы { $prizes }, новые взносы { $renewals }, штрафы { $fines }){ review-out }.
miss-time = { $whole ->
        [none] {""}
       *[other] {" "}{ $whole },{ $tenths } с
    }
miss-turned_past = { $seat } пролистывает карту { $cards }, которая{ miss-time } подходила в центр.
miss-place_taken = { $seat } не успевает: карта { $cards }{ miss-time } подходила в центр, но её место занимает { $played_by }.
miss-better_move = { $seat } выбирает «{ $played }», но ход «{ $move }» лучше примерно на { $whole },{ $tenths } фишки.

## Who plays a seat

seat-left = { $seat } выходит из-за стола, дальше играет бот.
seat-timed-out = { $seat } не успевает сделать ход, дальше играет бот.
seat-returned = { $seat } снова в игре.
seat-joined = { $seat } играет вместо бота.

## Text that is no card or move

card-form = у карты есть достоинство (Т, 2–10, В, Д, К) и масть (т, б, ч, п), например «Дч» или «дама червей»
verb = «{ $verb ->
        [ready] готов
        [centre] в центр
        [column] в колонку
        [turn] листать
        [out] вышел
        [stake] ставка
        [deal] сдать
        [reveal] открыть
        [lead] зайти
        [beat] побить
        [undercut] подложить
        [take] принять
        [follow] в масть
        [discard] сбросить
       *[pass] пас
    }»
usage = { $verb ->
        [centre] нужна одна карта и, если хотите, стопка, например «2 червей в центр»
        [column] нужны карта и колонка, например «8 пик в 3-ю колонку»
        [stake] нужно число фишек, например «ставка 5»
        [lead] нужна одна карта или две разные, например «ход 7 червей»
        [beat] нужна одна карта или две разные, например «бью 9 червей»
        [undercut] нужна одна карта или две разные, например «кладу младшую 3 червей»
        [follow] нужна одна карта, например «в масть 9 червей»
        [discard] нужна одна карта, например «сбрасываю 4 пик»
       *[other] для этого хода не нужны ни карта, ни число
    }
notation-unknown_verb = «{ $text }» — не ход: скажите, что сделать, например { $verbs }.{ $suggestion ->
        [none] { "" }
       *[other] { " " }Может быть, «{ $suggestion }»?
    }
notation-unknown_word = «{ $text }» — не ход: непонятно, что значит «{ $word }»; { usage }.
notation-wrong_parts = «{ $text }» — не ход: { usage }.
notation-bad_card = { $verb ->
        [none] «{ $text }» — не карта: { card-form }.
       *[other] В ходе «{ $text }» не разобрать карту: { card-form }.
    }
notation-bad_rank = Достоинство карты — число от 1 (туз) до 13 (король), а не { $text }.
notation-bad_suit = Масти «{ $text }» не бывает: есть трефы, бубны, червы и пики.
notation-bad_number = «{ $text }» — не ход: число в нём не может быть больше 65535 или отрицательным.
notation-ambiguous_card = «{ $text }» можно понять по-разному: некоторые латинские и русские буквы похожи. Уточните: { $readings }.
notation-ambiguous_move = { $readings_count ->
        [1] «{ $text }» — не совсем ясно. Может быть, «{ $readings }»?
       *[other] «{ $text }» можно понять по-разному. Уточните: { $readings }.
    }
notation-too_long = «{ $text }» — слишком длинно для карты или хода.
notation-unreadable = Это не карта и не ход.
