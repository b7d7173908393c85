"""The sample messages are model-written."""

from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

import inkseam
from inkseam.reading import limits
from inkseam.reading.document import Document
from inkseam.reading.files import Source, from_bytes, read_all
from inkseam.reading.reasons import ATTACHMENTS, FORWARDED, QUOTED, SIGNATURE
from tests.reading.manuscripts import word
from tests.reading.samples import document, refusal

OWN, OTHERS = "The wheel is mended, so come on Friday.", "Is the mill still shut?"
BLOCK = "From: Bob Weir\nSent: Monday, 4 January 2021 10:00\nTo: Ann Mill\nSubject: The wheel"


def mail(body=OWN, subtype="plain", sender="Ann Mill <Ann@Mill.example>", subject="Re: The wheel", **options):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = sender, subject, "Tue, 5 Jan 2021 09:30:00 +0100"
    message.set_content(body, subtype, **options)
    return message


def mailbox(*messages):
    return b"".join(b"From - Tue Jan  5 09:30:00 2021\n" + bytes(one) + b"\n" for one in messages)


def read(message):
    return document(bytes(message), "a.eml")


def test_the_sender_is_the_author_and_the_headers_are_metadata():
    found = read(mail(sender='"Müller, Anna" <Ann@Mill.example>', subject="AW: [mills] Das Mühlrad"))
    assert (found.author, found.title, found.text) == ("ann@mill.example", "AW: [mills] Das Mühlrad", OWN)
    assert found.metadata == {
        "sender": "ann@mill.example",
        "name": "Müller, Anna",
        "date": "2021-01-05T09:30:00+01:00",
        "subject": "AW: [mills] Das Mühlrad",
        "thread": "Das Mühlrad",
    }


def test_questioned_messages_are_pooled_by_their_sender(tmp_path):
    (tmp_path / "unknown").mkdir()
    senders = ["x@mill.example", "Ann <y@mill.example>", "Ann <X@mill.example>"]
    (tmp_path / "unknown/inbox.mbox").write_bytes(mailbox(*(mail(sender=one) for one in senders)))
    pools = inkseam.read(tmp_path, pool="sender").documents
    assert {one.path: one.text.count(OWN) for one in pools} == {
        "sender=x@mill.example": 2,
        "sender=y@mill.example": 1,
    }


@pytest.mark.parametrize(
    ("headers", "author"),
    [
        ("From: ann at mill.example (Ann Mill)", "ann@mill.example"),
        ("From: Mill, Ann <ann@mill.example>", "ann@mill.example"),
        ("From: Änne <ann@mill.example>", "ann@mill.example"),
        ('From: "Ann Mill" </O=MILL/CN=AMILL>', "Ann Mill"),
        ("From: Ann via Mills <all@list.example>\nReply-To: Ann <ann@mill.example>", "ann@mill.example"),
        ("From: Ann via Mills <all@list.example>\nReply-To: all@list.example", "Ann"),
        ("Subject: A draft", None),
    ],
)
def test_a_sender_is_found_however_the_header_is_written(headers, author):
    assert document(f"{headers}\n\n{OWN}", "a.eml").author == author


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (f"{OWN}\n\nOn Mon, 4 Jan 2021 at 10:00, Bob Weir <\nbob@weir.example> wrote:\n\n> {OTHERS}", QUOTED),
        (f"Bob wrote:\n> {OTHERS}\n\n{OWN}\n\n>> {OTHERS}", QUOTED),
        (f"Am 04.01.21 um 10:00 schrieb Bob Weir:\n> {OTHERS}\n{OWN}", QUOTED),
        (f"{OWN}\n\nOn 1/4/21, 10:00 AM, Bob wrote:\n\n    {OTHERS}", QUOTED),
        (f"> {OTHERS * 3}\nlost end\n> {OTHERS}\n\n{OWN}", QUOTED),
        (f"{OWN}\n\n-----Original Message-----\n{BLOCK}\n\n{OTHERS}", QUOTED),
        (f"{OWN}\n________________________________\n{BLOCK}\n\n{OTHERS}", QUOTED),
        (f"{OWN}\n\nBob Weir\n01/04/2021 10:00 AM\nTo: Ann\ncc:\nSubject: Wheel\n\n{OTHERS}", QUOTED),
        (f"{OWN}\n\n---------- Forwarded message ---------\n{BLOCK}\n\n{OTHERS}", FORWARDED),
        (
            f"{OWN}\n\nFrån: bob@weir.example\nSkickat: 4 jan 2021 10:00\nTill: Ann\nÄmne: Hjul\n{OTHERS}",
            QUOTED,
        ),
        (f"Begin forwarded message:\n\n> {OTHERS}\n\n{OWN}", FORWARDED),
        (
            f"----- Forwarded message from Bob -----\n{OTHERS}\n----- End forwarded message -----\n{OWN}",
            FORWARDED,
        ),
        (f"{OWN}\n\n-- \nThe mills of the gods grind slowly.", SIGNATURE),
        (f"{OWN}\n\nAnn Mill\nHead of Grain, Mill & Co.\n+44 1632 960000", SIGNATURE),
        (f"{OWN}\n\nSent from my iPhone", SIGNATURE),
        (f"{OWN}\n\nThis e-mail is confidential. If you have\nreceived it in error, delete it.", SIGNATURE),
        (f"{OWN}\n________________\nMills mailing list\nall@list.example\nhttps://list.example", SIGNATURE),
    ],
)
def test_what_others_wrote_is_set_aside(body, reason):
    found = read(mail(body))
    assert (found.text, found.left_out) == (OWN, (reason,))


@pytest.mark.parametrize(
    "body",
    [
        "At 10:30 on Monday the miller wrote:\nwe are shut.",
        "From: the mill\nTo: the sea\n\nThat is the walk.",
        "What: a party\nWhen: 5 Jan 2021, 19:00\nWhere: the mill\nWho: all of us",
        "It is late.\n\nThanks,\nsee you at five",
        "Hello\n\nAnn\n\nis what they call me, and so may you.",
        "It was\n\nSent from my heart, as they say.",
    ],
)
def test_the_senders_own_lines_stay_although_they_look_like_anothers(body):
    assert read(mail(body)).text == body


def test_a_farewell_and_a_postscript_are_the_senders_own():
    found = read(mail(f"{OWN}\n\nBest wishes,\nAnnie\n\nP.S. Bring bread."))
    assert found.text == f"{OWN}\n\nBest wishes,\n\nP.S. Bring bread."


@pytest.mark.parametrize(
    "page",
    [
        f'<div>{OWN}</div><div class="gmail_signature">Grain</div><div class="gmail_quote">'
        f"<div>On Mon at 10:00 Bob wrote:</div><blockquote>{OTHERS}</blockquote></div>",
        f'<blockquote type="cite">{OTHERS}</blockquote><p>{OWN}<span hidden>Unseen</span></p>',
        f"<p>{OWN}</p><hr><div>{BLOCK.replace(chr(10), '<br>')}</div><p>{OTHERS}</p>",
    ],
)
def test_a_message_in_html_alone_gives_the_same_text(page):
    assert read(mail(page, "html")).text == OWN


@pytest.mark.parametrize("cte", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2"])
def test_every_encoding_gives_the_same_text(cte, charset):
    text = "A hűvös erdő " * 9 + "vége."
    assert read(mail(text, cte=cte, charset=charset)).text == text


def test_flowed_lines_are_made_whole():
    assert (
        read(mail("The mil \nler went  \nhome.", params={"format": "flowed", "delsp": "yes"})).text
        == "The miller went home."
    )


def test_attachments_and_attached_messages_are_counted_and_alternatives_are_not():
    message = mail()
    message.add_alternative(f"<p>{OWN}</p>", "html")
    message.add_attachment("Three more words", filename="list.txt")
    message.add_attachment(b"\x89PNG", "image", "png")
    message.add_attachment(mail(OTHERS))
    assert (read(message).text, read(message).set_aside) == (OWN, {ATTACHMENTS: 3, FORWARDED: 5})


@given(
    st.lists(st.tuples(st.sampled_from(["", "> ", ">> "]), st.integers(1, 3)), max_size=8),
    st.booleans(),
    st.booleans(),
)
def test_every_word_of_a_reply_is_in_its_body_or_counted(blocks, signed, original):
    lines = [
        (mark, f"{word(at)} {word(row)}") for at, (mark, rows) in enumerate(blocks) for row in range(rows)
    ]
    body = "\n".join(["Start", *(mark + text for mark, text in lines)])
    found = read(mail(body + "\n-- \nAnn" * signed + f"\n-----Original Message-----\n{OTHERS}" * original))
    assert found.text.split() == " ".join(["Start", *(text for mark, text in lines if not mark)]).split()
    assert found.set_aside.get(QUOTED, 0) == 2 * sum(bool(mark) for mark, _ in lines) + 7 * original
    assert found.set_aside.get(SIGNATURE, 0) == signed


@pytest.mark.parametrize("name", ["box.mbox", "Inbox", "2021-January.txt"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_mailbox_gives_each_message_and_names_the_damaged_one(name, line_end):
    cut = mail()
    cut.add_attachment(b"a" * 900, "image", "png")
    last = mail("So.\n\nFrom here it is easy.\n>From there too.", sender="bob@weir.example")
    data = mailbox(mail(), bytes(cut)[:-300], b"Subject: None\n\nNobody wrote this.", last)
    first, damaged, unsigned, bobs = read_all(Source(data.replace(b"\n", line_end), name))
    assert (first.path, first.file, first.author, first.text) == (f"{name}#1", name, "ann@mill.example", OWN)
    assert (damaged.path, "cut off" in damaged.reason, "no sender" in unsigned.reason) == (
        f"{name}#2",
        True,
        True,
    )
    assert (bobs.author, bobs.text) == ("bob@weir.example", "So.\n\nFrom here it is easy.\nFrom there too.")


NESTED = "".join(f"Content-Type: multipart/mixed; boundary={n}x\n\n--{n}x\n" for n in range(60))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.eml", bytes(mail(f"> {OTHERS}")), "no words besides quoted replies"),
        ("a.eml", bytes(mail("-----BEGIN PGP MESSAGE-----\nabc")), "encrypted"),
        ("a.eml", "From: a@b.example\nContent-Transfer-Encoding: base64\n\nab*cde", "cannot be decoded"),
        ("a.eml", NESTED + "".join(f"\n--{n}x--" for n in range(59, -1, -1)), "limit of 50 levels"),
        ("a.eml", OWN, "no headers"),
        ("a.mbox", OWN, "'From ' line"),
        ("a.mbox", mailbox(mail(), mail()), "it holds 2 texts"),
        ("a.mbox", mailbox(*[mail()] * 4), "limit of 3 messages"),
    ],
    ids=range(8),
)
def test_mail_that_cannot_be_read_is_refused_with_its_cause(name, data, cause, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", 3)
    assert cause in refusal(data, name)


@given(st.lists(st.tuples(st.integers(0, 900), st.sampled_from(b"\0\n\xff\"<(=?;:@*' ")), max_size=6))
def test_damage_anywhere_in_a_message_gives_a_document_or_a_reason(changes):
    message = mail(f"{OWN} Grüße", sender="Änne <ann@mill.example>", subject="Mühle", cte="base64")
    message.add_attachment("words", filename="mühle.txt")
    message.set_boundary("edge")
    data = bytearray(bytes(message))
    for place, value in changes:
        data[place % len(data)] = value
    found = from_bytes(bytes(data), "a.eml")
    if isinstance(found, Document):
        assert f"{found.author}{found.text}{''.join(found.metadata.values())}".encode()
    else:
        assert "; " in found.reason
