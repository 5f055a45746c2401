"""Named quantities of a function, as statements and sweeps use them."""
