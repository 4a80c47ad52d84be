"""Short ways to get words into a debate."""


def accept(person, draft):
    return person.confirm(draft.id, {proposition.id: "accept" for proposition in draft.propositions})


def say(person, debate, text, **how):
    """Publish a one-piece text, and return its claim's id."""
    (claim,) = accept(person, person.submit(debate, text, **how)).claims
    return claim.id
