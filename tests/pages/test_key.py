"""The page of a table's tree."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from optree import Problem, Table, solve
from optree.model.kind import Row
from optree.pages.assemble import inlined
from optree.pages.key import key_page
from optree.search.greedy.trees import greedy_tree
from tests.pages.actions import fits_screen, texts
from tests.tables.test_commands import EXAMPLES

MOWER = EXAMPLES / "mower.csv"
ADDRESSES = json.loads((Path(__file__).parents[1] / "data/key-addresses.json").read_bytes())


def table_of(*lines, **options):
    header, *rows = (line.split(",") for line in lines)
    return Table.from_records([dict(zip(header, row, strict=True)) for row in rows], **options)


def pets():
    return table_of(
        "pet,legs?,fur,length",
        "dog,4,1,80",
        "cat,4,1,40",
        "mouse,4,1,10",
        "snake,0,0,80",
        "crab,10,0,10",
        "hen,2,0,40",
        "bat,2,?,10",
        measure=["length"],
        costs={"length": 5, "fur": 2},
    )


def page_of(table):
    return key_page(solve(table, jobs=1).tree)


def without_pauses(page):
    """The controls rest after each tap, which is time that most tests need not take."""
    page.add_init_script("const wait = setTimeout; self.setTimeout = (then) => wait(then)")


def answer(page, label):
    page.locator("#outcomes").get_by_role("button", name=label, exact=True).tap()


def test_every_row_is_tapped_to_its_verdict(visit):
    table = Table.from_csv(MOWER, prior="Cases")
    tree = solve(table, jobs=1).tree
    page = visit(key_page(tree), prepare=without_pauses)
    heading = page.locator("#heading")
    assert page.inner_text("#possible-count") == "Fault: 8 still possible"
    for row in table.answers:
        for test, outcome in tree.path(row):
            expect(heading).to_contain_text(test)
            assert row in page.text_content(f"#branches dt:text-is('{outcome}') + dd")
            answer(page, outcome)
        expect(heading).to_have_text(row)
        page.locator("#restart").tap()
    page.go_back()
    expect(heading).to_have_text(row)
    page.reload()
    expect(heading).to_have_text(row)
    page.locator("#back").tap()
    expect(heading).to_contain_text(test)
    expect(page.locator("#verdicts")).to_contain_text(row)


def test_a_double_tap_is_one_answer_and_its_word_stays_whole(visit):
    long = "Is the pilot light visible through the inspection window after ten seconds, {}?".format
    table = Table.from_records(
        [{"n": a + b, long(1): a, long(2): b} for a in ("yes", "no") for b in ("yes", "no")]
    )
    page = visit(page_of(table))
    page.evaluate("""async () => {
        const tap = () => document.querySelector("#outcomes button").click();
        await new Promise((resume) => {
            setTimeout(resume, 120);
            tap();
        });
        tap();
    }""")
    expect(page.locator("#back")).to_be_enabled()
    assert page.inner_text("#above") == "Question 2"
    assert page.locator("#trail strong").bounding_box()["height"] < 30  # one line


@pytest.mark.parametrize(("dear", "is_kept"), [("size", True), ("colour", False)])
def test_an_address_keeps_its_meaning_in_a_key_that_was_made_again(visit, dear, is_kept):
    header, rows = "n,colour,size,shape", ["a,red,big,flat", "b,blue,small,round"]
    first = visit(page_of(table_of(header, *rows, costs={"size": 3, "shape": 2})))
    answer(first, "blue")
    expect(first.locator("#heading")).to_have_text("b")
    rebuilt = table_of(header, *rows[::-1], costs={dear: 3, "shape": 2})
    page = visit(page_of(rebuilt), fragment="#" + first.url.partition("#")[2])
    assert page.inner_text("#heading") == ("b" if is_kept else "size?")
    assert texts(page, "#trail strong") == ["blue"] * is_kept
    assert ("colour: blue" in page.inner_text("#notice")) != is_kept


def test_addresses_of_each_version(visit):
    page = visit(page_of(pets()), fragment=ADDRESSES["1"])
    assert "older key" in page.inner_text("#notice")
    assert (page.inner_text("#above"), texts(page, "#trail li")) == ("Question 1", [])
    page.evaluate("(hash) => { location.hash = hash }", ADDRESSES["2"])
    expect(page.locator(".ended #heading")).to_have_text("cat")
    assert page.inner_text("#notice") == ""
    assert sorted(texts(page, "#trail strong")) == ["45.5", "not sure", "over 20", "yes"]


def test_answers_have_one_order_and_costs_their_unit(visit, tmp_path):
    (tmp_path / "costs.csv").write_text("test,minutes\nlegs,1\nfur,5\n")
    rows = ["hen,2,0", "bat,2,1", "crab,10,0", "snake,0,0"]
    page = visit(page_of(table_of("pet,legs,fur", *rows, costs=tmp_path / "costs.csv")))
    assert texts(page, "#outcomes button") == ["0", "2", "10"]
    answer(page, "2")
    expect(page.locator("#remark")).to_have_text("5 minutes")
    assert texts(page, "#outcomes button") == ["yes", "no"]
    assert page.inner_text("#possible-count") == "pet: 2 still possible"


def test_one_number_answers_every_question_about_its_column(visit):
    rows = ["ant,1.5 mm", "bee,3.5 mm", "cricket,5.5 mm", "dragonfly,7.5 mm"]
    page = visit(page_of(table_of("n,length", *rows, measure=["length"])), prepare=without_pauses)

    def give(number):
        page.fill("#number", number)
        page.press("#number", "Enter")

    for typed, fault in [("5 cm", "Type a number in mm"), ("1,250", "For thousands type 1250")]:
        give(typed)
        assert fault in page.inner_text("#number-fault")
    give("5,55 mm")
    expect(page.locator(".ended #heading")).to_have_text("cricket")
    assert texts(page, "#trail strong") == ["5.55 mm"]
    page.tap("#back")
    answer(page, "at most 5 mm")
    expect(page.locator("#above")).to_have_text("Question 2")
    give("7")
    assert "You answered “at most 5 mm” before" in page.inner_text("#number-fault")
    give("-1")
    expect(page.locator(".ended #heading")).to_have_text("ant")


def test_a_leaf_says_how_likely_each_target_is(visit):
    table = table_of("animal,seen,barks", "cat,3,0", "fox,1,?", "dog,1,1", prior="seen")
    page = visit(page_of(table))
    assert texts(page, "#branches > *") == ["yes", "dog, fox", "no", "cat, fox"]
    answer(page, "no")
    expect(page.locator(".ended #heading")).to_have_text("cat")
    assert texts(page, "#chances li") == ["cat86%", "fox14%"]


def test_not_sure_goes_on_without_that_column(visit):
    page = visit(page_of(pets()), prepare=without_pauses)
    expect(page.locator("#heading")).to_have_text("legs?")
    for question in ["fur?", "length: at most"]:
        page.tap("#unsure summary")
        page.tap("#skip")
        expect(page.locator("#heading")).to_contain_text(question)
        assert "heuristic" in page.inner_text("#detour:visible")
    page.fill("#number", "90")
    page.press("#number", "Enter")
    expect(page.locator(".ended #heading")).to_have_text("One of these 2")
    assert texts(page, "#chances li") == ["dog50%", "snake50%"]
    assert page.inner_text("#remark") == "without “legs?” or “fur”, no test separates them"


# Each case has a value for every column, or null if it is not sure.
FOLLOW_CASES = """return cases.map((values) => {
  const answers = [];
  for (;;) {
    const { test, rows, path, unused } = walk(answers);
    if (!test) return { answers, path, unused, chances: chancesAmong(rows) };
    const value = values[test.column];
    const asked = test.span && !isMeasure(test) && traitOf(test).values[test.span[0]];
    const answer = asked ? ["no", "yes"][Number(value === asked)] : value;
    answers.push(value === null ? [test.column, NOT_SURE] : [subjectOf(test), answer]);
  }
});"""


@pytest.mark.parametrize("yes_no", [False, True])
def test_drawn_cases_keep_their_target_at_the_chance_that_the_table_gives(visit, yes_no):
    rng = random.Random(5)
    cells = [["a", "b", "c", "a/b", "?"]] * 4 + [["1.5", "2.5", "3.5", "4.5", "?"]]
    lines = [
        ",".join([f"r{row}", f"k{row % 6}", str(row % 4), *map(rng.choice, cells)])
        for row in range(12)
    ]
    options = {"target": "kind", "prior": "prior", "either": "/", "yes_no": yes_no}
    table = table_of("n,kind,prior,p,q,r,s,size", *lines, **options)
    problem = Problem(table, after=[Row("size <= 4", "yes")])
    page = visit(key_page(greedy_tree(problem)))

    def value_in(trait, row):
        values = trait.values_in(trait.codes[table.answers.index(row)])
        return rng.choice([trait.values[v] for v in values if trait.values[v] != "4.5"])

    rows = rng.choices(problem.candidates, k=60)
    cases = [
        {t.name: value_in(t, row) if rng.random() < 0.8 else None for t in table.traits.values()}
        for row in rows
    ]
    ends = page.evaluate(f"(cases) => {{ {inlined('key/walk.js')} {FOLLOW_CASES} }}", cases)
    assert {"" in dict(end["answers"]).values() for end in ends} == {False, True}
    for row, case, end in zip(rows, cases, ends, strict=True):
        path = [*problem.after, *(Row(*step) for step in end["path"])]
        leaf = table.leaf(table.fitting(path), path)
        assert table.target_of[row] in leaf.targets
        assert dict(end["chances"]) == pytest.approx(
            dict(zip(leaf.targets, leaf.chances, strict=True))
        )
        assert end["unused"] == []
        still_telling = {table.tests[t].column for t in table.askable(table.fitting(path), path)}
        assert [column for column in still_telling if case[column]] == []


def test_names_stay_text(visit):
    name = "</script><img src=x>&=#%" + "long" * 40
    table = Table.from_records([{"n": name, name: name}, {"n": "b", name: "c"}])
    page = visit(page_of(table), fragment="#2/<img src%3Dx>=<b>")
    assert "“<img src=x>: <b>”" in page.inner_text("#notice")
    answer(page, name)
    expect(page.locator(".ended #heading")).to_have_text(name)
    assert fits_screen(page)


def test_a_table_that_needs_no_test(visit):
    table = Table.from_records([{"n": n, "kind": "x", "t": n} for n in "ab"], target="kind")
    expect(visit(page_of(table)).locator("#heading")).to_have_text("x")
