"""The command's own words, each in English and in Russian. The English stays ASCII."""

from dataclasses import dataclass

from cardrules._cli.flags import LANGUAGES

ENTRIES = {
    # Words that are typed, in either language at any time. The first is the one to suggest.
    "word-help": ("help ?", "помощь справка"),
    "word-hint": ("hint h", "совет подсказка"),
    "word-undo": ("undo u", "назад отмена отменить"),
    "word-wait": ("wait w", "ждать жду"),
    "word-table": ("table", "стол"),
    "word-save": ("save", "сохранить"),
    "word-quit": ("quit q exit", "выход"),
    "word-yes": ("yes y", "да д"),
    "word-no": ("no n", "нет н"),
    # An example of each of a player's moves.
    "move-ready": ("ready", "готов"),
    "move-centre": ("centre 2h", "центр 2ч"),
    "move-column": ("column 8s 2", "колонка 8п 2"),
    "move-turn": ("turn", "листать"),
    "move-out": ("out", "вышел"),
    "move-stake": ("stake 5", "ставка 5"),
    "move-deal": ("deal", "сдать"),
    "move-reveal": ("reveal", "открыть"),
    "move-lead": ("lead 7h", "ход 7ч"),
    "move-beat": ("beat 9h", "бить 9ч"),
    "move-undercut": ("undercut 3h", "подложить 3ч"),
    "move-take": ("take", "принять"),
    "move-follow": ("follow 9h", "ответ 9ч"),
    "move-pass": ("pass", "пас"),
    "move-discard": ("discard 4s", "сбросить 4п"),
    # The screen.
    "person": ("Player", "Игрок"),
    "bot": ("Bot {seat}", "Бот {seat}"),
    "hidden-seats": (
        "(Seats left out: {count}. Type table.)",
        "(Скрыто мест: {count}. Введите «стол».)",
    ),
    "hidden-moves": (
        "(Moves left out: {count}. Type table.)",
        "(Скрыто ходов: {count}. Введите «стол».)",
    ),
    "commands": (
        "Or: hint, undo, save, help, quit.",
        "Или: совет, назад, сохранить, помощь, выход.",
    ),
    "enter": ("Enter: {action}.", "Enter: {action}."),
    "go-on": ("Call the prizes", "Открыть выигрыши"),
    "wait": ("Wait", "Ждать"),
    "stakes": (
        "Type the chips for prize {slot}: {amounts}.",
        "Введите ставку на выигрыш {slot}: {amounts}.",
    ),
    "only-move": ("(Your only move.)", "(Другого хода не было.)"),
    "turned": (
        "You had nothing to play, so your stock was turned ({count}x).",
        "Ходить было нечем, и ваша колода листалась сама ({count}x).",
    ),
    "scores": ("Scores: {scores}.", "Итог: {scores}."),
    "no-cyrillic": (
        "This console cannot show Russian, so the game is in English.",
        "Эта консоль не показывает кириллицу, поэтому игра идёт по-английски.",
    ),
    # Answers to commands.
    "hint": ("Hint: {move}", "Совет: {move}"),
    "no-choice": (
        "There is nothing to choose now: press Enter.",
        "Выбирать нечего: нажмите Enter.",
    ),
    "no-waiting": ("No bot can move now.", "Сейчас ни один бот не может ходить."),
    "undone": ("Back at your previous decision.", "Вы вернулись к своему прошлому решению."),
    "free-look": (
        "That was a free look: you have seen cards that were hidden here.",
        "Вы подсмотрели: отменённые ходы открыли карты, которых здесь ещё не видно.",
    ),
    "no-undo": ("You have made no decision to take back.", "Вам пока нечего отменять."),
    # Mistakes.
    "no-default": ("Type a move or its number.", "Введите ход или его номер."),
    "no-item": (
        "There is no move {text}: the numbers go from 1 to {count}.",
        "Хода {text} нет: номера идут от 1 до {count}.",
    ),
    "no-stake": ("{text} is not a stake.", "Ставки {text} не бывает."),
    "ambiguous": ("Which one? {moves}", "Какой из ходов? {moves}"),
    "unknown": ('"{text}" is not a move or a command.', "«{text}» — не ход и не команда."),
    "suggestion": ('Did you mean "{word}"?', "Может быть, «{word}»?"),
    "see-help": ("Type help to see them.", "Их список покажет команда «помощь»."),
    "bad-card": ('"{text}" is not a card.', "«{text}» — не карта."),
    "card-form": (
        "A card is a rank (A, 2 to 9, T or 10, J, Q, K) and a suit (c, d, h, s), as in Qh.",
        "Карта — это достоинство (Т, 2-10, В, Д, К) и масть (т — трефы, б — бубны, ч — червы, "
        "п — пики), например Дч.",
    ),
    "bad-parts": ('That move is written like "{example}".', "Этот ход пишется так: «{example}»."),
    # Saving.
    "offer": (
        "Save the game as {path}? Type yes (or just Enter), no, or save FILE.",
        "Сохранить игру в {path}? Введите «да» (или Enter), «нет» или «сохранить ФАЙЛ».",
    ),
    "replace": (
        "{path} exists, and is not this game's latest save. Replace it? Type yes or no.",
        "Файл {path} уже есть, и это не последнее сохранение этой игры. Заменить? Да или нет.",
    ),
    "saved": ("The game is saved. To go on with it later:", "Игра сохранена. Чтобы продолжить:"),
    "not-saved": ("Not saved.", "Игра не сохранена."),
    "save-failed": ("Could not save to {path}: {reason}.", "Не удалось записать {path}: {reason}."),
    "not-a-file": ("that cannot be a file's name", "файл не может так называться"),
    "no-folder": ("there is no such folder", "такой папки нет"),
    "no-permission": ("writing there is not allowed", "нет прав на запись"),
    "disk-full": ("the disk is full", "на диске нет места"),
    # Help.
    "help-race": (
        "Race to empty your demon. Centre piles go up by suit from the ace, and each card there "
        "scores. Columns go down in alternating colours. The top card of a pile is on the right. "
        "Each bot makes one move for each of yours.",
        "Разберите своего демона раньше всех. Стопки в центре растут по масти от туза, и каждая "
        "карта в них даёт очко. Колонки идут по убыванию, цвета чередуются. Верхняя карта стопки "
        "— справа. На каждый ваш ход каждый бот делает один свой.",
    ),
    "help-beating": (
        "A card in hand that matches a prize wins its chips. Then be rid of your cards: beat a "
        "lead with a higher card of its suit, undercut it with a lower one to send both back, or "
        "take it. Cards left in hand are fined.",
        "Карта на руках, совпавшая с выигрышем, приносит его фишки. Затем избавляйтесь от карт: "
        "заход бьют старшей картой той же масти, возвращают, подложив младшую, или принимают. За "
        "оставшиеся карты платят штраф.",
    ),
    "help-tricks": (
        "A card in hand that matches a prize wins its chips. Then be rid of your cards: follow "
        "suit if you can, and the highest card takes the trick and leads. Cards left in hand are "
        "fined.",
        "Карта на руках, совпавшая с выигрышем, приносит его фишки. Затем избавляйтесь от карт: "
        "отвечают в масть, старшая карта берёт взятку и даёт заход. За оставшиеся карты платят "
        "штраф.",
    ),
    "help-moves": (
        "Type a move's number, or just its cards, or the whole move:",
        "Введите номер хода, или только его карты, или ход целиком:",
    ),
    "help-hint": ("suggest a move", "подсказать ход"),
    "help-undo": ("go back to your previous decision", "вернуться к своему прошлому решению"),
    "help-wait": ("let the bots move without you", "пропустить свой ход"),
    "help-table": ("show every seat and every move", "показать все места и все ходы"),
    "help-save": ("save the game; a file's name may follow", "сохранить игру; можно указать файл"),
    "help-quit": ("leave, with an offer to save", "выйти; игру предложат сохранить"),
}


@dataclass(frozen=True)
class Catalogue:
    language: str

    def __call__(self, key: str, **fields: object) -> str:
        return ENTRIES[key][LANGUAGES.index(self.language)].format(**fields)

    def first_word(self, key: str) -> str:
        return self(key).split()[0]
