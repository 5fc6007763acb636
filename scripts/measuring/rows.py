"""The rows of the benchmark. To measure something new, add a line.

A name in braces is a file. inputs.py makes some, and others are in examples/. These are not part
of the project, and are looked for under `--inputs`:

- wordlist_nyt20230701_hidden: the 3,158 answers in github.com/alex1770/wordle.
- three.txt, four-guesses.txt, five.txt: the lower-case words of each length in Debian's wamerican.
- four-answers.txt: 1,527 of those four-letter words.
- zoo.csv, iris.csv, vote.csv, soybean.csv, kr-vs-kp.csv, splice.csv: from the UCI Machine Learning
  Repository, with a header row. The class is the first column, except in the zoo.
- wiser.csv: the toxic chemicals of github.com/sjia1/ODT-with-noisy-outcomes.
- ponerini-ants.csv: a key from github.com/AtlasOfLivingAustralia/open-delta, as a table.
"""

from typing import NamedTuple


class Row(NamedTuple):
    name: str
    arguments: str  # These follow `optree solve`. With --time-limit, the row may end unproven.
    limit: float  # A run is killed after this many seconds.
    peer: str = ""  # A name from peers.py, and that program's arguments for the same work.
    peer_limit: float = 60
    slow: bool = False  # The rows that are not slow must fit in ten minutes, with their peers.
    headline: bool = False  # The README repeats it.
    allowed: float = 0  # If given, it runs again with a time limit of so many times what it took.


SELBY = "selby -c8 -a {wordle-guesses.txt} -h {wordle-answers.txt}"
ALL_WORDS = "--answers {wordle-guesses.txt}"
LARGE = "--game wordle-nyt --answers {wordlist_nyt20230701_hidden}"
FOUR = "--answers {four-answers.txt} --guesses {four-guesses.txt}"
SETTER = "--game wordle --answers {wordle-setter.txt}"
EVEN_100, EVEN_24 = "{random-100x30.csv}", "{random-24x14.csv}"

# fmt: off
ROWS = (
    # Wordle
    Row("wordle", "--game wordle", 60, f"{SELBY} -t {{salet+100.txt}} --of 12972", 400,
        headline=True),
    Row("salet", "--start salet", 20, f"{SELBY} -t {{salet.txt}}"),
    Row("salet+100", "--openers {salet+100.txt}", 20, f"{SELBY} -t {{salet+100.txt}}", 400),
    Row("hard", "--mode hard", 60, headline=True),
    Row("hard-salet+20", "--mode hard --openers {salet+20.txt}", 20,
        f"{SELBY} -H -t {{salet+20.txt}}"),
    Row("four-guesses", "--max-guesses 4", 60),
    Row("minimax", "--weights minimax", 150, headline=True),
    Row("within-4", "--weights within:4", 300, slow=True),
    Row("steep", "--weights 1,10,100,1000,10000,100000,inf", 300, slow=True),
    Row("hard-minimax", "--mode hard --weights minimax", 900, slow=True),
    Row("hard-within-4", "--mode hard --weights within:4", 900, slow=True),
    Row("hard-steep", "--mode hard --weights 1,2,3,4,10,20,inf", 900, slow=True),

    # Other lists
    Row("live", "--game wordle-live", 60),
    Row("live-hard", "--game wordle-live --mode hard", 200, slow=True),
    Row("levels", "--game wordle --answers {weights-1-to-8.txt}", 200, slow=True),
    Row("zipf", "--game wordle --answers {weights-zipf.txt}", 200, slow=True),
    Row("setter", SETTER, 5400, slow=True),
    Row("large", LARGE, 100),
    Row("large-hard", f"{LARGE} --mode hard", 600, slow=True),
    Row("four-letters", FOUR, 300, slow=True),
    Row("five-letters", "--answers {five.txt}", 300, slow=True),
    Row("three-letters", "--answers {three.txt}", 300, slow=True),
    Row("four-letters-in-five", "--answers {four-guesses.txt} --max-guesses 5", 300, slow=True),
    Row("nerdle", "--game nerdle", 1800, slow=True),

    # Pegs
    Row("mastermind", "--game mastermind", 20, "mmstrat -r p4c6r"),
    Row("mastermind-4x7", "--game mastermind:4x7", 60, "mmstrat -r p4c7r", headline=True),
    Row("mastermind-5x5", "--game mastermind:5x5", 60, "mmstrat -r p5c5r"),
    Row("bulls-and-cows", "--game bulls-and-cows", 300, "mmstrat -r p4c10n", 300, slow=True),
    Row("mastermind-5x8-strict", "--game mastermind:5x8 --mode strict", 600, slow=True),

    # Tables
    Row("zoo", "--table {zoo.csv} --ignore type --yes-no", 20),
    Row("table-24", f"--table {EVEN_24}", 20, f"streed {EVEN_24}", 20),
    Row("table-100", f"--table {EVEN_100}", 20, f"streed {EVEN_100}", 20),
    Row("table-5000", "--table {random-5000x200.csv}", 30),
    Row("table-sparse", "--table {sparse-150x60.csv}", 60),
    Row("iris", "--table {iris.csv}", 20),
    Row("vote", "--table {vote.csv}", 20),
    Row("wiser", "--table {wiser.csv} --ignore prior --unknown u", 30),
    Row("soybean", "--table {soybean.csv}", 30),
    Row("ants", "--table {ponerini-ants.csv} --either /", 30),
    Row("kr-vs-kp", "--table {kr-vs-kp.csv}", 30),
    Row("sorting-8", "--table {sorting-8.csv}", 60),

    # Proofs with time to spare, which should cost them little
    Row("hard-in-twice-its-time", "--mode hard", 60, allowed=2),
    Row("kr-vs-kp-in-twice-its-time", "--table {kr-vs-kp.csv}", 60, slow=True, allowed=2),

    # Searches that a limit stops
    Row("table-sparse-stopped", "--table {sparse-300x100.csv} --time-limit 5", 30),
    Row("soybean-stopped", "--table {soybean.csv} --yes-no --as-written --time-limit 5", 30),
    Row("splice-stopped", "--table {splice.csv} --time-limit 10", 30),
    Row("setter-stopped", f"{SETTER} --time-limit 60", 120, slow=True),
    Row("mastermind-5x8-stopped", "--game mastermind:5x8 --time-limit 180", 300, slow=True),
    Row("all-words-stopped", f"{ALL_WORDS} --time-limit 600", 700, slow=True),
)
# fmt: on
