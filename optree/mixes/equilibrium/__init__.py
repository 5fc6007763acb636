"""The game against a setter who knows the strategy. docs/proofs/methods.md explains the method."""
