"""What goes wrong, and the changes and oddities that do no harm."""
