"""A host's personal invitations by mail."""

import pytest

from arena.errors import WrongState
from arena.features.hosting import mailing
from arena.features.mail import quotas
from tests import databases
from tests.web.clients import problem

PEOPLE = {"Ada Okafor": "ada@example.org", "李明": "li@example.org"}


@pytest.mark.parametrize(
    "pasted",
    [
        "Name,Email\nAda Okafor,ada@example.org\n李明,li@example.org\nCy Dunn,",
        "Ada Okafor <ada@example.org>; 李明 <li@example.org>\nCy Dunn",
        "Ada Okafor\tada@example.org\n李明\tli@example.org\nCy Dunn\tcy@example.org\tmum@example.org",
        "Name,Login,Email\nAda Okafor,ada@example.org,ada@example.org\n李明,1,li@example.org\nCy Dunn,2,",
    ],
)
def test_a_roster_gives_each_name_the_one_address_beside_it(host, debate, pasted):
    found = host.roster(debate, pasted)
    assert (found.names, found.addresses) == ([*PEOPLE, "Cy Dunn"], PEOPLE)


def test_a_roster_never_guesses_an_address(host, debate):
    rows = [
        "Jo,josé.garcia@example.org,",
        "Al,a&b@example.org,",
        "Cy,,boss@example.org",
        "Di,,boss@example.org",
    ]
    found = host.roster(debate, "\n".join(["Name,Email,Manager", *rows]))
    assert (len(found.names), found.addresses) == (4, {"Al": "a&b@example.org"})


def test_a_guests_new_slip_is_sent_only_by_its_id(web):
    hana = web.arena.participant("Hana")
    hana.make_join_code(debate := hana.ask("Night buses?"))
    web.client().accept_invitation(code=hana.invitations(debate).join_code.code, name="Ann")
    slip = hana.replace_invitation(debate, "Ann")
    assert hana.invite_by_mail(debate, {"Ann": "other@example.org"}) != [slip]
    assert hana.invite_by_mail(debate, {slip: "ann@example.org"}) == [slip]
    assert len({each.path(r"/join\?") for each in web.send()}) == 2
    hana.revoke_invitation(slip)
    with pytest.raises(WrongState, match="withdrawn"):
        hana.invite_by_mail(debate, {slip: "ann@example.org"})


@pytest.mark.both_databases
def test_each_gets_their_own_link_and_no_address_is_kept(web):
    host = web.browser("Hana")
    group = web.arena.participant("Hana").make_group("Year 9 <b>")
    preview = host.do("roster", debate=group, text="Ada Okafor <ada@example.org>\nCy Dunn").text
    assert 'name="addresses.Ada Okafor" value="ada@example.org"' in preview
    assert host.do("invite_by_mail", debate=group, addresses=PEOPLE | {"Cy Dunn": ""}).status_code == 303
    assert host.get(f"/g/{group}/invitations").text.count('data-mail="waiting"') == 2

    mails = {each.to[0]: each for each in web.send()}
    assert mails.keys() == set(PEOPLE.values())
    assert mails["li@example.org"].subject == "Hana invites you: Year 9 <b>"
    for name, address in PEOPLE.items():
        link = mails[address].path(r"/join\?")
        with web.unchanged():
            assert name in web.http().get(link).text
    assert host.get(f"/g/{group}/invitations").text.count('data-mail="sent"') == 2
    assert web.browser().do("accept_invitation", code=link.rpartition("=")[2]).status_code == 303
    assert "@example.org" not in str(databases.contents(web.db))


def test_a_refused_one_is_shown_to_the_host_and_can_be_sent_again(web):
    host, hana = web.browser("Hana"), web.arena.participant("Hana")
    debate = hana.ask("Night buses?")
    web.smtp.refusals["typo@example.org"] = "550 No such user"
    first = hana.invite_by_mail(debate, {"Ada": "typo@example.org"})
    assert web.send() == []
    assert 'data-mail="failed"' in host.get(f"/d/{debate}/invitations").text
    assert hana.invite_by_mail(debate, {"ada": "ada@example.org"}) == first
    assert [each.to for each in web.send()] == [["ada@example.org"]]
    assert mailing.mail_states(hana, first) == {first[0]: "sent"}


@pytest.mark.parametrize("change", ["withdrawn", "used", "name erased", "host removed"])
def test_one_that_has_lapsed_is_not_sent(web, change):
    hana = web.arena.participant("Hana")
    hana.add_host(debate := hana.ask("Night buses?"), "Omar")
    (invitation,) = hana.invite_by_mail(debate, {"Ada Okafor": "ada@example.org"})
    code = hana.invitations(debate).unused[0].code
    {
        "withdrawn": lambda: hana.revoke_invitation(invitation),
        "used": lambda: web.client().accept_invitation(code=code, name="Ada"),
        "name erased": lambda: hana.erase(invitation, "At her request"),
        "host removed": lambda: web.arena.participant("Omar").remove_host(debate, "Hana"),
    }[change]()
    assert hana.outbox().waiting.number == (change == "host removed")
    assert web.send() == []
    assert "@example.org" not in str(databases.contents(web.db))


def test_a_bad_address_is_named_and_the_list_is_kept(web):
    host = web.browser("Hana")
    debate = web.arena.participant("Hana").ask("Night buses?")
    with web.unchanged():
        refused = host.do("invite_by_mail", debate=debate, addresses=PEOPLE | {"Cy": "cy@gmail"})
    assert "“cy@gmail” is not one address" in problem(refused)
    assert all(f"\n{address}</textarea>" in refused.text for address in PEOPLE.values())


def test_the_limits_are_for_a_host_an_address_and_the_server(web, monkeypatch):
    monkeypatch.setattr(quotas, "INVITATIONS_BY_HOST", quotas.INVITATIONS_BY_HOST._replace(most=6))
    monkeypatch.setattr(quotas, "INVITATIONS_BY_ALL", quotas.INVITATIONS_BY_ALL._replace(most=8))
    hana, omar = web.client("Hana"), web.client("Omar")

    def invite(host, addresses):
        debate = host.ask(question="Buses?")["id"]
        named = {f"P{n}": f"{each}@example.org" for n, each in enumerate(addresses)}
        response = host.post("invite_by_mail", debate=debate, addresses=named)
        return "" if response.status_code == 200 else problem(response)

    assert "a@example.org would get too many" in invite(hana, "aaaaaa")
    assert invite(hana, "abcdef") == ""
    assert "6 invitations a day" in invite(hana, "g")
    assert "This server" in invite(omar, "hij")
    assert len(web.send()) == 6
    web.pass_time(days=1, minutes=1)
    assert invite(hana, "g") == ""
