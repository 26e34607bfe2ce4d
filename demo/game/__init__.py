"""One side's part in a fight: what it knows, what it is asked, and what it orders. Nothing here draws."""
