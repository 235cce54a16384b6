"""The deal for a seed, against the algorithm as the manual gives it, and pinned."""

import struct

import pytest

from cardrules import CardLottery, RacingDemon

SORTED = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]
MASK = 2**32 - 1
QUARTER_ROUNDS = [(column, column + 4, column + 8, column + 12) for column in range(4)] + [
    (first, 4 + (first + 1) % 4, 8 + (first + 2) % 4, 12 + (first + 3) % 4) for first in range(4)
]


def chacha20_words(seed):
    start = struct.unpack("<12I", b"expand 32-byte k" + seed.to_bytes(32, "little"))
    for counter in range(2**32):
        block = [*start, counter, 0, 0, 0]
        mixed = block.copy()
        for a, b, c, d in QUARTER_ROUNDS * 10:
            for x, y, z, bits in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]:
                mixed[x] = (mixed[x] + mixed[y]) & MASK
                mixed[z] ^= mixed[x]
                mixed[z] = (mixed[z] << bits | mixed[z] >> 32 - bits) & MASK
        yield from ((before + after) & MASK for before, after in zip(block, mixed, strict=True))


def decks(seed, count):
    words = chacha20_words(seed)
    for _ in range(count):
        deck = SORTED.copy()
        for last in range(51, 0, -1):
            products = (word * (last + 1) for word in words)
            other = next(p for p in products if p & MASK >= 2**32 % (last + 1)) >> 32
            deck[last], deck[other] = deck[other], deck[last]
        yield deck


@pytest.mark.parametrize("seed", [0, 1, 7, 2**63, 2**64, 2**200 + 5, 2**256 - 1])
def test_a_seed_deals_by_the_documented_algorithm(seed):
    assert RacingDemon(5, seed=seed) == RacingDemon(5, decks=list(decks(seed, 5)))
    assert CardLottery(3, seed=seed) == CardLottery(3, decks=list(decks(seed, 2)))
    assert CardLottery(3, seed=seed) != CardLottery(3, seed=seed ^ 1)


def test_a_pinned_deal():
    seat = RacingDemon(2, seed=1).view().seats[1]
    assert str(seat.demon_top.card) == "Ts"
    assert [str(column[0].card) for column in seat.columns] == ["9c", "5d", "2h", "Js"]


def test_without_a_seed_every_deal_is_new():
    assert len({RacingDemon().to_record() for _ in range(20)}) == 20
