"""Which texts can be compared: a question asserts nothing, and "that is wrong" depends on its place."""

from arena.secretary.comparing import chinese, english


def is_statement(text: str) -> bool:
    language = chinese if chinese.is_written_in(text) else english
    wording = language.plain(text)
    return not language.is_question(wording) and language.has_subject_matter(wording)


def describes_its_writer(text: str) -> bool:
    """Plainly so, as in "I am 20", and with no view in it."""
    language = chinese if chinese.is_written_in(text) else english
    return bool(language.describes_its_writer(language.plain(text)))
