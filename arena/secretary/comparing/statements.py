"""Which texts can be compared: a question asserts nothing, and "that is wrong" depends on its place."""

from . import chinese, english


def is_statement(text: str) -> bool:
    language = chinese if chinese.is_written_in(text) else english
    wording = language.plain(text)
    return not language.is_question(wording) and language.has_subject_matter(wording)
