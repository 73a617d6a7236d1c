"""How a new character's ratings, picks and things are paid for.

A file holds only finished numbers, so a character is legal if there is any way to explain them.

- terms.py: what may give each rating its value: budgets, and the choices that options offer.
- routes.py: every way to reach one rating's value by choices and whole purchases.
- ledger.py: the best combination of those routes. What they leave is bought a point at a time,
  which bill.py sets as a puzzle, and sharing.py solves with the flows of flow.py.
- causes.py: why an account doesn't add up.
- room.py: whether one rating could have another value.
- filling.py: rises that would use up what is left.
"""
