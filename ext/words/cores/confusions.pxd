"""For a small position in hard mode, a table of the guesses that confuse each two answers.

A guess *confuses* two answers if it gives them one reply. In hard mode most positions have few
legal guesses, so the table fits in the cache. Counting a core from it is then quicker than finding
one in the store. kernels/confusions.h counts, and by_table.pxd uses the results.

A guess's *place* is its number in the table's own list of the legal guesses.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcpy, memset

from kernels.kernels cimport (
    CROWD_PLANES, LINE, MOST_TABULATED, Compared, Confusions, Places, Trial,
)
from search.allowance cimport ask_for_large_pages
from search.bitsets cimport add, has, list_members_from, remove
from words.context cimport Context, allocate
from words.cores.describing cimport Describer, describe, new_describer
from words.cores.finest cimport Finest, choose_letters, list_for
from words.cores.guess_list cimport GuessList, list_bytes, list_guesses
from words.cores.questions cimport MOST_SLOTS, Agreement, find_agreement
from words.game cimport Game, asked_by, count_guesses, filler_of
from words.position cimport Position


cdef enum:
    # Cache lines in a table. A larger one is read from slow memory, and the store is then quicker.
    MOST_LINES = 1 << 16
    GUESSES_IN_LINE = 8 * LINE
    # In the units of `context.work`:
    LISTING_WORK = 15  # for each legal guess
    FILLING_WORK = 4  # for each line of the table
    TRIAL_WORK = 300  # for each guess, beside the lines that it reads

cdef struct Confuser:  # works on one position at a time
    Context* context
    Finest* finest
    Describer* describer
    Confusions table
    Agreement agreement  # of the candidates
    Compared rows[MOST_TABULATED]
    Places* saying_yes
    uint64_t* unlisted  # room for a set of guesses
    uint32_t* listed  # and for a list of them
    GuessList* guesses  # the legal ones: first the candidates, in the order of the rows
    uint64_t* open_guesses  # the places of those that are not struck off
    uint64_t* whole  # those of the open guesses for which the last trial's shortfall holds too


cdef inline Confuser* new_confuser(Context* context, Finest* finest) except NULL:
    cdef const Game* game = context.game
    cdef Confuser* confuser = <Confuser*>allocate(context, 1, sizeof(Confuser))
    cdef Confusions* table = &confuser.table
    cdef int words = finest.questions.guess_words
    cdef int most = min(game.answers, <int>MOST_TABULATED)
    cdef int lines = min(table_lines(most, game.guesses), <int>MOST_LINES)
    confuser.context, confuser.finest = context, finest
    confuser.describer = new_describer(context, finest.questions, most)
    confuser.saying_yes = <Places*>allocate(context, game.questions, sizeof(Places))
    confuser.unlisted = <uint64_t*>allocate(context, game.words, 8)
    confuser.listed = <uint32_t*>allocate(context, game.guesses, 4)
    confuser.guesses = <GuessList*>allocate(context, 1, list_bytes(game, game.guesses))
    confuser.open_guesses = <uint64_t*>allocate(context, words, 8)
    confuser.whole = <uint64_t*>allocate(context, words, 8)
    table.answers, table.saying_yes = confuser.rows, confuser.saying_yes
    table.crowded = <uint64_t*>allocate(context, CROWD_PLANES * words, 8)
    table.entries = <uint8_t*>allocate(context, lines, LINE)
    ask_for_large_pages(table.entries, lines * LINE)
    return confuser


cdef inline int lines_for(int guesses) noexcept nogil:
    return (guesses + GUESSES_IN_LINE - 1) // GUESSES_IN_LINE


cdef inline int table_lines(int answers, int guesses) noexcept nogil:
    return answers * (answers - 1) // 2 * lines_for(guesses)


cdef inline bint fits_table(const Game* game, int answers, const uint64_t* legal) noexcept nogil:
    return answers <= MOST_TABULATED and (
        table_lines(answers, count_guesses(game, legal)) <= MOST_LINES
    )


cdef inline void tabulate(
    Confuser* confuser, const Position* position, const uint64_t* legal
) noexcept nogil:
    """Begin on a position, with all its legal guesses open."""
    cdef Confusions* table = &confuser.table
    cdef int place
    find_agreement(confuser.finest.questions, position.answers, position.size, &confuser.agreement)
    list_answers(confuser, position)
    list_legal(confuser, legal)
    confuser.context.game.kernels.fill_confusions(table)
    memset(confuser.open_guesses, 0, 8 * table.length)
    memset(confuser.open_guesses, 0xFF, table.guesses // 8)
    for place in range(table.guesses // 8 * 8, table.guesses):
        add(confuser.open_guesses, place)
    confuser.context.work += LISTING_WORK * table.guesses
    confuser.context.work += FILLING_WORK * table_lines(table.size, table.guesses)


cdef inline void list_answers(Confuser* confuser, const Position* position) noexcept nogil:
    """Make the table's rows, sorted by traits so that neighbours are alike.

    A core is the first few answers of a group. The more alike they are, the more guesses leave it
    whole.
    """
    cdef const Game* game = confuser.context.game
    cdef Confusions* table = &confuser.table
    cdef uint64_t keys[MOST_TABULATED]
    cdef int answer, slot, i
    for i in range(position.size):
        keys[i] = <uint64_t>game.traits[position.answers[i]] << 16 | position.answers[i]
    qsort(keys, position.size, 8, by_key)
    memset(confuser.saying_yes, 0, game.questions * sizeof(Places))
    memset(&table.everyone, 0, sizeof(Places))
    table.size, table.slots = position.size, 0
    for i in range(position.size):
        answer = <uint16_t>keys[i]
        confuser.listed[i] = game.guess_of[answer]
        confuser.rows[i] = describe(confuser.describer, i, answer, confuser.agreement.all_yes)
        table.slots = max(table.slots, confuser.rows[i].count)
        add(table.everyone.bits, i)
        for slot in range(game.slots):
            add(confuser.saying_yes[asked_by(game, confuser.listed[i])[slot]].bits, i)
    confuser.saying_yes[filler_of(game)] = table.everyone


cdef inline int by_key(const void* first, const void* second) noexcept nogil:
    return -1 if (<const uint64_t*>first)[0] < (<const uint64_t*>second)[0] else 1


cdef inline void list_legal(Confuser* confuser, const uint64_t* legal) noexcept nogil:
    """List the other legal guesses after the candidates, and the dominated ones last."""
    cdef const Game* game = confuser.context.game
    cdef Confusions* table = &confuser.table
    cdef uint64_t* others = confuser.unlisted
    # A letter that all the candidates have splits nothing, but hard mode may come to require it. So
    # only the letters that none has are silent, and a dominating guess is legal where the other is.
    cdef int choice = choose_letters(confuser.finest, confuser.agreement.any_yes, NULL)
    cdef const uint64_t* finest = list_for(confuser.finest, choice).members
    cdef int count = table.size, word, i
    memcpy(others, legal, 8 * game.words)
    for i in range(table.size):
        remove(others, confuser.listed[i])
    for word in range(game.words):
        count += list_members_from(others[word] & finest[word], word, confuser.listed + count)
    table.splitters = count
    for word in range(game.words):
        count += list_members_from(others[word] & ~finest[word], word, confuser.listed + count)
    memset(confuser.guesses, 0, list_bytes(game, count))
    list_guesses(game, confuser.listed, count, confuser.guesses)
    table.guesses, table.length = count, confuser.guesses.words
    table.askers = confuser.guesses.askers


cdef inline uint64_t making_groups(const Confusions* table, int groups, int word) noexcept nogil:
    """One 64-bit word of the set of guesses that make exactly this many groups."""
    cdef uint64_t guesses = ~<uint64_t>0, bits
    cdef int crowded = table.size - groups, plane
    for plane in range(CROWD_PLANES):
        bits = table.crowded[plane * table.length + word]
        guesses &= bits if crowded >> plane & 1 else ~bits
    return guesses


cdef inline Trial count_shortfall(Confuser* confuser, int place, int need) noexcept nogil:
    """Add up the shortfalls of the groups of the guess at this place, no further than `need`."""
    cdef const Game* game = confuser.context.game
    cdef const int32_t* asked = asked_by(game, confuser.listed[place])
    cdef int32_t telling[MOST_SLOTS]
    cdef Trial trial
    cdef int slot
    trial.asked, trial.count, trial.need, trial.whole = telling, 0, need, confuser.whole
    for slot in range(game.slots):
        telling[trial.count] = asked[slot]
        trial.count += has(confuser.agreement.any_yes, asked[slot])
    memcpy(confuser.whole, confuser.open_guesses, 8 * confuser.table.length)
    game.kernels.count_shortfall(&confuser.table, &trial)
    confuser.context.work += TRIAL_WORK + trial.pairs_read * lines_for(confuser.table.splitters)
    return trial
