"""The game against a setter who knows the strategy. docs/equilibrium.md explains the method."""
