"""What every page knows of a game's words. assets/common/words.js reads it."""

from optree.words.game import Game


def word_data(game: Game) -> dict[str, object]:
    noun = noun_for(game)
    return {
        "answers": game.answers,
        "guesses": game.guesses,
        "sameTiles": game.rules.same_tiles,
        "noun": noun,
        "tileNoun": {"word": "letter", "number": "digit"}.get(noun, "symbol"),
    }


def noun_for(game: Game) -> str:
    """What a player calls a guess."""
    if game.rules.has_pegs:
        return "code"
    if all(word.isdecimal() for word in game.answers):
        return "number"
    return "equation" if all("=" in word for word in game.answers) else "word"
