"""Views as text and as pictures.

A game is drawn by the module that is named after it, or else by `general`; `make generate` lists
which in `games`. Such a module has two functions:

- `lines(view, words)` gives the text between the title and the status. It ends with the seats, each
  as one line at the margin and indented lines under it, which `cardrules play` relies on.
- `picture(view, canvas)` draws below the title, and returns the width and where it ends.
"""
