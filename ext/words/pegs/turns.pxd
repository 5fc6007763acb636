"""The branch and bound of a peg game whose cost is the number of guesses. Start here.

It has the contract and the steps of words/search.pxd, which hands its positions over. Pegs have a
recursion of their own because their replies are few: the sizes of a guess's groups then say far
more than their number, and a candidate's reply is quicker to work out than to fetch from a table.

It needs every code, equal masses, and weights that rise by equal steps up to a forbidden loss. All
bounds here are in turns (see survey.pxd), and so it has keys of its own in the memo.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from kernels.kernels cimport LINE, MOST_PLACES, MOST_TERMS, Board
from search.contracts cimport ensure
from search.costs cimport INFINITE, cost_t, plus, share, units_to_reach
from search.keys cimport key_t, random_keys
from search.knowledge cimport EXACT, NO_HINT, SCANNED, SIZED, Knowledge
from search.levels cimport Level
from search.memo cimport Memo
from search.rules cimport Rule, fires
from words.context cimport Context, allocate, must_halt, new_rule
from words.game cimport ANY_GUESS, CANDIDATES_ONLY, Game
from words.pegs.codes cimport pegs_of
from words.pegs.images cimport key_of_image
from words.pegs.survey cimport (
    Surveyor, may_split_well, new_surveyor, set_board, survey, try_candidates, turns_by_size,
)
from words.pegs.symmetry cimport Symmetry, find_symmetries, forget_classes, is_first_of_its_class
from words.position cimport Position, Split, is_open, recall, remember


cdef enum:
    MOST_LABELS = (MOST_PLACES + 1) * (MOST_PLACES + 2) // 2
    # A smaller position is surveyed again sooner than it is found in the memo.
    REMEMBERED = 5
    REMEMBERED_IF_STRICT = 32
    SORTED = 8  # guesses are taken best first. After those, the order hardly matters
    FEW_LISTED = 4  # guesses are tried sooner than the position's symmetries are found
    # In the units of `context.work`:
    TRY_WORK = 400
    IMAGE_WORK = 150

cdef struct Turn:  # for the one position at each depth that is being searched
    uint32_t* listed  # its guesses, as `survey` lists them
    uint8_t* lanes  # its candidates, for the kernel
    Board board
    Position* groups  # of the guess that is being tried
    uint16_t* answers  # theirs

cdef struct Pegs:
    Context* context
    Memo* memo
    Symmetry* symmetry
    Rule* rule
    Rule* images_rule
    Surveyor* surveyor
    cost_t step  # of the weights
    const key_t* keys  # by the guesses that are left
    Turn* turns  # by depth
    uint8_t* labels  # of one guess, for each candidate
    int32_t* ratings  # for promising.pxd


cdef inline Pegs* new_pegs(Context* context, Memo* memo, Symmetry* symmetry) except NULL:
    cdef const Game* game = context.game
    cdef Pegs* pegs = <Pegs*>allocate(context, 1, sizeof(Pegs))
    cdef bint fits = (
        game.codes != NULL and game.codes.places <= MOST_PLACES
        and 2 * game.codes.places * game.codes.symbols <= MOST_TERMS
        and (game.legality == ANY_GUESS or game.legality == CANDIDATES_ONLY)
    )
    pegs.context, pegs.memo, pegs.symmetry = context, memo, symmetry
    pegs.step = even_step(context) if fits else 0
    pegs.rule = new_rule(context, "turns", pegs.step > 0)
    pegs.images_rule = new_rule(context, "images")
    if not pegs.rule.on:
        return pegs
    cdef Surveyor* surveyor = new_surveyor(context)
    pegs.surveyor, pegs.keys = surveyor, random_keys(&context.arena, "turns", context.last + 1)
    pegs.labels = <uint8_t*>allocate(context, game.answers + LINE, 1)
    pegs.ratings = <int32_t*>allocate(context, game.guesses + LINE, 4)
    pegs.turns = <Turn*>allocate(context, context.last, sizeof(Turn))
    for depth in range(context.last):
        pegs.turns[depth].listed = <uint32_t*>allocate(context, game.guesses + 1, 4)
        pegs.turns[depth].lanes = <uint8_t*>allocate(context, game.codes.places, surveyor.stride)
        pegs.turns[depth].groups = <Position*>allocate(context, surveyor.labels, sizeof(Position))
        pegs.turns[depth].answers = <uint16_t*>allocate(context, game.answers, 2)
    return pegs


cdef inline cost_t even_step(const Context* context) noexcept nogil:
    """By how much each weight passes the one before, or 0 unless that is even up to an inf."""
    cdef const Level* levels = context.levels
    cdef int depth
    if context.last < 2 or not context.rising or levels[context.last].weight < INFINITE:
        return 0
    cdef cost_t step = levels[1].weight - levels[0].weight
    for depth in range(1, context.last):
        if levels[depth].weight - levels[depth - 1].weight != step:
            return 0
    return step if levels[context.last - 1].weight < INFINITE else 0


cdef inline cost_t value_of_pegs(Pegs* pegs, Position* position, cost_t beta) noexcept nogil:
    """`value`, in the weights' own units."""
    cdef Position own = in_turns(pegs, position)
    pegs.rule.fired += 1
    find_turns(pegs, &own, to_turns(pegs, position, beta))
    if not pegs.context.halted:
        position.known.bound = max(position.known.bound, to_cost(pegs, position, own.known.bound))
        position.known.most = own.known.most
        if own.known.stage == EXACT:
            position.known.stage = EXACT
        remember(pegs.memo, position)  # play-outs look for it under its usual key
    return position.known.bound


cdef inline cost_t cost_of_peg_guess(
    Pegs* pegs, const Position* position, int guess, cost_t beta, bint shallow
) noexcept nogil:
    """`cost_of_guess`, in the weights' own units."""
    cdef Position own = in_turns(pegs, position)
    cdef Turn* turn = &pegs.turns[position.depth]
    pegs.rule.fired += 1
    turn.board = set_board(pegs.surveyor, position, turn.lanes)
    beta = to_turns(pegs, position, beta)
    return to_cost(pegs, position, turns_of_guess(pegs, &own, guess, beta, shallow))


cdef inline Position in_turns(Pegs* pegs, const Position* position) noexcept nogil:
    """A copy of the position with what its size and the memo say of its turns."""
    cdef Position own = position[0]
    size_up(pegs, &own, position.known.most)
    look_up(pegs, &own)
    return own


cdef inline cost_t to_cost(const Pegs* pegs, const Position* position, cost_t turns) noexcept nogil:
    if turns == INFINITE:
        return INFINITE
    cdef cost_t first = pegs.context.levels[position.depth].weight
    return first * position.size + pegs.step * (turns - position.size)


cdef inline cost_t to_turns(const Pegs* pegs, const Position* position, cost_t beta) noexcept nogil:
    """The fewest turns that cost beta or more."""
    if beta == INFINITE:
        return INFINITE
    return position.size + units_to_reach(beta, to_cost(pegs, position, position.size), pegs.step)


cdef inline void size_up(const Pegs* pegs, Position* position, int most) noexcept nogil:
    """Its first bound. Guessing one of two candidates meets it."""
    cdef int size = position.size, left = pegs.context.last - position.depth
    most = min(most, size)
    cdef cost_t bound = turns_by_size(pegs.surveyor, size, most, left)
    position.known = Knowledge(bound, NO_HINT, most, EXACT if size <= 2 else SIZED)


cdef inline bint is_memorable(const Pegs* pegs, const Position* position) noexcept nogil:
    return position.size >= (REMEMBERED_IF_STRICT if pegs.surveyor.is_strict else REMEMBERED)


cdef inline void note(Pegs* pegs, const Position* position) noexcept nogil:
    if is_memorable(pegs, position):
        remember(pegs.memo, position)


cdef inline void look_up(Pegs* pegs, Position* position) noexcept nogil:
    """Give the position its key, and add what the memo knows.

    If only candidates may be guessed, images seldom come up, and are not worth finding.
    """
    if not is_memorable(pegs, position):
        return
    cdef const Game* game = pegs.context.game
    cdef key_t key = pegs.keys[pegs.context.last - position.depth]
    cdef int i
    if fires(pegs.images_rule, not pegs.surveyor.is_strict):
        key ^= key_of_image(game.codes, position)
        pegs.context.work += IMAGE_WORK + 4 * position.size
    else:
        for i in range(position.size):
            key ^= game.answer_keys[position.answers[i]]
    position.key = key
    recall(pegs.memo, position)
    if not pegs.surveyor.is_strict:
        position.known.hint = NO_HINT  # it may be that of an image


cdef inline cost_t find_turns(Pegs* pegs, Position* position, cost_t beta) noexcept nogil:
    """The fewest turns of any tree. The position must have been through `look_up`."""
    cdef Turn* turn = &pegs.turns[position.depth]
    cdef cost_t best = beta

    # 1. Perhaps a bound settles it.
    if not is_open(position, beta):
        return position.known.bound
    if may_split_well(pegs.surveyor, position):
        try_candidates(pegs.surveyor, position)
    if is_open(position, beta) and position.known.stage < SCANNED:
        survey(pegs.surveyor, position, 0, NULL)

    if is_open(position, beta):
        # 2. The guess with the least delay often meets the bound, and is a good start if not.
        turn.board = set_board(pegs.surveyor, position, turn.lanes)
        if position.known.hint != NO_HINT:
            best = min(best, turns_of_guess(pegs, position, position.known.hint, best, False))

        # 3. Try every other guess that could do better.
        if best > position.known.bound and not pegs.context.halted:
            best = best_of_the_rest(pegs, position, best)
        if pegs.context.halted:
            return best
        if best < beta:
            ensure(best >= position.known.bound, "no tree takes fewer turns than a bound")
            position.known.stage = EXACT
        position.known.bound = max(position.known.bound, best)  # a new survey may have passed beta

    # 4. Remember the outcome.
    note(pegs, position)
    return position.known.bound


cdef inline cost_t best_of_the_rest(Pegs* pegs, Position* position, cost_t best) noexcept nogil:
    """The fewest turns of a guess, or `best` if none takes fewer. The hint has been tried."""
    cdef uint32_t* listed = pegs.turns[position.depth].listed
    cdef cost_t least = 2 * position.size - 1
    cdef int tried = position.known.hint, guess, i
    cdef int count = survey(pegs.surveyor, position, best, listed)
    count = keep_distinct(pegs.symmetry, position, listed, count)
    for i in range(count):
        if best <= position.known.bound or pegs.context.halted:
            break
        if i < SORTED:
            put_least_first(listed + i, count - i)
        guess = <uint16_t>listed[i]
        if least + (listed[i] >> 16) < best and guess != tried:
            best = min(best, turns_of_guess(pegs, position, guess, best, False))
    return best


cdef inline int keep_distinct(
    Symmetry* symmetry, const Position* position, uint32_t* listed, int count
) noexcept nogil:
    cdef int kept = 0, i
    if count <= FEW_LISTED or not find_symmetries(symmetry, position):
        return count
    for i in range(count):
        listed[kept] = listed[i]
        kept += is_first_of_its_class(symmetry, <uint16_t>listed[i])
    forget_classes(symmetry)
    return kept


cdef inline void put_least_first(uint32_t* listed, int count) noexcept nogil:
    cdef int i
    for i in range(1, count):
        if listed[i] < listed[0]:
            listed[0], listed[i] = listed[i], listed[0]


cdef inline cost_t turns_of_guess(
    Pegs* pegs, const Position* position, int guess, cost_t beta, bint shallow
) noexcept nogil:
    """Each stage raises the groups' bounds, and does nothing once their total has reached beta."""
    cdef Position* group
    cdef cost_t before
    cdef int i
    pegs.context.nodes += 1
    if must_halt(pegs.context):
        return INFINITE
    cdef Split groups = split(pegs, position, guess)
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and may_split_well(pegs.surveyor, group):
            before = group.known.bound
            try_candidates(pegs.surveyor, group)
            groups.total = plus(groups.total, group.known.bound - before)
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and group.known.stage != EXACT:
            before = group.known.bound
            look_up(pegs, group)
            groups.total = plus(groups.total, group.known.bound - before)
    for i in range(groups.count):
        group = &groups.groups[i]
        if groups.total < beta and group.known.stage < SCANNED:
            before = group.known.bound
            survey(pegs.surveyor, group, 0, NULL)
            note(pegs, group)
            groups.total = plus(groups.total, group.known.bound - before)
    if not shallow:
        search_groups(pegs, &groups, beta)
    return groups.total


cdef inline Split split(Pegs* pegs, const Position* position, int guess) noexcept nogil:
    """The groups with their first bounds, largest first. Those of one or two are not listed."""
    cdef const Game* game = pegs.context.game
    cdef Turn* turn = &pegs.turns[position.depth]
    cdef Split result = Split(position.size, turn.groups, 0)
    cdef const uint16_t* candidates = position.answers
    cdef uint16_t* answers = turn.answers
    cdef uint8_t* labels = pegs.labels
    cdef uint32_t places[MOST_LABELS]
    cdef uint32_t order[MOST_LABELS]  # a group's size times 2**16, plus where it starts
    cdef uint32_t end = 0, size
    cdef int win = pegs.surveyor.labels - 1, count = position.size, few = 0, place, i, j
    game.kernels.reply_to(&turn.board, pegs_of(game.codes, game.codes.of_guess, guess), labels)
    pegs.context.work += TRY_WORK + 2 * count
    memset(places, 0, (win + 1) * sizeof(uint32_t))
    for i in range(count):
        places[labels[i]] += 1
    for i in range(win):
        size, places[i] = places[i], end
        order[result.count] = size << 16 | end
        result.count += size > 2
        few = max(few, size if size <= 2 else 0)
        result.total += 2 * size - 1 if 0 < size <= 2 else 0
        end += size
    places[win] = end
    if few > pegs.context.last - position.depth - 1:
        result.total = INFINITE
    for i in range(count):
        place = places[labels[i]]
        places[labels[i]] = place + 1
        answers[place] = candidates[i]
    for i in range(result.count):
        place = 0
        for j in range(result.count):
            place += order[j] > order[i]
        result.groups[place].answers = answers + <uint16_t>order[i]
        result.groups[place].size, result.groups[place].depth = order[i] >> 16, position.depth + 1
        size_up(pegs, &result.groups[place], position.known.most)
        result.total = plus(result.total, result.groups[place].known.bound)
    return result


cdef inline void search_groups(Pegs* pegs, Split* groups, cost_t beta) noexcept nogil:
    """Search the groups, smallest first, until all are exact or their total reaches beta.

    Each is asked for an equal share of what is missing. A large group has more to give, but each
    step of its bound takes so much more work that asking it for more was found to be slower.
    """
    cdef Position* group
    cdef cost_t before, target
    cdef int waiting, i
    while groups.total < beta:
        waiting = 0
        for i in range(groups.count):
            waiting += groups.groups[i].known.stage != EXACT
        if waiting == 0:
            return
        for i in range(groups.count - 1, -1, -1):
            group = &groups.groups[i]
            if group.known.stage != EXACT and groups.total < beta:
                before = group.known.bound
                target = beta
                if beta < INFINITE:
                    target = before + share(beta - groups.total, 1, waiting)
                groups.total = plus(groups.total, find_turns(pegs, group, target) - before)
                waiting -= 1
                if pegs.context.halted:
                    return
