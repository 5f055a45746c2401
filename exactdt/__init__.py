"""An exact verifier for decision-tree learning on Boolean functions."""
