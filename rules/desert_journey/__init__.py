"""Desert Journey. Numbers such as D7 name the rulings on its rules page."""
