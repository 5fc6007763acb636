"""The commands that compare and judge strategies."""
