"""Checks a certificate. It shares no code with the engine, the prover or optree's own rules.

docs/proofs/certificates.md has the mathematics. Read in this order:

    game.py       replies and legal guesses
    statement.py  what is to be proven, and the cost of the tree
    weights.py    costs as whole numbers, and the bounds from counting
    claims.py     how a claim is checked, with ext/verify/recount.h to count groups
    cores.py      the sums of cores, with ext/verify/cores.h
    verify.py     the file, and the conclusion
"""
