"""A game with other lists, fewer answers, another colouring or folded letters."""

from collections.abc import Iterable

from optree.errors import InputError
from optree.words.folding import FINAL_LETTERS, final_sigma, same_tiles
from optree.words.game import Game, game_on_lists
from optree.words.rules.tiles import Tiles
from optree.words.vocabulary import Answers


def with_lists(game: Game, answers: Answers | None, guesses: Iterable[str] | None) -> Game:
    """`game` supplies the rules, and whichever list is None."""
    if answers is None and guesses is None:
        return game
    new = game_on_lists(
        game.weighted_answers if answers is None else answers,
        game.guesses if guesses is None else guesses,
        game.rules,
        game.max_guesses,
    )
    # A game from a file keeps the spelling of its tree.
    if game.name and game.rules.has_colours and (same := final_sigma(new.guesses)):
        rules = Tiles(game.rules.name, same)
        return game_on_lists(new.weighted_answers, new.guesses, rules, game.max_guesses)
    return new


def with_tiles(
    game: Game, colouring: str | None, *, accents: bool, finals: bool, kept: str
) -> Game:
    """`game` with that colouring, if one is given, and with those letters folded too."""
    if not game.rules.has_colours:
        if colouring or accents or finals:
            option = "--colouring" if colouring else "folding letters"
            replies = "counts" if game.rules.has_pegs else "no colours"
            raise InputError(
                f"{game.name or 'this game'} replies with {replies}, so {option} does not apply"
            )
        return game
    same = same_tiles(game.guesses, accents=accents, finals=finals, kept=kept)
    rules = Tiles(colouring or game.rules.name, tuple(sorted({*game.rules.same_tiles, *same})))
    if rules == game.rules:
        return game
    return game_on_lists(game.weighted_answers, game.guesses, rules, game.max_guesses)


def without_answers(game: Game, words: Iterable[str]) -> Game:
    """`game` with these words as guesses only. Those that are not answers are ignored."""
    excluded = set(map(game.spell, words))
    left = {word: weight for word, weight in game.weight_of.items() if word not in excluded}
    if len(left) == len(game.answers):
        return game
    if not any(left.values()):
        raise InputError(f"no answer is left{' with a weight' if left else ''} after --exclude")
    return with_lists(game, left if game.answer_weights else list(left), None)


def require_choice_of_finals(game: Game, kept: str) -> None:
    """Most Hebrew games fold final letters and some do not, and the replies differ."""
    if game.name is None and game.rules.has_colours:
        endings = {game.rules.tiles(word[-1]) for word in game.guesses}
        if finals := sorted(endings.intersection(FINAL_LETTERS).difference(kept)):
            raise InputError(
                f"the final letter {finals[0]} may count as {FINAL_LETTERS[finals[0]]} "
                f"(--fold-finals), or be a tile of its own (--keep-letters {''.join(finals)})"
            )
