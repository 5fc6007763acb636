"""A word game and its tree as JSON. A built-in game is recorded by its name, any other in full."""

from collections.abc import Callable
from dataclasses import replace

from optree.errors import InputError
from optree.io.numbers import cost_to_json
from optree.model.problem import Problem
from optree.model.tree import Node, Tree
from optree.model.weights import MOST_GUESSES, USUAL_GUESSES
from optree.stored.records import Record, compact
from optree.stored.strict_json import base64_field, field, list_field
from optree.stored.tree_file import node_from_record, node_record
from optree.words.final_sigma import as_it_was_spelled, respelled
from optree.words.game import Game, game_on_lists
from optree.words.rules.pegs import Pegs
from optree.words.rules.tabulated import Tabulated
from optree.words.rules.tiles import COLOURINGS, Tiles
from optree.words.vocabulary import Answers, checked_lists


class WordRecords:
    def game_record(self, game: Game) -> Record:
        if game.name:
            return {"name": game.name}
        record: Record = {
            "rules": game.rules.name,
            "answers": list(game.answers),
            "other_guesses": sorted(game.allowed.difference(game.answers)),
        }
        if game.answer_weights:
            record["answer_weights"] = [cost_to_json(weight) for weight in game.answer_weights]
        if game.past:
            record["past"] = sorted(game.past)
        if game.rules.same_tiles:
            record["same_tiles"] = dict(game.rules.same_tiles)
        if game.max_guesses != USUAL_GUESSES:
            record["max_guesses"] = game.max_guesses
        return record | game.rules.record()

    def game_from(self, record: Record, file: Record) -> Game:
        if "name" in record:
            return Game.named(field(record, "name", str))
        game = self._own_game(record)
        if "past" not in record:
            return game
        past = frozenset(list_field(record, "past", str))
        if not past <= game.weight_of.keys():
            raise InputError('"past" must hold only answers')
        return replace(game, past=past)

    def _own_game(self, record: Record) -> Game:
        words, others = list_field(record, "answers", str), list_field(record, "other_guesses", str)
        answers: Answers = words
        if "answer_weights" in record:
            weights = list_field(record, "answer_weights", int, str)
            if not len(weights) == len(words) == len(set(words)):
                raise InputError('"answer_weights" must hold one weight for each answer')
            answers = dict(zip(words, weights, strict=True))
        turns = field(record, "max_guesses", int) if "max_guesses" in record else USUAL_GUESSES
        rules = field(record, "rules", str)
        if rules in COLOURINGS:
            same = field(record, "same_tiles", dict, None) or {}
            pairs = tuple((letter, field(same, letter, str)) for letter in sorted(same))
            return game_on_lists(answers, others, Tiles(rules, pairs), turns)
        if rules == Pegs.name:
            return game_on_lists(answers, others, Pegs(), turns)
        if rules != Tabulated.name:
            raise InputError(f"unknown rules {rules[:40]!r}")
        hidden, allowed, answer_weights = checked_lists(answers, others)
        if list(hidden) != words:
            raise InputError('"answers" must be sorted, as the rows of "table" are')
        replies = tuple(list_field(record, "replies", str))
        table = Tabulated(tuple(hidden), tuple(allowed), replies, base64_field(record, "table"))
        return Game(table.answers, table.guesses, table, turns, answer_weights=answer_weights)

    def migrated(self, file: Record) -> Record:
        return file

    def earlier_form(self, problem: Problem) -> tuple[Problem, Callable[[Record], Record]] | None:
        earlier = as_it_was_spelled(problem)
        return None if earlier is problem else (earlier, respelled)

    def tree_version(self, game: Game) -> int:
        """Version 1 has no folded letters."""
        return 2 if game.rules.same_tiles else 1

    def tree_text(self, tree: Tree) -> str:
        """One line for each reply to the opener."""
        branches = node_record(tree.visit().node).get("next", {})
        lines = ",".join(
            f"\n  {compact(reply)}: {compact(node)}" for reply, node in branches.items()
        )
        return f'"tree": {{"guess": {compact(tree.opener)}, "next": {{{lines}\n}}}}'

    def root_from(self, record: Record, problem: Problem) -> Node:
        return node_from_record(field(record, "tree", dict), problem.after, MOST_GUESSES)
