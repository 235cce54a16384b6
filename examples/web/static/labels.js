// The page's own words, in English and Russian. Sentences about the game come from the package.

export const LABELS = {
  // The home page
  heading: ["Cards with friends", "Карты с друзьями"],
  "racing-demon": ["Racing Demon", "Мчащийся демон"],
  nerts: ["Nerts", "Нертс"],
  "lottery-beating": ["Card Lottery", "Карточная лотерея"],
  "lottery-tricks": ["Lottery with tricks", "Лотерея со взятками"],
  "about.racing-demon": ["No turns: empty your demon first.", "Кто первым разберёт демона."],
  "about.nerts": ["The same race, by American rules.", "Та же гонка по-американски."],
  "about.lottery-beating": ["Win prizes, then beat cards.", "Розыгрыш, затем игра в отбой."],
  "about.lottery-tricks": ["Win prizes, then take tricks.", "Розыгрыш, затем взятки."],
  name: ["Your name", "Ваше имя"],
  players: ["Seats", "Мест"],
  length: ["Match", "Матч"],
  "length.one": ["One game", "Одна партия"],
  "length.three": ["Three games", "Три партии"],
  "length.five": ["Five games", "Пять партий"],
  "length.hundred": ["To 100 points", "До 100 очков"],
  level: ["Bots", "Боты"],
  "level.beginner": ["Beginner", "Новички"],
  "level.regular": ["Regular", "Любители"],
  "level.expert": ["Expert", "Мастера"],
  clock: ["Time for a move", "Время на ход"],
  "clock.minute": ["One minute", "Минута"],
  "clock.quick": ["20 seconds", "20 секунд"],
  "clock.off": ["No clocks", "Без часов"],
  hints: ["Show hints", "Подсказки"],
  language: ["Language", "Язык"],
  playBots: ["Play against bots", "Играть с ботами"],
  playFriends: ["Play with friends", "Играть с друзьями"],
  continue: ["Continue your game against bots", "Продолжить игру с ботами"],
  "notice.closed": ["That table has closed.", "Этот стол закрыт."],
  "notice.crowded": ["That table has too many visitors.", "За этим столом слишком много гостей."],
  "notice.damaged": ["The saved game could not be opened.", "Сохранённая игра не открылась."],
  "notice.moved": ["The game went on in another tab.", "Игра продолжилась в другой вкладке."],
  "notice.full": ["All the tables are taken. Try later.", "Все столы заняты. Зайдите позже."],
  "notice.failed": ["The server did not open a table.", "Сервер не открыл стол."],

  // The lobby and the menu
  lobby: ["Your table", "Ваш стол"],
  link: ["Send friends this link", "Отправьте друзьям эту ссылку"],
  copy: ["Copy", "Копировать"],
  copied: ["The link is copied.", "Ссылка скопирована."],
  emptySeats: [
    "Bots play the empty seats, and a friend who comes late takes one at the next deal.",
    "На свободных местах играют боты. Опоздавший друг сменит одного из них со следующей сдачи.",
  ],
  start: ["Start", "Начать"],
  menu: ["Menu", "Меню"],
  close: ["Close", "Закрыть"],
  newGame: ["New game", "Новая игра"],
  "help.racing-demon": [
    "Everyone plays at once. Build the centre piles up by suit from the ace, and your columns " +
      "down in alternating colours. Empty the pile on your left to go out.",
    "Все играют одновременно. В центре карты кладут по масти от туза вверх, в своих колонках — " +
      "вниз, чередуя цвета. Разберите стопку слева, чтобы выйти.",
  ],
  "help.beating": [
    "A card in your hand wins chips if it matches a prize. Then get rid of your cards: any that " +
      "are left cost a fine. Answer a lead in its suit. Beat it with a higher card, and both " +
      "leave the game. Undercut it with a lower one, and the leader picks up both. Or take it, " +
      "and lose your lead.",
    "Карта на руках приносит фишки, если совпала с выигрышем. Потом избавляйтесь от карт: за " +
      "оставшиеся платят штраф. На заход отвечают в масть. Побьёте старшей — обе уйдут в отбой. " +
      "Положите младшую — обе заберёт заходивший. Или возьмите карту и пропустите свой заход.",
  ],
  "help.tricks": [
    "A card in your hand wins chips if it matches a prize. Then get rid of your cards, by " +
      "answering each lead in its suit: any that are left cost a fine.",
    "Карта на руках приносит фишки, если совпала с выигрышем. Потом избавляйтесь от карт, " +
      "отвечая в масть: за оставшиеся платят штраф.",
  ],
  "help.input": [
    "Drag a card, or click it. On a keyboard, Tab and the arrows choose, Enter or Space plays, " +
      "Esc puts a card back, and P pauses. In a race, press the key shown under a pile.",
    "Перетащите карту или нажмите на неё. На клавиатуре Tab и стрелки выбирают, Enter или " +
      "пробел делает ход, Esc отменяет выбор, P — пауза. В гонке клавиши указаны под стопками.",
  ],

  // The table
  player: ["Player {0}", "Игрок {0}"],
  bot: ["Bot {0}", "Бот {0}"],
  you: ["you", "вы"],
  gameOf: ["{0} of {1}", "{0} из {1}"],
  gameTo: ["game {0}, to {1}", "партия {0}, до {1}"],
  demon: ["Demon", "Демон"],
  column: ["Column {0}", "Колонка {0}"],
  centre: ["Centre pile {0}", "Стопка {0} в центре"],
  stock: ["Stock", "Колода"],
  waste: ["Waste", "Сброс"],
  hand: ["Hand", "На руках"],
  setAside: ["Set aside", "Отложено"],
  pot: ["Pot", "Касса"],
  discards: ["Gone", "Отбой"],
  peeked: ["Face down, but you may look", "Закрыт, но вам можно заглянуть"],
  dealer: ["dealer", "сдатчик"],
  banker: ["banker", "банкир"],
  away: ["away", "нет"],
  stuck: ["stuck", "тупик"],
  "prompt.ready": ["Look over your cards.", "Осмотрите свои карты."],
  "prompt.race": ["Play a card, or turn the stock.", "Ходите или листайте колоду."],
  "prompt.deal": ["Your deal.", "Вам сдавать."],
  "prompt.reveal": ["You are the banker.", "Вы банкир."],
  "prompt.lead": ["Your lead.", "Ваш заход."],
  "prompt.answer": ["Answer the lead.", "Вам отвечать."],
  "prompt.follow": ["Play to the trick.", "Ваш ход во взятку."],
  choosePlace: ["Choose its place.", "Выберите место."],
  chooseCard: ["Add a card for a pair.", "Добавьте вторую карту."],
  stake: ["Stake", "Ставка"],
  callNerts: ["Call “Nerts!”", "Объявить «Нертс!»"],
  sayStuck: ["I'm stuck", "Нет ходов"],
  withdrawStuck: ["I can go on", "Есть ход"],
  waitingStuck: ["Waiting for the others.", "Ждём остальных."],
  shiftIn: ["Stocks shift in", "Сдвиг колод через"],
  stopIn: ["The game stops in", "Остановка через"],
  watching: ["The seats are taken, so you are watching.", "Все места заняты: вы зритель."],
  seatedNext: [
    "You are watching, and will be seated at the next deal.",
    "Пока вы зритель. Вы сядете за стол со следующей сдачи.",
  ],
  botPlays: ["A bot has your seat.", "За вас играет бот."],
  comeBack: ["I'm back", "Я здесь"],
  offline: ["Reconnecting…", "Восстанавливаем связь…"],
  pause: ["Pause", "Пауза"],
  paused: ["Paused", "Игра на паузе"],
  resume: ["Resume", "Продолжить"],

  // The ending
  wins: ["{0} wins", "Побеждает {0}"],
  share: ["{0} share the win", "Победу делят {0}"],
  noWinner: ["Nobody wins", "Победителя нет"],
  gameOver: ["Game {0} is over", "Партия {0} окончена"],
  matchOver: ["The match is over", "Матч окончен"],
  wentOut: ["{0} went out.", "{0} объявляет: «Вышел!»"],
  leftHolding: ["Left with cards: {0}.", "С картами: {0}."],
  score: ["Score", "Очки"],
  total: ["Total", "Всего"],
  nextDeal: ["Next deal in", "Следующая сдача через"],
  rematch: ["Rematch", "Реванш"],
};
