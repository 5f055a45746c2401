"""Data sets: the layout of a file, the two values of a column, and labelled rows as a function."""
