"""Wanderers. Numbers such as W6 name the rulings on its rules page."""
