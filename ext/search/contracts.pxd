"""Assertions for code that runs without the GIL.

They are checked if OPTREE_CHECKS is set in the environment, as it is for the tests and the
sanitizers. So the code that is tested is the code that users run, where each costs one branch that
is never taken. A broken contract ends the process, as no result could be trusted after it.
"""

cdef extern from * nogil:
    """
    #include <stdio.h>
    #include <stdlib.h>

    static int contracts_are_checked;

    __attribute__((constructor)) static void read_whether_contracts_are_checked(void) {
        contracts_are_checked = getenv("OPTREE_CHECKS") != NULL;
    }

    __attribute__((cold, noreturn, unused)) static void break_contract(const char* promise) {
        fprintf(stderr, "optree has a fault. It should hold that %s.\\n", promise);
        abort();
    }

    #define is_checking() __builtin_expect(contracts_are_checked, 0)
    #define ensure(holds, promise) (is_checking() && !(holds) ? break_contract(promise) : (void)0)
    """
    bint is_checking()  # put a check that takes work under `if is_checking():`
    void ensure(bint holds, const char* promise)
