"""Checks a certificate. It shares no code with the engine, the prover or optree's own rules.

docs/certificates.md has the mathematics. Read in this order:

    game.py       replies and legal guesses
    statement.py  what is to be proven, and the cost of the tree
    claims.py     the rules of inference, with ext/recount.pyx to count groups
    verify.py     the file, and the conclusion
"""
