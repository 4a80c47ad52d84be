"""A store with a person in every role, and a debate of every visibility that has one of everything."""

import subprocess
import sys

from arena.core.context import Visitor
from arena.features.accounts import actions as accounts
from arena.features.accounts.actions import Secret
from arena.features.hosting import invitations, joining
from arena.features.hosting import views as host_views
from arena.features.live.feed import latest_cursor
from arena.features.mail import addresses, outbox
from arena.features.moderation import members, reports
from arena.features.operating.rebuilding import rebuild_all
from arena.web.security import passwords
from tests.features.findings.working import one_of_each
from tests.helpers import accept, head, option_named, publish, reword, say
from tests.web.clients import PASSWORD, Client

ROLES = ("nobody", "stranger", "guest", "member", "removed", "author", "subtopic host", "host", "operator")
RETURNER = "returner"
PLACES = ("listed", "link", "private", "private subtopic", "private group")

# Every name and text ends in this. Either half, unescaped, would be markup.
MARKUP = '"onx="<x-tag>'
# Words that only some may see.
PRIVATE, UNPUBLISHED, FOR_HOSTS, CONCEALED = "hushhush", "halfbaked", "deskonly", "veiledword"
FOR_VOTERS = "votersonly"
SEALED = "underwraps"
FEEDBACK = "justforyou"
MAILBOX = "ownbox@example.org"


def named(role):
    return f"{role} {MARKUP}"


def turn_mail_on(patch):
    """For the pages alone: nothing sends in this process."""
    patch.setenv("ARENA_SMTP_URL", "smtp://mail.invalid")
    patch.setenv("ARENA_MAIL_FROM", "arena@example.org")


def mail_links(person, address):
    """Gives them a confirmed address and another that is not. Returns the secrets of their links."""

    def verification(of):
        person.set_mail(of)
        waiting = person.store.read(lambda tx: outbox.mails_in(tx, outbox.WAITING, person.account().id))
        return person.store.write(lambda tx: addresses.issue_verification(tx, waiting[0]))

    addresses.confirm_address(person, verification(address), "daily")
    verified = person.store.read(lambda tx: addresses.verified_of(tx, person.account().id))
    return {"stop_link": verified["stop"], "mail_link": verification(f"next.{address}")}


class Town:
    def __init__(self, web):
        self.web = web
        web.lift_limits()
        self.browsers = {role: web.browser() for role in ROLES}
        self.clients, self.logins, self.token_ids = {"nobody": web.client()}, {}, {}
        self.people = {role: self._enrol(role) for role in ROLES[1:]}
        itself = web.site.itself()
        operator = Visitor(web.site.store, named("operator"), "en", self._person("operator"))
        accounts.become_operator(operator, accounts.make_operator_link(itself).secret, "", None)
        self.people["outcast"] = web.arena.participant(named("outcast"))
        self.people["outcast"].ask("Elsewhere?")
        shared = {
            "reset": accounts.make_reset_link(itself, named("outcast")).secret,
            "operator_link": accounts.make_operator_link(itself).secret,
            **mail_links(self.people["author"], MAILBOX),
        }
        for role in set(ROLES) - {"nobody", "author"}:
            mail_links(self.people[role], f"{role.replace(' ', '')}@example.org")
        self.places = {place: shared | self._build(place) for place in PLACES}
        for things in self.places.values():
            things["group"] = self.places["private group"]["group"]
        self._come_back_by_a_slip(nobody=Visitor(web.site.store, "[nobody]", "en"))
        for things in self.places.values():
            things["sealed"] = self._seal(things["debate"])
        self._stay_busy()
        # Or the first reader would write the counts.
        rebuild_all(web.site.store)
        web.save()

    def reset(self):
        self.web.go_back()
        for role, browser in self.browsers.items():
            browser.http.cookies.delete("arena_done")
            browser.hold(self.logins.get(role))

    def _come_back_by_a_slip(self, nobody):
        """The author, who has written in every place, as a host with a slip to the group would be."""
        person, circle = self._person("author"), self.places["private group"]["group"]
        self.logins[RETURNER] = accounts.start_login(nobody, person, Secret.LOGIN, circle=circle).secret
        token = accounts.start_login(nobody, person, Secret.TOKEN, circle=circle)
        self.clients[RETURNER], self.token_ids[RETURNER] = Client(self.web.http(), token.secret), token.id
        self.browsers[RETURNER] = self.web.browser()

    def _stay_busy(self):
        """While one audit runs no other is started, so a process that waits stands in for it."""
        waiting = subprocess.Popen([sys.executable, "-S", "-c", "open(0).read()"], stdin=subprocess.PIPE)
        self.web.site.running_audit = self.web.enter_context(waiting)

    def _seal(self, debate):
        """Last of all, since every later post would be sealed too."""
        self.people["host"].open_round(debate)
        author = self.people["author"]
        return accept(author, author.submit(debate, f"Run them {SEALED} {MARKUP}", position=True)).id

    def _person(self, role):
        return self.web.site.store.read(lambda tx: tx.agent_named(named(role)))

    def _enrol(self, role):
        nobody = Visitor(self.web.site.store, "[nobody]", "en")
        person = accounts.sign_up(
            nobody, named(role), None if role == "guest" else passwords.hashed(PASSWORD)
        )
        self.logins[role] = accounts.start_login(nobody, person, Secret.LOGIN).secret
        token = accounts.start_login(nobody, person, Secret.TOKEN, MARKUP)
        self.clients[role], self.token_ids[role] = Client(self.web.http(), token.secret), token.id
        return self.web.arena.participant(named(role))

    def _build(self, place):
        host, author, member = (self.people[role] for role in ("host", "author", "member"))

        def words(text):
            return f"{text} {PRIVATE if 'private' in place else 'plain'} {MARKUP}"

        group = host.make_group(words("Class")) if "group" in place else None
        root = host.ask(
            words("Night buses"), briefing=words("Background"), visibility=place.split()[0], group=group
        )
        invitations.make_join_code(host, root)
        code = host_views.invitations(host, root).join_code.code
        for role in ("guest", "member", "removed", "author", "subtopic host", "outcast"):
            joining.accept_invitation(self.people[role], code)
        nested = say(author, root, words("Nested point"))
        publish(member, member.challenge(nested, words("Nested doubt")))
        subtopic = self.people["subtopic host"].open_subtopic(nested, reasons_shown=True)
        debate = subtopic if "subtopic" in place else root
        host.name_sides(debate, [f"For {MARKUP}", f"Against {MARKUP}"])
        since = latest_cursor(host, debate)

        claim = say(author, debate, words("Run them"), side=f"For {MARKUP}")
        base = head(author, claim)
        answered = say(self.people["removed"], debate, words("Parting shot"))
        reply = say(author, debate, words("A reply"), reply_to=answered)
        doubt = publish(member, member.challenge(claim, words("A doubt")))
        material = author.add_evidence(
            claim, words("A survey"), role="supports", descriptions={"source": words("https://localhost/a")}
        )
        evidence = publish(author, material)
        member.examine(evidence, "verified", note=words("Checked"))
        accept(member, member.submit(debate, words("Fares are high because nobody rides")))
        abuse = say(member, debate, words(CONCEALED), reply_to=claim)
        host.conceal(abuse, words("Abuse"))
        draft = author.submit(debate, words(f"The town is {UNPUBLISHED} because the buses are late"))
        poll = author.open_poll(debate, words("Which"), [claim, words("Never")])
        for hosted in {root, debate}:
            host.add_host(hosted, named("co-host"))
        signed = author.open_poll(
            debate, words("Who objects"), [words("Consent"), words("Object")], named=True
        )
        objection = option_named(author, signed, words("Object"))
        member.vote(signed, objection, reason=words(FOR_VOTERS))
        closed = author.open_poll(debate, words("Who objected"), [claim, words("Never")], named=True)
        member.vote(closed, option_named(author, closed, words("Never")), reason=words("Too dear"))
        author.close_poll(closed)
        for role in ("removed", "outcast"):
            members.remove_member(host, root, named(role), words("Rude"))
        (invitation,) = invitations.invite(host, root, [words(FOR_HOSTS)])
        person = self._person("author")
        host.send_feedback(debate, person, f"{FEEDBACK} {MARKUP}", claim=claim)
        theme = host.add_theme(debate, words("Cost"))
        host.set_theme(claim, theme)
        return {
            **one_of_each(author, member, debate, words("")),
            "debate": debate,
            "group": group,
            "person": person,
            "theme": theme,
            "other_theme": host.add_theme(debate, words("Safety")),
            "note": host.write_note(debate, "start", words("Begin here"), quotes=[claim]),
            "code": code,
            "since": since,
            "claim": claim,
            "base": base,
            "first": reword(author, claim, words("Run them hourly")),
            "second": author.revise(claim, words("Run them nightly"), base=base),
            "proposal": member.propose(claim, words("Run some"), base=base),
            "reply": reply,
            "doubt": doubt,
            "evidence": evidence,
            "abuse": abuse,
            "relation": author.link(reply, "refines", evidence, reason=words("It is narrower")),
            "draft": draft.id,
            "version": draft.version,
            "answers": {proposition.id: "accept" for proposition in draft.propositions},
            "poll": poll,
            "option": option_named(author, poll, words("Never")),
            "other_option": option_named(author, poll, "None of these"),
            "named_poll": signed,
            "objection": objection,
            "closed_poll": closed,
            "invitation": invitation,
            "report": reports.report(member, claim, words(FOR_HOSTS)),
        }
