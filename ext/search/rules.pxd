"""The switches of the pruning rules. The manual proves each rule under its name.

A technique that prunes makes its own `Rule`, and nothing else turns it on or off, except that a
search can be asked to go without some rules.
"""

from libc.stdint cimport uint64_t


cdef enum:
    MOST_RULES = 32

cdef struct Rule:
    const char* name
    bint on
    uint64_t fired  # how often it has acted

cdef struct Rules:  # of one thread's search
    Rule each[MOST_RULES]
    int count


cdef inline Rule* add_rule(Rules* rules, const char* name, bint holds) except NULL:
    """A switch that is on if the rule `holds` for this problem."""
    assert rules.count < MOST_RULES
    rules.each[rules.count] = Rule(name, holds, 0)
    rules.count += 1
    return &rules.each[rules.count - 1]


cdef inline bint fires(Rule* rule, bint applies) noexcept nogil:
    """Whether the rule applies and is on."""
    if applies and rule.on:
        rule.fired += 1
        return True
    return False


cdef inline dict firings(const Rules* rules):
    """How often each rule has acted, by its name."""
    return {rules.each[i].name.decode(): rules.each[i].fired for i in range(rules.count)}


cdef inline int go_without(Rules* rules, names) except -1:
    """Turn off the rules with these names."""
    known = list(firings(rules))
    for name in names:
        rules.each[<int>known.index(name)].on = False
    return 0
