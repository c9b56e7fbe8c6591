"""The calculator: pure functions that price a step or a defence from Charts."""
