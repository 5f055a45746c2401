"""Decision trees, stored with shared subtrees."""
