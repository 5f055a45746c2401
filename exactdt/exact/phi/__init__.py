"""A user's impurity: reading its formula, cutting it into smooth pieces, and proving its shape."""
