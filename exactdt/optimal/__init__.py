"""The least size and height of a tree: the engines, behind one interface."""
