"""The problems as data: correct modules, their proven bugs, and the format that holds them."""
