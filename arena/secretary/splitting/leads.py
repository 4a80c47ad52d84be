"""Sentence-initial connectives, which link back: "So ...", "但是……", "This is because ..."."""

from dataclasses import replace

from arena.secretary.folding import has_han
from arena.secretary.kinds import is_question
from arena.secretary.lexicon import scopes
from arena.secretary.patterns import Pattern
from arena.secretary.splitting import clauses
from arena.secretary.splitting.boundaries import Boundary, Role, connective_at
from arena.secretary.splitting.chinese import senses as chinese_senses
from arena.secretary.splitting.cutting import inner_connective
from arena.secretary.splitting.english import senses as english_senses
from arena.secretary.splitting.scopes import forbids_every_cut

_RIVAL_REASON = Pattern(scopes.RIVAL_REASON)
_OPEN_SPEECH = Pattern(scopes.OPEN_SPEECH)
_FORWARD_ONLY = ("since", "as", "for", "由于")


def find_lead(previous: str, sentence: str) -> Boundary | None:
    """The connective that links `sentence` to `previous`. Its gap ends where the first piece begins."""
    if is_question(previous) or is_question(sentence) or _OPEN_SPEECH.search(previous):
        return None
    lead = connective_at(sentence, 0)
    if lead is None:
        inner = inner_connective(sentence, 0)
        return Boundary(inner[0], (0, 0), (inner[1],)) if inner and not forbids_every_cut(sentence) else None
    lead = replace(lead, mark=".")
    rest = sentence[lead.gap[1] : lead.gap[1] + clauses.WINDOW]
    if clauses.length(rest) < 2 or (lead.role is not Role.CONTRAST and forbids_every_cut(sentence)):
        return None
    return lead if _links(lead, previous[-clauses.WINDOW :], rest) else None


def _links(lead: Boundary, previous: str, rest: str) -> bool:
    is_chinese = has_han(lead.word) or has_han(rest)
    match lead.role:
        case Role.RESULT if lead.word == "so" and not is_chinese:
            # "Thanks. So, ..." changes the subject, and "So many people came" gives a degree.
            is_degree = rest.startswith(("many ", "few ", "little "))
            return clauses.has_verb(previous) and not is_degree and english_senses.introduces(lead, rest)
        case Role.RESULT | Role.CONTRAST:
            return is_chinese or english_senses.introduces(lead, rest)
        case Role.EFFECT:
            return chinese_senses.joins(lead, previous, rest)
        case Role.REASON if lead.word not in _FORWARD_ONLY and not _RIVAL_REASON.search(rest):
            if lead.word.endswith((" because", "是因为", "是由于", "原因是", "原因就是")):
                return True
            # A bare "Because ..." looks back only when no main clause of its own follows.
            if is_chinese:
                return not any(
                    sign in rest for sign in (",", " ", "所以", "就")
                ) and chinese_senses.gives_reason(rest)
            return "," not in rest and clauses.has_verb(rest) and not _holds_two_clauses(rest)
        case _:
            return False


def _holds_two_clauses(text: str) -> bool:
    return any(word in ("i", "we", "they", "he", "she") for word in clauses.tokens(text)[2:])
