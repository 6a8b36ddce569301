"""Which episodes stay, and what of them.

keep.py has the keep rules, and says how to add one. cues.py finds the episodes that a cue can get. evict.py decides
whether the rest go or fade, and fits --max-size. fade.py says what a faded episode holds.
"""
