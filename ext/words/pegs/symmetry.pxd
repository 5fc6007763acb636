"""Symmetry rule: of the guesses that a position's symmetries map onto each other, one is tried.

A *symmetry* is a move (see codes.pxd) that maps the candidates onto themselves. It does the same to
the legal guesses, which are all the codes or just the candidates. So a guess and its image cost the
same. After 1122 in Mastermind, whatever the reply, one may exchange the first two places, or the
last two, or any two of the symbols 3 to 6, or 1 with 2 and the two halves. That leaves 66 of the
1,296 guesses.

A position may have thousands of symmetries, but a few *generators* give them all. Places and
symbols are called *points* here. For each point, from the last to the first, a symmetry is sought
that keeps all earlier points and takes this one somewhere new. Each is checked on every candidate.
Missing one would only cost time.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from search.rules cimport Rule
from words.context cimport Context, allocate, new_rule
from words.pegs.codes cimport MOST_POINTS, Codes, moved, pegs_of, tabulate_move
from words.pegs.profile cimport Profile, find_profile
from words.position cimport Position, holds_answer
from words.shortlist cimport Shortlist


cdef enum:
    MOST_STEPS = 200  # in the search for one generator. True symmetries are found in far fewer
    PROFILE_WORK = 200  # in the units of `context.work`

cdef struct Symmetry:
    Context* context
    const Codes* codes
    Rule* rule
    const Position* position
    Profile profile
    uint8_t image[MOST_POINTS]  # of the move that is being built: see `tabulate_move`
    int steps_left
    int32_t* generators  # tabulated
    int count
    uint8_t* is_covered  # by guess: whether it is the image of one that is kept. 0 between uses
    uint32_t* covered  # the same, as a list
    int covered_count


cdef inline Symmetry* new_symmetry(Context* context) except NULL:
    cdef const Codes* codes = context.game.codes
    cdef Symmetry* symmetry = <Symmetry*>allocate(context, 1, sizeof(Symmetry))
    symmetry.context, symmetry.codes = context, codes
    symmetry.rule = new_rule(context, "symmetry", codes != NULL)
    if codes:
        symmetry.generators = <int32_t*>allocate(
            context, MOST_POINTS * codes.places * codes.symbols, 4
        )
        symmetry.is_covered = <uint8_t*>allocate(context, context.game.columns, 1)
        symmetry.covered = <uint32_t*>allocate(context, context.game.columns, 4)
    return symmetry


cdef inline void drop_twins(Symmetry* symmetry, Shortlist* shortlist) noexcept nogil:
    """Keep the first guess of each class on a new shortlist."""
    cdef int kept = 0, i
    if shortlist.count < 2 or not find_symmetries(symmetry, shortlist.position):
        return
    for i in range(shortlist.count):
        shortlist.options[kept] = shortlist.options[i]
        kept += is_first_of_its_class(symmetry, shortlist.options[i].guess)
    forget_classes(symmetry)
    shortlist.count, shortlist.ordered = kept, min(shortlist.ordered, kept)


cdef inline bint is_first_of_its_class(Symmetry* symmetry, int guess) noexcept nogil:
    """Whether no guess that was asked about since `forget_classes` is equal to it by symmetry."""
    cdef const Codes* codes = symmetry.codes
    cdef int done = symmetry.covered_count, pegs = codes.places * codes.symbols, image, i
    if symmetry.is_covered[guess]:
        symmetry.rule.fired += 1
        return False
    cover(symmetry, guess)
    while done < symmetry.covered_count:
        for i in range(symmetry.count):
            image = codes.guess_with[moved(
                symmetry.generators + i * pegs,
                pegs_of(codes, codes.of_guess, symmetry.covered[done]),
                codes.places,
            )]
            if image >= 0 and not symmetry.is_covered[image]:
                cover(symmetry, image)
        done += 1
    return True


cdef inline void cover(Symmetry* symmetry, int guess) noexcept nogil:
    symmetry.is_covered[guess] = True
    symmetry.covered[symmetry.covered_count] = guess
    symmetry.covered_count += 1


cdef inline void forget_classes(Symmetry* symmetry) noexcept nogil:
    symmetry.context.work += 2 * symmetry.covered_count * symmetry.count
    while symmetry.covered_count:
        symmetry.covered_count -= 1
        symmetry.is_covered[symmetry.covered[symmetry.covered_count]] = False


cdef inline bint find_symmetries(Symmetry* symmetry, const Position* position) noexcept nogil:
    """Find the position's generators. False if there is none, or the rule is off."""
    if not symmetry.rule.on:
        return False
    cdef const Codes* codes = symmetry.codes
    cdef int points = codes.places + codes.symbols, point, target, i
    cdef uint64_t reached[MOST_POINTS]  # by point: those that the generators so far can take it to
    symmetry.position, symmetry.count = position, 0
    find_profile(codes, position, &symmetry.profile)
    symmetry.context.work += PROFILE_WORK + 2 * position.size
    for point in range(points):
        reached[point] = <uint64_t>1 << point
        symmetry.image[point] = point - first_of_kind(codes, point)
    for point in range(points - 1, -1, -1):
        for target in range(point + 1, end_of_kind(codes, point)):
            symmetry.steps_left = MOST_STEPS
            if not reached[point] >> target & 1 and can_send(
                symmetry, point, target, (<uint64_t>1 << point) - 1
            ):
                symmetry.count += 1
                for i in range(point, points):
                    join(reached, points, i, first_of_kind(codes, i) + symmetry.image[i])
    return symmetry.count > 0


cdef inline bint can_send(Symmetry* symmetry, int point, int target, uint64_t taken) noexcept nogil:
    """Whether the images of the earlier points, which are `taken`, lead on to such a symmetry.

    If so, it is left in `image`, and tabulated after the generators.
    """
    cdef const Codes* codes = symmetry.codes
    cdef int following = point + 1, other
    if taken >> target & 1 or not is_alike(symmetry, point, target) or symmetry.steps_left <= 0:
        return False
    symmetry.steps_left -= 1
    symmetry.image[point] = target - first_of_kind(codes, point)
    if following == codes.places + codes.symbols:
        return keeps_the_candidates(symmetry)
    for other in range(first_of_kind(codes, following), end_of_kind(codes, following)):
        if can_send(symmetry, following, other, taken | <uint64_t>1 << target):
            return True
    return False


cdef inline bint is_alike(const Symmetry* symmetry, int point, int target) noexcept nogil:
    """Whether the profile lets the point go to the target. The places get their images first."""
    cdef const Profile* profile = &symmetry.profile
    cdef int places = symmetry.codes.places, symbols = symmetry.codes.symbols, place
    if profile.marks[point] != profile.marks[target]:
        return False
    for place in range(places if point >= places else 0):
        if (
            profile.counts[place * symbols + point - places]
            != profile.counts[symmetry.image[place] * symbols + target - places]
        ):
            return False
    return True


cdef inline bint keeps_the_candidates(Symmetry* symmetry) noexcept nogil:
    """Whether the move in `image` maps each candidate to one. No two have the same image."""
    cdef const Codes* codes = symmetry.codes
    cdef const Position* position = symmetry.position
    cdef int32_t* move = symmetry.generators + symmetry.count * codes.places * codes.symbols
    cdef int value, i
    tabulate_move(codes, symmetry.image, move)
    for i in range(position.size):
        value = moved(move, pegs_of(codes, codes.of_answer, position.answers[i]), codes.places)
        if not holds_answer(position, codes.answer_with[value]):
            return False
    symmetry.context.work += 10 * position.size
    return True


cdef inline void join(uint64_t* reached, int points, int first, int second) noexcept nogil:
    cdef uint64_t both = reached[first] | reached[second]
    cdef int point
    for point in range(points if reached[first] != both else 0):
        if both >> point & 1:
            reached[point] = both


cdef inline int first_of_kind(const Codes* codes, int point) noexcept nogil:
    """The first place, or the first symbol if the point is a symbol."""
    return 0 if point < codes.places else codes.places


cdef inline int end_of_kind(const Codes* codes, int point) noexcept nogil:
    return codes.places if point < codes.places else codes.places + codes.symbols
