"""What the seats are called, and how they look."""

# From Okabe and Ito's palette for colour-blind readers. Each name has an initial of its own.
SHADES = {"Blue": "#0072b2", "Orange": "#e69f00", "Green": "#009e73", "Pink": "#cc79a7"}

COLOURS = tuple(SHADES)
