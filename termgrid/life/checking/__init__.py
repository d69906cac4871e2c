"""Checking someone's own Life.

    output -> sheet -> search -> layout -> boards -> placement -> tracking -> trial -> comparison

The search finds the start or a successor among the characters. A layout reads the boards that
follow. A placement says where the field lies on them, and tracking gives each board a generation.
"""
