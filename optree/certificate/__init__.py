"""Proofs that no tree is cheaper: `write` makes them, and `verifier` checks them.

Nothing is imported here, so that the verifier never loads the prover.
"""
