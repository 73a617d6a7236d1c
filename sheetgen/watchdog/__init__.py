"""Stops work that must not go on: past its time limit, or overtaken by a newer save."""
