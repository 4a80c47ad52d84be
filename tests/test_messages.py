"""The Chinese catalogue is complete and compiled, and the tool that keeps it so."""

import gettext
import re

import pytest

from arena import InvalidInput
from arena.messages import _, ngettext, speaking
from tools import messages
from tools.messages import CATALOGUE, PACKAGE

RUN_IT = "Run: make messages"


@pytest.fixture(scope="module")
def catalogue():
    return messages.read_catalogue(PACKAGE)


@pytest.fixture
def package(tmp_path):
    (tmp_path / CATALOGUE).parent.mkdir(parents=True)
    (tmp_path / CATALOGUE).write_text(
        'msgid "Kept {id}"\nmsgstr "保留 {id}"\n\nmsgid "Gone"\nmsgstr "没了"\n', encoding="utf-8"
    )
    (tmp_path / "code.py").write_text('_("Kept {id}", id=1)\n', encoding="utf-8")
    return tmp_path


def test_the_catalogue_has_exactly_the_messages_of_the_source(catalogue):
    used = {id_ for id_, _file in messages.messages_in(PACKAGE)}
    assert {message.id for message in catalogue if message.id} == used, RUN_IT


def test_every_message_is_translated_with_the_same_placeholders(catalogue):
    assert messages.problems_in(catalogue) == []


def test_a_translation_keeps_the_commands_and_options_that_it_names(catalogue):
    def named(text):
        return set(re.findall(r"(?<=[:：“])\s?(arena [a-z-]+)|(--[a-z-]+)|(ARENA_[A-Z]+)", text))

    singular = [message for message in catalogue if message.id and not message.pluralizable]
    assert any(named(message.id) for message in singular)
    assert [message.id for message in singular if not named(message.id) <= named(message.string)] == []


def test_the_compiled_catalogue_says_what_its_source_says(catalogue):
    with (PACKAGE / CATALOGUE).with_suffix(".mo").open("rb") as file:
        compiled = {key: text for key, text in gettext.GNUTranslations(file)._catalog.items() if key}
    written = {
        (message.id[0], 0) if message.pluralizable else message.id: messages.translation_of(message)
        for message in catalogue
        if message.id
    }
    assert compiled == written, RUN_IT


def test_each_participant_is_answered_in_their_own_language(arena):
    for language, refusal in (("zh", "问题是空的。"), ("en", "The question is empty.")):
        with pytest.raises(InvalidInput, match=refusal):
            arena.participant("Ann", language=language).ask(" ")


def test_chinese_has_one_form_for_any_number_and_values_are_not_templates():
    with speaking("zh"):
        assert [ngettext("{n} ballot", "{n} ballots", n) for n in (0, 1, 2)] == ["0 票", "1 票", "2 票"]
        assert _("Cannot compute: {reason}", reason="{id}") == "算不出：{id}"


def test_the_tool_keeps_translations_drops_unused_ones_and_lists_new_messages(package, capsys):
    (package / "more.py").write_text('N_("Kept {id}.")\nngettext("{n} a", "{n} as", 2)\n', encoding="utf-8")
    assert messages.main(package) == 1
    assert capsys.readouterr().out.splitlines()[:-1] == ["untranslated: Kept {id}.", "untranslated: {n} as"]
    kept = {each.id: messages.translation_of(each) for each in messages.read_catalogue(package) if each.id}
    assert kept == {"Kept {id}": "保留 {id}", "Kept {id}.": "", ("{n} a", "{n} as"): ""}


def test_the_tool_writes_the_same_bytes_when_only_line_numbers_move(package):
    def written():
        assert messages.main(package) == 0
        return [path.read_bytes() for path in sorted((package / CATALOGUE).parent.iterdir())]

    before = written()
    (package / "code.py").write_text('\n\n_("Kept {id}", id=1)\n', encoding="utf-8")
    assert written() == before
    assert not any(b"Date" in content for content in before)


@pytest.mark.parametrize("wrong", ["保留", "保留 {name}", "保留 {id:,}", "保留 {id"])
def test_the_tool_reports_placeholders_that_differ(package, capsys, wrong):
    (package / CATALOGUE).write_text(f'msgid "Kept {{id}}"\nmsgstr "{wrong}"\n', encoding="utf-8")
    assert messages.main(package) == 1
    assert "placeholders differ: Kept {id}" in capsys.readouterr().out
