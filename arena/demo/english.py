"""An invented town argues about its main shopping street."""

from arena.demo import english_crowd
from arena.demo.script import Child, Evidence, Neighbour, Script, Side

SCRIPT = Script(
    name="{} (invented)",
    host="Helen",
    passer_by="Rob",
    voter="Resident {}",
    question="What should the town do about cars on Mill Street?",
    briefing=(
        "This debate is invented, and so are its people, places and figures. "
        "Mill Street has forty shops, a surgery and sixty parking spaces. It is to be resurfaced next spring."
    ),
    sides=(
        Side(
            name="Close it",
            speaker="Maya",
            opening="We should close Mill Street to cars because traffic keeps shoppers away.",
            position="close Mill Street",
            reason="keeps shoppers away",
            evidence=Evidence(
                "Footfall rose by a fifth during the two car-free weeks last June.",
                {
                    "source": "Council footfall counter",
                    "sample": "14 days",
                    "temporal_validity": "Summer only",
                },
            ),
            ground="Parents with small children hurry past the shops on those narrow pavements.",
            objection="Lower speeds and wider pavements could bring those shoppers back without a ban.",
            crowd=english_crowd.CLOSE,
        ),
        Side(
            name="Keep it open",
            speaker="Tom",
            opening="We should keep Mill Street open to cars because village customers depend on driving in.",
            position="keep Mill Street open",
            reason="depend on driving",
            evidence=Evidence(
                "Four in ten customers surveyed at the tills had come by car from a village.",
                {
                    "source": "Traders' association survey",
                    "sample": "310 customers in 12 shops",
                    "conflict_of_interest": "I own one of the shops",
                },
            ),
            ground="Drivers will not walk five minutes from the station car park.",
            objection="Eastwick kept its village trade after moving its parking off the high street.",
            crowd=english_crowd.OPEN,
        ),
        Side(
            name="Weekends only",
            speaker="Priya",
            opening="We should close Mill Street only at weekends because weekday visitors need door access.",
            position="only at weekends",
            reason="need door access",
            evidence=Evidence(
                "About thirty patients are dropped at the surgery door each weekday.",
                {"source": "Reception's tally", "methodology": "Counted by hand for one week"},
            ),
            ground="Many of the surgery's patients cannot manage the hill from the bus stop.",
            objection="A part-time closure leaves no room for permanent trees, seats or wider pavements.",
            crowd=english_crowd.WEEKENDS,
        ),
    ),
    neighbour=Neighbour(
        speaker="Owen",
        contrast="The street is packed on Saturdays, but it is dead in the evening.",
        reworded="dead in the evening",
        branches=("The street is empty after six.", "The street is empty on winter evenings."),
        merged="The street is empty after six in winter.",
        proposal="The street is empty after six from November to March.",
        evidence=Evidence(
            "Only two of the forty shops stay open after six.",
            {
                "source": "Opening hours on the shop doors",
                "reproducibility": "Anyone can walk along and look",
            },
        ),
        hasty_cause="The bank closed in May, so the market moved to the square.",
        mistaken="market moved",
        distorted_question="Nobody has thought about the side streets.",
        question="Which side streets would be affected by each plan?",
    ),
    verified_note="I walked the street on Tuesday and counted the same two.",
    unresolved_note="The June figures cannot be separated from the food festival that month.",
    differing_notes=(
        "I recounted the forms and got the same share.",
        "The shops that took part chose themselves.",
    ),
    aside="The library is looking for volunteers on Thursdays.",
    abuse="Everyone in this debate is an idiot.",
    why_concealed="An insult aimed at the other participants.",
    left_draft="I have half a thought about cycle racks.",
    child=Child(
        question="Could slower traffic do as much for the shops as a ban?",
        positions=(
            "Even slow cars take up the space that stalls and tables need.",
            "A walking-pace limit would calm the street without losing passing trade.",
        ),
        poll="Which is closer to your view of slower traffic?",
    ),
    poll="Which plan do you prefer for Mill Street?",
    themes={
        "Trade and jobs": "café|jobs|spend|customers|retail|empty shops|shoppers|bear it|market|timber",
        "Getting there": "bus |badge|drive|driving|door|patients|surgery|Deliveries|just go",
        "Traffic and safety": "buggy|pavement|air |idle|crossing|too fast|traffic|noisy",
        "Trying it out": "planters|undo|one summer|for a year|over with|part of the week|get everything",
    },
    opposites=("Parking on Mill Street is cheap.", "Parking on Mill Street is expensive."),
    note="Pick a theme, read what each side says about it, and answer one point. We meet on the 14th.",
)
