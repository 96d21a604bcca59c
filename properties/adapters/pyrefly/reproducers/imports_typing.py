# This module is imported by typing-through-a-star-import.py.
import typing
