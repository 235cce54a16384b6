"""Views as text and as pictures.

Each game is drawn by the module that is named after it, which has two functions:

- `lines(view, words)` gives the text between the title and the status. It ends with the seats, each
  as one line at the margin and indented lines under it, which `cardrules play` relies on.
- `picture(view, canvas)` draws below the title, and returns the width and where it ends.

The views' methods call this package, so it imports `views` only for type checkers.
"""
