"""The model of the rules as a program, with faults that can be switched on by name.

It shares no code with cardrules, so it measures what `cardrules check` finds in another program.
Each fault is a small subclass of one of the model's games.
"""

from .conventions import CONVENTIONS
from .faults import FAULTS
from .program import Program

__all__ = ["CONVENTIONS", "FAULTS", "Program"]
