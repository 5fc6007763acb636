"""Seeded games that are rich in near-twins, as Wordle's hardest positions are."""

import random
from functools import cache
from string import ascii_lowercase

from optree import Game


@cache
def twin_game(seed, answers, guesses, length=5, letters=20, weighted=False, family=7, simple=False):
    """The answers come in families of up to `family`, which differ in one place: bills, fills.

    A third of the other guesses are further twins. The rest may hold letters that no answer has,
    so that some dominate others.
    """
    rng = random.Random(seed)
    alphabet = ascii_lowercase[:letters]

    def any_word(letters):
        return "".join(rng.choices(letters, range(len(letters) + 4, 4, -1), k=length))

    def twins(word, count):
        place = rng.randrange(length)
        return [word[:place] + letter + word[place + 1 :] for letter in rng.sample(alphabet, count)]

    words = {}
    while len(words) < answers:
        stem = rng.choice([*words]) if words and rng.random() < 0.3 else any_word(alphabet)
        words |= dict.fromkeys(twins(stem, rng.randint(1, rng.randint(1, family))))
    hidden = [*words][:answers]
    while len(words) < guesses:
        is_twin = rng.random() < 1 / 3
        words[twins(rng.choice(hidden), 1)[0] if is_twin else any_word(alphabet + "xyz")] = None
    if weighted:
        hidden = {word: rng.choice([0, 1, 1, 1, 2, 3, 8, 50]) for word in hidden}
    return Game.from_lists(hidden, [*words][:guesses], colouring="simple" if simple else "wordle")
