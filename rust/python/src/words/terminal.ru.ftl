### The terminal game's words in Russian.

## Words that are typed, in either language at any time. The first is the one to suggest.

terminal-word-help = помощь справка
terminal-word-hint = совет подсказка
terminal-word-undo = назад отмена отменить
terminal-word-wait = ждать жду
terminal-word-table = стол
terminal-word-save = сохранить
terminal-word-quit = выход
terminal-word-yes = да д
terminal-word-no = нет н

## An example of each of a player's moves

terminal-move-ready = готов
terminal-move-centre = центр 2ч
terminal-move-column = колонка 8п 2
terminal-move-turn = листать
terminal-move-out = вышел
terminal-move-stake = ставка 5
terminal-move-deal = сдать
terminal-move-reveal = открыть
terminal-move-lead = ход 7ч
terminal-move-beat = бить 9ч
terminal-move-undercut = подложить 3ч
terminal-move-take = принять
terminal-move-follow = ответ 9ч
terminal-move-pass = пас
terminal-move-discard = сбросить 4п

## The screen

terminal-person = Вы
terminal-bot = Бот { $number }
terminal-hidden-seats = (Скрыто мест: { $count }. Введите «стол».)
terminal-hidden-moves = (Скрыто ходов: { $count }. Введите «стол».)
terminal-commands = Или: совет, назад, сохранить, помощь, выход.
terminal-enter = Enter: { $action }.
terminal-go-on = Открыть выигрыши
terminal-wait = Ждать
terminal-stakes = Введите ставку на { $slot ->
        [0] первый
        [1] второй
        [2] третий
       *[3] четвёртый
    } выигрыш: { $amounts }.
terminal-only-move = (Другого хода не было.)
terminal-turned = Ходить было нечем, и ваша колода листалась сама ({ $count }x).
terminal-scores = Итог: { $scores }.
terminal-no-cyrillic = Эта консоль не показывает кириллицу, поэтому игра идёт по-английски.

## Answers to commands

terminal-hint = Совет: { $label }
terminal-no-choice = Выбирать нечего: нажмите Enter.
terminal-no-waiting = Сейчас ни один бот не может ходить.
terminal-undone = Вы вернулись к своему прошлому решению.
terminal-free-look = Вы подсмотрели: отменённые ходы открыли карты, которых здесь ещё не видно.
terminal-no-undo = Вам пока нечего отменять.

## Mistakes

terminal-no-default = Введите ход или его номер.
terminal-no-item = Хода { $text } нет: номера идут от 1 до { $count }.
terminal-no-stake = Ставки { $text } не бывает.
terminal-ambiguous = Какой из ходов? { $moves }
terminal-unknown = «{ $text }» — не ход и не команда.
terminal-suggestion = Может быть, «{ $word }»?
terminal-see-help = Подробнее расскажет команда «помощь».
terminal-card-form = Карта — это достоинство (Т, 2-10, В, Д, К) и масть (т — трефы, б — бубны, ч — червы, п — пики), например Дч.

## Saving

terminal-autosave = Пока вы не вышли, каждый ход записывается в { $path }.
terminal-autosave-found = Осталась неоконченная игра. Чтобы продолжить её:
terminal-autosave-failed = Записывать ходы не удаётся. Чтобы не потерять игру, введите «сохранить ФАЙЛ».
terminal-offer = Сохранить игру в { $path }? Введите «да» (или Enter), «нет» или «сохранить ФАЙЛ».
terminal-replace = Файл { $path } уже есть, и это не последнее сохранение этой игры. Заменить? Да или нет.
terminal-saved = Игра сохранена. Чтобы продолжить:
terminal-not-saved = Игра не сохранена.
terminal-save-failed = Не удалось записать { $path }: { $reason }.
terminal-not-a-file = файл не может так называться
terminal-no-folder = такой папки нет
terminal-no-permission = нет прав на запись
terminal-disk-full = на диске нет места

## Replays

terminal-game-of-match =
    Это партия { $number } из { $games } сданных в матче; другую покажет --game.
    Счёт матча по местам: { $totals }.

## Help

terminal-help-race = Разберите своего демона раньше всех. Стопки в центре растут по масти от туза, и каждая карта в них даёт очко. Колонки идут по убыванию, цвета чередуются. Верхняя карта стопки — справа. На каждый ваш ход каждый бот делает один свой.
terminal-help-beating = Карта на руках, совпавшая с выигрышем, приносит его фишки. Затем избавляйтесь от карт: заход бьют старшей картой той же масти, возвращают, подложив младшую, или принимают. За оставшиеся карты платят штраф.
terminal-help-tricks = Карта на руках, совпавшая с выигрышем, приносит его фишки. Затем избавляйтесь от карт: отвечают в масть, старшая карта берёт взятку и даёт заход. За оставшиеся карты платят штраф.
terminal-help-moves = Введите номер хода, или только его карты, или ход целиком:
terminal-help-hint = подсказать ход
terminal-help-undo = вернуться к своему прошлому решению
terminal-help-wait = пропустить свой ход
terminal-help-table = показать все места и все ходы
terminal-help-save = сохранить игру; можно указать файл
terminal-help-quit = выйти; игру предложат сохранить

## The main catalogue's entries of these names, when they are about the person playing

terminal-you-played-ready = Вы готовы.
terminal-you-played-centre = Вы кладёте { $cards } в центр, на { $to_index_th }-ю стопку.
terminal-you-played-column = Вы перекладываете { $moved } { in } { $number_th }-ю колонку.
terminal-you-played-turn = { $from ->
        [waste] Вы переворачиваете сброс.
       *[stock] Вы открываете { $moved }.
    }
terminal-you-played-out = Вы объявляете: «Вышел!»
terminal-you-played-stake = Вы ставите { chips }.
terminal-you-played-deal = Вы сдаёте карты.
terminal-you-played-reveal = Вы открываете следующий выигрыш.
terminal-you-played-lead = Вы заходите с { $cards }.
terminal-you-played-beat = Вы отбиваетесь: { $cards }.
terminal-you-played-undercut = Вы кладёте на заход младшую: { $cards }.
terminal-you-played-take = Вы не можете побить и принимаете.
terminal-you-played-follow = Вы отвечаете в масть: { $cards }.
terminal-you-played-pass = Вы пасуете.
terminal-you-played-discard = Вы сбрасываете { $cards }.
terminal-you-event-ended = Игра окончена: { ending }. { $winners_count ->
        [0] Вы побеждаете.
       *[other] Победу с вами { $winners_count ->
            [1] делит
           *[other] делят
        } { $winners }.
    }
terminal-you-event-refilled = Вы кладёте { $card } из демона в пустую { $column_th }-ю колонку.
terminal-you-event-turned_up = { $place ->
        [demon] Вы открываете в демоне { $card }.
       *[waste] Вы открываете в сбросе { $card }.
    }
terminal-you-event-chips_paid = { $reason ->
        [renewal] Вы возобновляете взнос и платите { chips }.
       *[fine] Вы платите { chips } штрафа.
    }
terminal-you-event-dealt = Вы получаете { own-cards }.
terminal-you-event-prize_won = Вы показываете { $card } и получаете { $slot_th }-й выигрыш: { chips }.
terminal-you-event-gathered = Вы снова берёте на руки { own-cards }.
terminal-you-event-picked_up = Вы забираете { $cards }.
terminal-you-event-trick_won = Вы берёте взятку: { $cards }.
terminal-you-event-hand_shown = Вы остаётесь с { $cards } на руках.
terminal-you-refusal-card_not_available = Вы не можете сыграть { $cards }: ходить можно только своими доступными картами.
terminal-you-refusal-already_ready = Вы уже объявили о готовности.
terminal-you-refusal-demon_not_empty = Вы не можете выйти: в демоне ещё есть карты.
terminal-you-refusal-not_your_turn = Сейчас ходит { $waiting_for }, а не вы.
terminal-you-refusal-must_beat = Ход «{ $move }» разрешён, только когда нечем крыть, а вы можете побить.
terminal-you-refusal-must_follow = На { $against } нужно ответить в масть: такая карта у вас есть.
