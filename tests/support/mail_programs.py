"""How mail programs lay out a reply. Each takes the member's words and the site's mail, and gives a body."""

import textwrap
from html import escape

from .mail import text_of


def quoted(text, mark="> "):
    return "\n".join(mark + line for line in text.splitlines())


def wrapped(text, width=44):
    return "\n".join(
        textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False)
        for line in text.splitlines()
    )


def paragraphs(words):
    return "".join(f"<p>{escape(each)}</p>" for each in words.split("\n\n"))


PLAIN = {
    "Gmail": "{words}\n\nOn Mon, 4 Jan 2027 at 09:12, YOLONews <\n{reply_to}> wrote:\n\n{quoted}",
    "Gmail in German": "{words}\n{sender} schrieb am Mo., 4. Jan. 2027\num 09:12 Uhr:\n\n{quoted}",
    "Gmail in Chinese": "{words}\n\n{sender} 于2027年1月4日周一 09:12写道：\n\n{quoted}",
    "Apple Mail": "{words}\n\nSent from my iPhone\n\n> On 4 Jan 2027, at 09:12, {sender} wrote:\n>\n{quoted}",
    "Thunderbird, below": "Le 04/01/2027 à 09:12, YOLONews a écrit\xa0:\n{quoted}\n\n{words}\n\n-- \nDora\n+1 555 0100",
    "Thunderbird, above": "{words}\n\nYOLONews wrote:\n{quoted}\n\n-- \nDora",
    "a narrow one": "{words}\n\nOn Monday, January 4, 2027, YOLONews wrote:\n{narrow}",
    "no introduction": "{words}\n\n{quoted}",
    "Yahoo": "{words}\n\n    On Monday, January 4, 2027 at 09:12:03 AM GMT+1, {sender} wrote:\n\n {text}",
    "Outlook": "{words}\n\nGet Outlook for Android<https://aka.example/app>\n________________________________\n"
    "From: {sender}\nSent: Monday, January 4, 2027 9:12:00 AM\nTo: {to}\nSubject: {subject}\n\n{text}",
    "Outlook in French": "{words}\n\n-----Message d'origine-----\nDe\xa0: {sender}\nEnvoyé\xa0: lundi 4 janvier 2027 09:12\n"
    "À\xa0: {to}\nObjet\xa0: {subject}\n\n{text}",
    "Outlook for Mac": "{words}\n\nFrom: {sender}\nReply-To: <{reply_to}>\nDate: Monday, 4 January 2027 at 09:12\n"
    "To: Dora Example <{to}>\nSubject: {subject}\n\n{text}",
    "GMX": "{words}\n\nGesendet: Montag, 04. Januar 2027 um 09:12 Uhr\nVon: {sender}\nAn: {to}\nBetreff: {subject}\n{text}",
    "Samsung": "{words}\n\n-------- Original message --------From: {sender} Date: 04/01/2027 09:12 (GMT+01:00) "
    "To: {to} Subject: {subject} {text}",
}
HTML = {
    "Gmail's HTML": '<div>{words}</div><div class="gmail_signature">Dora<br>+1 555 0100</div>'
    '<div class="gmail_quote">On Mon, Jan 4, 2027 at 9:12 AM {sender} wrote:<br><blockquote>{html}</blockquote></div>',
    "Outlook's HTML": '{words}<hr><div id="divRplyFwdMsg"><b>From:</b> {sender}<br><b>Sent:</b> 04.01.2027 09:12<br>'
    "<b>To:</b> {to}<br><b>Subject:</b> {subject}</div><div>{html}</div>",
}
PROGRAMS = [*PLAIN, *HTML]


def laid_out(program, words, mail):
    """The body, and its subtype."""
    text = text_of(mail)
    facts = {
        "sender": str(mail["From"]),
        "to": mail["To"],
        "reply_to": mail["Reply-To"],
        "subject": mail["Subject"],
    }
    if program in HTML:
        facts = {name: escape(value) for name, value in facts.items()}
        return HTML[program].format(
            words=paragraphs(words), html=text_of(mail, "html"), **facts
        ), "html"
    copies = {"text": text, "quoted": quoted(text), "narrow": quoted(wrapped(text, 30), ">")}
    return PLAIN[program].format(words=words, **copies, **facts), "plain"
