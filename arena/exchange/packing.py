"""From a record to an imported debate, for formats that know only statements and relations."""

from dataclasses import replace
from itertools import product

from arena.core.record import Claim, Record, Relation, Wording
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from arena.features.importing.layering import in_writing_order
from arena.messages import _


def standing(claim: Claim) -> list[Wording]:
    """A claim's current wordings. More than one means branches."""
    replaced = {parent for wording in claim.wordings for parent in wording.parents}
    return [wording for wording in claim.wordings if wording.id not in replaced]


def packed(record: Record) -> ImportedDebate:
    """The outermost debate, without what is concealed, erased or overruled.

    Each branch is a statement. So is an earlier wording on which a relation was made, since nobody's
    support is carried over to words that they never read.
    """
    debate = record.debates[0]
    names = {person.id: person.name for person in record.people}
    relations = [relation for relation in debate.relations if not relation.overruled]
    linked = {wording for each in relations for wording in each.source_wordings + each.target_wordings}
    readable = {w.id for claim in debate.claims for w in claim.wordings if w.words.text is not None}
    # The keys that stand for each claim and relation.
    keys = {claim.id: [w.id for w in standing(claim) if w.id in readable] for claim in debate.claims}

    imported: dict[str, list[ImportedRelation]] = {}
    for relation in in_writing_order(debate):
        if isinstance(relation, Relation) and not relation.overruled:
            sources = [key for key in relation.source_wordings if key in readable]
            targets = [key for key in relation.target_wordings if key in readable]
            ends = product(
                sources if relation.source_wordings else keys.get(relation.source, []),
                targets if relation.target_wordings else keys.get(relation.target, []),
            )
            imported[relation.id] = [
                ImportedRelation(f"{relation.id}-{n}", source, relation.kind, target, relation.jointly)
                for n, (source, target) in enumerate(ends)
            ]
            keys[relation.id] = [each.key for each in imported[relation.id]]

    statements = []
    for claim in debate.claims:
        answered = [key for key in claim.seen if key in linked and key in readable]
        parent = next(iter(answered or keys.get(claim.reply_to or "", [])), None)
        for wording in claim.wordings:
            stands = wording.id in keys[claim.id]
            if wording.words.text is not None and (stands or wording.id in linked):
                gone = claim.no_longer_held
                label = _("No longer held") if gone else claim.label.text if claim.label else None
                label = label if stands else _("An earlier wording")
                statement = Statement(
                    wording.id, wording.words.text, parent, names[claim.by], label, claim.kind
                )
                position = claim.position and stands and not gone
                statements.append(replace(statement, position=position, no_longer_held=gone))
    question, briefing = debate.wordings[-1].words.text, debate.briefing.text if debate.briefing else None
    return ImportedDebate(
        question, briefing, statements, [each for it in relations for each in imported[it.id]]
    )
