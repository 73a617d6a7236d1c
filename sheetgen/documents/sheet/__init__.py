"""Character sheets on paper: an account's frames are measured as blocks, arranged, and drawn.

Lengths are in rem throughout, so that they hold for any size of type.
"""
