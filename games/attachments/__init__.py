"""Recordings and pictures: how they are encoded, kept and limited."""
