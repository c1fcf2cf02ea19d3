"""The library behind the course: the Towers of Hanoi, word ladders, and one search."""
