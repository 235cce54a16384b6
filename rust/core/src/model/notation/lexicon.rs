//! The words in which people say cards and moves, in English and Russian.
//!
//! A stem that ends in `-` takes a noun's endings, and one that ends in `~` an adjective's.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::short::spellings;
use super::verbs::Verbs;
use crate::cards::Suit;
use crate::model::MoveKind::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// A word that hints at the verb. Alone it means one of `means`; beside other words it can be
    /// part of any of `allows`; and where the position decides, of any of `loosely_allows`.
    Cue {
        means: Verbs,
        allows: Verbs,
        loosely_allows: Verbs,
    },
    Rank(u8),
    Suit(Suit),
    Cardinal(u32),
    /// Such as "third", counting from 1.
    Ordinal(u32),
    /// The words after it name the cards played, as in "beat 7h with 9h".
    With,
    /// The words after it say where the cards go.
    On,
    /// The words after it say where the cards come from, which a move does not need.
    From,
    My,
    Filler,
}

const PLAYS: &[MoveKind] = &[Centre, Column, Lead, Beat, Undercut, Follow, Discard];
const PLACES: &[MoveKind] = &[Centre, Column];

/// Each row has some words, the verbs that they mean alone, and the other verbs that they can be
/// part of. A verb of the short form is listed only if it can be part of another verb's phrase.
const CUES: &[(&str, &[MoveKind], &[MoveKind])] = &[
    ("готовность", &[Ready], &[]),
    ("middle foundation foundations центр- середин- центральн~", &[Centre], &[]),
    ("pile стопк-", &[Centre], &[Column]),
    ("col колонк- столбц- столбик- ряд-", &[Column], &[]),
    ("turn flip перевернуть переверну переверни переворачиваю", &[Turn], &[Reveal, Pass]),
    ("листай листаем", &[Turn], &[]),
    ("дальше далее", &[Turn, Reveal], &[]),
    ("draw turning полистать пролистать пролистываю перелистнуть перелистываю", &[Turn], &[]),
    ("nerts nertz выхожу", &[Out], &[]),
    ("bet wager staking betting ставк-", &[Stake], &[]),
    ("ставлю ставим ставить поставить поставлю", &[Stake], PLACES),
    ("dealing сдай сдаем раздай сдам сдавать сдавай раздаю раздам раздавать раздача", &[Deal], &[]),
    ("open show открыть открываю открою открывать вскрыть вскрываю вскрою", &[Reveal], &[Turn]),
    ("открой открывай открываем", &[Reveal], &[Turn]),
    ("call объявить объявляю", &[Out, Reveal], &[Ready, Shift]),
    ("leading захожу зайду заходить зашел зашла", &[Lead], &[]),
    ("заход заход-", &[Lead], &[Beat, Undercut, Take]),
    ("beating cover побью покрою кроюсь бьюсь отбить отбиваю отбиваюсь отбиться", &[Beat], &[]),
    ("бей побей побил побила крой покрыл покрыла отобью отобьюсь", &[Beat], &[]),
    ("undercutting lower подложу подкладывать младш~", &[Undercut], &[]),
    ("taking pick accept возьму брать забираю забрать заберу приму принимать", &[Take], &[]),
    ("взял взяла принял приняла забрал забрала", &[Take], &[]),
    ("following", &[Follow], &[]),
    ("suit масть", &[Follow], &[Beat, Undercut]),
    ("ответ ответить отвечаю отвечу отвечать", &[Follow], &[Beat, Undercut]),
    ("answer reply", &[Beat, Undercut, Follow], &[]),
    ("passing skip пасую пасуем пасовать спасовать пасс пропускаю пропустить", &[Pass], &[]),
    ("discarding throw dump сношу снесу", &[Discard], &[]),
    ("сбросить сбрасываю сброшу скинуть скидываю скину", &[Discard], &[Centre]),
    ("сброс сброс-", &[Discard], &[Turn]),
    ("остановить останавливаю", &[Stop], &[]),
    ("сдвинуть сдвигаю сдвигаем", &[Shift], &[]),
    ("play playing играю сыграть сыграю кидаю кину бросаю брошу", PLAYS, &[]),
    ("chip chips фишк- фишек", &[], &[Stake]),
    ("make делаю сделать", &[], &[Stake, Lead]),
    ("stock stocks deck decks waste demon колод- демон-", &[], &[Turn, Shift, Deal]),
    ("prize prizes выигрыш- выигрышн~ приз-", &[], &[Reveal, Stake]),
    ("next следующ~", &[], &[Reveal, Turn, Stake]),
    ("game игр-", &[], &[Stop]),
    ("ее нее их них", &[], &[Beat, Undercut, Take]),
    ("higher старш~", &[], &[Beat]),
    ("table стол-", &[], &[Centre]),
    ("pair пар- парн~", &[], &[Lead, Beat, Undercut, Take]),
    ("up", &[], &[Turn, Reveal, Take]),
    ("over", &[], &[Turn, Reveal]),
    ("away", &[], &[Discard]),
];

/// More cues, so vague that in a position they can stand for any play of a card.
const VAGUE_CUES: &[(&str, &[MoveKind], &[MoveKind])] = &[
    ("ход хожу ходить пойду пойти иду сходить схожу", &[Lead], &[Centre, Column, Follow, Pass]),
    ("put place lay положить положу кладу класть", &[Centre, Column, Undercut], &[Stake, Beat]),
    ("move переложить перекладываю переложу выложить выкладываю", PLACES, &[]),
];

const SMALL_WORDS: &[(&str, Word)] = &[
    ("with by using", Word::With),
    ("on onto на под", Word::On),
    ("from из", Word::From),
    ("my мо~ мой мою моя свой свою своей своим", Word::My),
    (
        "i i'm i'll im am will the a an of to in into and & + it them card cards please",
        Word::Filler,
    ),
    ("я с со в во и карт- масти предложенн~ пожалуйста - — –", Word::Filler),
];

/// The words for each rank, from the ace up.
const RANKS: [&str; 13] = [
    "ace aces туз-",
    "twos deuce deuces двойк- двоек",
    "threes тройк- троек",
    "fours четверк- четверок",
    "fives пятерк- пятерок",
    "sixes шестерк- шестерок",
    "sevens семерк- семерок",
    "eights восьмерк- восьмерок",
    "nines девятк- девяток",
    "tens десятк- десяток",
    "jack jacks knave валет- вальт-",
    "queen queens дам-",
    "king kings корол-",
];

const SUITS: [(&str, Suit); 4] = [
    ("club clubs c ♣ ♧ треф- трефов~ крест- крестов~", Suit::Clubs),
    ("diamond diamonds d ♦ ♢ б бубн- буб- бубен бубнов~", Suit::Diamonds),
    ("heart hearts h ♥ ♡ ❤ ч черв- червов~ червон~ червонн~", Suit::Hearts),
    ("spade spades s ♠ ♤ п пик- пиков~ вини виней винов~", Suit::Spades),
];

/// From 1 to 19; then the tens from 20; then the hundreds from 100; then 1,000.
const CARDINALS: &str = "one один одна одну одной, two два две двумя, three три тремя, \
    four четыре, five пять пятью, six шесть шестью, seven семь семью, eight восемь восемью, \
    nine девять девятью, ten десять десятью, eleven одиннадцать, twelve двенадцать, \
    thirteen тринадцать, fourteen четырнадцать, fifteen пятнадцать, sixteen шестнадцать, \
    seventeen семнадцать, eighteen восемнадцать, nineteen девятнадцать, twenty двадцать, \
    thirty тридцать, forty сорок, fifty пятьдесят, sixty шестьдесят, seventy семьдесят, \
    eighty восемьдесят, ninety девяносто, hundred сто, двести, триста, четыреста, пятьсот, \
    шестьсот, семьсот, восемьсот, девятьсот, thousand тысяч-";

/// The ordinals, from "first".
const ORDINALS: &str = "first перв~, second втор~, third третий третья третью третьей, \
    fourth четверт~, fifth пят~, sixth шест~, seventh седьм~, eighth восьм~, ninth девят~, \
    tenth десят~, eleventh одиннадцат~, twelfth двенадцат~, thirteenth тринадцат~, \
    fourteenth четырнадцат~, fifteenth пятнадцат~, sixteenth шестнадцат~";

const NOUN_ENDINGS: &[&str] =
    &["", "а", "я", "у", "ю", "ы", "и", "е", "ь", "ой", "ою", "ей", "ом", "ем", "ов", "ами", "ями"];
const ADJECTIVE_ENDINGS: &[&str] = &[
    "ый", "ий", "ой", "ей", "ая", "ую", "ою", "ое", "ее", "ого", "его", "ым", "им", "ом", "ые",
    "ие", "ых", "их", "ыми", "ими",
];

pub(super) static WORDS: LazyLock<FxHashMap<&str, Word>> = LazyLock::new(|| {
    let cue = |means: &[MoveKind], also: &[MoveKind], loosely: &[MoveKind]| {
        let allows = Verbs::of(means) | Verbs::of(also);
        Word::Cue { means: Verbs::of(means), allows, loosely_allows: allows | Verbs::of(loosely) }
    };
    let values = (1..20).chain((20..100).step_by(10)).chain((100..=1000).step_by(100));
    let mut words = FxHashMap::default();
    let mut add = |list: &'static str, word: Word| {
        words.extend(list.split_whitespace().map(|key| (key, word)))
    };
    for (verb, kind) in spellings().filter(|(verb, _)| !verb.contains(' ')) {
        add(verb, cue(&[kind], &[], &[]));
    }
    for &(list, means, also) in CUES {
        add(list, cue(means, also, &[]));
    }
    for &(list, means, also) in VAGUE_CUES {
        add(list, cue(means, also, PLAYS));
    }
    for &(list, word) in SMALL_WORDS {
        add(list, word);
    }
    for (list, rank) in RANKS.into_iter().zip(1..) {
        add(list, Word::Rank(rank));
    }
    for (list, suit) in SUITS {
        add(list, Word::Suit(suit));
    }
    for (list, value) in CARDINALS.split(',').zip(values) {
        add(list, Word::Cardinal(value));
    }
    for (list, value) in ORDINALS.split(',').zip(1..) {
        add(list, Word::Ordinal(value));
    }
    words
});

pub(super) fn look_up(word: &str) -> Option<Word> {
    let by_stem = |endings: &[&str], mark: char| {
        let mut stems = endings.iter().filter_map(|ending| word.strip_suffix(ending));
        stems.find_map(|stem| WORDS.get(&*format!("{stem}{mark}")))
    };
    let whole = WORDS.get(word).filter(|_| word == "-" || !word.ends_with(['-', '~']));
    whole
        .or_else(|| by_stem(NOUN_ENDINGS, '-'))
        .or_else(|| by_stem(ADJECTIVE_ENDINGS, '~'))
        .copied()
}

/// What digits mean with this ending, as in "3rd", «3-ю» and «9-кой».
pub(super) fn with_ending(number: u32, ending: &str) -> Option<Word> {
    let ending = ending.strip_prefix(['-', '\u{2010}', '\u{2011}']).unwrap_or(ending);
    match ending {
        "st" | "nd" | "rd" | "th" | "й" | "я" | "ю" | "ая" | "ую" | "ой" | "ью" | "ья" => {
            Some(Word::Ordinal(number))
        }
        "ка" | "ку" | "ки" | "кой" if (2..=10).contains(&number) => {
            Some(Word::Rank(number as u8))
        }
        _ => None,
    }
}

/// Whether a Russian rank is in the instrumental case, as «дамой» is, and so names the card played.
pub(super) fn is_instrumental(rank: &str) -> bool {
    ["ой", "ою", "ом", "ем", "ми"].iter().any(|ending| rank.ends_with(ending))
}

/// Whether a cue is a form of "pair".
pub(super) fn is_pair(cue: &str) -> bool {
    cue == "pair" || cue.starts_with("пар")
}

/// How many cards the word for a rank can name. «Дамы» is both "queens" and "of a queen".
pub(super) fn card_count(rank: &str) -> RangeInclusive<usize> {
    let plural_endings = ["s", "ми", "ок", "ек", "ов", "ей", "дам"];
    if plural_endings.iter().any(|ending| rank.ends_with(ending)) {
        2..=2
    } else if rank.ends_with(['и', 'ы']) {
        1..=2
    } else {
        1..=1
    }
}

/// The suit's one-letter form, if a single letter before this word should be read as a rank: «В
/// пик» and "A spades" are cards, but «в пики» and "a spade" are not.
pub(super) fn sign_after_letter(suit: &str) -> Option<&str> {
    Some(match suit {
        "clubs" | "diamonds" | "hearts" | "spades" => &suit[..1],
        "треф" | "крестей" => "т",
        "бубен" | "бубей" => "б",
        "червей" | "черв" => "ч",
        "пик" | "пикей" | "виней" => "п",
        _ if suit.chars().count() == 1 => suit,
        _ => return None,
    })
}
